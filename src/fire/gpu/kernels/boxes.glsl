// Shared by the kernels that TileCommands records.

#include "fire/gpu/tick_layout.h"

layout(push_constant) uniform Push {
    BoxConstants push;
};

#include "fire/gpu/kernels/grid.glsl"

#include "fire/gpu/kernels/frontier.glsl"

// The planes that the step only reads, as runs.
layout(binding = 0) buffer OldCells {
    Lanes oldCells[];
};
layout(binding = 2) buffer OldTransport {
    Lanes oldTransport[];
};
layout(binding = 4) buffer MaterialLow {
    Lanes materialLow[];
};
layout(binding = 5) buffer MaterialHigh {
    Lanes materialHigh[];
};

uvec3 getBoxOrigin() {
    return uvec3(push.originX, push.originY, push.originZ);
}

uvec3 getBoxSize() {
    return uvec3(push.size.width, push.size.height, push.size.depth);
}

// This thread's index among the dispatch's `push.count`.
uint getItem() {
    return groupEntry() * kTileRuns + gl_LocalInvocationIndex;
}
