// Transport under the natural rule. Under a roof, smoke is conserved as it spreads, so it builds
// up.

// Indoor smoke spreads sideways and rises in alternate ticks.
bool isSidewaysTick() {
    return getRule(kTickLowHalf) % 2u == 0u;
}

Bytes getSmoke(Words words) {
    return unpackField(words, kSmokeShift, kGasMax);
}

// A quarter of the difference. The four directions round differently, so no cell gives more than
// it has. `random` is the giving cell's.
Bytes getSideFlux(Bytes from, Bytes to, Bytes random, uint direction) {
    Bytes rounding = (random + splatBytes(direction)) & splatBytes(3u);
    return extractField(subtractSaturated(from, to) + rounding, 2u, 3u);
}

Bytes spreadSideways(ByteStencil smoke, ByteStencil solid, ByteStencil random) {
    Bytes here = smoke.here;
    return here + (getSideFlux(smoke.west, here, random.west, kEast) & ~solid.west) +
           (getSideFlux(smoke.east, here, random.east, kWest) & ~solid.east) +
           (getSideFlux(smoke.south, here, random.south, kNorth) & ~solid.south) +
           (getSideFlux(smoke.north, here, random.north, kSouth) & ~solid.north) -
           (getSideFlux(here, smoke.east, random.here, kEast) & ~solid.east) -
           (getSideFlux(here, smoke.west, random.here, kWest) & ~solid.west) -
           (getSideFlux(here, smoke.north, random.here, kNorth) & ~solid.north) -
           (getSideFlux(here, smoke.south, random.here, kSouth) & ~solid.south);
}

// As much as the upper cell has room for.
Bytes getRisingFlux(Bytes lower, Bytes upper) {
    return lower - subtractSaturated(lower, splatBytes(kGasMax) - upper);
}

Bytes riseToCeiling(ByteStencil smoke, ByteStencil solid) {
    return smoke.here + (getRisingFlux(smoke.below, smoke.here) & ~solid.below) -
           (getRisingFlux(smoke.here, smoke.above) & ~solid.above);
}

// Adds half the smoke of a burning neighbour. Contamination comes from the neighbours in `open`
// too.
void gatherFromFlame(INOUT(TransportFields) state, Words cells, Words words, Bytes open) {
    Bytes burning = toMask(isBurning(cells));
    if (isSidewaysTick())
        state.smoke += extractField(getSmoke(words), 1u, kGasMax >> 1u) & burning;
    state.smokeContamination = maxBytes(
        state.smokeContamination,
        unpackField(words, kSmokeContaminationShift, kContaminationMax) & (burning | open));
}

// Replaces the smoke of the cells in the mask `sheltered`.
void moveIndoorSmoke(INOUT(TransportFields) state, Stencil cells, Stencil words, ByteStencil solid,
                     Bytes sheltered, RunStart start) {
    ByteStencil smoke = MAP_STENCIL(getSmoke, words);
    TransportFields indoor = makeEmptyTransport();
    indoor.smoke = isSidewaysTick() ? spreadSideways(smoke, solid, getDirectionStencil(start))
                                    : riseToCeiling(smoke, solid);
    indoor.smokeContamination =
        unpackField(words.here, kSmokeContaminationShift, kContaminationMax);
    gatherFromFlame(indoor, cells.east, words.east, ~solid.east);
    gatherFromFlame(indoor, cells.west, words.west, ~solid.west);
    gatherFromFlame(indoor, cells.north, words.north, ~solid.north);
    gatherFromFlame(indoor, cells.south, words.south, ~solid.south);
    gatherFromFlame(indoor, cells.below, words.below, ~solid.below);
    gatherFromFlame(indoor, cells.above, words.above, kZeroBytes);
    state.smoke = select(sheltered, indoor.smoke & ~solid.here, state.smoke);
    state.smokeContamination =
        select(sheltered, indoor.smokeContamination, state.smokeContamination);
}

// The mask of the cells to which the indoor rule applies.
Bytes getIndoorMask(Bytes sheltered) {
    return hasNaturalFlag(kHasIndoorSmoke) ? sheltered : kZeroBytes;
}

// `heatResult` is that of finishNaturalRun.
Words stepNaturalTransport(Stencil cells, Stencil words, ByteStencil solid, HeatResult heatResult,
                           Bytes sheltered, RunStart start) {
    TransportFields state = moveTransport(words, solid, start);
    Bytes indoors = getIndoorMask(sheltered);
    if (anySet(indoors) && anyInStencil(words, kGasBits))
        moveIndoorSmoke(state, cells, words, solid, indoors, start);
    Bytes smoke = heatResult.burntFuel & splatBytes(kGasMax);
    return finishTransport(state, solid, heatResult, smoke, indoors, start);
}
