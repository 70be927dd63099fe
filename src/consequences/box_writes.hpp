// Iteration over the box writes of a fire's tick, for code that keeps a copy of the grid.
#pragma once

#include "base/positions.hpp"

#include <wildfire/fire.hpp>

namespace wildfire {

/// Calls `visitChange(change)` and `visitBox(write)` in the order in which the tick applied them.
template <typename VisitChange, typename VisitBox>
void forEachInput(const FireTick& tick, const VisitChange& visitChange, const VisitBox& visitBox) {
    std::size_t next = 0;
    for (const FireBoxWrite& write : tick.boxes) {
        for (; next < write.precedingChangeCount; ++next)
            visitChange(tick.changes[next]);
        visitBox(write);
    }
    for (; next < tick.changes.size(); ++next)
        visitChange(tick.changes[next]);
}

/// Calls `visit(cell, value)` for each cell of `box`, unless `values` is empty.
template <typename Value, typename Visit>
void forEachValue(const Grid& grid, const Box& box, std::span<const Value> values,
                  const Visit& visit) {
    if (values.empty())
        return;
    auto value = values.begin();
    forEachPosition({box.origin, {1, box.size.height, box.size.depth}}, [&](Position row) {
        const std::uint32_t first = grid.index(row);
        for (std::uint32_t cell = first; cell < first + box.size.width; ++cell)
            visit(cell, *value++);
    });
}

} // namespace wildfire
