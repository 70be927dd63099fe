// Compiles the visual rule for a kernel that includes scan.glsl, and loads the runs that it reads.

#include "fire/gpu/kernels/lanes.glsl"
#include "fire/rule/constants.h"

#include "fire/gpu/kernels/view_rule.glsl"

#include "fire/rule/visual.glsl"

layout(binding = 0) readonly buffer CellRuns {
    Words cellRuns[];
};
layout(binding = 2) readonly buffer TransportRuns {
    Words transportRuns[];
};

struct Run {
    Words cells;
    Words transport;
};

// The run that contains `position`. It is 0 outside the grid, as row padding is.
Run loadRun(ivec3 position) {
    if (!fireContains(position))
        return Run(kZeroLanes, kZeroLanes);
    uint index = fireGetPairIndex(position) / (kRunCells / 2u);
    return Run(cellRuns[index], push.params.hasTransport != 0u ? transportRuns[index] : kZeroLanes);
}
