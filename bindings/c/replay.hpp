// One handle type for the recorders of every solver, and one for their logs.
#pragma once

#include "library.hpp"

#include <wildfire/replay_log.hpp>

#include <functional>

namespace wildfire::c {

struct RecorderObject {
    std::function<ReplayLog()> copyLog; ///< Owns the solver's recorder.
};

template <>
struct Kind<WfRecorder> {
    using Object = RecorderObject;
    static constexpr const char* kName = "WfRecorder";
};

struct ReplayLogObject {
    ReplayLog log;
    std::vector<std::byte> encoded = {};
};

template <>
struct Kind<WfReplayLog> {
    using Object = ReplayLogObject;
    static constexpr const char* kName = "WfReplayLog";
};

template <typename Recorder, typename... Arguments>
RecorderObject makeRecorder(Arguments&&... arguments) {
    const auto recorder = std::make_shared<Recorder>(std::forward<Arguments>(arguments)...);
    return {[recorder] { return recorder->log(); }};
}

inline std::string toLogName(const char* name) {
    return name != nullptr ? name : "";
}

/// `part` is the solver to report if `result` has a difference.
inline WfReplayResult toCReplayResult(const ReplayResult& result, WfParts part) {
    return {.structSize = sizeof(WfReplayResult),
            .differingPart = result.difference ? part : 0,
            .tick = result.tick,
            .digest = result.digest.value};
}

} // namespace wildfire::c
