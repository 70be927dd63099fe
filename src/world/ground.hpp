#pragma once

#include "base/positions.hpp"

#include <wildfire/fire/map.hpp>
#include <wildfire/world/settings.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace wildfire::world {

/// A cell's kind, or a guess where its material gives none.
MaterialKind resolveKind(Cell cell, Material material);

/// Cells from the surface of a grid's open water up to the top of its highest cell.
inline constexpr float kFreeboard = 0.3F;

bool isOpenWater(const FireMap& map, std::uint32_t index);

/// std::hypot, with the same bits on every platform.
inline float getLength(float x, float y) {
    return static_cast<float>(std::sqrt(double{x} * x + double{y} * y));
}

/// For each column, the layer of its highest cell of ground, or -1. Buildings and trees stand on
/// it.
std::vector<int> findGroundLayers(const FireMap& map);

/// The offsets of a cell's six face neighbours, the upper one first.
inline constexpr std::array<Position, 6> kFaceSteps = {
    {{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}}};

/// A grid's ground, in the world's space. A column's number is `x + y * width`.
struct Ground {
    Grid grid;
    GridPlacement placement;
    std::vector<int> tops; ///< From findGroundLayers.

    std::uint32_t columnCount() const { return static_cast<std::uint32_t>(tops.size()); }
    std::uint32_t getColumn(std::uint32_t cell) const { return cell % columnCount(); }
    int getLayer(std::uint32_t cell) const { return static_cast<int>(cell / columnCount()); }
    std::uint32_t getCell(std::uint32_t column, int layer) const {
        return column + static_cast<std::uint32_t>(layer) * columnCount();
    }

    /// Nothing off the grid.
    std::optional<std::uint32_t> findColumn(int x, int y) const {
        return grid.contains(x, y, 0) ? std::optional(grid.index(x, y, 0)) : std::nullopt;
    }

    std::optional<std::uint32_t> findColumnUnder(Vector3 point) const {
        const Position position = placement.cellAt(point);
        return findColumn(position.x, position.y);
    }

    Vector3 getCellCentre(std::uint32_t cell) const {
        return placement.getCellCentre(grid.position(cell));
    }

    /// The world's y of a layer's upper face.
    float getLayerTop(int layer) const {
        return placement.origin.y + static_cast<float>(layer + 1) * placement.cellSize;
    }

    float getHeight(std::uint32_t column) const { return getLayerTop(tops[column]); }

    /// Calls `visit(neighbour)` for each cell of the grid that shares a face with `cell`.
    template <typename Visit>
    void forEachNeighbour(std::uint32_t cell, const Visit& visit) const {
        const auto [x, y, z] = grid.position(cell);
        for (const Position step : kFaceSteps) {
            if (grid.contains(x + step.x, y + step.y, z + step.z))
                visit(grid.index(x + step.x, y + step.y, z + step.z));
        }
    }

    /// Calls `visit(column)` for the columns whose centres lie in an area, and always for the one
    /// under its centre.
    template <typename Visit>
    void forEachColumnIn(const WorldArea& area, const Visit& visit) const;

    /// The lowest layer of a column that can be seen from above or from beside it.
    int getLowestExposedLayer(std::uint32_t column) const;

    /// The cells of the grid that a box of the world touches. Its size is 0 if there are none.
    Box getCellBounds(const Bounds& box) const;
};

inline Ground makeGround(const FireMap& map, const GridPlacement& placement) {
    return {map.grid, placement, findGroundLayers(map)};
}

/// The cells of layer 0 under a box.
inline Box getBaseLayer(const Box& box) {
    return {{box.origin.x, box.origin.y, 0}, {box.size.width, box.size.height, 1}};
}

template <typename Visit>
void Ground::forEachColumnIn(const WorldArea& area, const Visit& visit) const {
    const float radius = std::max(area.radius, 0.7072F * placement.cellSize);
    const float y = getCellCentre(0).y;
    const Bounds box = {{area.x + std::min(area.sweepX, 0.0F) - radius, y,
                         area.z + std::min(area.sweepZ, 0.0F) - radius},
                        {area.x + std::max(area.sweepX, 0.0F) + radius, y,
                         area.z + std::max(area.sweepZ, 0.0F) + radius}};
    const float squaredSweep =
        std::max(area.sweepX * area.sweepX + area.sweepZ * area.sweepZ, 1e-12F);

    forEachPosition(getCellBounds(box), [&](Position position) {
        const Vector3 centre = placement.getCellCentre(position);
        const float x = centre.x - area.x;
        const float z = centre.z - area.z;
        const float along =
            std::clamp((x * area.sweepX + z * area.sweepZ) / squaredSweep, 0.0F, 1.0F);
        if (getLength(x - along * area.sweepX, z - along * area.sweepZ) <= radius)
            visit(grid.index(position.x, position.y, 0));
    });
}

} // namespace wildfire::world
