// The private device memory layout of a forest solver, for C++ and GLSL. Every array holds texels
// of four 32-bit words.
//
//   Modules   two texels each: the radius scales of the wood and the foliage and their
//             temperatures; then their moistures, the film of poured water and the flags. After
//             all of those, two more each, which are 0 until it falls: its centre and its tilt;
//             then the heading of the tilt, two times and the pivot (kernels/fall.glsl).
//   Velocity  a texel for each corner of the cells, holding the speeds through the three faces that
//             meet there on the low sides of a cell. Scratch arrays follow.
//   Gas       a texel per cell, for even and for odd ticks: excess temperature, smoke, vapour and
//             unburnt gas. Then likewise the fuel's exposure: the excess temperature of the gas in
//             contact with it, radiation, speed and flame.
//   Litter    a texel per patch, for even and for odd ticks: load, water, flame and age. Then one
//             that is constant: the initial load, the ground's height and its gradient. Then two
//             texels for each firebrand: its position and fall speed; then the air's updraft and
//             its age.
#ifndef WILDFIRE_FOREST_LAYOUT_H
#define WILDFIRE_FOREST_LAYOUT_H

#include <wildfire/shared/words.h>

#ifdef __cplusplus
namespace wildfire::forest {
using shared::uint;
#endif

// A module's flags.
const uint kWasLit = 1u;
const uint kIsBurning = 2u;
const uint kIsGone = 4u;
const uint kWasFelled = 8u;
const uint kWasIgnited = 16u; // Ignited by a change, so it burns without drying first.
const uint kIsDead = 32u;
const uint kHasFallen = 64u; // It has broken off its tree.
const uint kIsFalling = 128u;
const uint kCharShift = 8u; // The char and scorch levels are one byte each.
const uint kScorchShift = 16u;

// Sentinel ages of a litter patch: not burning, and removed by a felling.
const float kUnlit = -1.0f;
const float kCleared = -2.0f;

// The geometry of the air grid and the litter grid. In both, x varies fastest and z slowest.
struct ForestParams {
    float originX; // The air grid's minimum corner.
    float originY;
    float originZ;
    float cellSize;
    uint cellsX;
    uint cellsY;
    uint cellsZ;
    float ambientTemperature;
    float patchOriginX;
    float patchOriginZ;
    float patchSize;
    uint patchesX;
    uint patchesZ;
    uint moduleCount;
    uint tick;
    float time;
};

const uint kForestViews = 4u;

WILDFIRE_FUNCTION uint cellCount(ForestParams params) {
    return params.cellsX * params.cellsY * params.cellsZ;
}

WILDFIRE_FUNCTION uint cornerCount(ForestParams params) {
    return (params.cellsX + 1u) * (params.cellsY + 1u) * (params.cellsZ + 1u);
}

WILDFIRE_FUNCTION uint patchCount(ForestParams params) {
    return params.patchesX * params.patchesZ;
}

// The first texel of each array, as of the end of `tick`.
WILDFIRE_FUNCTION uint fallStart(ForestParams params) {
    return 2u * params.moduleCount;
}

WILDFIRE_FUNCTION uint gasStart(ForestParams params, uint tick) {
    return (tick & 1u) * cellCount(params);
}

WILDFIRE_FUNCTION uint exposureStart(ForestParams params, uint tick) {
    return (2u + (tick & 1u)) * cellCount(params);
}

WILDFIRE_FUNCTION uint litterStart(ForestParams params, uint tick) {
    return (tick & 1u) * patchCount(params);
}

WILDFIRE_FUNCTION uint groundStart(ForestParams params) {
    return 2u * patchCount(params);
}

// The number of firebrand slots, most of which are free.
WILDFIRE_FUNCTION uint firebrandCount(ForestParams params) {
    return 256u + cellCount(params) / 8u;
}

WILDFIRE_FUNCTION uint firebrandStart(ForestParams params) {
    return 3u * patchCount(params);
}

// The first of the two texels of a module's fall, and of a firebrand.
WILDFIRE_FUNCTION uint fallTexel(ForestParams params, uint moduleIndex) {
    return fallStart(params) + 2u * moduleIndex;
}

WILDFIRE_FUNCTION uint firebrandTexel(ForestParams params, uint slot) {
    return firebrandStart(params) + 2u * slot;
}

#ifdef __cplusplus
} // namespace wildfire::forest
#endif

#endif
