#include "fire/restore_diff.hpp"

#include <cstring>

namespace wildfire::fire {
namespace {

/// A byte for each cell of a tile, which is 1 if the cell differs.
using DifferenceFlags = std::array<std::uint8_t, std::size_t{kTileRuns} * kRunCells>;

template <typename Value>
void markDifferences(std::span<const Value> before, std::span<const Value> after,
                     DifferenceFlags& flags) {
    for (std::size_t index = 0; index < after.size(); ++index)
        flags[index] |= static_cast<std::uint8_t>(before[index].bits() != after[index].bits());
}

} // namespace

void RestoreDiff::readBefore(StateReader& reader, const TickState& state,
                             const Placement& placement, std::span<const SavedTile> tiles) {
    gridTiles_.clear();
    for (const SavedTile& saved : tiles) {
        const Coordinates stored = getCoordinates(torus_.tiles, saved.tile);
        appendGridTiles(torus_.shape, placement.phase,
                        unrotate(stored, placement.rotation, torus_.tiles), gridTiles_);
    }
    sortAndDeduplicate(gridTiles_);
    offset_ = getWindowOffset(placement.worldOrigin, state.placement.worldOrigin);
    for (std::vector<FireBox>* boxes : {&before_, &after_})
        boxes->resize(std::max(boxes->size(), gridTiles_.size()));
    for (std::size_t index = 0; index < gridTiles_.size(); ++index) {
        const Box box = getTileBox(grid_, gridTiles_[index]);
        const std::optional<Box> old = intersect(translate(box, offset_), {{}, grid_.size()});
        resizeFireBox(before_[index], old.value_or(Box{{}, {0, 0, 0}}), hasTransport_);
        resizeFireBox(after_[index], box, hasTransport_);
    }
    reader.read(state, std::span(before_).first(gridTiles_.size()));
}

std::uint64_t RestoreDiff::listChanges(StateReader& reader, const TickState& state,
                                       std::vector<RestoredCell>& changedCells) {
    reader.read(state, std::span(after_).first(gridTiles_.size()));
    changedCells.clear();
    std::uint64_t cellCount = 0;
    for (std::size_t index = 0; index < gridTiles_.size(); ++index) {
        if (before_[index].box.size == after_[index].box.size)
            compareWholeTile(before_[index], after_[index], changedCells);
        else
            compareClippedTile(before_[index], after_[index], changedCells);
        cellCount += after_[index].cells.size();
    }
    return cellCount * sizeof(FireSample);
}

[[gnu::flatten]] void RestoreDiff::compareWholeTile(const FireBox& before, const FireBox& after,
                                                    std::vector<RestoredCell>& changedCells) const {
    DifferenceFlags flags = {};
    markDifferences<Cell>(before.cells, after.cells, flags);
    markDifferences<Transport>(before.transport, after.transport, flags);
    markDifferences<Material>(before.materials, after.materials, flags);

    // Each index of a run is written, and kept only if its cell differs: a branch would be
    // mispredicted.
    std::array<std::uint16_t, flags.size()> indices;
    std::size_t count = 0;
    for (std::size_t first = 0; first < after.cells.size(); first += kRunCells) {
        std::uint64_t runFlags = 0;
        std::memcpy(&runFlags, &flags[first], kRunCells);
        if (runFlags == 0)
            continue;
        for (std::size_t index = first; index < first + kRunCells; ++index) {
            indices[count] = static_cast<std::uint16_t>(index);
            count += flags[index];
        }
    }

    const Shape size = toShape(Grid(after.box.size));
    const uint firstCell = grid_.index(after.box.origin);
    const Shape shape = torus_.shape;
    for (const uint index : std::span(indices).first(count))
        changedCells.push_back({firstCell + getLinearIndex(shape, getCoordinates(size, index)),
                                getBoxSample(before, index), getBoxSample(after, index)});
}

void RestoreDiff::compareClippedTile(const FireBox& before, const FireBox& after,
                                     std::vector<RestoredCell>& changedCells) const {
    forEachCell(after.box, [&](Position position, std::size_t index) {
        RestoredCell cell = {.index = grid_.index(position), .after = getBoxSample(after, index)};
        if (const Position old = translate(position, offset_); contains(before.box, old))
            cell.before = getBoxSample(before, getIndexInBox(before.box, old));
        if (cell.before != cell.after)
            changedCells.push_back(cell);
    });
}

} // namespace wildfire::fire
