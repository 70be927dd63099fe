// The fire rule, as docs/fire.md gives it, for all the cells of a run at once.

// The members of FireRules that only this file reads. packed_rules.cpp includes it for this list.
RULE_SLOT(kRadiant, 2u, radiant)
RULE_SLOT(kContact, 3u, contact)
RULE_SLOT(kContactCap, 4u, contactCap)
RULE_SLOT(kQuench, 5u, quench)
RULE_SLOT(kEvaporation, 6u, evaporation)
RULE_SLOT(kDryPressure, 9u, dryPressure)
RULE_SLOT(kWetPressure, 10u, wetPressure)
RULE_SLOT(kBurnHeat, 11u, burnHeat)
RULE_SLOT(kSteamHeat, 30u, steamHeat)
RULE_SLOT(kSubmergedQuench, 38u, submergedQuench)

#ifndef LIST_RULE_SLOTS

#include "fire/rule/submersion.glsl"

Bytes getFlameFlags(Words cells) {
    return toFlag(isBurning(cells));
}

// Sets the lowest bit where the random byte at `shift` lets a flame make contact in `direction`.
Bytes getContactBit(Lanes random, uint shift, uint direction) {
    return extractByte(splatLanes(255u + getRule(kContactChances + direction)) -
                           extractField(random, shift, 255u),
                       8u);
}

Bytes countContactFlames(ByteStencil flames, RandomWords random) {
    RandomWords sides = rehash(random);
    flames.west &= getContactBit(getLowHalves(sides), 0u, kEast);
    flames.east &= getContactBit(getLowHalves(sides), 8u, kWest);
    flames.south &= getContactBit(getHighHalves(sides), 0u, kNorth);
    flames.north &= getContactBit(getHighHalves(sides), 8u, kSouth);
    flames.below &= getContactBit(getHighHalves(random), 0u, kUp);
    flames.above &= getContactBit(getHighHalves(random), 8u, kDown);
    return sumNeighbours(flames);
}

// Cells at the grid's edge have fewer neighbours.
Bytes getMeanHeat(Bytes sums, RunStart start) {
    RowCounts count = countAdjacentRows(start);
    Bytes inner = divideByCount(sums, count + 2u);
    if (int(start.x) > 0 && start.x + kRunWidth < push.shape.width)
        return inner;
    Bytes atEnds = divideByCount(sums, count + min(push.shape.width - 1u, 1u));
    return select(hasEast(start) & hasWest(start), inner, atEnds);
}

// (keep * heat + inflow) / (keep + 1) would overflow a byte, so the heat moves by a fraction of the
// difference instead. The bias keeps the difference non-negative.
Bytes mixHeat(Bytes heat, Bytes inflow) {
    Bytes bias = splatBytes(getRule(kMixBias));
    return heat + multiplyShift(inflow + bias - heat, getRule(kMixFactor), getRule(kMixShift)) -
           splatBytes((getRule(kMixBias) * getRule(kMixFactor)) >> getRule(kMixShift));
}

// Raises the heat of dry, burning cells to their ignition threshold.
void keepAlight(INOUT(CellFields) cell, Bytes burning) {
    if (hasRuleFlag(kStaysAlight))
        cell.heat = maxBytes(
            cell.heat, selectOrZero(burning & ~isNonZero(cell.water), getIgnitionThreshold(cell)));
}

// A predicate: a burning cell consumes one fuel this tick, with a probability that rises with heat.
Bytes isBurnDueByChance(CellFields cell, RandomWords random) {
    Bytes nibble = unpackField(getLowHalves(random), 0u, 15u);
    Bytes pressure = cell.heat + getRule(kDryPressure) * cell.flammability;
    return isLess(nibble + getRule(kWetPressure) * cell.water, pressure) &
           isLess(nibble, splatBytes(15u));
}

// The same at a fixed rate, where burnRate is not 0. A rate may be 256, so this uses 16-bit lanes.
Bytes isBurnDueByRate(Words cells, RunStart start, Bytes isDueByChance) {
    Lanes odd = toMask(extractField(toLanes(cells), kFlammabilityShift, 1u));
    Lanes rate = select(
        toMask(extractField(toLanes(cells), kFlammabilityShift + 1u, 1u)),
        select(odd, splatLanes(getRule(kBurnRates + 3u)), splatLanes(getRule(kBurnRates + 2u))),
        select(odd, splatLanes(getRule(kBurnRates + 1u)), splatLanes(getRule(kBurnRates))));
    // Each cell has its own phase, so that a front does not pulse.
    const uint spread = 0x9e3779b1u;
    Lanes evenPhases = getEvenIndices(start) * spread;
    Lanes phase =
        extractField(getHighHalves(RandomWords(evenPhases, evenPhases + spread)), 8u, 255u);
    Lanes clock = (rate * getTickPhase() + phase) & splatLanes(255u);
    Bytes isDue = extractByte(rate + splatLanes(0x7fffu) - clock, 8u);
    Bytes hasRate = extractByte(rate + splatLanes(0x7fffu), 8u);
    return isDue | (isDueByChance & ~hasRate);
}

