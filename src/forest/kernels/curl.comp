#version 460
// Computes the curl of the velocity in each cell, times the cell size, and its magnitude.
#define PASS_CONSTANTS RangeConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/air.glsl"

vec3 getCentralDifference(ivec3 cell, ivec3 axis) {
    return 0.5 * (fetch(velocityTexels, centredStart(params) + cellIndex(cell + axis)).xyz -
                  fetch(velocityTexels, centredStart(params) + cellIndex(cell - axis)).xyz);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= cellCount(params))
        return;
    ivec3 cell = unflattenIndex(getAirGrid(), index);
    vec3 alongX = getCentralDifference(cell, kAxisX);
    vec3 alongY = getCentralDifference(cell, kAxisY);
    vec3 alongZ = getCentralDifference(cell, kAxisZ);
    vec3 curl = vec3(alongY.z - alongZ.y, alongZ.x - alongX.z, alongX.y - alongY.x);
    velocityOut[scratchStart(params) + index] = vec4(curl, length(curl));
}
