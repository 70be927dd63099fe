#pragma once

#include "fire/rule/natural/constants.h"

#include <wildfire/fire/rules.hpp>
#include <wildfire/fire/wind.hpp>

#include <array>

namespace wildfire::fire {

using PackedRules = std::array<std::uint32_t, kRuleWords>;

/// Packs the rules and the wind into push constants. It uses integers and no libm, so every machine
/// gets the same words.
PackedRules packRules(const FireRules& rules, Wind wind);

/// As the rule's unpackWind reads it.
std::uint32_t packWind(Wind wind);

inline std::uint32_t getRuleSlot(const PackedRules& words, std::uint32_t slot) {
    return words[slot / 2] >> (16 * (slot % 2)) & 0xffffU;
}

struct TickState;

/// Overwrites the slots of rule/natural/constants.h, which change with each tick.
void packNaturalRules(TickState& state);

/// The rule features in use: kStaysAlight and the other flags of rule/constants.h.
inline std::uint32_t getRuleFlags(const PackedRules& words) {
    return getRuleSlot(words, kRuleFlags) & kAllRuleFlags;
}

} // namespace wildfire::fire
