#pragma once

#include "water/floater_system.hpp"
#include "water/state.hpp"
#include "water/validation.hpp"

#include <atomic>

namespace wildfire::water {

/// Validates a host's changes, and holds them until they are due. Thread-safe.
class InputQueue {
public:
    InputQueue(std::span<const WaterBody> bodies, std::uint64_t nextTick);

    /// Restores the queued changes of `state`. Throws BadFile.
    explicit InputQueue(const State& state);

    void queue(const Change& change, Schedule when);
    void queue(std::span<const FloaterMove> moves, Schedule when);

    /// The same, on the threads of `floaterSystem`.
    void queue(std::span<const FloaterMove> moves, Schedule when,
               const FloaterSystem& floaterSystem);

    void take(TickChanges& tickChanges);
    void putBack(TickChanges& tickChanges);
    void copyTo(State& state) const;

    struct Contents {
        ChangeQueue<Change>::Contents changes;
        MoveQueue::Contents moves;
    };

    void copyTo(Contents& contents) const {
        moves_.copyTo(contents.moves);
        changes_.copyTo(contents.changes);
    }

    void assign(const Contents& contents, std::uint64_t nextTick) {
        changes_.assign(contents.changes, nextTick);
        moves_.assign(contents.moves, nextTick);
    }

    /// Throws if `index` has never had a body with the grid of `body`, or without one, any body.
    /// Whether it still has when a change is due is known only then.
    void requireKnownBody(std::uint32_t index, const WaterBody* body = nullptr) const;

    /// Makes requireKnownBody accept all that it does for `other`.
    void addKnownBodies(const InputQueue& other);

    /// These two are only for the thread that takes.
    void shrinkToFit() {
        changes_.shrinkToFit();
        moves_.shrinkToFit();
    }

    std::uint64_t getHeapBytes() const { return changes_.getHeapBytes() + moves_.getHeapBytes(); }

private:
    /// For each index, a bit for each quality and dimension that a body there has had.
    std::array<std::atomic<std::uint8_t>, kMaxBodies> knownGrids_ = {};

    ChangeQueue<Change> changes_;
    MoveQueue moves_;
};

} // namespace wildfire::water
