// Steam, smoke and ash, as docs/fire.md gives them. Each cell gathers what moves into it, so
// no thread writes another's word.

// The members of FireRules that only this file reads. packed_rules.cpp includes it for this list.
RULE_SLOT(kSmokeYield, 28u, smokeYield)
RULE_SLOT(kSteamYield, 29u, steamYield)

#ifndef LIST_RULE_SLOTS

// A run's transport, unpacked so that sums can exceed a field's maximum.
struct TransportFields {
    Bytes steam;
    Bytes smoke;
    Bytes smokeContamination;
    Bytes ash;
    Bytes ashContamination;
};

TransportFields makeEmptyTransport() {
    return TransportFields(kZeroBytes, kZeroBytes, kZeroBytes, kZeroBytes, kZeroBytes);
}

void gatherGas(INOUT(TransportFields) state, Words words, Bytes mask) {
    state.steam += unpackField(words, kSteamShift, kGasMax) & mask;
    state.smoke += unpackField(words, kSmokeShift, kGasMax) & mask;
    Bytes contamination = unpackField(words, kSmokeContaminationShift, kContaminationMax);
    state.smokeContamination = maxBytes(state.smokeContamination, contamination & mask);
}

// Ash and its contamination lie in the high byte of a word.
Bytes getAshByte(Words words) {
    return extractByte(words, 8u);
}

void gatherAsh(INOUT(TransportFields) state, Bytes ash) {
    state.ash += extractField(ash, kAshShift - 8u, kAshMax);
    state.ashContamination = maxBytes(
        state.ashContamination, extractField(ash, kAshContaminationShift - 8u, kContaminationMax));
}

Bytes getSolidMask(Words cells) {
    return toMask(isTerrain(cells));
}

// A mask of the cells whose gas tries to move in `direction`: a side, or else up.
Bytes getGasMoveMask(Bytes random, uint direction) {
    Bytes reaches =
        direction == kEast ? kAllBytes : reachesThreshold(random, kGasThresholds + direction - 1u);
    Bytes passes =
        direction == kUp ? kZeroBytes : reachesThreshold(random, kGasThresholds + direction);
    return toMask(reaches & ~passes);
}

// Gas whose target cell is solid stays in its own cell.
void gatherBlockedGas(INOUT(TransportFields) state, Words words, ByteStencil solid, Bytes random) {
    gatherGas(state, words,
              (getGasMoveMask(random, kEast) & solid.east) |
                  (getGasMoveMask(random, kWest) & solid.west) |
                  (getGasMoveMask(random, kNorth) & solid.north) |
                  (getGasMoveMask(random, kSouth) & solid.south) |
                  (getGasMoveMask(random, kUp) & solid.above));
}

// Nothing gathers the gas that heads out of the grid, so it leaves.
void gatherIncomingGas(INOUT(TransportFields) state, Stencil words, Bytes open,
                       ByteStencil random) {
    gatherGas(state, words.west, open & getGasMoveMask(random.west, kEast));
    gatherGas(state, words.east, open & getGasMoveMask(random.east, kWest));
    gatherGas(state, words.south, open & getGasMoveMask(random.south, kNorth));
    gatherGas(state, words.north, open & getGasMoveMask(random.north, kSouth));
    gatherGas(state, words.below, open & getGasMoveMask(random.below, kUp));
}

// A mask of the cells where ash rests: in or on a solid, or on the lowest layer.
Bytes getRestingMask(ByteStencil solid, RunStart start) {
    return start.z == 0u ? kAllBytes : solid.here | solid.below;
}

// Masks of the cells whose falling ash tries to drift along each axis.
Bytes getDriftMaskX(Bytes random) {
    return toMask(~reachesThreshold(random, kAshThresholds));
}

Bytes getDriftMaskY(Bytes random) {
    return toMask(reachesThreshold(random, kAshThresholds) &
                  ~reachesThreshold(random, kAshThresholds + 1u));
}

// A mask of the cells whose downwind neighbour along each axis is in the grid and not solid.
Bytes getDownwindOpenMaskX(ByteStencil solid, RunStart start) {
    return hasRuleFlag(kWindBlowsWest) ? ~solid.west & hasWest(start)
                                       : ~solid.east & hasEast(start);
}

