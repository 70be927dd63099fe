// The plume of a fire in the litter, which is much thinner and hotter than a cell of air.
// PASS_CONSTANTS is ModuleConstants.
#ifndef WILDFIRE_FOREST_SURFACE_PLUME_GLSL
#define WILDFIRE_FOREST_SURFACE_PLUME_GLSL

#include "forest/kernels/air.glsl"
#include "forest/kernels/patch.glsl"

const float kMaxPlumeExcess = 1000.0; // K
const float kPlumeSpeed = 0.6;        // m/s above a front of 1 kW/m.

// Above a line fire of intensity I, the gas rises at a speed that follows I^(1/3), and its excess
// temperature follows I^(2/3) / height (Thomas, 1963). It replaces `air` where it is hotter.
Exposure addSurfacePlume(Exposure air, vec3 position) {
    uint index = findPatch(position.xz);
    float intensity =
        index == kNoPatch ? 0.0 : uintBitsToFloat(work[intensityStart(params) + index]);
    if (intensity <= 0.0 || constants.surfacePlume == 0.0)
        return air;
    float cubeRoot = pow(1.0e-3 * intensity, 1.0 / 3.0);
    float height = max(position.y - readGround(index).height, 0.01);
    float excess = min(constants.surfacePlume * cubeRoot * cubeRoot / height, kMaxPlumeExcess);
    if (params.ambientTemperature + excess <= air.temperature)
        return air;
    return Exposure(params.ambientTemperature + excess, air.radiation,
                    max(air.speed, kPlumeSpeed * cubeRoot));
}

#endif
