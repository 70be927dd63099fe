// FireMaterial::becomes changes a cell's material without a delta. This finds those cells, for code
// that keeps a copy of the materials.
#pragma once

#include <wildfire/fire.hpp>

namespace wildfire {

struct BurntThroughCell {
    std::uint32_t index = 0;
    Cell burnt; ///< After the tick's inputs, and before its step.
    Cell after;
};

/// Replaces the contents of `cells` by the cells that `tick` converted, ascending. `getCell(index)`
/// returns a cell as it was before the tick, in the window after it.
void findBurntThroughCells(const FireTick& tick, const std::function<Cell(std::uint32_t)>& getCell,
                           std::vector<BurntThroughCell>& cells);

} // namespace wildfire
