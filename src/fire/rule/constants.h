// The constants of the fire's rule, in C++ and GLSL.
//
// The .glsl files of this directory are the one source of the rule. Kernels include them, and so
// does the C++ class in cpu/rule-inl.hpp, so they use only what both languages accept. Each back
// end defines the types Words, Bytes, Lanes and RunStart, and the operations on them, for its own
// size of run: a few adjacent cells that are stepped at once.
#ifndef WILDFIRE_FIRE_RULE_CONSTANTS_H
#define WILDFIRE_FIRE_RULE_CONSTANTS_H

#include "fire/layout.h"

#ifdef __cplusplus
namespace wildfire::fire {
using namespace shared;
#endif

// Slots of the rules and the wind, as 16-bit push constants. Specialisation constants would stall a
// frame for compilation whenever they changed.
//
// A rule source declares each member of FireRules that it reads unchanged with this macro, which
// packed_rules.cpp defines to copy the member to the slot.
#ifndef __cplusplus
#define RULE_SLOT(name, slot, member) const uint name = slot;
#define INOUT(Type) inout Type
#define UNROLL // Precedes a loop of constant length. A driver unrolls those unasked.
#endif

// packed_rules.cpp fills these slots explicitly: they are computed, or several kernels read them.
const uint kMixFactor = 0u; // This and the shift divide by keep + 1.
const uint kMixShift = 1u;
const uint kIgnition = 7u;
const uint kWetIgnition = 8u;
const uint kBurnRates = 12u;      // Four: by flammability.
const uint kContactChances = 16u; // Six: by the direction of contact.
const uint kGasThresholds = 22u;  // Four: cumulative 256ths for east, west, north and south.
const uint kAshThresholds = 26u;  // Two: cumulative 256ths for drift along x and along y.
const uint kSmokeFade = 31u;      // This and the next four are in 32,768ths.
const uint kSteamFade = 32u;
const uint kFallout = 33u; // Smoke thins and drops ash.
const uint kBurnAsh = 34u;
const uint kTaintFade = 35u;
const uint kMixBias = 36u; // The least multiple of keep + 1 that no heat exceeds.
const uint kRuleFlags = 37u;
const uint kRuleWords = 20u;

const uint kStaysAlight = 1u;
const uint kContactIsRandom = 2u;
const uint kWindBlowsWest = 4u;
const uint kWindBlowsSouth = 8u;
const uint kHasBurnRates = 16u;
const uint kAshDrifts = 32u;
const uint kQuenchesSubmerged = 64u;
const uint kAllRuleFlags = 127u;

const uint kEast = 0u;
const uint kWest = 1u;
const uint kNorth = 2u;
const uint kSouth = 3u;
const uint kUp = 4u;
const uint kDown = 5u;

const uint kContactSalt = 0x9e3779b9u;
const uint kDirectionSalt = 0x85ebca6bu;
const uint kGasSalt = 0xc2b2ae35u;
const uint kAshSalt = 0x27d4eb2fu;

const uint kIndoorSmokeFade = 128u; // In 32,768ths.

const uint kHeatBits = kHeatMax << kHeatShift;
const uint kTerrainBits = kTerrainMax << kTerrainShift;
const uint kGasBits = (1u << kAshShift) - 1u;

// A cell's upper byte holds its flammability, water and terrain.
const uint kUpperWaterBits = kWaterMax << (kWaterShift - 8u);
const uint kUpperTerrainBit = 1u << (kTerrainShift - 8u);

// A stream is a kind of word whose changes are reported as deltas.
const uint kCellStream = 0u;
const uint kTransportStream = 1u;

const uint kDigestWords = 2u;

// The counters of summary.glsl.
const uint kBurningCount = 0u;
const uint kHotCount = 1u;
const uint kWetCount = 2u;
const uint kFuelCount = 3u;
const uint kSmokeCount = 4u;
const uint kSteamCount = 5u;
const uint kAshCount = 6u;
const uint kTaintedAshCount = 7u;
const uint kSummaryCounterCount = 8u;

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
