// The built-in water scenes. Link wildfire::scene.
#pragma once

#include <wildfire/scenario.hpp>
#include <wildfire/water/scene.hpp>

namespace wildfire {

/// Sizes are the water's, in metres: along x, along z (along y in 2D), and the depth.
std::span<const ScenarioInfo> listWaterScenarios();

/// The seed randomises the objects' poses. Throws on an unknown name, or a size out of range.
WaterScene makeWaterScenario(std::string_view name, const ScenarioSettings& settings = {});

} // namespace wildfire
