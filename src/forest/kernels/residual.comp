#version 460
// Stores a level's residual in its side 1, as the input of the coarse cycle.
#define PASS_CONSTANTS PressureConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/multigrid.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < runCount(constants.level))
        storeResidual(makeEquation(constants.level, getRunCoord(constants.level, index)));
}
