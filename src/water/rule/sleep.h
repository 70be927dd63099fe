// When a group of linked bodies falls asleep, for C++ and GLSL.
#ifndef WILDFIRE_WATER_RULE_SLEEP_H
#define WILDFIRE_WATER_RULE_SLEEP_H

#include "water/tick_params.h"

#ifdef __cplusplus
namespace wildfire::water {
#endif

struct SleepPhase {
    bool recordsActivity; // An active cell sets the group's last active tick.
    bool zeroesCells;
    bool isAsleep; // Both planes are flat after this tick.
};

WATER_FUNCTION SleepPhase getSleepPhase(uint tick, uint lastActiveTick, uint ticksSinceStamp) {
    uint quietTicks = min(tick - lastActiveTick, ticksSinceStamp);
    SleepPhase phase;
    phase.recordsActivity = quietTicks > 0u;
    phase.zeroesCells = quietTicks > kQuietTicks;
    phase.isAsleep = quietTicks > kQuietTicks + 1u;
    return phase;
}

#ifdef __cplusplus
} // namespace wildfire::water
#endif

#endif
