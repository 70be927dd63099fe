// The implementation of a World: its solvers, the order of a tick, and the world's own changes.
#pragma once

#include "runtime/change_queue.hpp"
#include "runtime/checkpoint_list.hpp"
#include "runtime/listeners.hpp"
#include "world/checks.hpp"
#include "world/flow_links.hpp"
#include "world/shore_links.hpp"
#include "world/state.hpp"
#include "world/tree_entities.hpp"
#include "world/tree_links.hpp"

#include <wildfire/world.hpp>

namespace wildfire::world {

/// Each is null if the world lacks it.
struct Solvers {
    std::unique_ptr<FireSim> fire;
    std::unique_ptr<Consequences> consequences;
    std::unique_ptr<ForestSim> forest;
    std::unique_ptr<WaterSim> water;
};

class WorldScheduler {
public:
    /// `content` is what the grid now holds.
    WorldScheduler(std::string name, Solvers solvers, State state, const FireContent& content);

    /// For a new world: queues the links' changes for the first tick.
    void begin();

    void queue(const WorldChange& change, Schedule when);
    WorldTick tick();
    void addTreeEntities(const TreeTemplates& templates);

    WorldCheckpoint createCheckpoint();
    void restoreCheckpoint(const WorldCheckpoint& checkpoint);

    /// `loaded` is a new world from `save`.
    void restoreSave(const Save& save, const WorldScheduler& loaded);

    /// The listener runs once all of the solvers have been restored.
    Subscription subscribeToRestores(RestoreListener listener) {
        return restoreListeners_.add(std::move(listener));
    }

    /// Whether every solver has ticked as often as the clock says.
    bool isInStep() const;

    const std::string& name() const { return name_; }
    const Solvers& solvers() const { return solvers_; }
    const State& state() const { return state_; }
    const Clock& clock() const { return clock_; }

    /// Throws unless it is in step.
    WorldSnapshot snapshot() const;

    /// Expires when this is destroyed.
    std::weak_ptr<const WorldScheduler> getWeakPointer() const { return self_; }

private:
    /// The links' copy of a fire grid.
    struct GridState {
        Ground ground;
        GridMirror mirror;
    };

    /// The handles are empty for the solvers that the world lacks.
    struct SavedState {
        FireCheckpoint fire;
        ConsequenceCheckpoint consequences;
        WaterCheckpoint water;
        std::uint64_t version = 0; ///< Of the links' arrays.
        ShoreLinks::SavedState shore;
        FlowLinks::SavedState flow;
        WorldSettings settings;
        WorldCounters counters;
        std::vector<std::uint32_t> sprayedCells;
        std::vector<FireConditions> dueConditions;
        ChangeQueue<OwnChange>::Contents queued;
        std::uint64_t lastAppliedTick = 0;
    };

    template <typename Visit>
    void forEachArray(const Visit& visit);
    void releaseExpiredCheckpoints();
    void requireRestorable() const;
    void requireSameLayout(const WorldScheduler& loaded) const;

    /// These two copy all but the solvers and the links' arrays.
    void saveOwnState(SavedState& saved) const;
    void restoreOwnState(std::uint64_t tick, const SavedState& saved);

    void requireInStep() const;
    LinkContext makeLinkContext(const GridState& gridState);

    void apply(WorldWind wind);
    void apply(const WorldLinks& links);
    void apply(const WorldIgnition& ignition);
    void apply(const WorldDousing& dousing);
    void apply(const FireConditions& conditions);
    void sendConditions();

    // forest_links.cpp
    void setWeather(const FireConditions& conditions);
    void followGridWeather();
    bool needsForestSummary() const;
    void applyForestSummary(const LinkContext& context);

    bool hasBegunTick() const;
    WorldTick runTick();
    void applyDueChanges();
    void tickSolvers(WorldTick& tick);
    void runLinks(GridState& gridState, const WorldTick& tick);
    void runFireLinks(GridState& gridState, const FireTick& reported);
    void sendChanges();

    std::string name_;
    Solvers solvers_;
    State state_; ///< Its queue is in `queue_`.
    Clock clock_;
    std::optional<std::string> failure_; ///< The error of a tick that failed halfway.
    SolverSet available_;
    ChangeQueue<OwnChange> queue_;
    std::uint64_t lastAppliedTick_ = 0;
    std::unique_ptr<GridState> gridState_;
    std::unique_ptr<TreeLinks> trees_;
    std::unique_ptr<forest::SummaryReader> forestSummary_; ///< Set with `trees_`.
    std::unique_ptr<ShoreLinks> shore_;
    std::unique_ptr<FlowLinks> flow_;
    CheckpointList<World, SavedState> checkpoints_;
    std::uint64_t lastVersion_ = 0;
    Listeners<RestoreEvent> restoreListeners_;

    // These last for one tick, and keep their storage.
    ChangeQueue<OwnChange>::Entries due_;
    std::vector<FireChange> changes_;
    std::vector<ForestEvent> forestEvents_;
    std::vector<Debris> debris_;
    ShrinkPolicy shrinkPolicy_;

    std::shared_ptr<const WorldScheduler> self_{this, [](const WorldScheduler* /*unowned*/) {}};
};

/// The world's wind as each solver takes it.
Wind getGridWind(const WorldSettings& settings);
ForestWind getForestWind(const WorldSettings& settings);
WaterBody applyWind(WaterBody body, const WorldSettings& settings);

} // namespace wildfire::world

namespace wildfire {

struct World::Impl : world::WorldScheduler {
    using WorldScheduler::WorldScheduler;
    static WorldScheduler& of(const World& outer) { return *outer.scheduler_; }
};

inline world::WorldScheduler& getImpl(const World& outer) {
    return World::Impl::of(outer);
}

} // namespace wildfire
