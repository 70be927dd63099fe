// A world's state apart from its solvers, and its section of a save.
#pragma once

#include "world/clock.hpp"
#include "world/flow_state.hpp"

#include <wildfire/world.hpp>

namespace wildfire::world {

/// The changes that a world holds until their tick. The rest wait in their solvers' queues.
using OwnChange = std::variant<WorldWind, WorldLinks, WorldIgnition, WorldDousing, FireConditions>;

struct ScheduledOwnChange {
    OwnChange change;
    Schedule when;
};

inline constexpr float kNoForestStep = 1;

struct State {
    WorldSettings settings = {};
    WorldCounters counters = {};
    std::uint64_t tick = 0;
    bool hasWater = false;
    float forestStep = kNoForestStep; ///< Seconds.
    std::vector<int> ground = {};     ///< Ground::tops, as the world began.
    std::vector<ScheduledOwnChange> queued = {};

    /// Below kMinSprayRate: the cells that spray has reached since the grid's last tick, sorted.
    std::vector<std::uint32_t> sprayedCells = {};

    /// Those that are due, in order, and wait for the grid's next tick. A save has them in
    /// `queued`.
    std::vector<FireConditions> dueConditions = {};

    /// Set if flowing water is linked to the grid. While a world runs, FlowLinks holds it instead.
    std::optional<FlowState> flow = {};

    /// Whether a save has the section of the forest's links, which holds the next two.
    bool hasForestLinks = false;
    FireConditions weather = {}; ///< The world's rain and humidity, each absent until it is set.
    std::vector<EntityId> treeEntities = {};

    Clock clock() const { return {settings, hasWater, forestStep}; }
};

WorldSnapshot encodeState(const State& state);

/// Throws BadFile.
State decodeState(const WorldSnapshot& snapshot);

} // namespace wildfire::world
