// The terrain, water and soil of a world.json, as plain data.
#pragma once

#include "formats/document.hpp"

#include <wildfire/hydrology.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace wildfire::timberborn {

/// The most layers that a map may have; the game stores a height in a byte.
inline constexpr int kMaxLayers = 256;

/// Water that stands in one column.
struct Pool {
    Position bottom; ///< Its lowest cell.
    int depth = 0;   ///< In cells.
    int contamination = 0;
};

/// A solid voxel with none above it: the open ground, or the floor of a cave.
struct Surface {
    Position position;
    double moisture = 0; ///< 0 to 16.
    int contamination = 0;
};

struct Land {
    bool isSolid(int x, int y, int z) const {
        return grid.contains(x, y, z) && voxels[grid.index(x, y, z)] != 0;
    }

    Grid grid; ///< As deep as the file's terrain.
    std::vector<std::uint8_t> voxels;
    std::vector<Surface> surfaces;
    std::vector<Pool> pools;
    std::vector<Hydrology::Pool> exactPools; ///< The same, before rounding.
};

/// `gameVersion` is for the error message about an unknown terrain format.
Land readLand(formats::Value singletons, std::string_view gameVersion);

/// Throws unless a world of this size may be allocated, naming `location` in the file.
void requireCellLimit(Size size, formats::Value location);

} // namespace wildfire::timberborn
