// A tick is integrated in equal substeps, none longer than the default time step of its air cells.
#pragma once

#include <wildfire/forest/settings.hpp>

#include <cstdint>

namespace wildfire::forest {

/// Substeps per tick; 1 at the default time step or a shorter one. `settings` must be resolved.
std::uint32_t countSubsteps(const ForestSettings& settings);

} // namespace wildfire::forest
