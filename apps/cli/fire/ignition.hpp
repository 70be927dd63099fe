// Resolves --ignite to cells, and explains why a fire will not start.
#pragma once

#include "cli/input.hpp"
#include "scene/ignition.hpp"

#include <wildfire/fire/sweep.hpp>

namespace wildfire::cli {

/// Appends each --ignite that is a point to FireOptions::ignitions, in cells, and returns the
/// others.
std::vector<scenefile::Ignition> resolveIgnitions(Input& input, const SceneDescription& scene);

/// Sets the ignitions of `settings` from --ignite and --ignite-all.
void setSweepIgnitions(Input& input, const SceneDescription& scene, SweepSettings& settings);

/// Warns of each point that hits nothing burnable. Throws if one is outside the grid.
std::vector<std::uint32_t>
findIgnitionCells(const FireMap& map, std::span<const IgnitionPoint> points, Console& console);

/// For a level that no option lights, so that a first run shows a fire.
std::vector<IgnitionPoint> chooseDefaultIgnitions(const FireMap& map, Console& console);

bool hasBurningCells(const WorldFire& fire);

/// Warns if neither the map nor the scene's changes start a fire.
void warnIfGridIsUnlit(const SceneDescription& scene, Console& console);

/// Call it after the first tick, since only the kernels know whether wet fuel ignites.
void warnIfTooWet(const FireMap& map, std::span<const IgnitionPoint> points, const FireSim& fire,
                  Console& console);

} // namespace wildfire::cli
