// The bindings of the grid, and the addressing of its cells. Declare `push` before including this.

#include "fire/gpu/kernels/lanes.glsl"
#include "fire/gpu/kernels/runs.glsl"
#include "fire/gpu/tick_layout.h"

layout(local_size_x = kTileRuns) in;

// Variant in kernels.cpp sets these.
layout(constant_id = 0) const bool kHasTransport = true;
layout(constant_id = 1) const uint kPossibleFlags = kAllRuleFlags;
layout(constant_id = 2) const bool kMayReportCells = true;
layout(constant_id = 3) const bool kHasWindow = false;

// A sweep keeps several grids in each plane, and materials without transport.
#ifndef IS_SWEEP_KERNEL
const uint firstStoredRun = 0u;
const bool kHasMaterials = kHasTransport;
const bool kSharesMaterials = false;
#endif

// The planes before the tick and after it, as words of two cells. The step writes whole runs.
layout(binding = 0) buffer OldCellPairs {
    uint oldCellPairs[];
};
layout(binding = 1) buffer NewCells {
    Lanes newCells[];
};
layout(binding = 1) buffer NewCellPairs {
    uint newCellPairs[];
};
layout(binding = 2) buffer OldTransportPairs {
    uint oldTransportPairs[];
};
layout(binding = 3) buffer NewTransport {
    Lanes newTransport[];
};
layout(binding = 3) buffer NewTransportPairs {
    uint newTransportPairs[];
};
layout(binding = 4) buffer MaterialLowPairs {
    uint materialLowPairs[];
};
layout(binding = 5) buffer MaterialHighPairs {
    uint materialHighPairs[];
};
layout(binding = 6) buffer Tiles {
    uint tileWords[];
};
layout(binding = 7) buffer ControlWords {
    Control control;
};
#define COUNTERS(step) control.counters[(step) % kCounterSetCount]

bool hasFlag(uint flag) {
    return (push.flags & flag) != 0u;
}

// Every entry of a work list would contend for its workgroup count, so in a long list only every
// 16th entry increases it.
uint getGroupIncrement(uint entry) {
    return entry < 256u ? 1u : 16u;
}

// The axis, and the workgroup count along it, that the list's dispatch needs for `entry`. A count
// of 0 means no change.
uvec2 getRequiredGroups(uint entry) {
    if (entry >= kMaxGroups)
        return uvec2(1u, entry % kMaxGroups == 0u ? entry / kMaxGroups + 1u : 0u);
    uint increment = getGroupIncrement(entry);
    return uvec2(0u, (entry & (increment - 1u)) == 0u ? entry + increment : 0u);
}

#define GROW_DISPATCH(list, entry)                                                                 \
    if (getRequiredGroups(entry).y != 0u)                                                          \
    atomicMax(list.groups[getRequiredGroups(entry).x], getRequiredGroups(entry).y)

// This workgroup's index in a work list. It may be past the end.
uint groupEntry() {
    return gl_WorkGroupID.y * kMaxGroups + gl_WorkGroupID.x;
}

const uvec3 kTileSize = uvec3(kTileWidth, kTileHeight, kTileDepth);

uvec3 gridSize() {
    return uvec3(push.shape.width, push.shape.height, push.shape.depth);
}

uvec3 gridTiles() {
    return uvec3(tilesAlongX(push.shape), tilesAlongY(push.shape), tilesAlongZ(push.shape));
}

// A negative coordinate wraps to a large value, so one comparison covers both bounds.
bool isInGrid(uvec3 position) {
    return all(lessThan(position, gridSize()));
}

uint getLinearIndex(uvec3 size, uvec3 position) {
    return position.x + size.x * (position.y + size.y * position.z);
}

uvec3 getPosition(uvec3 size, uint index) {
    uint row = index / size.x;
    uint layer = row / size.y;
    return uvec3(index - row * size.x, row - layer * size.y, layer);
}

uint cellIndex(uvec3 position) {
    return getLinearIndex(gridSize(), position);
}

// See Placement::rotation.
uvec3 tileRotation = kHasWindow ? getPosition(gridTiles(), push.rotation) : uvec3(0u);

uvec3 addModulo(uvec3 values, uvec3 addends, uvec3 moduli) {
    return uvec3(addModulo(values.x, addends.x, moduli.x), addModulo(values.y, addends.y, moduli.y),
                 addModulo(values.z, addends.z, moduli.z));
}

uvec3 getStoredTile(uvec3 gridTile) {
    return kHasWindow ? addModulo(gridTile, tileRotation, gridTiles()) : gridTile;
}

uvec3 getGridTile(uvec3 storedTile) {
    return kHasWindow ? addModulo(storedTile, gridTiles() - tileRotation, gridTiles()) : storedTile;
}

// A plane's extent, in cells and in runs.
uvec3 getStoredSize() {
    return kHasWindow ? gridTiles() * kTileSize : gridSize();
}

uvec3 getStoredRuns() {
    return uvec3(divideUp(getStoredSize().x, kRunCells), getStoredSize().yz);
}

uint getStoredRunIndex(uvec3 storedPosition) {
    return firstStoredRun +
           getLinearIndex(getStoredRuns(), storedPosition / uvec3(kRunCells, 1u, 1u));
}

uint runIndex(uvec3 position) {
    return getStoredRunIndex(
        kHasWindow ? addModulo(position, tileRotation * kTileSize, getStoredSize()) : position);
}

uint pairIndex(uvec3 position) {
    return runIndex(position) * (kRunCells / 2u) + (position.x % kRunCells) / 2u;
}

// Returns 0 if `condition` is false, and `run` may then be out of range.
Lanes loadRunIf(bool condition, usamplerBuffer plane, uint run) {
    return condition ? texelFetch(plane, int(run)) : kZeroLanes;
}

// Whatever lies outside the grid reads as 0.
Lanes loadRun(usamplerBuffer plane, uvec3 start) {
    return loadRunIf(isInGrid(start), plane, runIndex(start));
}

const uvec3 kTileSizeInRuns = kTileSize / uvec3(kRunCells, 1u, 1u);

// The position of run `run` within its tile.
uvec3 runInTile(uint run) {
    return getPosition(kTileSizeInRuns, run) * uvec3(kRunCells, 1u, 1u);
}

uint extractHalf(uint pair, uvec3 position) {
    return (pair >> (16u * (position.x % 2u))) & 0xffffu;
}

// Another thread may write the other half of the word at the same time.
#define REPLACE_HALF(pairs, position, from, to)                                                    \
    atomicXor(pairs[pairIndex(position)], ((from) ^ (to)) << (16u * ((position).x % 2u)))
