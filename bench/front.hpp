// The initial cells of the fire workloads.
#pragma once

#include <wildfire/fire/cell.hpp>
#include <wildfire/grid.hpp>

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace wildfire::bench {

inline constexpr std::uint32_t kFireSeed = 7;
inline constexpr int kFrontWarmUpTicks = 30;

/// Bare ground up to a quarter of the depth, under one layer of grass.
inline std::vector<Cell> makeGrassland(const Grid& grid) {
    std::vector<Cell> land(grid.cellCount());
    const std::ptrdiff_t layer = std::ptrdiff_t{grid.width()} * grid.height();
    const auto grass = std::fill_n(land.begin(), grid.depth() / 4 * layer, cells::kBare);
    std::fill_n(grass, layer, cells::kGrass);
    return land;
}

/// Grassland with a ring that burns inward and outward: the same in any world with room for it.
inline std::vector<Cell> makeFrontCells(const Grid& grid) {
    std::vector<Cell> land = makeGrassland(grid);
    const int side = std::min({grid.width(), grid.height(), 256});
    const int radius = side / 7;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int squared = (x - side / 2) * (x - side / 2) + (y - side / 2) * (y - side / 2);
            if (std::abs(squared - radius * radius) <= radius)
                land[grid.index(x, y, grid.depth() / 4)] = cells::kGrass.withHeat(15);
        }
    }
    return land;
}

} // namespace wildfire::bench
