// The constants of the natural rule, in C++ and GLSL. docs/natural-fire.md describes the rule.
//
// run.glsl and smoke.glsl step whole runs. They hand the few cells that need their material or
// distant cells to stepCell, in cell.glsl. For that, a back end defines the type Point and these:
// loadCell, loadSmoke and loadMaterial, which return 0 outside the grid; getPointIndex;
// getFuelProperties; loadWindSample; hasNaturalFlag; getTraits, which may cache computeTraits; and
// getAirHeight, a layer from which a cell's column is known to be air, at most the grid's depth.
#ifndef WILDFIRE_FIRE_RULE_NATURAL_CONSTANTS_H
#define WILDFIRE_FIRE_RULE_NATURAL_CONSTANTS_H

#include "fire/rule/natural/material.h"

#ifdef __cplusplus
namespace wildfire::fire {
#endif

// These take the slots of the constants that FireRules::materialSpread replaces.
const uint kNaturalFlags = 0u;
const uint kTickLowHalf = 1u;
const uint kUniformWind = 2u; // Two, as packed by packWind.
const uint kMaterialCount = 4u;
const uint kEmberRate = 6u;
const uint kWindSpeedup = 9u;
const uint kSlopeEffect = 10u;
const uint kDrying = 11u;
const uint kRain = 12u;
const uint kHumidityFactor = 13u; // In 256ths.
const uint kSpreadBudget = 14u;
const uint kSeedHash = 39u;
const uint kWindFieldWidth = 15u; // 0 without a field.
const uint kWindFieldHeight = 16u;
const uint kWindFieldSpacing = 17u;
const uint kWindFieldOffset = 18u; // Four: cell 0 relative to the field's origin, as two ints.

const uint kHasDiagonals = 1u;
const uint kHasHotAir = 2u;
const uint kNeedsOxygen = 4u;
const uint kHasIndoorSmoke = 8u;
const uint kBurnsThrough = 16u;

// A packed wind has a component in each half, in 256ths of full wind, plus this.
const int kWindBias = 512;

// The argument of stepCell: the cell after the run's step, and then these.
const uint kIsSheltered = 1u << 16u; // A solid is somewhere above it.
const uint kIsSampled = 1u << 17u;   // True for a random sixteenth of the cells.
const uint kStepsFuel = 1u << 18u;   // This and the next three are its tasks.
const uint kMayBurnThrough = 1u << 19u;
const uint kMovesEmbers = 1u << 20u;
const uint kHasWeather = 1u << 21u;

// Its result: the cell, the smoke that it makes, and in the top bit of that byte a predicate.
const uint kMadeSmokeShift = 16u;
const uint kConsumedFuel = 1u << 23u;

// The bit indices of a cell's traits. They do not depend on its heat loss.
const uint kAirTrait = 0u;
const uint kBurningTrait = 9u;
const uint kPassableTrait = 18u;
const uint kPorousTrait = 27u; // Air, or a burnt solid.
const uint kEmberTrait = 28u;

// A set of the cube of 27 cells around one has a bit for each, in the order of a grid. An octal
// digit is then a row, and three are a layer.
const uint kCubeLayer = 0777u;
const uint kCubeFaces = 0020252020u;
const uint kCubeEdges = 0252505252u;
const uint kCubeCorners = 0505000505u;
const uint kCubeEast = 0444444444u;
const uint kCubeNorth = 0700700700u;
const uint kCubeSides = 0252252252u; // Offset along exactly one of x and y.
const uint kCubeBelow = 0000000020u;

// A cell has this heat in the tick after its last fuel, which tells it from one that burnt earlier.
const uint kBurnOutHeat = 15u;
const uint kOpenedAirHeat = 6u; // Of the air that replaces it, which wakes the cells around.

// Under a spread budget a flame loses this many levels of heat, its vigour, and then stops
// spreading.
const uint kFullVigour = 4u;
const uint kMinVigorousAirHeat = 10u; // Spent flames cannot make air this hot.

const uint kMaxRainWater = 2u;
const uint kMinWaterHeatLoss = 5u; // Wet solids with this and no fuel are water; see guessKind.
const uint kSmoulderRate = kRateOne / 64u; // Of losing heat.
const uint kMinLiftingHeat = 7u;           // Embers may rise in air this hot.
const uint kEmberFallWeight = 96u;         // Against the wind's components.

// The farthest, in cells, that wind carries a flame along unbroken fuel, and that slope is sampled.
const int kReach = 6;

const uint kCellSalt = 0x165667b1u;
const uint kEmberSalt = 0xd3a2646cu;
const uint kDraughtSalt = 0xb55a4f09u;
const uint kWeatherSalt = 0xfd7046c5u;

// Whether the tick applied FireMaterial::becomes to a cell, whose material word must then follow.
WILDFIRE_FUNCTION bool hasBurntThrough(uint before, uint after) {
    const uint mask = kTerrainBits | kFuelMax << kFuelShift;
    return (before & mask) == kTerrainBits && (after & mask) != kTerrainBits;
}

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
