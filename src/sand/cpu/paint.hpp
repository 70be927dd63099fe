#pragma once

#include "sand/cpu/activity.hpp"
#include "sand/cpu/grid.hpp"
#include "sand/rule_table.hpp"

namespace wildfire::sand {

/// Applies the job at `jobOffset` of StrokeBins' `words`: the strokes of one tile, in order. A cell
/// that ends with its initial word is not reported as changed.
TileUpdate paintTile(const CellGrid& grid, const SandParams& params, const RuleTable& rules,
                     std::span<const std::uint32_t> words, std::size_t jobOffset);

/// Applies the stroke that `strokeWords` starts with to a tile whose `corner` is in the world.
void paintDepartedTile(std::span<SandWord> cells, SandPoint corner, const SandParams& params,
                       const RuleTable& rules, std::span<const std::uint32_t> strokeWords);

} // namespace wildfire::sand
