#version 460
// Adds the coarser level's correction to a level, interpolated along all three axes.
#define PASS_CONSTANTS PressureConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/multigrid.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < runCount(constants.level))
        prolongCorrection(constants.level, constants.coarser, getRunCoord(constants.level, index));
}
