// Buffer layouts and push constants that the host and the tick kernels share, for C++ and GLSL.
#ifndef WILDFIRE_SAND_GPU_TICK_LAYOUT_H
#define WILDFIRE_SAND_GPU_TICK_LAYOUT_H

#include "sand/gpu/layout.h"
#include "sand/rule/table.h"

#ifdef __cplusplus
namespace wildfire::sand {
#endif

const uint kTickBuffers = 7u;

const uint kGroupSize = 128u;
const uint kMaxGroups = 65535u; // Along one axis of a dispatch.

// The tables of the tile buffer, each with a word for every stored tile.
const uint kLastChangeTable = 0u; // The last tick that changed one of its cells.
const uint kLastActiveTable = 1u; // The last tick in which one of its blocks might have changed.
const uint kAwakeList = 2u;       // The tiles to step next, as x + 65536 * y.
const uint kSavedEpochTable = 3u; // The last epoch in which it was copied to a checkpoint's slot.
const uint kSavedSlotTable = 4u;  // The slot that it is being copied to.
const uint kTileTableCount = 5u;  // A word follows: how many tiles a submission has saved.

// An indirect dispatch and the length of the list. Even and odd ticks have one each.
struct Frontier {
    uint groupsX;
    uint groupsY;
    uint groupsZ;
    uint tiles;
};

struct TickConstants {
    SandParams grid;
    TableHeader header;
    uint key;            // tickKey()
    uint isSleepEnabled; // 0 to step every tile.
    uint plannedTick;    // The tick that the plan kernel lists tiles for.
    uint reportOffset;   // A count of awake tiles for each group of that kernel, and then the bits.
    uint inputOffset;    // The jobs, or the input of a change of material set.
    uint jobCount;
    uint stepLayers; // The workgroups along z of the step kernel.
};

// The top and left borders are stepped too, for the blocks that hang over the grid's edge.
SAND_FUNCTION uint steppedTiles(SandParams grid) {
    return (tilesAlong(grid.width) - 1u) * (tilesAlong(grid.height) - 1u);
}

SAND_FUNCTION uint countSteppedBundles(SandParams grid) {
    return countBundles(tilesAlong(grid.width) * (tilesAlong(grid.height) - 1u));
}

// In whole bundles.
SAND_FUNCTION uint storedTiles(SandParams grid) {
    return countBundles(tilesAlong(grid.width) * tilesAlong(grid.height)) * kBundleTiles;
}

SAND_FUNCTION uint countGroups(uint threads) {
    return (threads + kGroupSize - 1u) / kGroupSize;
}

// The totals buffer: the two halves of the digest, and a count for each material.
const uint kDigestWords = 2u;
const uint kTotalWords = kDigestWords + 256u;

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
