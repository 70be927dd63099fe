// A world before its first tick, as scenarios and scene files make it. Plain data; none of this
// needs a GPU. Link wildfire::world.
#pragma once

#include <wildfire/fire/settings.hpp>
#include <wildfire/forest/settings.hpp>
#include <wildfire/hydrology.hpp>
#include <wildfire/settlement.hpp>
#include <wildfire/water/scene.hpp>
#include <wildfire/world/settings.hpp>

namespace wildfire {

struct WorldFire {
    FireMap map = {};
    FireRules rules = {};
    Dispatch dispatch = Dispatch::Frontier;
    bool digests = false; ///< As in FireSettings.

    /// With these, the world runs Consequences on the grid.
    std::optional<ConsequenceSettings> consequences = {};

    /// For the host, which adds its entities and creatures to them.
    std::optional<Settlement> settlement = {};

    /// Whether the host should run a Collapse on the grid. Left out, it is `rules.burnThrough`.
    std::optional<bool> collapse = {};

    Hydrology hydrology = {}; ///< Only addFlowingWater() reads it.
};

struct WorldForest {
    Forest forest = Forest();
    ForestSettings settings = {};

    /// Whether the host should call World::addTreeEntities(), if the world has consequences.
    bool hasEntities = true;
};

struct WorldWater {
    WaterScene scene = {}; ///< Its rigid bodies and contacts are for the host's physics engine.
    WaterSettings settings = {.readback = Readback::Exact};
};

struct WorldEvent {
    std::uint64_t tick = 1; ///< The world's; see tickAt().
    WorldChange change = {};

    bool operator==(const WorldEvent&) const = default;
};

/// How a plan is best shown. A World ignores it.
struct WorldShow {
    std::optional<std::uint32_t> ticks = {};
    std::optional<Viewpoint> viewpoint = {};
    std::optional<Bounds> subject = {}; ///< In the world's space. Left out, the action.

    bool operator==(const WorldShow&) const = default;
};

/// It needs at least one solver.
struct WorldPlan {
    std::string name = {};
    WorldSettings settings = {};
    std::optional<WorldFire> fire = {};
    std::optional<WorldForest> forest = {};
    std::optional<WorldWater> water = {};
    std::vector<WorldEvent> events = {}; ///< In any order of ticks.
    WorldShow show = {};
};

/// Throws InvalidArgument for whatever a World would refuse, but for the device's limits.
void validate(const WorldPlan& plan);

/// The world's ticks a second: 60 with water, and else the fire's rate.
int tickRate(const WorldPlan& plan);

/// The first tick that starts at or after a time. Throws if that is negative or not a number.
std::uint64_t tickAt(const WorldPlan& plan, double seconds);

/// Stands trees on the plan's grid, and returns them. Each rises or sinks to the ground at its
/// foot; those off the grid, on a building or a path, or in water are left out. The plot takes the
/// grid's heights and loses its litter, since the grid carries the fire along the ground.
ForestPlan standOnGrid(const ForestPlan& trees, const WorldPlan& plan);

/// Adds a body of water over the grid's cells of open water, as high as the commonest of their
/// levels, and returns false if there are none. Its other fields come from `body`. Those cells
/// become air, for the body to wet.
bool addLake(WorldPlan& plan, const WaterBody& body = {});

/// Adds flowing water with a cell for each of the grid's columns, which a World links to the grid.
/// It starts with the grid's open water, whose cells become air, and with WorldFire::hydrology. The
/// plan's events and duration keep their times, although its tick rate becomes 60. The result is
/// the new element of the plan's `flows`.
FlowingWater& addFlowingWater(WorldPlan& plan, const FlowSettings& settings = {});

/// Adds the grid's ground in and beside the plan's waters to their solids, so that waves break on
/// it and floaters run aground. The solids' colour is clear, as the grid is drawn in their place.
void addShore(WorldPlan& plan);

} // namespace wildfire
