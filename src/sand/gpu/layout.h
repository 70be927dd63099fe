// The private device memory layout of a sand solver's cells, for C++ and GLSL.
//
// Blocks never overlap, so a tick works in place, provided that no two threads share a word. One
// thread steps two rows of a tile. In the phases that start at an odd x, it leaves out the tile's
// first column and takes in the next tile's, so that column (the seam) has a word for each cell.
//
// Eight consecutive tiles form a bundle, in which their runs are interleaved, so that
// a cache line holds the same run of eight tiles. If it held eight rows of one tile, workgroups
// would share a quarter of their lines in the phases that start at an odd y.
#ifndef WILDFIRE_SAND_GPU_LAYOUT_H
#define WILDFIRE_SAND_GPU_LAYOUT_H

#include "sand/tiles.h"

#ifdef __cplusplus
namespace wildfire::sand {
#endif

const uint kRunCells = 8u; // Four words.
const uint kTileRuns = kTileSide / kRunCells;
const uint kTileRunWords = kTileSide * kTileSide / 2u;
const uint kTileWords = kTileRunWords + kTileSide; // The runs, and the seam.
const uint kBundleTiles = 8u;
const uint kBundleWords = kBundleTiles * kTileWords;

// The cells and their state words. Without states, the second is a range of one word.
const uint kSandViewBuffers = 2u;

SAND_FUNCTION uint countBundles(uint tiles) {
    return (tiles + kBundleTiles - 1u) / kBundleTiles;
}

// Even rows come first, so that neighbouring threads touch neighbouring memory.
SAND_FUNCTION uint rowSlot(uint row) {
    return (row & 1u) * (kTileSide / 2u) + row / 2u;
}

// Of a run's first word.
SAND_FUNCTION uint runAddress(uint tile, uint run, uint row) {
    uint line = run * kTileSide + rowSlot(row);
    return tile / kBundleTiles * kBundleWords + (line * kBundleTiles + tile % kBundleTiles) * 4u;
}

SAND_FUNCTION uint seamAddress(uint tile, uint row) {
    uint seams = tile / kBundleTiles * kBundleWords + kBundleTiles * kTileRunWords;
    return seams + rowSlot(row) * kBundleTiles + tile % kBundleTiles;
}

// The word that holds a cell of a tile: in its low half if the column is even.
SAND_FUNCTION uint wordAddress(uint tile, uint column, uint row) {
    if (column == 0u)
        return seamAddress(tile, row);
    return runAddress(tile, column / kRunCells, row) + (column % kRunCells) / 2u;
}

// Takes the coordinates of a cell inside the grid.
SAND_FUNCTION uint cellAddress(SandParams grid, uint x, uint y) {
    return wordAddress(getStoredTileOfCell(grid, x, y), x % kTileSide, y % kTileSide);
}

// In the buffer of state words, a tile is contiguous and goes column by column, so that the threads
// that step its rows access neighbouring words.
SAND_FUNCTION uint getStateAddress(uint tile, uint column, uint row) {
    return tile * kTileCellCount + column * kTileSide + rowSlot(row);
}

SAND_FUNCTION uint getCellStateAddress(SandParams grid, uint x, uint y) {
    return getStateAddress(getStoredTileOfCell(grid, x, y), x % kTileSide, y % kTileSide);
}

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
