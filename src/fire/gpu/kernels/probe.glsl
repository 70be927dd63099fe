// Shared by the kernels that read the state for the host.

#include "fire/gpu/tick_layout.h"
#include "fire/visual/gpu/kernels/tiles.glsl"

layout(push_constant) uniform Push {
    ProbeConstants push;
};

#define FIRE_PARAMS push.params
#include "fire/access.glsl"

ivec3 getCellPosition(uint index) {
    uint row = index / push.params.shape.width;
    uint layer = row / push.params.shape.height;
    return ivec3(index - row * push.params.shape.width, row - layer * push.params.shape.height,
                 layer);
}

uint threadCount() {
    return gl_NumWorkGroups.x * gl_WorkGroupSize.x;
}
