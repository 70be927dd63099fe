#pragma once

#include "forest/tick_layout.h"

#include <wildfire/forest/change.hpp>
#include <wildfire/forest/settings.hpp>

#include <cstdint>

namespace wildfire::forest {

/// The mean wind with the gusts of one substep, counted from 1 over the whole run.
Edit makeWindEdit(const ForestSettings& settings, ForestWind mean, std::uint64_t substep,
                  float substepSeconds);

} // namespace wildfire::forest
