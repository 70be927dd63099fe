#pragma once

#include <wildfire/level.hpp>

namespace wildfire::levels {

/// By code. `table` is the name of a preset of FuelTable.
std::map<int, FuelModel> listFuelModels(std::string_view table);

} // namespace wildfire::levels
