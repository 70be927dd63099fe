// What the natural rule needs from a back end; see rule/natural/constants.h.

#define Point ivec3

bool hasNaturalFlag(uint flag) {
    return (getRule(kNaturalFlags) & flag) != 0u;
}

// It has no branch, so the latencies of consecutive loads overlap.
#define LOAD_HALF(pairs, index, position)                                                          \
    (extractHalf(pairs[mix(0u, index, isInGrid(position))], position) * uint(isInGrid(position)))

uint getPairIndex(Point position) {
    return pairIndex(uvec3(position));
}

uint loadCell(Point position) {
    return LOAD_HALF(oldCellPairs, getPairIndex(position), uvec3(position));
}

uint loadSmoke(Point position) {
    return kHasTransport
               ? getBitField(LOAD_HALF(oldTransportPairs, getPairIndex(position), uvec3(position)),
                             kSmokeShift, kGasMax)
               : 0u;
}

uint loadMaterial(Point position) {
    uint index = getPairIndex(position) - (kSharesMaterials ? firstStoredRun * kRunCells / 2u : 0u);
    return kHasMaterials ? LOAD_HALF(materialLowPairs, index, uvec3(position)) |
                               LOAD_HALF(materialHighPairs, index, uvec3(position)) << 16u
                         : 0u;
}

uint computeTraits(uint cell);

uint getTraits(uint cell) {
    return computeTraits(cell);
}

uint getPointIndex(Point position) {
    return getMappedIndex(uvec3(position));
}

FuelProperties getFuelProperties(uint index) {
    return fuels[index];
}

uint loadWindSample(uint index) {
    return windSamples[index];
}

int getAirHeight(Point position) {
#ifdef IS_SWEEP_KERNEL
    uvec2 column = min(uvec2(position.xy), gridSize().xy - 1u);
    return int(airHeights[column.y * runsInRow(push.shape) + column.x / kRunCells]);
#else
    return int(push.shape.depth);
#endif
}

// A mask of the run's cells that have a solid anywhere above them.
Bytes findSheltered(uvec3 start) {
    Words merged = kZeroLanes;
    uint airHeight = uint(getAirHeight(Point(start)));
    for (uint z = start.z + 1u; z < airHeight; ++z)
        merged |= texelFetch(oldCellRuns, int(runIndex(uvec3(start.xy, z))));
    return toMask(isTerrain(merged));
}
