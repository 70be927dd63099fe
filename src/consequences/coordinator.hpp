// Joins a World to its fire: checks the order of ticks, sends the changes, and records the calls.
#pragma once

#include "consequences/state_format.hpp"
#include "fire/solver_reference.hpp"
#include "runtime/checkpoint_list.hpp"

#include <wildfire/replay_log.hpp>

#include <wildfire/consequences.hpp>

namespace wildfire::consequences {

/// A recorder's output, and the calls made since the last tick.
struct Journal {
    std::vector<TickRecord>* records = nullptr;

    /// Called after a restore to a state that is not in `records`, to start the recording again.
    std::function<void()> restart = {};

    binary::Writer calls = {};

    /// The length of the recording when a checkpoint was created.
    struct Mark {
        std::uint64_t version = 0;
        std::size_t recordCount = 0;
        std::size_t callByteCount = 0;
    };

    std::vector<Mark> marks = {}; ///< Of the live checkpoints in the recording, oldest first.

    void clear();

    /// Returns false if the checkpoint is not in the recording.
    bool truncate(std::uint64_t version);
};

class Coordinator {
public:
    Coordinator(FireSim& fire, std::unique_ptr<World> world);

    World& world() const { return *world_; }

    /// Throws if the fire has started more ticks than `allowed` beyond `tick`.
    void requireFireWithin(std::uint64_t tick, int allowed, const char* hint) const;

    /// Hands the world's changes to the fire.
    void send();

    /// Runs one of the services that change something, and records the call.
    template <auto Service, typename... Arguments>
    auto call(const Arguments&... arguments);

    /// For a world's trees: call() of the services with these names.
    EntityId addExternalPlant(const std::string& name, std::uint32_t cell, std::uint64_t user);
    void burnExternalPlant(EntityId id, int damage, bool isBurning);
    void demolishExternalPlant(EntityId id);

    ConsequenceTick tick(const FireTick& tick);

    ConsequenceCheckpoint createCheckpoint();
    void restoreCheckpoint(const ConsequenceCheckpoint& checkpoint);
    void restoreSnapshot(const ConsequenceSnapshot& snapshot);

    /// Appends each tick to `records` for as long as the returned journal lives.
    std::shared_ptr<Journal> startRecording(std::vector<TickRecord>& records,
                                            std::function<void()> restart) {
        auto journal = std::make_shared<Journal>(Journal{&records, std::move(restart)});
        journals_.push_back(journal);
        return journal;
    }

    /// For a replay, whose fire already has every change in its queue, and so is sent none.
    void stopSendingChanges() { changeRequests_ = {}; }

    /// Repeats the calls of `record`, processes `tick`, and returns the outcome.
    TickOutcome rerun(const TickRecord& record, const FireTick& tick);

    /// Repeats the calls of `record` without a tick.
    void replayCalls(const TickRecord& record);

private:
    /// The part of a checkpoint that is not a version of the World's arrays.
    struct SavedState {
        std::uint64_t version = 0;
        std::uint64_t fireStateId = 0;
        FireRules rules;
        std::optional<Position> worldOrigin;
        std::unique_ptr<CopiedState> copied; ///< On the heap, since moving a deque allocates.
    };

    void releaseExpiredCheckpoints();

    /// Calls `visit(journal)` for each live one.
    template <typename Visit>
    void forEachJournal(const Visit& visit) {
        for (const std::weak_ptr<Journal>& weak : journals_) {
            if (const std::shared_ptr<Journal> journal = weak.lock())
                visit(*journal);
        }
    }

    void advance(const FireTick& tick);
    TickOutcome outcome(bool withState) const;

    fire::SolverReference fire_;
    std::unique_ptr<World> world_;
    std::uint64_t fireStateId_ = fire_.getStateId(world_->tick); ///< Of the last tick processed.
    std::vector<std::weak_ptr<Journal>> journals_;
    CheckpointList<Consequences, SavedState> checkpoints_;
    std::uint64_t lastVersion_ = 0;
    Subscription changeRequests_; ///< Only for a fire with a world origin.
};

} // namespace wildfire::consequences

namespace wildfire {

struct Consequences::Impl : consequences::Coordinator {
    using Coordinator::Coordinator;
    static Coordinator& of(const Consequences& outer) { return *outer.impl_; }
};

inline consequences::Coordinator& getImpl(const Consequences& outer) {
    return Consequences::Impl::of(outer);
}

} // namespace wildfire
