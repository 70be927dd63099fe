// The layout of the fire solver's state in device memory, shared by C++ and GLSL. It is private.
//
// A plane holds 16 bits for each cell, in the grid's order, with each row padded by zeros to a
// whole number of runs. A run is 8 cells along x: one 16-byte load, and one thread's work. A tile
// is 64 runs: one group's work, and the unit that sleeps.
#ifndef WILDFIRE_FIRE_LAYOUT_H
#define WILDFIRE_FIRE_LAYOUT_H

#include <wildfire/shared/words.h>

#ifdef __cplusplus
namespace wildfire::fire {
using shared::uint;
#endif

const uint kRunCells = 8u;
const uint kTileWidth = 16u;
const uint kTileHeight = 8u;
const uint kTileDepth = 4u;
const uint kTileRuns = 64u;

WILDFIRE_FUNCTION uint divideUp(uint value, uint divisor) {
    return (value + divisor - 1u) / divisor;
}

struct Shape {
    uint width;
    uint height;
    uint depth;
};

WILDFIRE_FUNCTION uint runsInRow(Shape shape) {
    return divideUp(shape.width, kRunCells);
}

WILDFIRE_FUNCTION uint runCount(Shape shape) {
    return runsInRow(shape) * shape.height * shape.depth;
}

// Tiles are numbered as cells are: x first, then y, then z.
WILDFIRE_FUNCTION uint tilesAlongX(Shape shape) {
    return divideUp(shape.width, kTileWidth);
}

WILDFIRE_FUNCTION uint tilesAlongY(Shape shape) {
    return divideUp(shape.height, kTileHeight);
}

WILDFIRE_FUNCTION uint tilesAlongZ(Shape shape) {
    return divideUp(shape.depth, kTileDepth);
}

WILDFIRE_FUNCTION uint tileCount(Shape shape) {
    return tilesAlongX(shape) * tilesAlongY(shape) * tilesAlongZ(shape);
}

// The extent of a plane. A grid with a movable window is stored as a torus of whole tiles.
WILDFIRE_FUNCTION Shape getStoredShape(Shape shape, bool hasWindow) {
    return hasWindow ? Shape(tilesAlongX(shape) * kTileWidth, tilesAlongY(shape) * kTileHeight,
                             tilesAlongZ(shape) * kTileDepth)
                     : shape;
}

// The sum must be below twice `modulus`.
WILDFIRE_FUNCTION uint addModulo(uint value, uint addend, uint modulus) {
    return value + addend >= modulus ? value + addend - modulus : value + addend;
}

// Maps a position to the index that keys its random numbers and its term of the digest: the cell's
// index in the grid, or with a window a linear function of its world position.
struct IndexMap {
    uint base;
    uint strideY;
    uint strideZ;
};

// Multiples of 8, so that an index and its world x are equal modulo 8.
const uint kWorldStrideY = 0x6a09e668u;
const uint kWorldStrideZ = 0x510e5280u;

WILDFIRE_FUNCTION IndexMap makeIndexMap(Shape shape, bool hasWindow, uint base) {
    return hasWindow ? IndexMap(base, kWorldStrideY, kWorldStrideZ)
                     : IndexMap(0u, shape.width, shape.width * shape.height);
}

WILDFIRE_FUNCTION uint mapIndex(IndexMap map, uint x, uint y, uint z) {
    return map.base + x + y * map.strideY + z * map.strideZ;
}

// The tile buffer is a sequence of tables with one word per tile. The flags and the lists are
// double-buffered by step parity. The tables of deltas.glsl follow these. The first table is in the
// order of the grid's tiles, and the others in the order in which tiles are stored.
const uint kChangedAtTable = 0u;  // The last step that changed any word of the tile.
const uint kAwakeFlagTables = 1u; // Not 0 if the tile is on the tick's list.
const uint kAwakeListTables = 3u; // The tiles that the tick visits, in no order.
const uint kDigestTables = 5u;    // Two words of the tile's digest term, if enabled.
const uint kSavedEpochTable = 7u; // The last epoch in which a checkpoint saved the tile.
const uint kScratchTable = 8u;    // For one kernel, between its passes or threads.
const uint kFrontierTables = 9u;

// The push constants of a kernel that reads the state; see access.glsl.
struct ViewParams {
    Shape shape;
    uint hasTransport;
    uint step; // See TickState::step.
    uint ignition;
    uint wetIgnition;
    uint hasWindow;
    uint rotationX; // See Placement::rotation.
    uint rotationY;
    uint rotationZ;
};

const uint kViewBuffers = 8u;
const uint kRunViewCount = 6u; // See kernels/runs.glsl.

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
