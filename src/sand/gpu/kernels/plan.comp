// Lists the tiles that a tick must step, and reports which have changed. One thread per tile.
#version 450

#include "sand/gpu/kernels/tick.glsl"

const uint kGroupBitWords = kGroupSize / 32u;

shared uint awakeInGroup;
shared uint listedInGroup;
shared uint firstSlot;
shared uint changedBits[kGroupBitWords];

// `index` counts the grid's tiles without the border, as SandTiles does.
bool hasChanged(uint index) {
    uvec2 tiles = uvec2(tilesAlong(params.grid.width), tilesAlong(params.grid.height)) - 2u;
    uvec2 coord = uvec2(index % tiles.x, index / tiles.x);
    return coord.y < tiles.y &&
           tileWords[getTileWordIndex(kLastChangeTable, tileIndex(coord + 1u))] == params.grid.tick;
}

void reserveSlots() {
    uint parity = params.plannedTick & 1u;
    firstSlot = atomicAdd(frontiers[parity].tiles, listedInGroup);
    uint listed = firstSlot + listedInGroup;
    uint groups = isDense(listed) ? steppedBundles() : countBundles(listed);
    atomicMax(frontiers[parity].groupsX, min(groups, kMaxGroups));
    atomicMax(frontiers[parity].groupsY, (groups + kMaxGroups - 1u) / kMaxGroups);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint index = gl_GlobalInvocationID.x;
    if (thread < kGroupBitWords)
        changedBits[thread] = 0u;
    if (thread == 0u) {
        awakeInGroup = 0u;
        listedInGroup = 0u;
    }
    if (index == 0u) {
        frontiers[params.plannedTick & 1u].groupsZ = params.stepLayers;
        frontiers[~params.plannedTick & 1u] = Frontier(0u, 0u, 0u, 0u);
    }
    barrier();

    uint columnCount = tilesAlong(params.grid.width) - 1u;
    uvec2 coord = uvec2(index % columnCount, index / columnCount);
    bool exists = index < steppedTiles(params.grid);
    bool awake = exists && isAwake(coord);
    bool listed = params.isSleepEnabled != 0u ? awake : exists;
    uint slot = listed ? atomicAdd(listedInGroup, 1u) : 0u;
    if (awake)
        atomicAdd(awakeInGroup, 1u);
    if (hasChanged(index))
        atomicOr(changedBits[thread / 32u], 1u << (thread % 32u));
    barrier();

    if (thread == 0u) {
        reserveSlots();
        reportWords[params.reportOffset + gl_WorkGroupID.x] = awakeInGroup;
    }
    uint bitsOffset = params.reportOffset + gl_NumWorkGroups.x + gl_WorkGroupID.x * kGroupBitWords;
    if (thread < kGroupBitWords)
        reportWords[bitsOffset + thread] = changedBits[thread];
    barrier();

    if (listed)
        tileWords[getTileWordIndex(kAwakeList, firstSlot + slot)] = coord.x | (coord.y << 16u);
}
