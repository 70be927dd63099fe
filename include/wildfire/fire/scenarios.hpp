// The built-in fires. Link wildfire::scene. They need no GPU.
#pragma once

#include <wildfire/fire/map.hpp>
#include <wildfire/scenario.hpp>
#include <wildfire/settlement.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace wildfire {

std::span<const ScenarioInfo> listFireScenarios();

/// Builds a scenario, already lit, with the same bits on every machine. Throws on an unknown name.
FireMap makeFireScenario(std::string_view name, const ScenarioSettings& settings = {});

/// The trees, crops, buildings and creatures of the map of `valley` or `lakeside`.
std::optional<Settlement> settlementOf(const FireMap& scenario);

} // namespace wildfire
