// Reads a water solver's state, whatever its layout. Before including this, define WATER_PARAMS as
// an expression of type ViewParams (water/layout.h). The first three texel views are View's.
//
// Define WATER_SMOOTH_SLOPES for continuous slopes, as in the host's samples.
//
// A position is world x and z; in 2D, z is 0.
#ifndef WILDFIRE_WATER_ACCESS_GLSL
#define WILDFIRE_WATER_ACCESS_GLSL

#include "water/layout.h"

// Texel views, because pictures are also drawn on lavapipe, where they are faster than buffers.
layout(binding = 56) uniform usamplerBuffer waterBodyTexels;
layout(binding = 57) uniform usamplerBuffer waterCellTexels;
layout(binding = 58) uniform usamplerBuffer waterTerrainTexels;

#define GridSize ivec2
#include "water/rule/body.h"
#undef GridSize

uvec4 waterBodyWords(uint body, uint texel) {
    return texelFetch(waterBodyTexels, int(body * kBodyTexels + texel));
}

vec4 waterBodyFloats(uint body, uint texel) {
    return uintBitsToFloat(waterBodyWords(body, texel));
}

LinearFunction waterLinearFunction(vec4 texel) {
    return LinearFunction(texel.x, texel.y, texel.z);
}

WaterBody waterBody(uint index) {
    vec4 u = waterBodyFloats(index, 0u);
    vec4 v = waterBodyFloats(index, 1u);
    vec4 top = waterBodyFloats(index, 2u);
    vec4 otherTop = waterBodyFloats(index, 3u);
    uvec4 grid = waterBodyWords(index, 4u);
    uvec4 lists = waterBodyWords(index, 5u);
    vec4 flow = waterBodyFloats(index, 6u);
    vec4 fractions = waterBodyFloats(index, 7u);
    Footprint footprint =
        Footprint(waterLinearFunction(u), u.w, waterLinearFunction(v), v.w,
                  waterLinearFunction(top), top.w, waterLinearFunction(otherTop), otherTop.w);
    return WaterBody(index, footprint, grid.x, ivec2(grid.yz), grid.w != 0u, lists.x, lists.y,
                     lists.z, uintBitsToFloat(lists.w), flow.xyz, flow.w, fractions.x, fractions.y,
                     fractions.z, fractions.w);
}

WaterBody waterLinked(WaterBody body, uint link) {
    return waterBody(texelFetch(waterBodyTexels, int(body.firstLink + link)).x);
}

WaveParams waterWave(WaterBody body, uint wave) {
    vec4 form = waterBodyFloats(body.index, kBodyHeadTexels + 2u * wave);
    uvec4 clock = waterBodyWords(body.index, kBodyHeadTexels + 2u * wave + 1u);
    return WaveParams(form.x, form.y, form.z, form.w, clock.x, clock.y, uintBitsToFloat(clock.z),
                      uintBitsToFloat(clock.w));
}

ivec2 waterHeightAndFoam(int cell) {
    int plane = int(WATER_PARAMS.tick & 1u) * textureSize(waterTerrainTexels);
    return ivec2(texelFetch(waterCellTexels, plane + cell).xw);
}

vec2 waterTerrain(int cell) {
    return uintBitsToFloat(texelFetch(waterTerrainTexels, cell).zw);
}

#include "water/rule/sampling.h"

#endif
