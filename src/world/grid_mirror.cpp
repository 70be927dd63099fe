#include "world/grid_mirror.hpp"

#include "consequences/box_writes.hpp"
#include "runtime/capacity.hpp"

#include <algorithm>

namespace wildfire::world {
namespace {

/// Merges the values of the tick's BoxDeltas::Omit writes into its `reported` deltas. The result
/// has one delta for each cell that differs from `getValue(cell)`, by index.
template <typename Value, typename Delta, typename GetValue>
void mergeBoxDeltas(const Grid& grid, const FireTick& tick,
                    std::span<const Value> FireContent::* values, std::span<const Delta> reported,
                    const GetValue& getValue, std::vector<Delta>& merged) {
    merged.clear();
    for (const FireBoxWrite& write : tick.boxes) {
        if (write.deltas == BoxDeltas::Omit)
            forEachValue(grid, write.box, write.content.*values,
                         [&](std::uint32_t cell, Value value) {
                             merged.push_back({cell, getValue(cell), value});
                         });
    }
    for (const Delta& delta : reported)
        merged.push_back({delta.index, getValue(delta.index), delta.after});
    // The last delta of each cell holds its final value.
    std::ranges::reverse(merged);
    std::ranges::stable_sort(merged, {}, &Delta::index);
    merged.erase(std::ranges::unique(merged, {}, &Delta::index).begin(), merged.end());
    std::erase_if(merged, [](const Delta& delta) { return delta.before == delta.after; });
}

} // namespace

GridMirror::GridMirror(const Grid& grid, const FireContent& content)
    : grid_(grid),
      columnCount_(grid.cellCount() / grid.depth()),
      cells_(grid.cellCount()),
      cellInfo_(grid.cellCount()),
      fuelCeilings_(columnCount_),
      isObstacle_(grid.cellCount()) {
    for (std::size_t index = 0; index < content.cells.size(); ++index) {
        cells_.edit(index) = content.cells[index];
        if (cells_[index].canBurn())
            raiseFuelCeiling(index);
    }
    for (std::size_t index = 0; index < content.materials.size(); ++index)
        cellInfo_.edit(index).setMaterial(content.materials[index]);
    for (std::size_t index = 0; index < content.transport.size(); ++index)
        cellInfo_.edit(index).setAsh(content.transport[index]);
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index)
        updateObstacle(index);
}

bool GridMirror::isFlammableStructure(std::uint32_t index) const {
    using enum MaterialKind;
    const Cell cell = cells_[index];
    const MaterialKind own = kind(index) == Air ? guessKind(cell) : kind(index);
    return cell.flammability() > 0 && (own == Building || own == Goods || own == Trunk);
}

int GridMirror::findFloor(std::uint32_t column, int layer) const {
    const auto isBlocked = [&](int at) {
        return isBarrier(static_cast<std::uint32_t>(column + at * columnCount_));
    };
    while (layer < grid_.depth() && isBlocked(layer))
        ++layer;
    while (layer > 0 && !isBlocked(layer - 1))
        --layer;
    return layer;
}

void GridMirror::updateObstacle(std::uint32_t index) {
    const Cell cell = cells_[index];
    isObstacle_.set(index, cell.terrain() && kind(index) != MaterialKind::Foliage &&
                               (cell.fuel() > 0 || !isFlammableStructure(index)));
}

void GridMirror::raiseFuelCeiling(std::size_t index) {
    int& ceiling = fuelCeilings_[index % columnCount_];
    ceiling = std::max(ceiling, static_cast<int>(index / columnCount_) + 1);
}

void GridMirror::setKind(std::uint32_t index, Material material) {
    cellInfo_.edit(index).setMaterial(material);
    updateObstacle(index);
}

void GridMirror::assign(const GridMirror& other) {
    cells_.assign(other.cells_);
    cellInfo_.assign(other.cellInfo_);
    isObstacle_.assign(other.isObstacle_);
    std::ranges::transform(fuelCeilings_, other.fuelCeilings_, fuelCeilings_.begin(),
                           std::ranges::max);
}

FireTick GridMirror::addOmittedDeltas(const FireTick& tick) {
    if (tick.boxes.empty()) {
        releaseStorage(cellDeltas_, transportDeltas_);
        return tick;
    }
    mergeBoxDeltas(
        grid_, tick, &FireContent::cells, tick.cells,
        [&](std::uint32_t index) { return cell(index); }, cellDeltas_);
    mergeBoxDeltas(
        grid_, tick, &FireContent::transport, tick.transport,
        [&](std::uint32_t index) { return Transport({.ash = ash(index)}); }, transportDeltas_);
    FireTick merged = tick;
    merged.cells = cellDeltas_;
    merged.transport = transportDeltas_;
    return merged;
}

void GridMirror::applyTick(const FireTick& tick, const FireMaterials& fireMaterials) {
    findBurntThroughCells(
        tick, [&](std::uint32_t index) { return cell(index); }, burntThroughCells_);
    for (const CellDelta& delta : tick.cells) {
        cells_.edit(delta.index) = delta.after;
        if (delta.after.canBurn() && !delta.before.canBurn())
            raiseFuelCeiling(delta.index);
        if (delta.after.fuel() == 0 || delta.before.fuel() == 0 ||
            delta.after.terrain() != delta.before.terrain())
            updateObstacle(delta.index);
    }
    for (const TransportDelta& delta : tick.transport) {
        if (delta.before.ash() != delta.after.ash())
            cellInfo_.edit(delta.index).setAsh(delta.after);
    }
    const auto applyChange = [&](const FireChange& change) {
        if (change.setMaterial)
            setKind(change.cell, *change.setMaterial);
    };
    forEachInput(tick, applyChange, [&](const FireBoxWrite& write) {
        forEachValue(grid_, write.box, write.content.materials,
                     [&](std::uint32_t index, Material material) { setKind(index, material); });
    });
    for (const BurntThroughCell& cell : burntThroughCells_)
        setKind(cell.index, fireMaterials.getProduct(cell.burnt, cellInfo_[cell.index].material()));
}

} // namespace wildfire::world
