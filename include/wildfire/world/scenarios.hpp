// The built-in worlds. Link wildfire::world_scenarios. They need no GPU.
#pragma once

#include <wildfire/scenario.hpp>
#include <wildfire/world/plan.hpp>

namespace wildfire {

/// Sizes are the grid's.
std::span<const ScenarioInfo> listWorldScenarios();

/// Throws on an unknown name, or a size out of range.
WorldPlan makeWorldScenario(std::string_view name, const ScenarioSettings& settings = {});

} // namespace wildfire
