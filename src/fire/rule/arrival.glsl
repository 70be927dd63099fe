// What a sweep measures. Include this after cell.glsl.

// A cell that has become a material with more fuel has lost none.
Bytes getFuelLost(Words before, Words after) {
    return subtractSaturated(unpackCells(before).fuel, unpackCells(after).fuel);
}

// A predicate: the cell is burning after the tick, or burnt within it.
Bytes isReachedByFire(Words before, Words after) {
    return isBurning(after) | isNonZero(getFuelLost(before, after));
}
