#pragma once

#include "runtime/capacity.hpp"
#include "runtime/scheduled_queue.hpp"

#include <wildfire/fire/change.hpp>

namespace wildfire::fire {

/// One tick's changes in one array, with a key for each run of them. It is a Batch of
/// ScheduledQueue that a tick takes and reports without a copy, and that sorts without moving a
/// change.
class ChangeRuns {
public:
    /// `fill(index)` returns each of the `count` new changes, or `fill(changes)` overwrites them
    /// all. If it throws, none is appended.
    template <typename Fill>
    void append(std::size_t count, const Fill& fill, std::uint64_t key) {
        const std::size_t first = count_;
        reserveChanges(first + count);
        reserveMore(runs_, 1);
        if constexpr (std::is_invocable_v<Fill, std::size_t>) {
            for (std::size_t index = 0; index < count; ++index)
                changes_[first + index] = fill(index);
        } else {
            fill(std::span(changes_).subspan(first, count));
        }
        count_ += count;
        isInOrder_ = isInOrder_ && (runs_.empty() || runs_.back().key <= key);
        if (!runs_.empty() && runs_.back().key == key && runs_.back().end == first)
            runs_.back().end += count;
        else
            runs_.push_back({key, first, first + count});
    }

    /// They apply before all the others.
    void prepend(std::span<const FireChange> changes) {
        reserveMore(runs_, 1);
        changes_.resize(count_);
        changes_.insert(changes_.begin(), changes.begin(), changes.end());
        count_ += changes.size();
        for (Run& run : runs_)
            run = {run.key, run.first + changes.size(), run.end + changes.size()};
        runs_.insert(runs_.begin(), {0, 0, changes.size()});
    }

    /// In the order queued, or after sort() in the order in which they apply.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (const Run& run : runs_) {
            for (std::size_t index = run.first; index < run.end; ++index)
                visit(changes_[index], run.key);
        }
    }

    void sort() { std::ranges::sort(runs_); }

    /// Whether changes() is in the order in which they apply.
    bool isInOrder() const { return isInOrder_; }
    std::span<const FireChange> changes() const { return std::span(changes_).first(count_); }

    /// Replaces the contents. A small batch is copied, so that each keeps the capacity that it has
    /// reached.
    void moveFrom(ChangeRuns& source) {
        constexpr std::size_t kMaxCopiedCount = 1024;
        if (source.count_ > kMaxCopiedCount) {
            std::swap(*this, source);
        } else {
            reserveChanges(source.count_);
            runs_ = source.runs_;
            std::ranges::copy(source.changes(), changes_.begin());
            count_ = source.count_;
            isInOrder_ = source.isInOrder_;
        }
        source.clear();
    }

    bool empty() const { return count_ == 0; }
    void clear() {
        count_ = 0;
        runs_.clear();
        isInOrder_ = true;
    }
    void shrinkToFit() {
        changes_.resize(count_);
        shrinkStorage(changes_, runs_);
    }
    std::uint64_t getHeapBytes() const { return getCapacityBytes(changes_, runs_); }

private:
    struct Run {
        std::uint64_t key = 0;
        std::size_t first = 0;
        std::size_t end = 0;

        auto operator<=>(const Run&) const = default;
    };

    void reserveChanges(std::size_t count) { changes_.resize(std::max(changes_.size(), count)); }

    std::vector<FireChange> changes_; ///< It may be longer, so that it is initialised only once.
    std::size_t count_ = 0;
    std::vector<Run> runs_;
    bool isInOrder_ = true;
};

} // namespace wildfire::fire
