// The step of one cell that needs its material or distant cells.

#include "fire/rule/natural/neighbours.glsl"

#include "fire/rule/natural/wind.glsl"

#include "fire/rule/natural/exposure.glsl"

#include "fire/rule/natural/embers.glsl"
#include "fire/rule/natural/oxygen.glsl"

// Whether flames lose vigour in this tick. All do so together, at the pace of the first material;
// otherwise a fire could pass its vigour between cells for ever. Faster fuels lose more.
bool isVigourLossDue(FuelProperties fuel) {
    uint gain = getWindGain(unpackWind(getRuleWord(kUniformWind)), getFuelProperties(kGrassIndex));
    uint grassRate = getFuelProperties(kGrassIndex).spreadRate * (256u + gain) / 256u;
    uint extraRate = subtractOrZero(fuel.spreadRate, grassRate);
    uint budget = getRule(kSpreadBudget);
    return countDueEvents(max(applyHumidity(grassRate) * kFullVigour / budget, 1u), 0u) +
               countDueEvents(applyHumidity(extraRate) * kFullVigour / budget, 0u) >
           0u;
}

// Gives a cell the heat of a flame with `vigour`.
uint makeFlame(uint cell, FuelProperties fuel, uint vigour) {
    if (getRule(kSpreadBudget) == 0u)
        vigour = kFullVigour;
    else if (isVigourLossDue(fuel))
        vigour = subtractOrZero(vigour, 1u);
    uint heat = max(fuel.heat - kFullVigour + vigour, min(getDryThreshold(cell), kHeatMax));
    return withHeat(cell, heat) | fuel.smoke << kMadeSmokeShift;
}

// One smoke in its own transport word tells a smouldering cell from one that is being heated.
uint makeSmoulder(uint cell, uint heat) {
    return withHeat(cell, heat) | uint(heat > 0u) << kMadeSmokeShift;
}

// A hot flame usually evaporates one level of water. More than that always cools it.
uint quenchFlame(Point position, uint cell) {
    if (getCellWater(cell) == 1u &&
        getTickRandom(position, kCellSalt) % 5u + 11u < getCellHeat(cell))
        return withWater(cell, 0u);
    return withHeat(cell, subtractOrZero(getCellHeat(cell), getRule(kQuench) * getCellWater(cell)));
}

uint stepFlame(Point position, uint cell, uint air, FuelProperties fuel) {
    if (air == kNoAir || (air == kSmokyAir && getTickRandom(position, kDraughtSalt) % 8u == 0u))
        return makeSmoulder(cell, getDryThreshold(cell) - 1u);
    if (getCellWater(cell) > 0u)
        return quenchFlame(position, cell);
    uint result = makeFlame(cell, fuel, getVigour(position, cell));
    uint consumed = min(countDueEvents(applyHumidity(fuel.burnRate), getFixedRandom(position)),
                        getCellFuel(cell));
    if (consumed == 0u)
        return result;
    uint material = loadMaterial(position);
    if (!hasDefaultFireMaterial(material) && !hasFireMaterial(material) &&
        guessFireMaterial(cell) == kLogsIndex)
        result = withBitField(result, kHeatLossShift, kHeatLossMax, 0u);
    result = (result - (consumed << kFuelShift)) | kConsumedFuel;
    return consumed == getCellFuel(cell) ? withHeat(result, kBurnOutHeat) : result;
}

uint stepSmoulder(Point position, uint cell, FuelProperties fuel) {
    if (findsDraught(position))
        return makeFlame(cell, fuel, 0u);
    return makeSmoulder(cell, getCellHeat(cell) -
                                  countDueEvents(kSmoulderRate, getFixedRandom(position)));
}

