// Copies tiles between the grid and one page of the checkpoints' slots. A workgroup handles as many
// tiles as a bundle has.
#version 450

#include "sand/gpu/copy_layout.h"
#include "sand/stroke_layout.h"

layout(local_size_x = kGroupSize) in;

layout(push_constant) uniform Constants {
    CopyConstants params;
};

#include "sand/gpu/kernels/tile_tables.glsl"

layout(binding = 0) buffer CellWords {
    uint cellWords[];
};
layout(binding = 0) buffer CellRuns {
    uvec4 cellRuns[];
};
layout(binding = 2) buffer PageWords {
    uint pageWords[];
};
layout(binding = 2) buffer PageRuns {
    uvec4 pageRuns[];
};
layout(binding = 3) buffer List {
    uvec2 list[]; // The members of SavedTile.
};
layout(binding = 4) readonly buffer Inputs {
    uint inputWords[];
};
layout(binding = 5) buffer StateWords {
    uint stateWords[]; // One word, as is the next, if the storage has no states.
};
layout(binding = 6) buffer StatePage {
    uint statePage[];
};

const uint kNoSlot = ~0u;
const uint kThreadsPerTile = kGroupSize / kBundleTiles;

shared uvec2 savedTiles[kBundleTiles];
shared uint changedMembers;

// The border never changes, and the blocks of three neighbours extend into a tile.
bool mayChange(uvec2 coord) {
    uvec2 tiles = uvec2(tilesAlong(params.grid.width), tilesAlong(params.grid.height));
    if (any(greaterThanEqual(coord - 1u, tiles - 2u)))
        return false;
    return isAwake(coord) || isAwake(coord - uvec2(1u, 0u)) || isAwake(coord - uvec2(0u, 1u)) ||
           isAwake(coord - 1u);
}

uint assignSlot(uint tile) {
    uint epochWord = getTileWordIndex(kSavedEpochTable, tile);
    if (tileWords[epochWord] == params.epoch)
        return kNoSlot;
    tileWords[epochWord] = params.epoch;
    uint index = atomicAdd(tileWords[getTileWordIndex(kTileTableCount, 0u)], 1u);
    list[index].x = tile;
    return list[index].y;
}

// A tile and its slot.
uvec2 findTile(uint entry) {
    uvec2 coord =
        uvec2(entry % tilesAlong(params.grid.width), entry / tilesAlong(params.grid.width));
    if (entry >= params.count || (params.mode == kSaveAwake && !mayChange(coord)))
        return uvec2(0u, kNoSlot);
    if (params.mode >= kSaveListed)
        return list[params.offset + entry];
    uint tile = params.mode == kSaveAwake ? tileIndex(coord) : entry;
    if (params.mode == kSavePainted)
        tile = getJobStoredTile(params.grid, inputWords[params.offset + entry * kJobWords]);
    uint slotWord = getTileWordIndex(kSavedSlotTable, tile);
    if (params.assignsSlots != 0u)
        tileWords[slotWord] = assignSlot(tile);
    return uvec2(tile, tileWords[slotWord]);
}

void saveRow(uint tile, uint row, uint slotStart) {
    for (uint run = 0u; run < kTileRuns; ++run)
        pageRuns[slotStart / 4u + run * kTileSide + row] =
            cellRuns[runAddress(tile, run, row) / 4u];
    pageWords[slotStart + kTileRunWords + row] = cellWords[seamAddress(tile, row)];
}

// Returns whether a cell has changed. The half words that hold no cell are not compared.
bool loadRow(uint tile, uint row, uint slotStart) {
    uint seam = pageWords[slotStart + kTileRunWords + row];
    uint differences = (seam ^ cellWords[seamAddress(tile, row)]) & 0xffffu;
    cellWords[seamAddress(tile, row)] = seam;
    for (uint run = 0u; run < kTileRuns; ++run) {
        uint runIndex = runAddress(tile, run, row) / 4u;
        uvec4 saved = pageRuns[slotStart / 4u + run * kTileSide + row];
        uvec4 bits = saved ^ cellRuns[runIndex];
        differences |= (run == 0u ? bits.x >> 16u : bits.x) | bits.y | bits.z | bits.w;
        cellRuns[runIndex] = saved;
    }
    return differences != 0u;
}

// Copies every kThreadsPerTile-th state word from `first`. Returns whether a load has changed one.
bool copyStates(uint tile, uint slot, uint first) {
    bool hasChanged = false;
    for (uint index = first; index < kTileCellCount; index += kThreadsPerTile) {
        uint state = stateWords[tile * kTileCellCount + index];
        if (params.mode != kLoadListed) {
            statePage[slot * kTileCellCount + index] = state;
        } else if (statePage[slot * kTileCellCount + index] != state) {
            stateWords[tile * kTileCellCount + index] = statePage[slot * kTileCellCount + index];
            hasChanged = true;
        }
    }
    return hasChanged;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint member = thread % kBundleTiles;
    uint entry = (gl_WorkGroupID.y * kMaxGroups + gl_WorkGroupID.x) * kBundleTiles + member;
    if (thread == member)
        savedTiles[member] = findTile(entry);
    if (thread == 0u)
        changedMembers = 0u;
    barrier();

    uint tile = savedTiles[member].x;
    uint slot = savedTiles[member].y - params.firstSlot;
    if (savedTiles[member].y != kNoSlot && slot < params.slotCount) {
        for (uint row = thread / kBundleTiles; row < kTileSide; row += kThreadsPerTile) {
            if (params.mode != kLoadListed)
                saveRow(tile, row, slot * kTileWords);
            else if (loadRow(tile, row, slot * kTileWords))
                atomicOr(changedMembers, 1u << member);
        }
        if (stateWords.length() > 1 && copyStates(tile, slot, thread / kBundleTiles))
            atomicOr(changedMembers, 1u << member);
    }
    barrier();

    if (thread == member && (changedMembers & (1u << member)) != 0u) {
        tileWords[getTileWordIndex(kLastChangeTable, tile)] = params.grid.tick;
        list[params.offset + entry].x = tile | kTileChanged;
    }
}
