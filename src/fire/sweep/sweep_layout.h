// The structs that the host shares with the sweep's kernels, in C++ and GLSL.
#ifndef WILDFIRE_FIRE_SWEEP_LAYOUT_H
#define WILDFIRE_FIRE_SWEEP_LAYOUT_H

#include "fire/layout.h"

#ifdef __cplusplus
namespace wildfire::fire {
#endif

struct ColumnTotals {
    uint burns;
    uint arrivalsLow;
    uint arrivalsHigh;
};

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
