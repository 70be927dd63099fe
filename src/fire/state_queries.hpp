// The reads of a fire that allocate their results.
#pragma once

#include "fire/solver.hpp"

namespace wildfire::fire {

/// Throws unless each box lies in the grid.
std::vector<FireBox> readBoxes(Solver& solver, std::span<const Box> boxes);

/// Every value of the grid.
FireBox readGrid(Solver& solver);

std::vector<TileDigest> computeTileDigests(Solver& solver);

} // namespace wildfire::fire
