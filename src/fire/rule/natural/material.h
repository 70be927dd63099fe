// The table of fire materials as the rule reads it, in C++ and GLSL.
#ifndef WILDFIRE_FIRE_RULE_NATURAL_MATERIAL_H
#define WILDFIRE_FIRE_RULE_NATURAL_MATERIAL_H

#include "fire/rule/constants.h"

#ifdef __cplusplus
namespace wildfire::fire {
#endif

// Rates are in 65,536ths a tick.
const uint kRateShift = 16u;
const uint kRateOne = 1u << kRateShift;

struct FuelProperties {
    uint spreadRate; // Cells.
    uint burnRate;   // Units of fuel.
    uint windResponse;
    uint ignitionHeat;
    uint heat;
    uint smoke;
    uint embers;
    uint oxygen;
    uint burnThroughChance; // In 256ths.
    uint productCell;       // These two are 0 for air.
    uint productMaterial;
};

// Indices of built-in materials.
const uint kGrassIndex = 0u;
const uint kBrushIndex = 1u;
const uint kLeavesIndex = 2u;
const uint kLogsIndex = 3u;
const uint kPlanksIndex = 4u;

// A nibble for each MaterialKind from Grass to Goods.
const uint kDefaultsByKind = kGrassIndex | kBrushIndex << 4u | kGrassIndex << 8u |
                             kLogsIndex << 12u | kLeavesIndex << 16u | kPlanksIndex << 20u |
                             kPlanksIndex << 24u;
const uint kKindsWithDefault = 7u;

// Brush and logs have the same fields but for fuel. A cell that is guessed to be logs gets a heat
// loss of 0 when it burns, so that the guess outlasts its fuel.
const uint kMaxBrushFuel = 9u;

WILDFIRE_FUNCTION uint guessFireMaterial(uint cell) {
    uint flammability = getBitField(cell, kFlammabilityShift, kFlammabilityMax);
    if (flammability < kFlammabilityMax)
        return flammability == 2u ? kGrassIndex : kPlanksIndex;
    bool isLogs = getBitField(cell, kFuelShift, kFuelMax) > kMaxBrushFuel ||
                  getBitField(cell, kHeatLossShift, kHeatLossMax) == 0u;
    return isLogs ? kLogsIndex : kBrushIndex;
}

WILDFIRE_FUNCTION bool hasDefaultFireMaterial(uint material) {
    return getMaterialKind(material) - kShortKindBase < kKindsWithDefault;
}

// See FireMaterials::identify. The low half of `material` suffices.
WILDFIRE_FUNCTION uint identifyFireMaterial(uint cell, uint material, uint materialCount) {
    if (hasFireMaterial(material) && getFireMaterialIndex(material) < materialCount)
        return getFireMaterialIndex(material);
    if (!hasDefaultFireMaterial(material))
        return guessFireMaterial(cell);
    return getBitField(kDefaultsByKind, 4u * (getMaterialKind(material) - kShortKindBase), 15u);
}

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
