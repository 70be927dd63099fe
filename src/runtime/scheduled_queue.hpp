#pragma once

#include "base/checks.hpp"

#include <wildfire/schedule.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace wildfire {

/// Grows geometrically, so that appending `count` elements cannot throw.
template <typename Element, typename Allocator>
void reserveMore(std::vector<Element, Allocator>& elements, std::size_t count) {
    if (elements.capacity() < elements.size() + count)
        elements.reserve(std::max(2 * elements.capacity(), elements.size() + count));
}

/// The changes that wait for a solver's ticks, in one `Batch` for each tick. Any thread may push;
/// one at a time takes. All of its storage is used again until shrinkToFit, so steady ticks
/// allocate nothing.
///
/// A `Batch` has empty(), clear(), shrinkToFit(), getHeapBytes(), and:
/// - append(count, getChange, key), which appends all of the changes or none;
/// - forEach(visit), which calls `visit(change, key)`;
/// - moveFrom(source), for an empty batch, which leaves `source` empty.
template <typename Change, typename Batch>
class ScheduledQueue {
public:
    /// The changes that wait, as forEach() visits them.
    using Contents = std::vector<std::pair<Change, Schedule>>;

    explicit ScheduledQueue(std::uint64_t nextTick = 1) : nextTick_(nextTick) {}

    /// Throws if the target tick has started.
    void push(std::span<const Change> changes, Schedule when) {
        push(changes.size(), [&](std::size_t index) -> auto& { return changes[index]; }, when);
    }

    /// Pushes `getChange(index)` for each index below `count`, or nothing if that throws.
    template <typename GetChange>
    void push(std::size_t count, const GetChange& getChange, Schedule when) {
        const std::scoped_lock lock(mutex_);
        if (when.tick != 0 && when.tick < nextTick_)
            fail(ErrorCode::InvalidArgument,
                 "a change is for tick {}, which has started; the next is {}", when.tick,
                 nextTick_);
        if (count > 0)
            getBatch(when.tick).append(count, getChange, when.key);
    }

    /// Pushes to the front of the next tick. It needs Batch::prepend(changes).
    void pushFirst(std::span<const Change> changes) {
        const std::scoped_lock lock(mutex_);
        if (!changes.empty())
            next_.prepend(changes);
    }

    std::uint64_t getNextTick() const {
        const std::scoped_lock lock(mutex_);
        return nextTick_;
    }

    /// Starts the next tick and hands over its changes. It keeps the old storage of `due`.
    void take(Batch& due) {
        due.clear();
        const std::scoped_lock lock(mutex_);
        if (const auto following = later_.find(nextTick_ + 1); following != later_.end()) {
            due.moveFrom(following->second);
            auto node = later_.extract(following);
            if (spare_.size() < kMaxSpareBatches)
                spare_.insert(std::move(node));
        }
        std::swap(due, next_);
        ++nextTick_;
    }

    /// Undoes the last take, for a tick that could not start.
    void putBack(Batch& due) {
        const std::scoped_lock lock(mutex_);
        if (!next_.empty())
            std::swap(getLaterBatch(nextTick_), next_);
        --nextTick_;
        std::swap(next_, due);
    }

    /// Calls `visit(change, schedule)` for all that waits, by tick and then in the order queued.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        const auto visitBatch = [&](std::uint64_t tick, const Batch& batch) {
            batch.forEach([&](const Change& change, std::uint64_t key) {
                visit(change, Schedule{tick, key});
            });
        };
        const std::scoped_lock lock(mutex_);
        visitBatch(nextTick_, next_);
        for (const auto& [tick, batch] : later_)
            visitBatch(tick, batch);
    }

    void copyTo(Contents& contents) const {
        contents.clear();
        forEach([&](const Change& change, Schedule when) { contents.emplace_back(change, when); });
    }

    /// Replaces all that waits. `contents` has no tick before `nextTick`.
    void assign(const Contents& contents, std::uint64_t nextTick) {
        const std::scoped_lock lock(mutex_);
        next_.clear();
        later_.clear();
        nextTick_ = nextTick;
        for (const auto& entry : contents)
            getBatch(entry.second.tick)
                .append(1, [&](std::size_t) -> auto& { return entry.first; }, entry.second.key);
    }

    /// Frees the storage that no waiting change occupies.
    void shrinkToFit() {
        const std::scoped_lock lock(mutex_);
        next_.shrinkToFit();
        for (auto& [tick, batch] : later_)
            batch.shrinkToFit();
        spare_.clear();
    }

    std::uint64_t getHeapBytes() const {
        const std::scoped_lock lock(mutex_);
        std::uint64_t bytes = next_.getHeapBytes();
        for (const auto* batches : {&later_, &spare_}) {
            for (const auto& node : *batches)
                bytes += sizeof(node) + node.second.getHeapBytes();
        }
        return bytes;
    }

private:
    static constexpr std::size_t kMaxSpareBatches = 64;

    Batch& getBatch(std::uint64_t tick) { return tick <= nextTick_ ? next_ : getLaterBatch(tick); }

    Batch& getLaterBatch(std::uint64_t tick) {
        if (spare_.empty() || later_.contains(tick))
            return later_[tick];
        auto node = spare_.extract(spare_.begin());
        node.key() = tick;
        return later_.insert(std::move(node)).position->second;
    }

    mutable std::mutex mutex_;
    std::uint64_t nextTick_;
    Batch next_;
    std::map<std::uint64_t, Batch> later_;
    std::map<std::uint64_t, Batch> spare_; ///< Empty ones, by the ticks that they were for.
};

} // namespace wildfire
