#version 460
// Restricts a level's residual to the coarser level, and runs that level's first sweep from 0.
#define PASS_CONSTANTS PressureConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/multigrid.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= runCount(constants.coarser))
        return;
    Equation coarser =
        makeHomogeneousEquation(constants.coarser, getRunCoord(constants.coarser, index));
    restrictResidual(constants.level, coarser);
    writeRun(divergenceStart(constants.coarser) + index, coarser.divergence);
}
