// Reads a fire solver's state, whatever its layout. Before including this, define FIRE_PARAMS as
// an expression of type ViewParams (fire/layout.h). Bindings 0 to 7 are View::buffers.
//
// The functions return public words, in the layout of wildfire/shared/words.h. Positions must be
// inside the grid.
#ifndef WILDFIRE_FIRE_ACCESS_GLSL
#define WILDFIRE_FIRE_ACCESS_GLSL

#include "fire/layout.h"

layout(binding = 0) readonly buffer FireCells {
    uint fireCellPairs[];
};
layout(binding = 1) readonly buffer FireCellsBefore {
    uint fireCellPairsBefore[];
};
layout(binding = 2) readonly buffer FireTransport {
    uint fireTransportPairs[];
};
layout(binding = 3) readonly buffer FireTransportBefore {
    uint fireTransportPairsBefore[];
};
layout(binding = 4) readonly buffer FireMaterialLow {
    uint fireMaterialLowPairs[];
};
layout(binding = 5) readonly buffer FireMaterialHigh {
    uint fireMaterialHighPairs[];
};
layout(binding = 6) readonly buffer FireTiles {
    uint fireTileWords[];
};
layout(binding = 7) readonly buffer FireControl {
    uint fireLastStep;
};

ivec3 fireSize() {
    return ivec3(FIRE_PARAMS.shape.width, FIRE_PARAMS.shape.height, FIRE_PARAMS.shape.depth);
}

bool fireContains(ivec3 position) {
    return all(lessThan(uvec3(position), uvec3(fireSize())));
}

// False if the ticks in flight were skipped after an overflow; see view.hpp.
bool fireIsCurrent() {
    return fireLastStep == FIRE_PARAMS.step;
}

const ivec3 kFireTileSize = ivec3(kTileWidth, kTileHeight, kTileDepth);

// Where a cell is stored.
ivec3 fireGetStoredPosition(ivec3 position, Shape stored) {
    return ivec3(addModulo(position.x, FIRE_PARAMS.rotationX * kTileWidth, stored.width),
                 addModulo(position.y, FIRE_PARAMS.rotationY * kTileHeight, stored.height),
                 addModulo(position.z, FIRE_PARAMS.rotationZ * kTileDepth, stored.depth));
}

uint fireGetPairIndex(ivec3 position) {
    Shape shape = FIRE_PARAMS.shape;
    if (FIRE_PARAMS.hasWindow != 0u) {
        shape = getStoredShape(shape, true);
        position = fireGetStoredPosition(position, shape);
    }
    uint row = uint(position.y) + shape.height * uint(position.z);
    return row * runsInRow(shape) * (kRunCells / 2u) + uint(position.x) / 2u;
}

uint fireExtractHalf(uint pair, ivec3 position) {
    return (pair >> (16 * (position.x & 1))) & 0xffffu;
}

uint fireCell(ivec3 position) {
    return fireExtractHalf(fireCellPairs[fireGetPairIndex(position)], position);
}

uint fireCellBefore(ivec3 position) {
    return fireExtractHalf(fireCellPairsBefore[fireGetPairIndex(position)], position);
}

uint fireTransport(ivec3 position) {
    if (FIRE_PARAMS.hasTransport == 0u)
        return 0u;
    return fireExtractHalf(fireTransportPairs[fireGetPairIndex(position)], position);
}

uint fireTransportBefore(ivec3 position) {
    if (FIRE_PARAMS.hasTransport == 0u)
        return 0u;
    return fireExtractHalf(fireTransportPairsBefore[fireGetPairIndex(position)], position);
}

// The low 16 bits of the material word, which omit most of the owner, at half the cost.
uint fireMaterialLow(ivec3 position) {
    if (FIRE_PARAMS.hasTransport == 0u)
        return 0u;
    return fireExtractHalf(fireMaterialLowPairs[fireGetPairIndex(position)], position);
}

uint fireMaterial(ivec3 position) {
    if (FIRE_PARAMS.hasTransport == 0u)
        return 0u;
    uint high = fireExtractHalf(fireMaterialHighPairs[fireGetPairIndex(position)], position);
    return fireMaterialLow(position) | (high << 16u);
}

bool fireIsBurning(uint cell) {
    uint effectiveHeat = getBitField(cell, kHeatShift, kHeatMax) +
                         getBitField(cell, kFlammabilityShift, kFlammabilityMax);
    uint threshold =
        FIRE_PARAMS.ignition + FIRE_PARAMS.wetIgnition * getBitField(cell, kWaterShift, kWaterMax);
    return getBitField(cell, kTerrainShift, kTerrainMax) != 0u &&
           getBitField(cell, kFuelShift, kFuelMax) != 0u && effectiveHeat >= threshold;
}

// `tile` is a cell position divided by kFireTileSize.
uint fireTileWord(uint table, ivec3 tile) {
    Shape shape = FIRE_PARAMS.shape;
    uint row = uint(tile.y) + tilesAlongY(shape) * uint(tile.z);
    return fireTileWords[table * tileCount(shape) + row * tilesAlongX(shape) + uint(tile.x)];
}

// Whether a step after `step` changed a cell, transport word or material in the tile.
bool fireTileChangedSince(ivec3 tile, uint step) {
    return int(fireTileWord(kChangedAtTable, tile) - step) > 0;
}

// Whether the next tick will visit the tile.
bool fireTileIsAwake(ivec3 tile) {
    Shape stored = getStoredShape(FIRE_PARAMS.shape, true);
    ivec3 storedTile = fireGetStoredPosition(tile * kFireTileSize, stored) / kFireTileSize;
    return fireTileWord(kAwakeFlagTables + ((FIRE_PARAMS.step + 1u) & 1u), storedTile) != 0u;
}

#endif
