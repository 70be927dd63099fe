// The fixed timestep.
#include "handles.hpp"

#include <wildfire/cadence.hpp>

namespace wildfire::c {

template <>
struct Kind<WfCadence> {
    using Object = Cadence;
    static constexpr const char* kName = "WfCadence";
};

extern "C" {

WF_API WfResult wfCadenceCreate(double ticksPerSecond, int32_t maxCatchUp, WfCadence* cadence) {
    return create(__func__, cadence, [&] { return Cadence({ticksPerSecond, maxCatchUp}); });
}

WF_API WfResult wfCadenceAdvance(WfCadence cadence, double seconds, int32_t* tickCount) {
    return guard(__func__, [&] {
        std::int32_t& dueTickCount = required(tickCount, "tickCount");
        dueTickCount = find(cadence)->advance(seconds);
    });
}

WF_API WfResult wfCadenceSetRate(WfCadence cadence, double ticksPerSecond, int32_t maxCatchUp) {
    return guard(__func__, [&] { find(cadence)->setSettings({ticksPerSecond, maxCatchUp}); });
}

WF_API WfResult wfCadenceGetInfo(WfCadence cadence, WfCadenceInfo* info) {
    return guard(__func__, [&] {
        const auto object = find(cadence);
        requireSized(info, "info") = {.structSize = sizeof(WfCadenceInfo),
                                      .maxCatchUp = object->settings().maxCatchUp,
                                      .ticksPerSecond = object->settings().ticksPerSecond,
                                      .fraction = object->fraction(),
                                      .droppedTicks = object->droppedTicks()};
    });
}

WF_API WfResult wfCadenceDestroy(WfCadence cadence) {
    return destroy(__func__, cadence);
}

} // extern "C"
} // namespace wildfire::c
