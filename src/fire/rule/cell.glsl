// The fields of a run's cells, and when a cell is burning.

Bytes getUpperBytes(Words cells) {
    return extractByte(cells, 8u);
}

Bytes isSolid(Bytes upper) {
    return upper << (15u - kTerrainShift);
}

// A run's cells, unpacked.
struct CellFields {
    Bytes fuel;
    Bytes heat;
    Bytes flammability;
    Bytes water;
};

Bytes getHeat(Words cells) {
    return unpackField(cells, kHeatShift, kHeatMax);
}

CellFields unpackCells(Words cells) {
    return CellFields(unpackField(cells, kFuelShift, kFuelMax), getHeat(cells),
                      unpackField(cells, kFlammabilityShift, kFlammabilityMax),
                      unpackField(cells, kWaterShift, kWaterMax));
}

Words packCells(Words cells, CellFields cell) {
    const uint waterShift = kWaterShift - 8u;
    Bytes constantBits = extractByte(cells, 8u) & ~splatBytes(kWaterMax << waterShift);
    return interleaveBytes((cell.fuel << kFuelShift) + (cell.heat << kHeatShift),
                           constantBits + (cell.water << waterShift));
}

Bytes getIgnitionThreshold(CellFields cell) {
    return splatBytes(getRule(kIgnition)) - cell.flammability + getRule(kWetIgnition) * cell.water;
}

Bytes isTerrain(Words cells) {
    return isSolid(getUpperBytes(cells));
}

// A predicate. It runs for six neighbours of every cell, so the terrain bit is extracted together
// with flammability and added to the threshold: a cell without it can never reach the threshold.
Bytes isBurning(Words cells) {
    const uint terrain = 1u << (kTerrainShift - kFlammabilityShift);
    CellFields cell = unpackCells(cells);
    Bytes effectiveHeat =
        cell.heat + unpackField(cells, kFlammabilityShift, kFlammabilityMax | terrain);
    Bytes threshold = splatBytes(getRule(kIgnition) + terrain) + getRule(kWetIgnition) * cell.water;
    return isAtLeast(effectiveHeat, threshold) & isNonZero(cell.fuel);
}
