#include "fire/packed_rules.hpp"

#include "fire/tick_plan.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace wildfire::fire {
namespace {

constexpr int kFullWind = 256;
constexpr int kProbabilityOne = 256;
constexpr int kFineProbabilityOne = 32768;

using Slots = std::array<int, std::size_t{2} * kRuleWords>;

/// The wind's component in each horizontal direction, in 256ths.
using WindByDirection = std::array<int, 4>;

/// A member of FireRules that a kernel reads unchanged.
struct CopiedRule {
    uint slot;
    int (*getValue)(const FireRules& rules);
};

constexpr CopiedRule kCopiedRules[] = {
#define LIST_RULE_SLOTS
#define RULE_SLOT(name, slot, member)                                                              \
    {slot, [](const FireRules& rules) -> int { return rules.member; }},
#include "fire/rule/heat.glsl"
#include "fire/rule/transport.glsl"
#undef RULE_SLOT
#undef LIST_RULE_SLOTS
};

/// Whether rule/constants.h declares the slot.
constexpr bool isReservedSlot(uint slot) {
    return slot <= kMixShift || slot == kIgnition || slot == kWetIgnition ||
           (slot >= kBurnRates && slot <= kAshThresholds + 1) ||
           (slot >= kSmokeFade && slot <= kRuleFlags);
}

constexpr bool isValidSlot(uint slot) {
    return slot < Slots().size() && !isReservedSlot(slot) &&
           std::ranges::count(kCopiedRules, slot, &CopiedRule::slot) == 1;
}

static_assert(std::ranges::all_of(kCopiedRules, isValidSlot, &CopiedRule::slot),
              "a RULE_SLOT is already in use, or is not below 2 * kRuleWords");

/// Rounds halves away from zero. Both steps are exact in a double.
int quantise(float component) {
    const double scaled = static_cast<double>(component) * kFullWind;
    return static_cast<int>(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
}

/// `value * exp(exponent / unit)`, rounded, by the power series in fixed point.
int multiplyByExp(int value, int exponent, int unit) {
    constexpr std::int64_t kOne = 1 << 24;
    std::int64_t growth = 0;
    std::int64_t term = kOne;
    for (std::int64_t power = 1; term > 0; ++power) {
        growth += term;
        term = term * std::abs(exponent) / (unit * power);
    }
    const std::int64_t numerator = exponent < 0 ? kOne : growth;
    const std::int64_t denominator = exponent < 0 ? growth : kOne;
    return static_cast<int>((value * numerator + denominator / 2) / denominator);
}

/// A factor of nine bits divides exactly, and its products fit 16 bits, for all that heat.glsl
/// mixes.
void fillMixing(Slots& slots, uint keep) {
    const uint divisor = keep + 1;
    const uint shift = 8 + static_cast<uint>(std::bit_width(keep));
    slots[kMixShift] = static_cast<int>(shift);
    slots[kMixFactor] = static_cast<int>(divideUp(1U << shift, divisor));
    slots[kMixBias] = static_cast<int>(divideUp(shared::kHeatMax, divisor) * divisor);
}

void copyRules(Slots& slots, const FireRules& rules) {
    for (const CopiedRule& rule : kCopiedRules)
        slots[rule.slot] = rule.getValue(rules);
    slots[kIgnition] = rules.ignition;
    slots[kWetIgnition] = rules.wetIgnition;
    std::ranges::copy(rules.burnRate, &slots[kBurnRates]);
}

void fillContactChances(Slots& slots, const FireRules& rules, const WindByDirection& wind) {
    for (std::size_t direction = 0; direction < wind.size(); ++direction) {
        const int chance =
            multiplyByExp(rules.sideChance, rules.windEffect * wind[direction], 100 * kFullWind);
        slots[kContactChances + direction] = std::min(chance, kProbabilityOne);
    }
    slots[kContactChances + kUp] = rules.upChance;
    slots[kContactChances + kDown] = rules.downChance;
}

/// Converts probabilities to cumulative thresholds, scaled down if their sum exceeds 1.
void fillThresholds(std::span<const int> chances, int* thresholds) {
    int total = 0;
    for (const int chance : chances)
        total += chance;
    int sum = 0;
    for (const int chance : chances) {
        sum += chance;
        *thresholds++ = sum * kProbabilityOne / std::max(total, kProbabilityOne);
    }
}

void fillTransport(Slots& slots, const FireRules& rules, const WindByDirection& wind) {
    std::array<int, 4> gasChances = {};
    for (std::size_t direction = 0; direction < wind.size(); ++direction)
        gasChances[direction] =
            rules.gasSpread + rules.gasDrift * std::max(wind[direction], 0) / kFullWind;
    fillThresholds(gasChances, &slots[kGasThresholds]);
    const std::array<int, 2> ashChances = {rules.ashDrift * std::abs(wind[kEast]) / kFullWind,
                                           rules.ashDrift * std::abs(wind[kNorth]) / kFullWind};
    fillThresholds(ashChances, &slots[kAshThresholds]);

    constexpr int kPer256 = kFineProbabilityOne / 256;
    constexpr int kPer4096 = kFineProbabilityOne / 4096;
    slots[kSmokeFade] = rules.smokeFade * kPer256;
    slots[kSteamFade] = rules.steamFade * kPer256;
    slots[kFallout] = (slots[kSmokeFade] * rules.smokeAsh + 4095) / 4096;
    slots[kBurnAsh] = rules.burnAsh * kPer256;
    slots[kTaintFade] = rules.taintFade * kPer4096;
}

uint computeFlags(const Slots& slots, const FireRules& rules, const WindByDirection& wind) {
    const std::span chances(&slots[kContactChances], kDown + 1);
    uint flags = rules.staysAlight ? kStaysAlight : 0;
    flags |= std::ranges::min(chances) < kProbabilityOne ? kContactIsRandom : 0;
    flags |= wind[kWest] > 0 ? kWindBlowsWest : 0;
    flags |= wind[kSouth] > 0 ? kWindBlowsSouth : 0;
    flags |= std::ranges::max(rules.burnRate) > 0 ? kHasBurnRates : 0;
    flags |= slots[kAshThresholds + 1] > 0 ? kAshDrifts : 0;
    flags |= rules.submergedQuench > 0 ? kQuenchesSubmerged : 0;
    return flags;
}

} // namespace

PackedRules packRules(const FireRules& rules, Wind wind) {
    const int east = quantise(wind.x);
    const int north = quantise(wind.y);
    const WindByDirection along = {east, -east, north, -north};

    Slots slots = {};
    copyRules(slots, rules);
    fillMixing(slots, static_cast<uint>(rules.keep));
    fillContactChances(slots, rules, along);
    fillTransport(slots, rules, along);
    slots[kRuleFlags] = static_cast<int>(computeFlags(slots, rules, along));

    PackedRules words = {};
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
        words[slot / 2] |= static_cast<std::uint32_t>(slots[slot]) << (16 * (slot % 2));
    return words;
}

std::uint32_t packWind(Wind wind) {
    return static_cast<uint>(quantise(wind.x) + kWindBias) |
           static_cast<uint>(quantise(wind.y) + kWindBias) << 16U;
}

void packNaturalRules(TickState& state) {
    const auto setSlot = [&](uint slot, std::int64_t value) {
        uint& word = state.packedRules[slot / 2];
        word = withBitField(word, 16 * (slot % 2), 0xffffU, static_cast<uint>(value) & 0xffffU);
    };
    const auto setWord = [&](uint slot, std::int64_t value) {
        state.packedRules[slot / 2] = static_cast<uint>(value);
    };
    const FireRules& rules = state.rules;
    setSlot(kNaturalFlags, (rules.diagonals ? kHasDiagonals : 0) | (rules.hotAir ? kHasHotAir : 0) |
                               (rules.oxygen ? kNeedsOxygen : 0) |
                               (rules.indoorSmoke ? kHasIndoorSmoke : 0) |
                               (rules.burnThrough ? kBurnsThrough : 0));
    setSlot(kTickLowHalf, static_cast<uint>(state.tick));
    setSlot(kSeedHash, scramble(state.seed));
    setWord(kUniformWind, packWind(state.wind));
    setSlot(kMaterialCount, state.fireMaterials.size());
    setSlot(kEmberRate, rules.emberRate);
    setSlot(kWindSpeedup, rules.windSpeedup);
    setSlot(kSlopeEffect, rules.slopeEffect);
    setSlot(kDrying, rules.drying);
    setSlot(kRain, rules.rain);
    setSlot(kHumidityFactor, 256 - rules.humidity * 256 / 125);
    setSlot(kSpreadBudget, rules.spreadBudget);

    const WindFieldLayout& field = state.windField.layout();
    const Position origin = state.placement.worldOrigin.value_or(Position());
    const auto getOffset = [](std::int64_t gridOrigin, std::int64_t fieldOrigin) {
        return std::min<std::int64_t>(gridOrigin - fieldOrigin, kMaxWorldCoordinate);
    };
    setSlot(kWindFieldWidth, state.windField.winds().empty() ? 0 : field.width);
    setSlot(kWindFieldHeight, field.height);
    setSlot(kWindFieldSpacing, field.spacing);
    setWord(kWindFieldOffset, getOffset(origin.x, field.originX));
    setWord(kWindFieldOffset + 2, getOffset(origin.y, field.originY));
}

} // namespace wildfire::fire
