// The tiles of tiles.h by their index, which counts the border.
#pragma once

#include "sand/tiles.h"

#include <wildfire/sand/map.hpp>

#include <algorithm>

namespace wildfire::sand {

inline std::uint32_t toStoredTile(const SandParams& grid, std::uint32_t tile) {
    const std::uint32_t columns = tilesAlong(grid.width);
    return grid.rotation == 0 ? tile : getStoredTile(grid, tile % columns, tile / columns);
}

inline std::uint32_t fromStoredTile(const SandParams& grid, std::uint32_t storedTile) {
    if (grid.rotation == 0)
        return storedTile;
    const std::uint32_t columns = tilesAlong(grid.width);
    const std::uint32_t rows = tilesAlong(grid.height);
    return (addModulo(storedTile / columns, rows - getRotationY(grid), rows) * columns) +
           addModulo(storedTile % columns, columns - getRotationX(grid), columns);
}

inline SandPoint getTileCorner(const SandParams& grid, std::uint32_t tile) {
    const std::uint32_t columns = tilesAlong(grid.width);
    return {static_cast<int>(((tile % columns) - 1) * kTileSide),
            static_cast<int>(((tile / columns) - 1) * kTileSide)};
}

/// The cells that are inside the grid, of a tile that is not in the border.
inline SandRect getTileRect(const SandParams& grid, std::uint32_t tile) {
    const auto [x, y] = getTileCorner(grid, tile);
    return {x, y, static_cast<int>(std::min(kTileSide, grid.width - x)),
            static_cast<int>(std::min(kTileSide, grid.height - y))};
}

/// False for the border.
inline bool isGridTile(const SandParams& grid, std::uint32_t tile) {
    const auto [x, y] = getTileCorner(grid, tile);
    return static_cast<std::uint32_t>(x) < grid.width &&
           static_cast<std::uint32_t>(y) < grid.height;
}

/// Row by row. Skips the border.
template <typename Visit>
void forEachGridTile(const SandParams& grid, const Visit& visit) {
    const std::uint32_t columns = tilesAlong(grid.width);
    for (std::uint32_t row = 1; row + 1 < tilesAlong(grid.height); ++row) {
        for (std::uint32_t column = 1; column + 1 < columns; ++column)
            visit((row * columns) + column);
    }
}

} // namespace wildfire::sand
