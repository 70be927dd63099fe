// Loads the solver's words for a block, two cells at a time. Cells that are not visible are air.
#ifndef WILDFIRE_RENDER_FIRE_BLOCK_WORDS_GLSL
#define WILDFIRE_RENDER_FIRE_BLOCK_WORDS_GLSL

#include "render/fire/barriers.glsl"

#include "fire/visual/air_flame.h"

// The two rows of a layer of 2x2 cells.
struct LayerRows {
    uvec2 pairIndices;
    uvec2 visibleBits;
};

// `first` has even x and y.
LayerRows locateLayer(ivec3 first) {
    ivec3 second = first + ivec3(0, 1, 0);
    uvec2 indices = uvec2(fireGetPairIndex(first), fireGetPairIndex(second));
    uvec2 isRowVisible = uvec2(isVisible(first), isVisible(second));
    return LayerRows(indices * isRowVisible,
                     isRowVisible * (first.x + 1 < fireSize().x ? ~0u : 0xffffu));
}

// Evaluates to a uvec2 of the pairs of words in one of the buffers of fire/access.glsl, or to zeros
// unless `isNeeded`.
#define LOAD_LAYER(pairs, rows, isNeeded)                                                          \
    ((isNeeded) ? uvec2(pairs[rows.pairIndices.x], pairs[rows.pairIndices.y]) & rows.visibleBits   \
                : uvec2(0u))

// Without transport, a solver has no material words either.
bool hasTransport() {
    return constants.params.hasTransport != 0u;
}

// Only the low two bits of `corner` count.
uint getLayerWord(uvec2 layer, int corner) {
    return ((corner & 2) == 0 ? layer.x : layer.y) >> 16 * (corner & 1) & 0xffffu;
}

bool isHotAir(uint cell) {
    return hasRuleFlag(kHotAirFlag) && !isTerrain(cell) && !hasEmber(cell);
}

bool hasFlame(uint cell) {
    return isHotAir(cell) ? unpackHeat(cell) >= kMinAirFlameHeat : fireIsBurning(cell);
}

#endif
