// Accessors for a forest solver's state. Before including this, define FOREST_PARAMS as an
// expression of type ForestParams (forest/layout.h). The first four texel views are
// View::texelViews. Units are metres, with y up, and degrees Celsius.
#ifndef WILDFIRE_FOREST_ACCESS_GLSL
#define WILDFIRE_FOREST_ACCESS_GLSL

#include "forest/layout.h"
#include "forest/tilt.glsl"

layout(binding = 56) uniform usamplerBuffer forestModuleTexels;
layout(binding = 57) uniform usamplerBuffer forestVelocityTexels;
layout(binding = 58) uniform usamplerBuffer forestGasTexels;
layout(binding = 59) uniform usamplerBuffer forestLitterTexels;

struct ForestModuleSample {
    float radiusScale;
    float foliageLeft; // 0 to 1, like `charred` and `scorched`.
    float charred;
    float scorched; // Foliage that the heat has killed.
    float woodTemperature;
    float foliageTemperature;
    bool burning;
    bool gone;
    bool felled; // Implies `gone`.
    bool fallen;
};

// `module` is an index into Forest::modules().
ForestModuleSample forestModule(uint module) {
    vec4 fuel = uintBitsToFloat(texelFetch(forestModuleTexels, int(2u * module)));
    uint flags = texelFetch(forestModuleTexels, int(2u * module + 1u)).w;
    return ForestModuleSample(fuel.x, fuel.y * fuel.y, float((flags >> kCharShift) & 255u) / 255.0,
                              float((flags >> kScorchShift) & 255u) / 255.0, fuel.z, fuel.w,
                              (flags & kIsBurning) != 0u, (flags & kIsGone) != 0u,
                              (flags & kWasFelled) != 0u, (flags & kHasFallen) != 0u);
}

// Where the point at `offset` from a module's centre is, once the module has fallen.
vec3 forestFallenPoint(uint module, vec3 offset) {
    int texel = int(fallTexel(FOREST_PARAMS, module));
    vec4 pose = uintBitsToFloat(texelFetch(forestModuleTexels, texel));
    float heading = uintBitsToFloat(texelFetch(forestModuleTexels, texel + 1).x);
    return pose.xyz + applyTilt(offset, heading, pose.w);
}

ivec3 forestCells() {
    return ivec3(FOREST_PARAMS.cellsX, FOREST_PARAMS.cellsY, FOREST_PARAMS.cellsZ);
}

vec3 forestAirOrigin() {
    return vec3(FOREST_PARAMS.originX, FOREST_PARAMS.originY, FOREST_PARAMS.originZ);
}

struct ForestGas {
    float temperature; // The cell's mean.
    float smoke;       // kg/m3, like the vapour.
    float vapour;
    float flame; // The heat released in the cell, in W/m3.
};

// `cell` is clamped to the grid.
ForestGas forestGas(ivec3 cell) {
    ivec3 cells = forestCells();
    cell = clamp(cell, ivec3(0), cells - 1);
    int index = cell.x + cells.x * (cell.y + cells.y * cell.z);
    int gasIndex = int(gasStart(FOREST_PARAMS, FOREST_PARAMS.tick)) + index;
    int exposureIndex = int(exposureStart(FOREST_PARAMS, FOREST_PARAMS.tick)) + index;
    vec4 gas = uintBitsToFloat(texelFetch(forestGasTexels, gasIndex));
    float flame = uintBitsToFloat(texelFetch(forestGasTexels, exposureIndex).w);
    return ForestGas(FOREST_PARAMS.ambientTemperature + gas.x, gas.y, gas.z, flame);
}

// The velocity at the centre of `cell`.
vec3 forestVelocity(ivec3 cell) {
    ivec3 corners = forestCells() + 1;
    cell = clamp(cell, ivec3(0), corners - 2);
    int index = cell.x + corners.x * (cell.y + corners.y * cell.z);
    uvec3 low = texelFetch(forestVelocityTexels, index).xyz;
    uvec3 high = uvec3(texelFetch(forestVelocityTexels, index + 1).x,
                       texelFetch(forestVelocityTexels, index + corners.x).y,
                       texelFetch(forestVelocityTexels, index + corners.x * corners.y).z);
    return 0.5 * (uintBitsToFloat(low) + uintBitsToFloat(high));
}

// The position in xyz, and in w the fall speed, which shrinks with the brand. It is 0 in a free
// slot.
vec4 forestFirebrand(uint slot) {
    int index = int(firebrandTexel(FOREST_PARAMS, slot));
    return uintBitsToFloat(texelFetch(forestLitterTexels, index));
}

struct ForestLitterSample {
    float load;  // Dry kg/m2 left.
    float burnt; // 0 to 1.
    float water; // kg/m2.
    float flame; // W/m2.
};

// The patch that contains `xz`. Outside the plot there is no litter.
ForestLitterSample forestLitter(vec2 xz) {
    vec2 origin = vec2(FOREST_PARAMS.patchOriginX, FOREST_PARAMS.patchOriginZ);
    uvec2 patchCoord = uvec2(ivec2(floor((xz - origin) / FOREST_PARAMS.patchSize)));
    if (patchCoord.x >= FOREST_PARAMS.patchesX || patchCoord.y >= FOREST_PARAMS.patchesZ)
        return ForestLitterSample(0.0, 0.0, 0.0, 0.0);
    uint index = patchCoord.x + FOREST_PARAMS.patchesX * patchCoord.y;
    int litterIndex = int(litterStart(FOREST_PARAMS, FOREST_PARAMS.tick) + index);
    int groundIndex = int(groundStart(FOREST_PARAMS) + index);
    vec4 litter = uintBitsToFloat(texelFetch(forestLitterTexels, litterIndex));
    float initialLoad = uintBitsToFloat(texelFetch(forestLitterTexels, groundIndex).x);
    float burnt = initialLoad > 0.0 && litter.w != kCleared ? 1.0 - litter.x / initialLoad : 0.0;
    return ForestLitterSample(litter.x, burnt, litter.y, litter.z);
}

#endif
