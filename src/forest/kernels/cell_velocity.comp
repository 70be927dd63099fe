#version 460
// Computes the velocity at each cell centre, and copies the substep's wind from the edits.
#define PASS_CONSTANTS RangeConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/air.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index == 0u) {
        Edit wind = edits[constants.first];
        velocityOut[windIndex(params)] = vec4(wind.x, 0.0, wind.z, wind.amount);
    }
    if (index >= cellCount(params))
        return;
    velocityOut[centredStart(params) + index] =
        vec4(getCellVelocity(unflattenIndex(getAirGrid(), index)), 0.0);
}
