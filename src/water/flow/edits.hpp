// The host's edits of a grid of flowing water.
#pragma once

#include "water/flow/grid.hpp"

namespace wildfire::flow {

/// The lists of a FlowEdit or a FlowingWater.
struct CellLists {
    std::span<const float> ground;
    bool addsToGround = false;
    std::span<const float> level;
    std::span<const float> contamination;
};

/// Even, as a ground height must be. Levels round alike, so one at the ground leaves a cell dry.
int toHeightUnits(float metres);

void writeCells(FlowGrid& grid, FlowRect rect, const CellLists& lists);
void applyPour(FlowGrid& grid, const FlowPour& pour);
void applySources(FlowGrid& grid, std::uint64_t tick);

/// Sets kOutletBit along the open borders, except under a source.
void updateOutlets(FlowGrid& grid);

} // namespace wildfire::flow
