// Converts columns of a grid to solids of the water.
#pragma once

#include "world/ground.hpp"

#include <wildfire/water/scene.hpp>

namespace wildfire::world {

inline constexpr int kNoTerrace = -1;

/// The box of the world that a box of cells fills.
Hull makeHull(const Box& box, const GridPlacement& placement);

/// Adds transparent boxes that fill each column from layer 0 to its entry in `tops`, unless that is
/// kNoTerrace.
void addTerraces(const Ground& ground, std::vector<int> tops, WaterScene& scene);

} // namespace wildfire::world
