// Random numbers that depend only on a seed, so that no result depends on thread order.
// PASS_CONSTANTS must have `windEditIndex`.
#ifndef WILDFIRE_FOREST_RANDOM_GLSL
#define WILDFIRE_FOREST_RANDOM_GLSL

// A seed for item `index` that changes with each substep.
uint getSubstepSeed(uint index) {
    return scramble(index ^ scramble(uint(edits[constants.windEditIndex].y)));
}

// From 0 to 1.
float drawRandom(inout uint seed) {
    seed = scramble(seed + 1u);
    return float(seed >> 8u) / 16777216.0;
}

// In a unit cube around 0.
vec3 drawVector(inout uint seed) {
    float x = drawRandom(seed);
    float y = drawRandom(seed);
    return vec3(x, y, drawRandom(seed)) - 0.5;
}

#endif
