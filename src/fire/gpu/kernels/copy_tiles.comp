// Copies tiles between the planes and one page of a checkpoint's slots, a group to a tile. The
// page holds the slots from `push.firstSlot`, `push.slotCount` of them.
#version 450

#include "fire/gpu/kernels/boxes.glsl"

layout(binding = kGridBufferCount) buffer Page {
    Lanes slotRuns[];
};
layout(binding = kGridBufferCount + 1u) buffer SavedTiles {
    uvec2 savedTiles[]; // The members of SavedTile.
};
layout(binding = kGridBufferCount + 2u) buffer SavedCount {
    uint savedCount;
};

const uint kNoSlot = ~0u;

shared uvec2 savedTile;

// With kAssignsSlots, gives an awake tile the next of `savedTiles` unless this epoch has saved it.
uvec2 findAwakeTile(uint entry) {
    if (control.halted != 0u || entry >= COUNTERS(push.step).awake.count)
        return uvec2(0u, kNoSlot);
    uint tile =
        getLinearIndex(gridTiles(), unpackPosition(tileWords[awakeListWord(entry, push.step)]));
    uint epochWord = tableStart(kSavedEpochTable) + tile;
    uint slotWord = tableStart(kScratchTable) + tile;
    if (!hasFlag(kAssignsSlots))
        return uvec2(tile, tileWords[slotWord]);
    uint slot = kNoSlot;
    if (tileWords[epochWord] != push.epoch) {
        uint index = atomicAdd(savedCount, 1u) - push.first;
        savedTiles[index].x = tile;
        slot = savedTiles[index].y;
    }
    tileWords[epochWord] = push.epoch;
    tileWords[slotWord] = slot;
    return uvec2(tile, slot);
}

uvec2 findTile(uint entry) {
    if (hasFlag(kSavesAwakeTiles))
        return findAwakeTile(entry);
    return entry < push.count ? savedTiles[push.first + entry] : uvec2(0u, kNoSlot);
}

void saveRun(uint run, uint slotRun) {
    slotRuns[slotRun] = oldCells[run];
    if (kHasTransport) {
        slotRuns[slotRun + kTileRuns] = oldTransport[run];
        slotRuns[slotRun + 2u * kTileRuns] = materialLow[run];
        slotRuns[slotRun + 3u * kTileRuns] = materialHigh[run];
    }
}

void loadSavedRun(uint run, uint slotRun) {
    newCells[run] = oldCells[run] = slotRuns[slotRun];
    if (kHasTransport) {
        newTransport[run] = oldTransport[run] = slotRuns[slotRun + kTileRuns];
        materialLow[run] = slotRuns[slotRun + 2u * kTileRuns];
        materialHigh[run] = slotRuns[slotRun + 3u * kTileRuns];
    }
}

void main() {
    if (gl_LocalInvocationIndex == 0u)
        savedTile = findTile(groupEntry());
    barrier();
    uint slot = savedTile.y - push.firstSlot;
    if (savedTile.y == kNoSlot || slot >= push.slotCount)
        return;

    uvec3 storedTile = getPosition(gridTiles(), savedTile.x);
    uvec3 start = storedTile * kTileSize + runInTile(gl_LocalInvocationIndex);
    uint slotRun = slot * (kHasTransport ? 4u : 1u) * kTileRuns + gl_LocalInvocationIndex;
    bool isLoaded = hasFlag(kLoadsTiles);
    if (all(lessThan(start, getStoredSize()))) {
        if (isLoaded)
            loadSavedRun(getStoredRunIndex(start), slotRun);
        else
            saveRun(getStoredRunIndex(start), slotRun);
    }
    if (isLoaded && gl_LocalInvocationIndex == 0u) {
        uvec3 tile = getGridTile(storedTile);
        markChanged(getLinearIndex(gridTiles(), tile), push.changedAt);
        wake(tile, push.step);
    }
}
