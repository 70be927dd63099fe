// Solids block a flow by raising the ground of its cells. The rule knows nothing of them.
#pragma once

#include "water/flow/edits.hpp"
#include "water/flow/solid_spans.hpp"

namespace wildfire::flow {

/// A cell whose ground a solid has raised.
struct CoveredCell {
    std::uint32_t index = 0; ///< `row * columns + column`.
    std::int32_t ground = 0; ///< Under the solid.
};

WILDFIRE_FIELDS(CoveredCell, WILDFIRE_FIELD(index), WILDFIRE_FIELD(ground))

/// A grid's is immutable, so that checkpoints and the undo record can share it.
struct SolidCover {
    std::vector<std::shared_ptr<const SolidSpans>> solids; ///< Only those that have spans.
    std::vector<CoveredCell> cells;                        ///< By ascending index.
};

/// Raises and restores the ground for all of `solids`, which replace the previous ones.
void setSolids(FlowGrid& grid, std::span<const WaterSolid> solids);

/// The same where only the solids with `changedIds`, which is sorted, were added, replaced or
/// removed.
void updateSolids(FlowGrid& grid, std::span<const WaterSolid> solids,
                  std::span<const SolidId> changedIds);

/// For a grid whose ground is already raised in `cells`.
void loadSolids(FlowGrid& grid, std::span<const WaterSolid> solids, std::vector<CoveredCell> cells);

/// As writeCells, but `lists.ground` is the ground under the solids.
void writeCellsUnderSolids(FlowGrid& grid, FlowRect rect, const CellLists& lists);

} // namespace wildfire::flow
