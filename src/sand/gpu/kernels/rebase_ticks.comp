// Moves the tiles' timestamps from before `plannedTick` to `grid.tick`, so that each awake tile
// stays awake for all phases and no other wakes. One thread per tile.
#version 450

#include "sand/gpu/copy_layout.h"

layout(local_size_x = kGroupSize) in;

layout(push_constant) uniform Constants {
    CopyConstants params;
};

#include "sand/gpu/kernels/tile_tables.glsl"

void rebase(uint table, uint tile) {
    bool isRecent = ticksSince(table, tile) <= kPhaseCount;
    tileWords[getTileWordIndex(table, tile)] = params.grid.tick - (isRecent ? 0u : kPhaseCount);
}

void main() {
    uint columnCount = tilesAlong(params.grid.width);
    uvec2 coord =
        uvec2(gl_GlobalInvocationID.x % columnCount, gl_GlobalInvocationID.x / columnCount);
    if (coord.y >= tilesAlong(params.grid.height))
        return;
    uint tile = tileIndex(coord);
    rebase(kLastChangeTable, tile);
    rebase(kLastActiveTable, tile);
    if (params.hasMoved != 0u && isEdgeTile(params.grid, coord.x, coord.y))
        tileWords[getTileWordIndex(kLastChangeTable, tile)] = params.grid.tick;
}
