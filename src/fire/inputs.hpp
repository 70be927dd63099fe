#pragma once

#include "cpu/thread_pool.hpp"
#include "fire/change_runs.hpp"
#include "runtime/change_queue.hpp"

#include <wildfire/fire/snapshot.hpp>

#include <memory>

namespace wildfire::fire {

using BulkInput = decltype(ScheduledBulkInput::input);

/// A box write or a window move keeps its order among the changes through a marker in their queue:
/// a FireChange whose `cell` has this bit, and the input's BulkKey::index in the others.
inline constexpr std::uint32_t kBulkMarkerBit = 1U << 31U;
static_assert(Grid::kMaxCells <= kBulkMarkerBit);

inline bool isBulkMarker(const FireChange& change) {
    return (change.cell & kBulkMarkerBit) != 0;
}

/// Orders bulk inputs as they apply.
struct BulkKey {
    std::uint64_t tick = 0;
    std::uint64_t key = 0;
    std::uint32_t index = 0; ///< Among those with the same tick and key.

    auto operator<=>(const BulkKey&) const = default;
};

using BulkInputs = std::map<BulkKey, std::shared_ptr<const BulkInput>>;
using FireChangeQueue = ScheduledQueue<FireChange, ChangeRuns>;

/// The inputs dequeued for one tick. Each list but `changes` is in the order in which it applies.
struct TickInputs {
    std::uint64_t getHeapBytes() const {
        return changes.getHeapBytes() + getCapacityBytes(winds, rules, bulkInputs);
    }

    ChangeRuns changes;
    ChangeQueue<Wind>::Entries winds;
    ChangeQueue<WindField>::Entries windFields;
    ChangeQueue<FireRules>::Entries rules;
    std::vector<std::pair<BulkKey, std::shared_ptr<const BulkInput>>> bulkInputs;
};

/// The queues of a solver's inputs. Thread-safe.
class InputQueues {
public:
    /// Everything that waits.
    struct Contents {
        FireChangeQueue::Contents changes;
        ChangeQueue<Wind>::Contents winds;
        ChangeQueue<WindField>::Contents windFields;
        ChangeQueue<FireRules>::Contents rules;
        BulkInputs bulkInputs;
    };

    InputQueues(const FireSettings& settings, std::uint64_t nextTick, cpu::ThreadPool& threadPool);

    /// Each validates its argument, and queues all of it or nothing.
    void queue(std::span<const FireChange> changes, Schedule when);
    void queue(Wind wind, Schedule when);
    void queue(const WindField& windField, Schedule when);
    void queue(const FireRules& rules, Schedule when);
    void queue(const Box& box, const FireContent& content, BoxDeltas deltas, Schedule when);
    void queue(WindowMove move, Schedule when);

    /// The same for `getChange(index)`, for each index below `count`. Several threads may call it.
    template <typename GetChange>
    void queue(std::size_t count, const GetChange& getChange, Schedule when) {
        const auto fill = [&](std::span<FireChange> changes) {
            forEachRange(count, [&](std::size_t first, std::size_t end) {
                for (std::size_t index = first; index < end; ++index) {
                    decltype(auto) change = getChange(index);
                    validateChange(change);
                    changes[index] = change;
                }
            });
        };
        changes_.push(count, fill, when);
    }

    /// For valid changes, which the next tick applies before all its other inputs.
    void queueFirst(std::span<const FireChange> changes) { changes_.pushFirst(changes); }

    /// Its cost does not depend on the number of changes.
    void take(TickInputs& tickInputs);

    /// Undoes the last take.
    void restore(TickInputs& tickInputs);

    /// Only the thread that calls take() may call these two.
    void shrinkToFit();
    std::uint64_t getHeapBytes() const;

    void copyFrom(const FireSnapshot& snapshot);
    void copyTo(FireSnapshot& snapshot) const;

    void copyTo(Contents& contents) const;
    void assign(const Contents& contents, std::uint64_t nextTick);

private:
    /// The amount of work that is worth a task.
    static constexpr std::size_t kChangesInQueueTask = 2048;

    /// Calls `visit(first, end)` for ranges that cover `count` changes. If any throws, so does
    /// this, for the first change that does.
    template <typename Visit>
    void forEachRange(std::size_t count, const Visit& visit) const {
        if (count < 2 * kChangesInQueueTask) {
            visit(0, count);
            return;
        }
        try {
            threadPool_.parallelForRanges(count, kChangesInQueueTask, visit);
        } catch (...) {
            visit(0, count); // The pool rethrows an arbitrary one of its exceptions.
        }
    }

    void validateChange(const FireChange& change) const;
    void queueBulkInput(BulkInput input, Schedule when);

    cpu::ThreadPool& threadPool_;
    Grid grid_;
    bool hasTransport_;
    bool hasWindow_;
    FireChangeQueue changes_;
    ChangeQueue<Wind> winds_;
    ChangeQueue<WindField> windFields_;
    ChangeQueue<FireRules> rules_;

    mutable std::mutex bulkMutex_; ///< Also keeps the markers in `changes_` consistent with these.
    BulkInputs bulkInputs_;
};

} // namespace wildfire::fire
