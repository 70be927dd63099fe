// A small world with flowing water: a reservoir in the west, behind a dam of planks, and a meadow.
#pragma once

#include "pond.hpp"

namespace wildfire::test {

inline constexpr Size kReservoirSize = {40, 6, 10};
inline constexpr int kDamColumn = 12;
inline constexpr int kMeadowLayer = 1;

inline std::uint32_t getReservoirCell(Position position) {
    return Grid(kReservoirSize).index(position);
}

/// The grid alone, whose reservoir is three layers of water cells.
inline WorldPlan makeReservoirGrid() {
    FireMap map(kReservoirSize);
    for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
        const Position position = map.grid.position(index);
        const auto [x, y, z] = position;
        if (z < kMeadowLayer || (z == kMeadowLayer && x <= kDamColumn + 2))
            map.set(position, cells::kBare, {MaterialKind::Soil});
        else if (z == kMeadowLayer)
            map.set(position, cells::kGrass, {MaterialKind::Grass});
        else if (x < kDamColumn && z <= kMeadowLayer + 3)
            map.set(position, cells::kWater, {MaterialKind::Water});
        else if (x == kDamColumn && z <= kMeadowLayer + 4)
            map.set(position, map.fireMaterials.getCell("planks"),
                    map.fireMaterials.getMaterial("planks").fields());
    }
    return {.name = "reservoir",
            .settings = {.placement = GridPlacement::centred(kReservoirSize), .fireRate = 30},
            .fire = WorldFire{std::move(map), FireRules::natural()}};
}

inline WorldPlan makeReservoir(const FlowSettings& settings = {}) {
    WorldPlan plan = makeReservoirGrid();
    addFlowingWater(plan, settings);
    return plan;
}

inline FireChange makeRemoval(Position position) {
    return {.cell = getReservoirCell(position), .setCell = cells::kAir, .setMaterial = Material()};
}

/// Of the grid's column `x`, `y`.
inline FlowCell readFlowColumn(const World& world, int x, int y) {
    const FlowingWater& flow = world.water()->content().flows.front();
    return world.water()->readFlow(flow.id, {x, flow.rows - 1 - y}).front();
}

} // namespace wildfire::test
