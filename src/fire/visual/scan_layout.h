// The structs that the host shares with the visual field and region kernels, in C++ and GLSL.
#ifndef WILDFIRE_FIRE_VISUAL_SCAN_LAYOUT_H
#define WILDFIRE_FIRE_VISUAL_SCAN_LAYOUT_H

#include "fire/layout.h"
#include "fire/visual/air_flame.h"

#ifdef __cplusplus
namespace wildfire::fire {
#endif

const uint kScanThreads = 64u;
const uint kScanGroupsInRow = 32768u;
const uint kChannelMax = 255u;

struct ScanConstants {
    ViewParams params;
    uint sinceStep;
    uint listsEveryTile;
    uint tilesInGroup; // Of the kernel that works through the list.
    uint paintsEffects;
};

// Starts with indirect dispatch arguments. The changed tiles follow it, unordered.
struct ScanHeader {
    uint groupsX;
    uint groupsY;
    uint groupsZ;
    uint count;
    uint isCurrent; // 0 if the ticks were skipped; the list is then empty.
};

// A range of the cells of a box, in the order of a grid of the box's size.
struct ReadConstants {
    Shape grid;
    int x;
    int y;
    int z;
    uint width;
    uint height;
    uint first;
    uint count;
};

// The texels of a tile, in the order of a grid of the tile's size.
struct StagedTile {
    uint tile;
    uint texels[kTileRuns * kRunCells];
};

// Regions are made of blocks: cubes of cells, in one layer across a tile.
const uint kBlockSide = kTileDepth;
const uint kBlocksAcrossTile = kTileWidth / kBlockSide;
const uint kTileBlocks = kBlocksAcrossTile * (kTileHeight / kBlockSide);

// The fire or smoke of one block. A moment is the sum of intensity times position in the block.
struct BlockSums {
    uint tile;
    uint cellsAndSlices; // The count; above it, kBlockSide bits an axis for the slices occupied.
    uint weightAndMomentX;
    uint momentsYAndZ;
};

const uint kUpperSumShift = 16u;
const uint kSumMax = 0xffffu;

struct BlockSummary {
    BlockSums fire;
    BlockSums smoke;
};

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
