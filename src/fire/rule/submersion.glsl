// Which cells are submerged, as docs/fire.md defines it, for all the cells of a run at once.

// A predicate: solid or full of water. The terrain bit is directly above the water's bits.
Bytes excludesAir(Bytes upper) {
    return isAtLeast(upper & splatBytes(kUpperTerrainBit | kUpperWaterBits),
                     splatBytes(kUpperWaterBits));
}

// A predicate: the neighbour's flammability is neither 0 nor that of the cell.
Bytes isOtherFuel(Bytes neighbour, Bytes cell) {
    return isNonZero(neighbour & splatBytes(kFlammabilityMax)) &
           isNonZero((neighbour ^ cell) & splatBytes(kFlammabilityMax));
}

// Cells outside the grid load as air. This makes those at its sides and bottom solid.
ByteStencil closeGridBoundary(ByteStencil upper, RunStart start) {
    Bytes solid = splatBytes(kUpperTerrainBit);
    upper.east |= solid & ~hasEast(start);
    upper.west |= solid & ~hasWest(start);
    upper.north |= solid & ~hasNorth(start);
    upper.south |= solid & ~hasSouth(start);
    upper.below |= start.z > 0u ? kZeroBytes : solid;
    return upper;
}

// `upper` holds the upper bytes of a run and of its neighbours.
Bytes isSubmerged(ByteStencil upper, RunStart start) {
    Bytes merged = upper.east | upper.west | upper.north | upper.south | upper.above;
    if (!hasRuleFlag(kQuenchesSubmerged) || !anySet(merged & splatBytes(kUpperWaterBits)))
        return kZeroBytes;
    upper = closeGridBoundary(upper, start);
    Bytes airless = excludesAir(upper.east) & excludesAir(upper.west) & excludesAir(upper.north) &
                    excludesAir(upper.south) & excludesAir(upper.above) & excludesAir(upper.below);

    // Where no neighbour is air, one that is not solid is water.
    Bytes waterAbove = ~isSolid(upper.above);
    Bytes waterOnOppositeSides = ~isSolid((upper.east | upper.west) & (upper.north | upper.south));
    Bytes waterOnAnySide = ~isSolid(upper.east & upper.west & upper.north & upper.south);
    Bytes isShore = isOtherFuel(upper.east, upper.here) | isOtherFuel(upper.west, upper.here) |
                    isOtherFuel(upper.north, upper.here) | isOtherFuel(upper.south, upper.here) |
                    isOtherFuel(upper.above, upper.here);
    return airless & (waterAbove | waterOnOppositeSides | (waterOnAnySide & ~isShore));
}
