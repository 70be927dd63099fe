#include "world/area_changes.hpp"

#include "world/link_context.hpp"

namespace wildfire::world {

void addCellChanges(const Ground& ground, const GridMirror& mirror, const WorldIgnition& ignition,
                    bool hasForest, std::vector<FireChange>& changes) {
    ground.forEachColumnIn(ignition.area, [&](std::uint32_t column) {
        for (int layer = ground.grid.depth() - 1; layer >= 0; --layer) {
            const std::uint32_t cell = ground.getCell(column, layer);
            if (mirror.cell(cell).canBurn()) {
                changes.push_back({.cell = cell, .addHeat = kFullHeat});
                return;
            }
            if (hasForest && mirror.isObstacle(cell))
                return;
        }
    });
}

/// The water runs down each column, through foliage and whatever can burn, to the first obstacle
/// that cannot.
void addCellChanges(const Ground& ground, const GridMirror& mirror, const WorldDousing& dousing,
                    std::vector<FireChange>& changes) {
    ground.forEachColumnIn(dousing.area, [&](std::uint32_t column) {
        for (int layer = ground.grid.depth() - 1; layer >= 0; --layer) {
            const std::uint32_t cell = ground.getCell(column, layer);
            if (mirror.cell(cell).canBurn())
                changes.push_back({.cell = cell, .setWater = kSoaked});
            else if (mirror.isObstacle(cell))
                break;
        }
    });
}

} // namespace wildfire::world
