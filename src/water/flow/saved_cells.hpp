// The cells of flowing water in a snapshot.
#pragma once

#include "water/flow/solid_cover.hpp"

namespace wildfire {
class Archive;
}

namespace wildfire::flow {

struct SavedCells {
    std::vector<CellWords> cells; ///< Row by row.
    VolumeLedger ledger;
    std::vector<CoveredCell> coveredCells = {};
};

/// Each word is stored as its difference from the previous cell's, which is mostly small.
void serialize(Archive& archive, SavedCells& saved);

/// Throws InvalidArgument unless the rule is defined for `saved`, in a grid of `flow`.
void validate(const SavedCells& saved, const FlowingWater& flow);

SavedCells saveCells(FlowGrid& grid);
void loadCells(FlowGrid& grid, const SavedCells& saved, std::span<const WaterSolid> solids);

/// Sets the lists of `flow` to the nearest floats. Its ground is that under the solids.
void copyToLists(const SavedCells& saved, FlowingWater& flow);

} // namespace wildfire::flow
