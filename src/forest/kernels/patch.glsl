// Reading and writing the litter's patches.
#ifndef WILDFIRE_FOREST_PATCH_GLSL
#define WILDFIRE_FOREST_PATCH_GLSL

const float kExtinctionMoisture = 0.3; // Litter at least this moist does not burn.
const float kMinLitterLoad = 0.1;      // kg/m2. Litter with less does not burn.
const float kEmberIgnitionLoad = 0.05; // kg/m2 burnt overhead.
const uint kNoPatch = 0xffffffffu;

struct Patch {
    float load;  // Dry kg/m2.
    float water; // kg/m2.
    float flame; // W/m2.
    float age;   // Seconds since ignition, or kUnlit or kCleared.
};

ivec3 getPatchGrid() {
    return ivec3(params.patchesX, 1, params.patchesZ);
}

float getPatchArea() {
    return params.patchSize * params.patchSize;
}

vec2 getPatchOrigin() {
    return vec2(params.patchOriginX, params.patchOriginZ);
}

// In patch space, patch corners have integer coordinates.
vec2 toPatchSpace(vec2 position) {
    return (position - getPatchOrigin()) / params.patchSize;
}

vec2 getPatchCentre(ivec3 coord) {
    return getPatchOrigin() + (vec2(coord.xz) + 0.5) * params.patchSize;
}

uint findPatch(vec2 position) {
    uvec2 coord = uvec2(ivec2(floor(toPatchSpace(position))));
    bool isInside = coord.x < params.patchesX && coord.y < params.patchesZ;
    return isInside ? coord.x + params.patchesX * coord.y : kNoPatch;
}

// The constants of a patch.
struct Ground {
    float initialLoad;
    float height;
    vec2 gradient;
};

Ground readGround(uint index) {
    vec4 texel = fetch(litterTexels, groundStart(params) + index);
    return Ground(texel.x, texel.y, texel.zw);
}

// Outside the plot, it is the height of the nearest patch.
float findGroundHeight(vec2 position) {
    vec2 coord = toPatchSpace(position);
    return readGround(flattenIndex(getPatchGrid(), ivec3(coord.x, 0, coord.y))).height;
}

Patch readPatch(uint tick, uint index) {
    vec4 texel = fetch(litterTexels, litterStart(params, tick) + index);
    return Patch(texel.x, texel.y, texel.z, texel.w);
}

void writePatch(uint tick, uint index, Patch litter) {
    litterOut[litterStart(params, tick) + index] =
        vec4(litter.load, litter.water, litter.flame, litter.age);
}

bool isLit(Patch litter) {
    return litter.age >= 0.0;
}

float getMoisture(Patch litter) {
    return litter.water / max(litter.load, 1.0e-6);
}

#endif