Bytes getDownwindOpenMaskY(ByteStencil solid, RunStart start) {
    return hasRuleFlag(kWindBlowsSouth) ? ~solid.south & hasSouth(start)
                                        : ~solid.north & hasNorth(start);
}

// The ash of a run that is not inside a solid.
Bytes loadAirborneAsh(RunStart start) {
    return getAshByte(loadOldTransport(start)) & ~getSolidMask(loadOldCells(start));
}

// The ash that drifts into a run from above and upwind, assuming that its cells are open.
Bytes getDriftedAshX(Bytes leavingAbove, ByteStencil solid, RunStart start) {
    bool west = hasRuleFlag(kWindBlowsWest);
    RunStart upwindRun = getAdjacentRun(start, west ? 1 : -1, 0, 1);
    Bytes leavingUpwind = loadAirborneAsh(upwindRun) & getDriftMaskX(getDirectionRandom(upwindRun));
    return west ? shiftFromEast(leavingAbove, leavingUpwind) & ~solid.east
                : shiftFromWest(leavingAbove, leavingUpwind) & ~solid.west;
}

Bytes getDriftedAshY(ByteStencil solid, RunStart start) {
    bool south = hasRuleFlag(kWindBlowsSouth);
    RunStart upwindRun = getAdjacentRun(start, 0, south ? 1 : -1, 1);
    return loadAirborneAsh(upwindRun) & ~(south ? solid.north : solid.south) &
           getDriftMaskY(getDirectionRandom(upwindRun));
}

// Ash that cannot rest falls a layer, and may go on a cell downwind if that is open.
void moveAsh(INOUT(TransportFields) state, Stencil words, ByteStencil solid, Bytes open,
             RunStart start) {
    gatherAsh(state, getAshByte(words.here) & getRestingMask(solid, start));

    Bytes above = getAshByte(words.above) & ~solid.above;
    if (hasRuleFlag(kAshDrifts)) {
        Bytes random = getDirectionRandom(getAdjacentRun(start, kUp));
        gatherAsh(state, open & getDriftedAshX(above & getDriftMaskX(random), solid, start));
        gatherAsh(state, open & getDriftedAshY(solid, start));
        above &= ~(getDriftMaskX(random) & getDownwindOpenMaskX(solid, start)) &
                 ~(getDriftMaskY(random) & getDownwindOpenMaskY(solid, start));
    }
    gatherAsh(state, open & above);
}

void clampAmounts(INOUT(TransportFields) state) {
    state.steam = minBytes(state.steam, kGasMax);
    state.smoke = minBytes(state.smoke, kGasMax);
    state.ash = minBytes(state.ash, kAshMax);
}

void fadeTaintedAsh(INOUT(TransportFields) state, RunStart start) {
    Bytes fades = passesLowChance(getFineRandom(start, kAshSalt), kTaintFade);
    state.ash -= toFlag(isNonZero(state.ashContamination) & fades);
    state.ashContamination = selectOrZero(isNonZero(state.ash), state.ashContamination);
}

// Returns a predicate: fading smoke dropped ash.
Bytes fadeGas(INOUT(TransportFields) state, Bytes indoors, RunStart start) {
    Lanes random = getFineRandom(start, kGasSalt);
    Bytes smoky = isNonZero(state.smoke);
    Bytes fallout = smoky & passesLowChance(random, kFallout);
    state.ash += toFlag(fallout);
    state.ashContamination =
        maxBytes(state.ashContamination, selectOrZero(fallout, state.smokeContamination));

    Bytes fadesIndoors = extractByte(splatLanes(0x7fffu + kIndoorSmokeFade) - random, 8u);
    state.smoke -=
        toFlag(smoky & select(indoors, fadesIndoors, passesLowChance(random, kSmokeFade)));
    state.smokeContamination = selectOrZero(isNonZero(state.smoke), state.smokeContamination);
    state.steam -= toFlag(isNonZero(state.steam) & passesHighChance(random, kSteamFade));
    return fallout;
}

Bytes getSoilContamination(Words materials) {
    return unpackField(materials, kSoilContaminationShift, kContaminationMax);
}

