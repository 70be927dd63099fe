#include "checkpoint.hpp"

namespace wildfire::c {

RestoreListener toRestoreListener(WfRestoreListener listener, void* context) {
    if (listener == nullptr)
        throwNullArgument("listener");
    return [listener, context](const RestoreEvent& event) {
        const WfRestoreEvent inC = {event.tick, event.isRewind};
        listener(&inC, context);
    };
}

extern "C" {

WF_API WfResult wfCheckpointTick(WfCheckpoint checkpoint, uint64_t* tick) {
    return guard(__func__, [&] { required(tick, "tick") = find(checkpoint)->tick; });
}

WF_API WfResult wfCheckpointDestroy(WfCheckpoint checkpoint) {
    return destroy(__func__, checkpoint);
}

WF_API WfResult wfSubscriptionDestroy(WfSubscription subscription) {
    return destroy(__func__, subscription);
}

} // extern "C"
} // namespace wildfire::c
