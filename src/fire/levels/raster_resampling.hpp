#pragma once

#include "fire/levels/fuel_grid.hpp"
#include "fire/model/fuel_resampling.hpp"

#include <wildfire/level.hpp>

namespace wildfire::scene {

/// Calls `visit(squareIndex)` for each square of `raster` that becomes the column `x`, `y`.
template <typename Visit>
void forEachSquare(const Raster& raster, int x, int y, int factor, const Visit& visit) {
    forEachPosition(levels::getBlock({x, y, 0}, factor, {raster.width, raster.height, 1}),
                    [&](Position square) {
                        visit(square.x + static_cast<std::size_t>(square.y) * raster.width);
                    });
}

/// The cover of each cell of `columns`, from that of each square of `raster`.
GroundCover resampleCover(const GroundCover& cover, const Raster& raster, int factor,
                          const Grid& columns);

} // namespace wildfire::scene
