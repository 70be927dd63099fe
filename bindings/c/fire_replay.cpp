// Recording and replaying a fire, with or without its consequences.
#include "consequences.hpp"
#include "replay.hpp"

#include <wildfire/fire/replay.hpp>

namespace wildfire::c {

extern "C" {

WF_API WfResult wfFireCreateRecorder(WfFire fire, const char* name, WfRecorder* recorder) {
    return create(__func__, recorder, [&] {
        return makeRecorder<FireRecorder>(*findMutable(fire)->sim, toLogName(name));
    });
}

WF_API WfResult wfConsequencesCreateRecorder(WfConsequences consequences, const char* name,
                                             WfRecorder* recorder) {
    return create(__func__, recorder, [&] {
        const auto object = findMutable(consequences);
        return makeRecorder<FireRecorder>(*object->fire->sim, *object->sim, toLogName(name));
    });
}

WF_API WfResult wfFireReplay(WfDevice device, WfReplayLog log, WfReplayResult* result) {
    return guard(__func__, [&] {
        requireSized(result, "result");
        const ReplayResult replayed = replayFire(*find(device), find(log)->log);
        *result = toCReplayResult(replayed,
                                  replayed.inConsequences ? WF_PART_CONSEQUENCES : WF_PART_FIRE);
    });
}

} // extern "C"
} // namespace wildfire::c
