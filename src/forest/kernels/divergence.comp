#version 460
// Computes the divergence of each cell.
#define PASS_CONSTANTS PressureConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/projection.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= runCount(constants.level))
        return;
    ivec3 run = getRunCoord(constants.level, index);
    pressureOut[divergenceStart(constants.level) + index] =
        computeDivergence(run, getFaces(constants.level, run));
}