// Exposed fuel gains heat evenly, from 1 to its threshold in the time that the front takes to cross
// it. There it loses a level of water and starts again, or ignites.
uint stepUnlitFuel(Point position, uint cell, bool isSheltered, uint air, FuelProperties fuel) {
    uint cooled = withHeat(cell, subtractOrZero(getCellHeat(cell), 1u));
    if (air != kFreshAir)
        return cooled;
    if (getCellWater(cell) == 0u && isLitByEmber(position, fuel))
        return makeFlame(cell, fuel, 1u);
    Exposure exposure = findExposure(position, isSheltered, fuel);
    if (exposure.factor == 0u)
        return cooled;

    // Each cell has its own phase, and is up to a quarter faster or slower.
    uint random = scramble(getFixedRandom(position) ^ getRule(kSeedHash));
    uint threshold = getDryThreshold(cell);
    uint rate = min(fuel.spreadRate * exposure.factor / 256u, 4u * kRateOne);
    rate = applyHumidity(rate) * (192u + (random >> 25u)) / 256u;
    uint heat = max(getCellHeat(cell), 1u) +
                countDueEvents(rate * (2u * max(threshold, 2u) - 3u) / 2u, random);
    if (heat < min(threshold, kHeatMax + 1u))
        return withHeat(cell, heat);
    if (getCellWater(cell) > 0u)
        return withHeat(withWater(cell, getCellWater(cell) - 1u), 1u);
    return makeFlame(cell, fuel, exposure.vigour);
}

uint stepFuel(Point position, uint cell, bool isSheltered) {
    FuelProperties fuel = loadFuelProperties(position, cell);
    uint air = findAir(position, isSheltered, fuel);
    if (isBurningCell(cell))
        return stepFlame(position, cell, air, fuel);
    if (getCellHeat(cell) > 0u && getCellWater(cell) == 0u && hasNaturalFlag(kNeedsOxygen) &&
        loadSmoke(position) > 0u)
        return stepSmoulder(position, cell, fuel);
    return stepUnlitFuel(position, cell, isSheltered, air, fuel);
}

// Applies FireMaterial::becomes to a cell that has just burnt out. `stepped` is it if it stays.
uint burnThrough(Point position, uint cell, uint stepped) {
    uint material = loadMaterial(position);
    FuelProperties fuel = loadFuelProperties(position, cell);
    bool isPermanent = !hasFireMaterial(material) && getMaterialOwner(material) != 0u;
    if (isPermanent || getFixedRandom(position) >> 24u >= fuel.burnThroughChance)
        return stepped;
    if (fuel.productCell == 0u)
        return withHeat(0u, kOpenedAirHeat);
    return makeFlame(fuel.productCell,
                     getFuelProperties(getFireMaterialIndex(fuel.productMaterial)), 0u);
}

// For a sampled cell that rain can wet or that can dry.
uint applyWeather(Point position, uint result, bool isSheltered) {
    uint random = getTickRandom(position, kWeatherSalt) % 256u;
    uint water = getCellWater(result);
    if (getRule(kRain) > 0u && !isSheltered && isSolidCell(result))
        return withWater(result,
                         water + uint(water < kMaxRainWater && random < 2u * getRule(kRain)));
    uint heat = 0u;
    for (uint direction = 0u; direction <= kDown; ++direction)
        heat = max(heat, getCellHeat(loadCell(position + getFaceOffset(direction))));
    return withWater(result, subtractOrZero(water, uint(random < getRule(kDrying) * (1u + heat))));
}

// `request` is as constants.h describes it, with the tasks that run.glsl found.
uint stepCell(Point position, uint request) {
    bool isSheltered = (request & kIsSheltered) != 0u;
    uint cell = loadCell(position);
    uint result = request & 0xffffu;
    if ((request & kStepsFuel) != 0u)
        result = stepFuel(position, cell, isSheltered);
    else if ((request & kMayBurnThrough) != 0u)
        result = burnThrough(position, cell, result);
    else if ((request & kMovesEmbers) != 0u)
        result = moveEmbers(position, result, (request & kIsSampled) != 0u);
    return (request & kHasWeather) != 0u ? applyWeather(position, result, isSheltered) : result;
}
