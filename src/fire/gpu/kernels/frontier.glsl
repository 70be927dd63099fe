// The frontier: the tiles that a tick must visit. A tile sleeps only if stepping it would change
// nothing and its old and new planes are equal.

uint tableStart(uint table) {
    return table * tileCount(push.shape);
}

uint awakeFlagWord(uint tile, uint step) {
    return tableStart(kAwakeFlagTables + step % 2u) + tile;
}

uint awakeListWord(uint entry, uint step) {
    return tableStart(kAwakeListTables + step % 2u) + entry;
}

// The list holds where each tile is stored, packed in one word, which saves its workgroup two
// divisions.
uvec2 getPositionBits() {
    return findMSB(gridTiles().xy - 1u) + 1;
}

uint packPosition(uvec3 position) {
    return position.x | (position.y | position.z << getPositionBits().y) << getPositionBits().x;
}

uvec3 unpackPosition(uint word) {
    uvec2 low = uvec2(word, word >> getPositionBits().x);
    return uvec3(low & ((uvec2(1u) << getPositionBits()) - 1u), low.y >> getPositionBits().y);
}

void wake(uvec3 tilePosition, uint step) {
    if (any(greaterThanEqual(tilePosition, gridTiles())))
        return;
    uvec3 storedTile = getStoredTile(tilePosition);
    if (atomicOr(tileWords[awakeFlagWord(getLinearIndex(gridTiles(), storedTile), step)], 1u) != 0u)
        return;
    uint entry = atomicAdd(COUNTERS(step).awake.count, 1u);
    tileWords[awakeListWord(entry, step)] = packPosition(storedTile);
    GROW_DISPATCH(COUNTERS(step).awake, entry);
}

// Wakes every tile that holds a cell from `first` to `last`, or a neighbour of one, for this step.
void wakeTilesAround(uvec3 first, uvec3 last) {
    uvec3 low = (max(first, 1u) - 1u) / kTileSize;
    uvec3 high = (last + 1u) / kTileSize;
    for (uint z = low.z; z <= high.z; ++z) {
        for (uint y = low.y; y <= high.y; ++y) {
            for (uint x = low.x; x <= high.x; ++x)
                wake(uvec3(x, y, z), push.step);
        }
    }
}

// A workgroup's tile, in a dispatch over the tick's tiles. Surplus workgroups have none.
struct TileVisit {
    bool exists;
    uvec3 position;
    uint tile;
    uint entry; // Counts the visits of a dispatch, from 0.
};

TileVisit getGroupVisit() {
    // These loads are independent, so their latencies overlap.
    uint entry = groupEntry();
    bool halted = control.halted != 0u;
    uint awakeTiles = COUNTERS(push.step).awake.count;
    uint listed = tileWords[awakeListWord(min(entry, tileCount(push.shape) - 1u), push.step)];

    bool everyTile = hasFlag(kVisitEveryTile);
    uvec3 position = everyTile ? gl_WorkGroupID : getGridTile(unpackPosition(listed));
    uint tile = getLinearIndex(gridTiles(), position);
    bool exists = everyTile || entry < awakeTiles;
    return TileVisit(exists && !halted, position, tile, everyTile ? tile : entry);
}

uint getStoredTileIndex(TileVisit visit) {
    return kHasWindow ? getLinearIndex(gridTiles(), getStoredTile(visit.position)) : visit.tile;
}

void markChanged(uint tile, uint step) {
    tileWords[tableStart(kChangedAtTable) + tile] = step;
}
