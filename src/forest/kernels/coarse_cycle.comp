#version 460
// The V-cycle of the coarse levels in one workgroup, since their dispatch overhead would exceed
// their work on a GPU. Each run of each level has one thread, which keeps its equation in
// registers.
#define LARGE_WORKGROUP
#define SINGLE_WORKGROUP
#define PASS_CONSTANTS RangeConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/multigrid.glsl"

void main() {
    uint last = constants.first + constants.count - 1u;
    sharedStart = pressureStart(getLevel(params, constants.first), 0u);

    // Surplus threads end with a depth past the last level, so they only take part in barriers.
    uint depth = constants.first;
    uint index = gl_LocalInvocationIndex;
    for (; depth <= last && index >= runCount(getLevel(params, depth)); ++depth)
        index -= runCount(getLevel(params, depth));
    Level level = getLevel(params, min(depth, last));
    Level finer = getLevel(params, min(depth, last) - 1u);
    Level coarser = getLevel(params, min(depth + 1u, last));
    Equation equation =
        makeHomogeneousEquation(level, getRunCoord(level, depth <= last ? index : 0u));

    for (uint activeDepth = constants.first; activeDepth <= last; ++activeDepth) {
        if (activeDepth == depth)
            restrictResidual(finer, equation);
        barrier();
        if (activeDepth == depth)
            relax(equation, 1u, kSecondWeight);
        barrier();
        if (activeDepth == depth && activeDepth < last)
            storeResidual(equation);
        barrier();
    }
    for (uint activeDepth = last; activeDepth >= constants.first; --activeDepth) {
        if (activeDepth == depth && activeDepth < last)
            prolongCorrection(level, coarser, equation.run);
        barrier();
        if (activeDepth == depth)
            relax(equation, 0u, kThirdWeight);
        barrier();
        if (activeDepth == depth)
            relax(equation, 1u, kLastWeight);
        barrier();
    }

    if (depth == constants.first)
        pressureOut[sharedStart + index] = readRun(sharedStart + index);
}
