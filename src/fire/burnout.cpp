// Distinguishes the cells that the fire emptied from those that a change emptied.
#include <wildfire/fire.hpp>

#include "fire/placement.hpp"

#include <algorithm>

namespace wildfire {
namespace {

/// Whether the cell has fuel after the change; nothing if the change does not decide that.
std::optional<bool> hasFuelAfter(const FireChange& change) {
    if (change.setFuel)
        return *change.setFuel > 0;
    if (change.addFuel > 0)
        return true;
    if (change.setCell)
        return change.setCell->fuel() > 0;
    return std::nullopt;
}

/// These two update the lowest bit of the sorted entries of findBurntOutCells.
void applyChanges(std::span<const FireChange> changes, std::span<std::uint32_t> entries) {
    for (const FireChange& change : changes) {
        const std::optional<bool> hasFuel = hasFuelAfter(change);
        if (!hasFuel)
            continue;
        const auto entry = std::ranges::lower_bound(entries, change.cell << 1U);
        if (entry != entries.end() && *entry >> 1U == change.cell)
            *entry = change.cell << 1U | (*hasFuel ? 1U : 0U);
    }
}

void applyBoxWrite(const FireBoxWrite& write, const Grid& grid, std::span<std::uint32_t> entries) {
    if (write.content.cells.empty())
        return;
    for (std::uint32_t& entry : entries) {
        const Position position = grid.position(entry >> 1U);
        if (fire::contains(write.box, position)) {
            const Cell written = write.content.cells[fire::getIndexInBox(write.box, position)];
            entry = (entry & ~1U) | (written.fuel() > 0 ? 1U : 0U);
        }
    }
}

} // namespace

void findBurntOutCells(const FireTick& tick, std::vector<std::uint32_t>& indices) {
    // Until the last loop, an entry is a cell's index shifted left by one. Its lowest bit is set if
    // the cell had fuel once the changes had applied.
    static_assert(Grid::kMaxCells <= 1U << 31U);
    const bool mayAddFuel =
        !tick.boxes.empty() || std::ranges::any_of(tick.changes, [](const FireChange& change) {
            return hasFuelAfter(change) == true;
        });
    indices.clear();
    for (const CellDelta& delta : tick.cells) {
        const bool hadFuel = delta.before.fuel() > 0;
        if (delta.after.terrain() && delta.after.fuel() == 0 && (hadFuel || mayAddFuel))
            indices.push_back(delta.index << 1U | (hadFuel ? 1U : 0U));
    }
    std::ranges::sort(indices);

    std::size_t appliedCount = 0;
    for (const FireBoxWrite& write : tick.boxes) {
        applyChanges(tick.changes.first(write.precedingChangeCount).subspan(appliedCount), indices);
        appliedCount = write.precedingChangeCount;
        applyBoxWrite(write, Grid(tick.size), indices);
    }
    applyChanges(tick.changes.subspan(appliedCount), indices);
    std::erase_if(indices, [](std::uint32_t entry) { return (entry & 1U) == 0; });
    for (std::uint32_t& entry : indices)
        entry >>= 1U;
}

std::vector<std::uint32_t> findBurntOutCells(const FireTick& tick) {
    std::vector<std::uint32_t> indices;
    findBurntOutCells(tick, indices);
    return indices;
}

} // namespace wildfire
