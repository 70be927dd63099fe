// The push constants and group sizes of the ripple kernels, for C++ and GLSL.
#ifndef WILDFIRE_WATER_GPU_DISPATCH_PARAMS_H
#define WILDFIRE_WATER_GPU_DISPATCH_PARAMS_H

#include "water/tick_params.h"

#ifdef __cplusplus
namespace wildfire::water {
#endif

// A group of the step kernel covers this many cells, in the order of the grid.
const uint kGroupCells = 64u;

// One substep of some bodies with equal grids. Each has a row of groups.
struct SweepParams {
    uint firstStep; // Where their StepParams start, among those of the tick.
    uint columns;
    uint cellCount;
    uint fromPlane; // The first texels of the planes that it reads and writes.
    uint toPlane;
    uint updatesFoam; // 1 in a tick's last substep.
    uint tick;
};

// For the stamp and probe kernels, which have a thread for each item.
const uint kGroupItems = 64u;

struct ItemParams {
    uint plane;
    uint count;
    uint firstInput;  // A texel of the inputs.
    uint firstResult; // A texel of the results, which start with a word for each group of bodies.
};

const uint kTickBuffers = 8u;

#ifdef __cplusplus
} // namespace wildfire::water
#endif

#endif
