// Reads a pattern's rule, such as "s./.. > ../s.".
#pragma once

#include "sand/materials/passes.hpp"

namespace wildfire::sand {

inline constexpr std::size_t kBlockCells = 4;

/// The condition and the result of a pattern for one cell of a block.
struct PatternCell {
    MaterialMask accepts;
    std::size_t source = 0;        ///< The index of the input cell that it receives.
    std::optional<SandId> product; ///< If set, it becomes a new cell of this material instead.
};

/// Top left, top right, bottom left, bottom right.
using PatternBlock = std::array<PatternCell, kBlockCells>;

PatternBlock parsePattern(const CompilerState& state, std::size_t index);
PatternBlock mirrorBlock(const PatternBlock& block);

} // namespace wildfire::sand
