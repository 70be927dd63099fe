// Built-in sand worlds. Link wildfire::scene.
#pragma once

#include <wildfire/sand/map.hpp>
#include <wildfire/scenario.hpp>

namespace wildfire {

std::span<const ScenarioInfo> listSandScenarios();

/// Bit-identical on every machine. Throws on an unknown `name`, on a depth other than 1, and if
/// `materials` lacks a standard material that the scenario uses.
SandMap makeSandScenario(std::string_view name, const ScenarioSettings& settings = {},
                         const SandMaterials& materials = SandMaterials::standard());

} // namespace wildfire
