// Lists the tiles that changed since a tick, a thread to a tile, and sizes the dispatch for them.
#version 450

#include "fire/visual/gpu/kernels/scan.glsl"

void appendTile(uint tile) {
    uint entry = atomicAdd(header.count, 1u);
    listedTiles[entry] = tile;
    uint group = entry / push.tilesInGroup;
    atomicMax(header.groupsX, min(group + 1u, kScanGroupsInRow));
    atomicMax(header.groupsY, group / kScanGroupsInRow + 1u);
}

void main() {
    uint tile = getGroupIndex() * kScanThreads + gl_LocalInvocationIndex;
    if (tile >= tileCount(push.params.shape) || !fireIsCurrent())
        return;
    if (tile == 0u) {
        header.groupsZ = 1u;
        header.isCurrent = 1u;
    }
    ivec3 position = getTilePosition(push.params.shape, tile);
    if (push.listsEveryTile != 0u || fireTileChangedSince(position, push.sinceStep))
        appendTile(tile);
}
