#include "cli/fire/exported_grid.hpp"

#include "fire/model/change.hpp"

#include <algorithm>

namespace wildfire::cli {

void applyChange(FireMap& map, const FireChange& change) {
    map.cells[change.cell] = fire::applyToCell(change, map.cells[change.cell]);
    map.materials[change.cell] = change.setMaterial.value_or(map.materials[change.cell]);
    if (change.addAsh > 0 || change.addSmoke > 0)
        map.transport.resize(map.cells.size());
    if (!map.transport.empty())
        map.transport[change.cell] = fire::applyToTransport(change, map.transport[change.cell]);
}

std::size_t applyDueChanges(const FireSnapshot& save, WorldFire& grid) {
    std::size_t laterCount = 0;
    const auto forEachDue = [&](auto entries, const auto& apply) {
        std::ranges::stable_sort(entries, {}, [](const auto& entry) { return entry.when.key; });
        for (const auto& [value, when] : entries) {
            if (when.tick > save.tick + 1)
                ++laterCount;
            else
                apply(value);
        }
    };
    forEachDue(save.changes, [&](const FireChange& change) { applyChange(grid.map, change); });
    forEachDue(save.winds, [&](Wind wind) { grid.map.wind = wind; });
    forEachDue(save.rules, [&](const FireRules& rules) { grid.rules = rules; });
    return laterCount;
}

} // namespace wildfire::cli
