// A small world to try each link in: a meadow in the north, and a calm pond in the south.
#pragma once

#include "session/session.hpp"
#include "support/require_value.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/forest/growth.hpp>

namespace wildfire::test {

inline constexpr Size kPondSize = {24, 24, 8};
inline constexpr int kBank = 12; ///< The first row of land.
inline constexpr int kTurf = 2;  ///< The layer of the grass, and of the water's top.
inline constexpr int kMiddle = 12;
inline constexpr Position kFirFoot = {kMiddle, 20, kTurf}; ///< It lies under the world's origin.

inline const Device& device() {
    static const Device kDevice;
    return kDevice;
}

inline std::uint32_t cellAt(Position position) {
    return Grid(kPondSize).index(position);
}

inline FireChange heatAt(Position position) {
    return {.cell = cellAt(position), .addHeat = 15};
}

/// The grid alone, whose pond is cells of water.
inline WorldPlan meadow(MaterialKind cover = MaterialKind::Grass) {
    FireMap map(kPondSize);
    for (std::uint32_t index = 0; index < cellAt({0, 0, kTurf + 1}); ++index) {
        const Position position = map.grid.position(index);
        MaterialKind kind = position.z == kTurf ? cover : MaterialKind::Soil;
        if (position.y < kBank && position.z > 0)
            kind = MaterialKind::Water;
        map.set(position, getDefaultCell(kind), {kind});
    }
    return {.name = "pond",
            .settings = {.placement = {.origin = {-12.5F, 0, 20.5F}}, .fireRate = 30},
            .fire = WorldFire{std::move(map)}};
}

inline WorldPlan withPond(WorldPlan plan) {
    addLake(plan, {.idleMode = IdleMode::Calm, .flow = {}});
    addShore(plan);
    return plan;
}

inline WorldPlan withFir(WorldPlan plan) {
    plan.forest = WorldForest{Forest(standOnGrid(growDouglasFir(), plan)),
                              {.timeStep = 0.1F, .air = {1, 6, 6, 6}}};
    return plan;
}

/// A stack of goods on the bank, with its entity in the settlement.
inline WorldPlan withStore(WorldPlan plan, Goods stored = {}) {
    WorldFire& fire = requireValue(plan.fire);
    Settlement::Entity store = {.name = "SmallPile", .stored = std::move(stored)};
    for (int x = kMiddle - 1; x <= kMiddle + 1; ++x) {
        fire.map.set({x, kBank, kTurf + 1}, cells::kTimber, {MaterialKind::Goods});
        store.cells.push_back(cellAt({x, kBank, kTurf + 1}));
        plan.events.push_back({1, heatAt({x, kBank, kTurf + 1})});
    }
    fire.settlement = Settlement{.entities = {store}};
    fire.consequences = defaultConsequences();
    return plan;
}

inline Vector3 onPond(const WorldPlan& plan, int x, int y) {
    Vector3 position = plan.settings.placement.getCellCentre({x, y, kTurf});
    position.y = requireValue(plan.water).scene.content.bodies.front().transform.position.y;
    return position;
}

template <typename Ticker>
void runTicks(Ticker& ticker, int ticks) {
    for (int tick = 0; tick < ticks; ++tick)
        ticker.tick();
}

} // namespace wildfire::test
