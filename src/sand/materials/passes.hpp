// The compiler's passes. Each validates its part of a set and adds it to the table; see
// rule/table.h.
#pragma once

#include "sand/materials/compiler.hpp"
#include "sand/materials/symbol_table.hpp"
#include "sand/rule/table.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wildfire::sand {

struct CompilerState {
    const SandMaterials& set;
    SymbolTable symbols;
    TableHeader header = {};
    Compilation result = {};

    std::uint32_t rowWords() const { return header.outside + kReservedIds; }
};

void addTraits(CompilerState& state);
void addPhysics(CompilerState& state);
void addReactions(CompilerState& state);
void addPatterns(CompilerState& state);

/// Rounds `chance` to a multiple of 1 / `steps`. A positive chance never rounds to 0.
inline std::uint32_t quantizeChance(std::uint32_t steps, double chance) {
    const auto nearest = static_cast<std::uint32_t>(std::lround(chance * steps));
    return chance > 0 ? std::max(nearest, 1U) : 0;
}

/// The nearest rate of rule/table.h: a float with a 3-bit mantissa. Only 0 gives 0.
inline std::uint32_t encodeRate(std::uint32_t value) {
    const auto exponent = static_cast<std::uint32_t>(std::bit_width(value >> 4U));
    const std::uint32_t rounded = (value + ((1U << exponent) / 2)) >> exponent;
    return value == 0 ? 0 : std::max((exponent << 3U) + rounded, 9U) - 8;
}

/// The chance field of a reaction word or an action word.
inline std::uint32_t encodeChance(double chance) {
    return quantizeChance(1U << kChanceBits, chance) << kChanceShift;
}

} // namespace wildfire::sand