// Returns a predicate: the fire produced steam, smoke or ash.
Bytes addFireProducts(INOUT(TransportFields) state, HeatResult heatResult, Bytes smoke,
                      Words materials, RunStart start) {
    Bytes steam = toFlag(heatResult.steams) * getRule(kSteamYield);
    Bytes ashes = heatResult.burntFuel & passesHighChance(getFineRandom(start, kAshSalt), kBurnAsh);
    state.steam += steam;
    state.smoke += smoke;
    state.ash += toFlag(ashes);

    Bytes contamination =
        maxBytes(unpackField(materials, kSourceContaminationShift, kContaminationMax),
                 getSoilContamination(materials));
    state.smokeContamination =
        maxBytes(state.smokeContamination, selectOrZero(isNonZero(smoke), contamination));
    state.ashContamination = maxBytes(state.ashContamination, selectOrZero(ashes, contamination));
    return isNonZero(steam | smoke) | ashes;
}

// Ash takes on the contamination of the soil that it lies in, or on.
void contaminateFromSoil(INOUT(TransportFields) state, ByteStencil solid, Words materials,
                         Words under, RunStart start) {
    Bytes soil =
        maxBytes(getSoilContamination(materials), getSoilContamination(under) & ~solid.here);
    Bytes settled = getRestingMask(solid, start) & isNonZero(state.ash);
    state.ashContamination = maxBytes(state.ashContamination, selectOrZero(settled, soil));
}

Words packTransport(TransportFields state, Bytes produced) {
    Bytes low = (state.steam << kSteamShift) | (state.smoke << kSmokeShift);
    Bytes high = (state.ash << (kAshShift - 8u)) | (toFlag(produced) << (kSourceShift - 8u)) |
                 (state.ashContamination << (kAshContaminationShift - 8u));
    // The smoke's contamination has bits in both bytes.
    const uint lowBits = 8u - kSmokeContaminationShift;
    low |= extractField(state.smokeContamination, 0u, (1u << lowBits) - 1u)
           << kSmokeContaminationShift;
    high |= extractField(state.smokeContamination, lowBits, kContaminationMax >> lowBits);
    return interleaveBytes(low, high);
}

// A word that names a fire material has its index in place of the contaminations.
Words keepContaminations(Words materials) {
    Bytes marker = unpackField(materials, kKindShift, kFireMaterialMarker);
    Bytes isPlain = toMask(isLess(marker, splatBytes(kFireMaterialMarker)));
    return materials & interleaveBytes(isPlain, isPlain);
}

TransportFields moveTransport(Stencil words, ByteStencil solid, RunStart start) {
    TransportFields state = makeEmptyTransport();
    Bytes open = ~solid.here & getValidCellMask(start);
    if (anyInStencil(words, kGasBits)) {
        ByteStencil random = getDirectionStencil(start);
        gatherBlockedGas(state, words.here, solid, random.here);
        gatherIncomingGas(state, words, open, random);
    }
    moveAsh(state, words, solid, open, start);
    return state;
}

// All that follows the move. `smoke` is what the fire makes, and `indoors` is a mask.
Words finishTransport(TransportFields state, ByteStencil solid, HeatResult heatResult, Bytes smoke,
                      Bytes indoors, RunStart start) {
    // Materials matter only where fuel may burn or ash may rest.
    bool mayRest = anySet(getRestingMask(solid, start));
    Words materials = keepContaminations(loadMaterialsIf(mayRest, start));
    Words under = keepContaminations(loadMaterialsBelowIf(anySet(solid.below), start));

    clampAmounts(state);
    if (anySet(state.ashContamination))
        fadeTaintedAsh(state, start);
    Bytes produced = fadeGas(state, indoors, start);
    produced |= addFireProducts(state, heatResult, smoke, materials, start);
    clampAmounts(state);
    contaminateFromSoil(state, solid, materials, under, start);
    return packTransport(state, produced);
}

Words stepTransport(Stencil words, ByteStencil solid, HeatResult heatResult, RunStart start) {
    Bytes smoke = toFlag(heatResult.burning | heatResult.burntFuel) * getRule(kSmokeYield);
    return finishTransport(moveTransport(words, solid, start), solid, heatResult, smoke, kZeroBytes,
                           start);
}

// stepTransport, specialised for runs with no heat, ash or solid nearby.
Words stepGasOnly(Stencil words, RunStart start) {
    TransportFields state = makeEmptyTransport();
    gatherIncomingGas(state, words, getValidCellMask(start), getDirectionStencil(start));
    clampAmounts(state);
    Bytes produced = fadeGas(state, kZeroBytes, start);
    return packTransport(state, produced);
}

#endif
