// The heights of the land among a water's solids. A column holds no water where land reaches the
// rest surface. The links and the renderer share this header, and the renderer does not link the
// world.
#pragma once

#include "water/land.hpp"

#include <wildfire/world/placement.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace wildfire::world {

inline constexpr float kNoLand = std::numeric_limits<float>::lowest();

/// For each column, the world's y of the highest land over its centre, or kNoLand.
inline std::vector<float> rasterizeLand(const Grid& grid, const GridPlacement& placement,
                                        std::span<const WaterSolid> solids) {
    std::vector<float> heights(grid.cellCount() / grid.depth(), kNoLand);
    const auto toIndex = [](float cells, int count) {
        return static_cast<int>(std::clamp(std::round(cells), 0.0F, static_cast<float>(count)));
    };
    for (const WaterSolid& solid : solids) {
        if (!water::isLand(solid))
            continue;
        const auto& [centre, rotation, scale] = solid.hull.transform;
        const Vector3 half = {std::abs(solid.hull.size.x * scale.x) / 2,
                              std::abs(solid.hull.size.y * scale.y) / 2,
                              std::abs(solid.hull.size.z * scale.z) / 2};
        const Vector3 min = placement.toGrid({centre.x - half.x, 0, centre.z + half.z});
        const Vector3 max = placement.toGrid({centre.x + half.x, 0, centre.z - half.z});
        for (int y = toIndex(min.y, grid.height()); y < toIndex(max.y, grid.height()); ++y) {
            for (int x = toIndex(min.x, grid.width()); x < toIndex(max.x, grid.width()); ++x) {
                float& height = heights[grid.index(x, y, 0)];
                height = std::max(height, centre.y + half.y);
            }
        }
    }
    return heights;
}

} // namespace wildfire::world
