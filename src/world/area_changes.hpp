// What a world's ignitions and dousings do to the cells of its grid.
#pragma once

#include "world/grid_mirror.hpp"

namespace wildfire::world {

/// Each appends to `changes`. An ignition in a world that `hasForest` is meant for the surface, so
/// it lights no fuel under an obstacle.
void addCellChanges(const Ground& ground, const GridMirror& mirror, const WorldIgnition& ignition,
                    bool hasForest, std::vector<FireChange>& changes);
void addCellChanges(const Ground& ground, const GridMirror& mirror, const WorldDousing& dousing,
                    std::vector<FireChange>& changes);

} // namespace wildfire::world