// Converts fuel to heat in the `burning` cells that are due, and returns those as a predicate.
Bytes burnFuel(INOUT(CellFields) cell, Words cells, Bytes burning, RandomWords random,
               RunStart start) {
    Bytes due = isBurnDueByChance(cell, random);
    if (hasRuleFlag(kHasBurnRates))
        due = isBurnDueByRate(cells, start, due);
    Bytes burntFuel = burning & due;
    cell.fuel -= toFlag(burntFuel);
    Bytes released = selectOrZero(burntFuel, cell.flammability + splatBytes(getRule(kBurnHeat)));
    cell.heat = minBytes(cell.heat + released, kHeatMax);
    return burntFuel;
}

// A run after the fire rule. All members but `cells` are predicates.
struct HeatResult {
    Words cells;
    Bytes burning;
    Bytes burntFuel;
    Bytes steams;
};

// `sums` is the total heat of each cell's neighbours, and `submerged` is a predicate.
HeatResult stepHeat(Words cells, Bytes sums, ByteStencil flames, Bytes submerged, RunStart start) {
    CellFields cell = unpackCells(cells);
    Bytes flameCount = sumNeighbours(flames);
    Bytes canBurn = isTerrain(cells) & isNonZero(cell.fuel);
    RandomWords random = RandomWords(splatLanes(0u), splatLanes(0u));
    if (mayBeTrue(isNonZero(flameCount) | canBurn))
        random = getFireRandom(start);
    Bytes contactCount = flameCount;
    if (hasRuleFlag(kContactIsRandom) && anySet(flameCount))
        contactCount = countContactFlames(flames, random);
    Bytes inflow = getMeanHeat(sums, start) + getRule(kRadiant) * flameCount;
    Bytes contact = minBytes(getRule(kContact) * contactCount, getRule(kContactCap));
    cell.heat = minBytes(mixHeat(cell.heat, inflow) + contact, kHeatMax);
    if (hasPadding(start))
        cell.heat &= getValidCellMask(start);
    keepAlight(cell, isBurning(cells));

    Bytes wet = isNonZero(cell.water);
    Bytes steams = wet & isAtLeast(cell.heat, splatBytes(getRule(kSteamHeat)));
    Bytes submergedLoss = getRule(kSubmergedQuench) * toFlag(submerged & canBurn);
    cell.heat = subtractSaturated(cell.heat, getRule(kQuench) * cell.water + submergedLoss);
    cell.water -= toFlag(wet & isLess(splatBytes(getRule(kEvaporation)), cell.heat));

    Bytes burning = canBurn & isAtLeast(cell.heat, getIgnitionThreshold(cell));
    Bytes burntFuel = kZeroBytes;
    if (mayBeTrue(burning))
        burntFuel = burnFuel(cell, cells, burning, random, start);

    Bytes thirdOfLoss =
        extractField(unpackField(cells, kHeatLossShift, kHeatLossMax) * 11u, 5u, 3u);
    cell.heat = subtractSaturated(cell.heat, splatBytes(1u) + thirdOfLoss);
    burning &= isNonZero(cell.fuel);
    keepAlight(cell, burning);

    burning &= isAtLeast(cell.heat, getIgnitionThreshold(cell));
    return HeatResult(packCells(cells, cell), burning, burntFuel, steams);
}

HeatResult stepHeat(Stencil cells, RunStart start) {
    // A run with no heat in it or around it stays as it is.
    if (!anyInStencil(cells, kHeatBits))
        return HeatResult(cells.here, kZeroBytes, kZeroBytes, kZeroBytes);
    Bytes sums = sumNeighbours(MAP_STENCIL(getHeat, cells));
    Bytes submerged = isSubmerged(MAP_STENCIL(getUpperBytes, cells), start);
    return stepHeat(cells.here, sums, MAP_STENCIL(getFlameFlags, cells), submerged, start);
}

#endif
