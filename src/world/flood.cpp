#include "world/flood.hpp"

namespace wildfire::world {
namespace {

/// Calls `visit(cell)` for the cells of a column whose centres lie between a body's bottom and its
/// rest surface.
template <typename Visit>
void forEachCellIn(const Ground& ground, const WaterColumn& water, const Visit& visit) {
    for (int layer = 0; layer < ground.grid.depth(); ++layer) {
        const float top = ground.getLayerTop(layer);
        if (top - ground.placement.cellSize / 2 >= water.level)
            break;
        // Land over low ground is dry. Within high ground, a cave may connect to the water.
        if (water.isLand && ground.getHeight(water.column) < water.level)
            break;
        if (top >= water.bottom)
            visit(ground.getCell(water.column, layer));
    }
}

} // namespace

Flood::Flood(const Ground& ground, const GridMirror& mirror, const WaterLayout& layout)
    : isInVolume_(ground.grid.cellCount()),
      isAtWaterline_(ground.grid.cellCount()),
      isCovered_(ground.grid.cellCount()) {
    std::vector<bool> hasSeed(layout.bodies.size());
    layout.forEachWaterColumn(ground, [&](const WaterColumn& water) {
        forEachCellIn(ground, water, [&](std::uint32_t cell) {
            // Ground stays dry until the water is over it.
            const int layer = ground.getLayer(cell);
            if (layer <= ground.tops[water.column] && ground.getLayerTop(layer) >= water.level &&
                mirror.cell(cell).terrain()) {
                isAtWaterline_.set(cell);
                return;
            }
            isInVolume_.set(cell);
            // A cell of the kind Water is the grid's own, such as a trough in a sealed room.
            if (mirror.cell(cell).water() == shared::kWaterMax &&
                mirror.kind(cell) != MaterialKind::Water)
                cover(cell);
        });
        if (coverFromAbove(ground, mirror, water.column))
            hasSeed[water.body] = true;
    });
    if (std::ranges::find(hasSeed, false) != hasSeed.end()) {
        layout.forEachWaterColumn(ground, [&](const WaterColumn& water) {
            forEachCellIn(ground, water, [&](std::uint32_t cell) {
                if (!hasSeed[water.body] && !mirror.cell(cell).terrain() &&
                    ground.getLayer(cell) > ground.tops[water.column])
                    cover(cell);
            });
        });
    }
    fill(ground, mirror, 0);
}

void Flood::cover(std::uint32_t cell) {
    if (isInVolume_.test(cell) && !isCovered_.test(cell)) {
        isCovered_.set(cell);
        coveredCells_.append(cell);
    }
}

void Flood::coverNeighbours(const Ground& ground, std::uint32_t cell) {
    ground.forEachNeighbour(cell, [&](std::uint32_t neighbour) { cover(neighbour); });
}

bool Flood::coverFromAbove(const Ground& ground, const GridMirror& mirror, std::uint32_t column) {
    bool hasWater = false;
    for (int layer = ground.grid.depth() - 1; layer >= std::max(ground.tops[column], 0); --layer) {
        const std::uint32_t cell = ground.getCell(column, layer);
        // A pit that was dug since the ground was surveyed fills only from its sides.
        if (layer == ground.tops[column] && !mirror.cell(cell).terrain())
            break;
        hasWater = hasWater || isInVolume_.test(cell);
        cover(cell);
        if (mirror.cell(cell).terrain())
            break;
    }
    return hasWater;
}

void Flood::fill(const Ground& ground, const GridMirror& mirror, std::size_t first) {
    for (std::size_t index = first; index < coveredCells_.size(); ++index) {
        if (const std::uint32_t cell = coveredCells_[index]; !mirror.cell(cell).terrain())
            coverNeighbours(ground, cell);
    }
}

void Flood::openCell(const Ground& ground, const GridMirror& mirror, std::uint32_t cell,
                     std::vector<std::uint32_t>& newlyCovered) {
    const std::size_t first = coveredCells_.size();
    coverFromAbove(ground, mirror, ground.getColumn(cell));
    if (isAtWaterline_.test(cell))
        isInVolume_.set(cell);
    ground.forEachNeighbour(cell, [&](std::uint32_t neighbour) {
        if (isCovered_.test(neighbour) && !mirror.cell(neighbour).terrain())
            cover(cell);
    });
    if (isCovered_.test(cell))
        coverNeighbours(ground, cell);
    fill(ground, mirror, first);
    for (const std::uint32_t added : coveredCells(first))
        newlyCovered.push_back(added);
}

} // namespace wildfire::world
