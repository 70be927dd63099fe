#include "consequences/burn_through.hpp"

#include "consequences/box_writes.hpp"
#include "fire/model/change.hpp"

#include <algorithm>

namespace wildfire {
namespace {

bool isSolidWithoutFuel(Cell cell) {
    return cell.terrain() && cell.fuel() == 0;
}

/// Only a cell that burnt out in the previous tick converts, and that is still hot.
bool mayBurnThrough(Cell cell) {
    return isSolidWithoutFuel(cell) && cell.heat() > 0;
}

} // namespace

void findBurntThroughCells(const FireTick& tick, const std::function<Cell(std::uint32_t)>& getCell,
                           std::vector<BurntThroughCell>& cells) {
    cells.clear();
    if (!tick.rules.burnThrough)
        return;
    const Grid grid(tick.size);
    const auto addCandidate = [&](std::uint32_t index) {
        const Cell before = getCell(index);
        cells.push_back({index, before, before});
    };
    for (const CellDelta& delta : tick.cells) {
        if (mayBurnThrough(delta.before) && !isSolidWithoutFuel(delta.after))
            addCandidate(delta.index);
    }
    for (const FireChange& change : tick.changes)
        addCandidate(change.cell);
    for (const FireBoxWrite& write : tick.boxes) {
        forEachValue(grid, write.box, write.content.cells, [&](std::uint32_t index, Cell value) {
            if (mayBurnThrough(value))
                addCandidate(index);
        });
    }
    std::ranges::sort(cells, {}, &BurntThroughCell::index);
    cells.erase(std::ranges::unique(cells, {}, &BurntThroughCell::index).begin(), cells.end());

    const auto findCandidate = [&](std::uint32_t index) -> BurntThroughCell* {
        const auto found = std::ranges::lower_bound(cells, index, {}, &BurntThroughCell::index);
        return found != cells.end() && found->index == index ? &*found : nullptr;
    };
    const auto applyChange = [&](const FireChange& change) {
        if (BurntThroughCell* cell = findCandidate(change.cell))
            cell->burnt = fire::applyToCell(change, cell->burnt);
    };
    forEachInput(tick, applyChange, [&](const FireBoxWrite& write) {
        forEachValue(grid, write.box, write.content.cells, [&](std::uint32_t index, Cell value) {
            if (BurntThroughCell* cell = findCandidate(index)) {
                cell->burnt = value;
                cell->after = write.deltas == BoxDeltas::Omit ? value : cell->after;
            }
        });
    });
    std::erase_if(cells, [](const BurntThroughCell& cell) { return !mayBurnThrough(cell.burnt); });
    for (const CellDelta& delta : tick.cells) {
        if (BurntThroughCell* cell = findCandidate(delta.index))
            cell->after = delta.after;
    }
    std::erase_if(cells,
                  [](const BurntThroughCell& cell) { return isSolidWithoutFuel(cell.after); });
}

} // namespace wildfire
