#pragma once

#include "water/flow/solid_cover.hpp"

#include <wildfire/water.hpp>

namespace wildfire::water {

/// The cells whose ground solids have raised, by ascending index. Valid until the next tick.
std::span<const flow::CoveredCell> getCoveredCells(const WaterSim& sim, FlowId id);

/// Follows one body of flowing water through WaterSim::findFlowChanges, and keeps its storage.
class FlowReader {
public:
    /// Calls `visit(column, row, cell)` for each cell of the tiles that may have changed since
    /// `revision`, which it then advances. It waits for the device.
    template <typename Visit>
    void forEachChangedCell(const WaterSim& sim, FlowId id, const Visit& visit) {
        const std::uint64_t latest = sim.findFlowChanges(id, revision, tiles_);
        for (const FlowRect& tile : tiles_) {
            cells_.resize(static_cast<std::size_t>(tile.columns) * tile.rows);
            sim.readFlow(id, tile, cells_);
            auto cell = cells_.cbegin();
            for (int row = tile.row; row < tile.row + tile.rows; ++row) {
                for (int column = tile.column; column < tile.column + tile.columns; ++column)
                    visit(column, row, *cell++);
            }
        }
        revision = latest;
    }

    std::uint64_t revision = 0; ///< 0 selects every tile.

private:
    std::vector<FlowRect> tiles_;
    std::vector<FlowCell> cells_;
};

} // namespace wildfire::water
