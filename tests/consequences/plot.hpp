// A small world with its consequences, and a host that keeps every event.
#pragma once

#include <wildfire/consequences.hpp>
#include <wildfire/consequences/files.hpp>

#include "fire/worlds.hpp"
#include "support/expect_error.hpp"

#include <algorithm>

namespace wildfire::test {

inline constexpr int kGround = 0; ///< The layer of the ground; entities stand on the next.

/// 32x16x6, or wider, with ground of one kind of cell.
FireMap land(Cell ground = cells::kBare, std::uint32_t seed = 1, int width = 32);

/// The built-in data with other rules.
ConsequenceSettings withRules(const ConsequenceRules& rules, int ticksInFlight = 0);

struct Plot {
    explicit Plot(const FireMap& map = land(), const ConsequenceSettings& settings = withRules({}),
                  std::optional<Position> worldOrigin = {});
    Plot(const FireSnapshot& savedFire, const ConsequenceSnapshot& saved);

    std::uint32_t at(int x, int y, int z = 1) const { return fire.grid().index(x, y, z); }

    /// Lights a cell once all that the consequences have queued so far has applied.
    void light(std::uint32_t cell);

    /// Keeps as many ticks in flight as the settings allow.
    void run(int ticks);

    /// False if it takes more than 600 ticks.
    bool runUntil(const std::function<bool()>& done);
    bool burnOut();

    /// Moves each creature one cell, toward its order and away from flames. Walls are no obstacle.
    void walkCrews();

    /// The kinds of an entity's events so far, but for changes of stage.
    std::vector<EntityEvent::Kind> listEventKinds(EntityId entity) const;
    std::vector<CreatureEvent::Kind> listEventKinds(CreatureId creature) const;
    int count(AshEvent::Kind kind) const;
    Goods lost(EntityId entity, GoodsLoss::From from) const;

    void expectCacheMatchesFire() const;

    FireSim fire;
    Consequences world;
    std::uint32_t burningCells = 0;
    std::vector<FireChange> changes; ///< Those of the last tick.

    std::vector<EntityEvent> entityEvents;
    std::vector<GoodsLoss> losses;
    std::vector<Blast> blasts;
    std::vector<Spark> sparks;
    std::vector<CreatureEvent> creatureEvents;
    std::vector<AshEvent> ashEvents;
    std::vector<Alert> alerts;
};

} // namespace wildfire::test
