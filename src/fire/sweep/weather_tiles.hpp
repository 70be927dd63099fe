#pragma once

#include "fire/layout.h"

#include <wildfire/device.hpp>
#include <wildfire/fire/settings.hpp>

namespace wildfire::fire {

/// The tiles of a grid without heat that rain or drying can change. Every run starts with them
/// awake, where a solver would wake the whole grid.
std::vector<uint> findWeatherTiles(const Device& device, const FireSettings& settings,
                                   std::span<const Cell> cells);

} // namespace wildfire::fire
