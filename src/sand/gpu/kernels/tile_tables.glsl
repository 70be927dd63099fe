// The tables of the tile buffer. It follows `params`, which has `grid` and `plannedTick`.

layout(binding = 1) buffer Tiles {
    uint tileWords[];
};

uint getTileWordIndex(uint table, uint tile) {
    return table * storedTiles(params.grid) + tile;
}

uint ticksSince(uint table, uint tile) {
    return params.plannedTick - tileWords[getTileWordIndex(table, tile)];
}

// The stored index of a tile of tiles.h.
uint tileIndex(uvec2 coord) {
    return getStoredTile(params.grid, coord.x, coord.y);
}

// A tile sleeps once it has been at rest in all four phases. Its blocks extend one cell into the
// tiles to the right and below.
bool isAwake(uvec2 coord) {
    uint idleTicks = ticksSince(kLastActiveTable, tileIndex(coord));
    idleTicks = min(idleTicks, ticksSince(kLastChangeTable, tileIndex(coord)));
    idleTicks = min(idleTicks, ticksSince(kLastChangeTable, tileIndex(coord + uvec2(1u, 0u))));
    idleTicks = min(idleTicks, ticksSince(kLastChangeTable, tileIndex(coord + uvec2(0u, 1u))));
    idleTicks = min(idleTicks, ticksSince(kLastChangeTable, tileIndex(coord + 1u)));
    return idleTicks <= kPhaseCount;
}
