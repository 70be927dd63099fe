// Fire, forest and water on one clock. Link wildfire::world; docs/scenes.md is the guide.
//
//     World world(device, makeWorldScenario("lakeside"));
//     world.queue(WorldWind{.east = 8});
//     for (const Debris& piece : world.tick().debris)
//         game.spawn(piece);
#pragma once

#include <wildfire/consequences.hpp>
#include <wildfire/ensemble.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/save.hpp>
#include <wildfire/water.hpp>
#include <wildfire/world/plan.hpp>

namespace wildfire {

/// A box of charred timber, for the host to add to its physics engine and as a Floater.
struct Debris {
    std::uint32_t cell = 0; ///< The one that burnt out.
    Vector3 size = {};
    Motion motion = {};
    float density = 0;
    Rgba colour = {};

    bool operator==(const Debris&) const = default;
};

/// What the links have done since the world began.
struct WorldCounters {
    std::uint64_t flamesInTrees = 0; ///< Burning cells that reached a branch.
    std::uint64_t cellsLitByTrees = 0;
    std::uint64_t ashFromTrees = 0;
    std::uint64_t cellsWetted = 0;
    std::uint64_t cellsDoused = 0;
    std::uint64_t ashWashed = 0;
    std::uint64_t blasts = 0;
    std::uint64_t debris = 0;
    std::uint64_t smokeFromTrees = 0;

    bool operator==(const WorldCounters&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WorldCounters,
    WILDFIRE_FIELD(flamesInTrees), WILDFIRE_FIELD(cellsLitByTrees), WILDFIRE_FIELD(ashFromTrees),
    WILDFIRE_FIELD(cellsWetted), WILDFIRE_FIELD(cellsDoused), WILDFIRE_FIELD(ashWashed),
    WILDFIRE_FIELD(blasts), WILDFIRE_FIELD(debris), WILDFIRE_FIELD(smokeFromTrees))
// clang-format on

struct WorldCounterField {
    const char* name;
    std::uint64_t WorldCounters::* member;
};

std::span<const WorldCounterField> worldCounterFields();

/// What one tick did. A solver's part is set if it ticked. Spans are valid until the next tick().
struct WorldTick {
    std::uint64_t tick = 0; ///< The first is 1.
    std::optional<FireTick> fire = {};
    std::optional<ConsequenceTick> consequences = {};
    std::optional<WaterTick> water = {};
    int forestTicks = 0;
    std::span<const ForestEvent> forest = {}; ///< Of all those ticks, in order.
    std::span<const Debris> debris = {};
};

/// What a save of a world says of itself.
struct SavedWorld {
    WorldSettings settings = {};
    WorldCounters counters = {};
    std::uint64_t tick = 0;
    int tickRate = 0;
};

/// Needs no GPU. Throws BadFile if the snapshot is damaged.
SavedWorld inspect(const WorldSnapshot& snapshot);

class World;
using WorldCheckpoint = Checkpoint<World>;

/// Ticks each solver at its own cadence, and joins them through their public queues and events.
/// A link's response to one tick applies at the start of its solver's next.
///
/// `queue` is safe from any thread at any time. Make the other calls from one thread at a time.
/// A world of a grid and flowing water is safe for lockstep between machines. The links of a forest
/// or a WaterBody feed floats into the grid, so with those it repeats exactly only on one device.
class World {
public:
    /// Blasts use the water's emitter ids from this one up.
    static constexpr std::uint32_t kFirstEmitterId = 0xffff0000;

    static constexpr const char* kTreeTemplate = "Tree";
    static constexpr const char* kShrubTemplate = "Bush";

    World(const Device& device, const WorldPlan& plan);

    /// Resumes from a save. Throws BadFile if it is damaged, holds no world, or has a fire
    /// with a world origin.
    World(const Device& device, const Save& save);

    ~World();
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;

    /// `when` counts the world's ticks. Throws if a value is out of range, if the target tick has
    /// started, or if the change is for a solver that the world lacks.
    void queue(const WorldChange& change, Schedule when = {});

    /// Ticks the solvers that are due, side by side, waits, and runs the links.
    WorldTick tick();

    /// Adds an entity without cells to the consequences for each of the forest's trees on the grid.
    /// It burns and dies with its tree, and its `user` is the tree's index. Felling the tree
    /// demolishes it, and removing it fells the tree. Shrubs get `shrubTemplate`.
    ///
    /// Throws InvalidState without a forest and consequences, or if the trees have entities.
    void addTreeEntities(std::string_view treeTemplate = kTreeTemplate,
                         std::string_view shrubTemplate = kShrubTemplate);

    /// For each of Forest::trees(), its entity: the default id off the grid, and a stale one once
    /// it is removed. Empty before addTreeEntities().
    std::span<const EntityId> treeEntities() const;

    /// Keeps the state of the solvers, the links and the queue, without waiting for the device.
    /// Throws InvalidState if the world has a forest.
    WorldCheckpoint createCheckpoint();

    /// Returns to a checkpoint of this world, which stays valid, as all others do.
    void restoreCheckpoint(const WorldCheckpoint& checkpoint);

    /// Loads a save of this world in place: it must have the same solvers, ground, placement, rates
    /// and solver settings. All checkpoints stay valid. Throws InvalidState if the world has a
    /// forest.
    void restoreSave(const Save& save);

    /// The listener runs after each restore, once all of the solvers have been restored.
    Subscription subscribeToRestores(RestoreListener listener);

    /// Null for a solver that the world lacks. Read them, queue to them and subscribe to them, but
    /// leave ticks and restores to the world. They stay where they are when the world is moved.
    FireSim* fire();
    Consequences* consequences();
    ForestSim* forest();
    WaterSim* water();
    const FireSim* fire() const;
    const Consequences* consequences() const;
    const ForestSim* forest() const;
    const WaterSim* water() const;

    const std::string& name() const;
    const WorldSettings& settings() const; ///< With the wind and links of the last tick.
    const WorldCounters& counters() const;
    std::uint64_t tickCount() const;
    int tickRate() const; ///< Ticks a second.
    double seconds() const;

    /// What Renderer draws. `blend` runs from 0 to 1 through the world's last tick.
    Ensemble ensemble(float blend = 1) const;

    /// Of the solvers and the consequences, in the order above. It waits for the device.
    Digest digest() const;

    /// Save::host is left for the host to fill.
    Save save() const;

    struct Impl; ///< Wildfire's own; no public header defines it.

private:
    std::unique_ptr<Impl> scheduler_;
};

} // namespace wildfire
