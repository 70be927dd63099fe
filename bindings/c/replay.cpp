#include "replay.hpp"

namespace wildfire::c {

extern "C" {

WF_API WfResult wfRecorderCopyLog(WfRecorder recorder, WfReplayLog* log) {
    return create(__func__, log, [&] { return ReplayLogObject{find(recorder)->copyLog()}; });
}

WF_API WfResult wfRecorderDestroy(WfRecorder recorder) {
    return destroy(__func__, recorder);
}

WF_API WfResult wfReplayLogRead(const char* path, WfReplayLog* log) {
    return create(__func__, log, [&] { return ReplayLogObject{readLog(toPath(path))}; });
}

WF_API WfResult wfReplayLogDecode(const uint8_t* bytes, size_t size, WfReplayLog* log) {
    return create(__func__, log, [&] {
        return ReplayLogObject{decodeLog(std::as_bytes(toSpan(bytes, size, "bytes")))};
    });
}

WF_API WfResult wfReplayLogWrite(WfReplayLog log, const char* path) {
    return guard(__func__, [&] { writeLog(toPath(path), find(log)->log); });
}

WF_API WfResult wfReplayLogEncode(WfReplayLog log, const uint8_t** bytes, size_t* size) {
    return guard(__func__, [&] {
        const auto object = find(log);
        required(bytes, "bytes");
        required(size, "size");
        object->encoded = encodeLog(object->log);
        exportBytes(object->encoded, bytes, size);
    });
}

WF_API WfResult wfReplayLogGetParts(WfReplayLog log, WfParts* parts) {
    return guard(__func__, [&] { required(parts, "parts") = getSavedParts(find(log)->log.start); });
}

WF_API WfResult wfReplayLogDestroy(WfReplayLog log) {
    return destroy(__func__, log);
}

} // extern "C"
} // namespace wildfire::c
