#pragma once

#include "support/wait_until.hpp"

#include <wildfire/fire/snapshot.hpp>

#include <vector>

namespace wildfire::test {

inline constexpr int kMeadowSide = 40;

/// Level grass under open air, unlit.
inline FireMap makeMeadow() {
    FireMap map({kMeadowSide, kMeadowSide, 4});
    map.name = "meadow";
    for (int y = 0; y < kMeadowSide; ++y) {
        for (int x = 0; x < kMeadowSide; ++x)
            map.set({x, y, 0}, cells::kGrass, {MaterialKind::Grass});
    }
    return map;
}

inline std::vector<Position> findBurningCells(const FireSnapshot& fire) {
    const Grid grid(fire.settings.size);
    std::vector<Position> positions;
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
        if (fire.settings.rules.isBurning(fire.cells[index]))
            positions.push_back(grid.position(index));
    }
    return positions;
}

} // namespace wildfire::test
