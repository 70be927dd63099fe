// Flowing water in the commands that run nothing. They need no GPU.
#pragma once

#include "cli/console.hpp"
#include "scene/description.hpp"

namespace wildfire::cli {

/// A solver on the CPU back end that holds the scene's water before its next tick. Nothing if the
/// scene has no flowing water.
std::optional<WaterSim> loadFlowingWater(const SceneDescription& scene);

/// A line and a character map for each body of flowing water.
std::string drawFlowCharts(const SceneDescription& scene, const Console& console);

} // namespace wildfire::cli
