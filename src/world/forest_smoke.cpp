#include "world/forest_smoke.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::world {
namespace {

constexpr float kKilogramsPerMilligram = 1e-6F;

/// The layer of the highest obstacle in a column, or 0.
int findSurfaceLayer(const LinkContext& context, std::uint32_t column) {
    int layer = context.ground.grid.depth() - 1;
    while (layer > 0 && !context.mirror.isObstacle(context.ground.getCell(column, layer)))
        --layer;
    return layer;
}

/// Whether an open cell under a roof is next to `cell`, such as an attic under a stepped roof.
bool isBesideRoom(const LinkContext& context, std::uint32_t cell) {
    const Ground& ground = context.ground;
    const int layer = ground.getLayer(cell);
    bool hasRoom = false;
    ground.forEachNeighbour(cell, [&](std::uint32_t neighbour) {
        hasRoom |= !context.mirror.isObstacle(neighbour) && ground.getLayer(neighbour) == layer &&
                   findSurfaceLayer(context, ground.getColumn(neighbour)) > layer;
    });
    return hasRoom;
}

/// The grid's smoke moves before creatures are exposed to it. So it is added to the solid that they
/// stand on, like a burning cell's, unless it could pass sideways from there into a room.
void emitFromColumn(const LinkContext& context, std::uint32_t column, int level) {
    std::uint32_t cell = context.ground.getCell(column, findSurfaceLayer(context, column));
    if (isBesideRoom(context, cell))
        cell += context.ground.columnCount();
    context.changes.push_back({.cell = cell, .addSmoke = level});
    context.counters.smokeFromTrees += level;
}

/// The index of the first cell whose centre is at least `position`, along an axis of the grid.
int findFirstCell(float position, int cellCount) {
    return static_cast<int>(
        std::clamp(std::ceil(position - 0.5F), 0.0F, static_cast<float>(cellCount)));
}

} // namespace

void emitForestSmoke(const LinkContext& context, const forest::Summary& summary) {
    const forest::ForestParams& air = summary.params;
    const Grid& grid = context.ground.grid;
    const float threshold = context.settings.tuning.smokeDensity * kKilogramsPerMilligram;
    const auto getCorner = [&](std::uint32_t airX, std::uint32_t airZ) {
        const Vector3 corner = context.ground.placement.toGrid(
            {air.originX + static_cast<float>(airX) * air.cellSize, 0,
             air.originZ + static_cast<float>(airZ) * air.cellSize});
        return Position{findFirstCell(corner.x, grid.width()),
                        findFirstCell(corner.y, grid.height()), 0};
    };
    for (std::uint32_t index = 0; index < summary.smoke.size(); ++index) {
        if (summary.smoke[index] < threshold)
            continue;
        const int level = 1 + std::clamp<int>(std::ilogb(summary.smoke[index] / threshold), 0,
                                              shared::kGasMax - 1);
        // The grid's y runs against the forest's z.
        const Position first = getCorner(index % air.cellsX, index / air.cellsX + 1);
        const Position end = getCorner(index % air.cellsX + 1, index / air.cellsX);
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x)
                emitFromColumn(context, grid.index(x, y, 0), level);
        }
    }
}

} // namespace wildfire::world
