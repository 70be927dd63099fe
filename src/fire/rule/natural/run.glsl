// The natural rule for all the cells of a run at once: heat in air, and which cells need stepCell.

Bytes getWater(Words cells) {
    return unpackField(cells, kWaterShift, kWaterMax);
}

// This and the next three are predicates.
Bytes isOpenWater(Words cells) {
    return ~isTerrain(cells) & isAtLeast(getWater(cells), splatBytes(kWaterMax));
}

Bytes isAir(Words cells) {
    return ~excludesAir(getUpperBytes(cells));
}

Bytes hasFlammability(Words cells) {
    return isNonZero(unpackField(cells, kFlammabilityShift, kFlammabilityMax));
}

Bytes hasEmber(Words cells) {
    return isAir(cells) & hasFlammability(cells) & isNonZero(getHeat(cells));
}

Bytes getAnyNeighbour(ByteStencil values) {
    return values.east | values.west | values.north | values.south | values.above | values.below;
}

// The heat that a cell gives to air. Rock gives none, so a wall holds. Warm fuel gives a little,
// so that the cells up and down a step are stepped too.
Bytes getEmittedHeat(Words cells) {
    CellFields cell = unpackCells(cells);
    return select(toMask(~isTerrain(cells) | isBurning(cells)), cell.heat,
                  selectOrZero(isNonZero(cell.fuel) & isNonZero(cell.heat), splatBytes(3u)));
}

// Heat falls by 2 a cell upwards, 4 downwards and 3 sideways, where it tails off as 6, 4, 2, 1.
Bytes getInflow(ByteStencil emitted) {
    Bytes side =
        maxBytes(maxBytes(emitted.east, emitted.west), maxBytes(emitted.north, emitted.south));
    Bytes sideLoss = splatBytes(1u) + toFlag(isAtLeast(side, splatBytes(3u))) +
                     toFlag(isAtLeast(side, splatBytes(7u)));
    Bytes inflow = maxBytes(subtractSaturated(side, sideLoss),
                            maxBytes(subtractSaturated(emitted.below, splatBytes(2u)),
                                     subtractSaturated(emitted.above, splatBytes(4u))));
    // Only fuel beside some heat is stepped, so flames need this much to pass a corner.
    return hasNaturalFlag(kHasHotAir) ? inflow : minBytes(inflow, 2u);
}

// A predicate: the cells whose water the weather can change. `isExposed` is where rain may fall.
Bytes isWeathering(Words cells, Words above, Bytes isExposed) {
    Bytes water = getWater(cells);
    Bytes result = kZeroBytes;
    if (getRule(kDrying) > 0u)
        result = isNonZero(water);
    if (getRule(kRain) > 0u)
        result |= isTerrain(cells) & isExposed & isLess(water, splatBytes(kMaxRainWater));
    if (!mayBeTrue(result))
        return result;
    Bytes isSolidWater =
        isTerrain(cells) & ~isNonZero(unpackField(cells, kFuelShift, kFuelMax)) &
        isAtLeast(unpackField(cells, kHeatLossShift, kHeatLossMax), splatBytes(kMinWaterHeatLoss));
    return result & ~(isOpenWater(cells) | isOpenWater(above) | isSolidWater);
}

// Affects only the cell; see activity.glsl. It counts cells under a roof too, which may go.
Bytes getWeatherActivity(Words cells, Words above) {
    return isWeathering(cells, above, ~isTerrain(above));
}

// A run between the two halves of its step. Where `requests` is not 0, it and `cells` are the
// argument of stepCell, and a back end replaces them by the result.
struct NaturalRun {
    Words cells;
    Bytes requests;
    Bytes steams;
};

Bytes toRequest(Bytes predicate, uint bit) {
    return selectOrZero(predicate, splatBytes(bit >> 16u));
}

Bytes findHeatTasks(Stencil cells, Bytes isSampled) {
    CellFields cell = unpackCells(cells.here);
    Bytes solid = isTerrain(cells.here);
    Bytes isNearHeat = isNonZero(cell.heat | getAnyNeighbour(MAP_STENCIL(getHeat, cells)));
    Bytes tasks = toRequest(solid & isNonZero(cell.fuel) & isNearHeat, kStepsFuel);
    if (hasNaturalFlag(kBurnsThrough))
        tasks |= toRequest(solid & ~isNonZero(cell.fuel) & hasFlammability(cells.here) &
                               isAtLeast(cell.heat, splatBytes(kBurnOutHeat)),
                           kMayBurnThrough);
    if (getRule(kEmberRate) > 0u) {
        ByteStencil embers = MAP_STENCIL(hasEmber, cells);
        Bytes mayChange =
            embers.here | getAnyNeighbour(embers) | (isSampled & isBurning(cells.below));
        tasks |= toRequest(isAir(cells.here) & mayChange, kMovesEmbers);
    }
    return tasks;
}

// `sheltered` is a mask of the cells with a solid anywhere above them.
NaturalRun startNaturalRun(Stencil cells, Bytes sheltered, RunStart start) {
    NaturalRun run = NaturalRun(cells.here, kZeroBytes, kZeroBytes);
    Bytes weathering = isWeathering(cells.here, cells.above, ~sheltered);
    bool hasHeat = anyInStencil(cells, kHeatBits);
    if (!hasHeat && !mayBeTrue(weathering))
        return run;
    Bytes isSampled = ~isNonZero(getDirectionRandom(start));
    Bytes tasks = toRequest(weathering & isSampled, kHasWeather);
    if (hasHeat) {
        CellFields cell = unpackCells(cells.here);
        Bytes inflow = getInflow(MAP_STENCIL(getEmittedHeat, cells));
        run.steams = isNonZero(cell.water) &
                     isAtLeast(maxBytes(cell.heat, inflow), splatBytes(getRule(kSteamHeat)));
        Bytes airHeat = subtractSaturated(
            maxBytes(subtractSaturated(cell.heat, splatBytes(2u)), inflow), cell.water * 5u);
        cell.heat = select(toMask(isTerrain(cells.here)),
                           subtractSaturated(cell.heat, splatBytes(1u)), airHeat) &
                    getValidCellMask(start);
        run.cells = packCells(cells.here, cell);
        tasks |= findHeatTasks(cells, isSampled);
    }
    run.requests =
        selectOrZero(isNonZero(tasks) & getValidCellMask(start),
                     tasks | toRequest(sheltered, kIsSheltered) | toRequest(isSampled, kIsSampled));
    return run;
}

HeatResult finishNaturalRun(NaturalRun run, Stencil cells, RunStart start) {
    if (anyBitSet(run.cells, kHeatBits)) {
        CellFields cell = unpackCells(run.cells);
        Bytes submerged = isSubmerged(MAP_STENCIL(getUpperBytes, cells), start) &
                          isTerrain(run.cells) & isNonZero(cell.fuel);
        cell.heat = subtractSaturated(cell.heat, getRule(kSubmergedQuench) * toFlag(submerged));
        run.cells = packCells(run.cells, cell);
    }
    return HeatResult(run.cells, isBurning(run.cells), run.requests, run.steams);
}
