#pragma once

#include "render/map/columns.hpp"

namespace wildfire::render {

/// The colour outside the map, and of a column that is all air.
inline constexpr Colour kBackground = Colour::hex(0x14161b);

/// Returns the unlit colour of the column (x, y).
Colour getSurfaceColour(const Array2d<MapColumn>& columns, int x, int y);

} // namespace wildfire::render
