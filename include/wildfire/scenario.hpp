// Types shared by the built-in scenarios of all solvers.
#pragma once

#include <wildfire/grid.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace wildfire {

struct ScenarioInfo {
    const char* name;
    const char* description;
    Size size; ///< The default; any other works too.
    std::uint32_t seed;
};

/// Overrides for a scenario; an absent value keeps the scenario's default.
struct ScenarioSettings {
    std::optional<int> width = {};
    std::optional<int> height = {};
    std::optional<int> depth = {};
    std::optional<std::uint32_t> seed = {};
};

} // namespace wildfire
