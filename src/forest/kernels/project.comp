#version 460
// Subtracts the pressure gradient from the velocity.
#define PASS_CONSTANTS PressureConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/projection.glsl"

float readCellPressure(ivec3 cell) {
    vec4 run = readPressure(constants.level, 0u, ivec3(cell.x, cell.y >> 2, cell.z));
    vec2 pair = (cell.y & 2) == 0 ? run.xy : run.zw;
    return (cell.y & 1) == 0 ? pair.x : pair.y;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= cornerCount(params))
        return;
    ivec3 corner = unflattenIndex(getAirGrid() + 1, index);
    vec3 gradient = readCellPressure(corner) - vec3(readCellPressure(corner - kAxisX),
                                                    readCellPressure(corner - kAxisY),
                                                    readCellPressure(corner - kAxisZ));
    velocityOut[index] = getProjectedVelocity(corner, gradient);
}
