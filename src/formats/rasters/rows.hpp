#pragma once

#include <wildfire/raster.hpp>

#include <algorithm>

namespace wildfire::formats {

/// Most files have the north row first, and a Raster has it last.
inline void reverseRows(Raster& raster) {
    const auto getRow = [&](std::ptrdiff_t y) {
        return raster.values.begin() + y * raster.width;
    };
    for (int y = 0; y < raster.height / 2; ++y)
        std::swap_ranges(getRow(y), getRow(y + 1), getRow(raster.height - 1 - y));
}

} // namespace wildfire::formats
