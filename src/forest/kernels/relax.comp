#version 460
// One weighted Jacobi sweep, from one side of a level to the other.
#define PASS_CONSTANTS PressureConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/multigrid.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < runCount(constants.level))
        relax(makeEquation(constants.level, getRunCoord(constants.level, index)), constants.side,
              constants.weight);
}
