// The bookkeeping of checkpoints that is the same for every solver.
#pragma once

#include "base/checks.hpp"

#include <wildfire/checkpoint.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace wildfire {

struct detail::CheckpointAccess {
    template <typename Handle>
    static auto& getToken(Handle& checkpoint) {
        return checkpoint.tick_;
    }
};

/// The live checkpoints of one `Owner`, oldest first, each with the `State` that it restores. The
/// States of released checkpoints are reused with their storage.
template <typename Owner, typename State>
class CheckpointList {
public:
    struct Entry {
        std::weak_ptr<const std::uint64_t> token;
        std::uint64_t tick = 0;
        bool isAncestor = true; ///< The owner's current state came from this one.
        State state = {};
    };

    /// `capture(state)` overwrites a new or a reused State. If it throws, nothing is added.
    template <typename Capture>
    Checkpoint<Owner> add(std::uint64_t tick, const Capture& capture) {
        Checkpoint<Owner> checkpoint;
        auto& token = detail::CheckpointAccess::getToken(checkpoint);
        token = std::make_shared<const std::uint64_t>(tick);
        if (liveCount_ == entries_.size())
            entries_.emplace_back();
        Entry& entry = entries_[liveCount_];
        capture(entry.state);
        entry.token = token;
        entry.tick = tick;
        entry.isAncestor = true;
        ++liveCount_;
        return checkpoint;
    }

    /// Calls `release(state)` for each checkpoint whose handles are all gone, and removes it.
    template <typename Release>
    void removeExpired(const Release& release) {
        std::size_t keptCount = 0;
        for (std::size_t index = 0; index < liveCount_; ++index) {
            if (entries_[index].token.expired())
                release(entries_[index].state);
            else if (keptCount++ != index)
                std::swap(entries_[keptCount - 1], entries_[index]);
        }
        liveCount_ = keptCount;
        entries_.resize(std::min(entries_.size(), liveCount_ + kMaxSpareCount));
    }

    /// Throws InvalidArgument if the handle is empty or another owner's.
    Entry& find(const Checkpoint<Owner>& checkpoint) {
        const auto& token = detail::CheckpointAccess::getToken(checkpoint);
        for (Entry& entry : entries()) {
            if (token && entry.token.lock() == token)
                return entry;
        }
        fail(ErrorCode::InvalidArgument, "the checkpoint {}",
             token ? "was created by another object" : "is empty");
    }

    /// Records that the owner now has the state of `restored`.
    RestoreEvent markRestored(Entry& restored) {
        const bool isRewind = restored.isAncestor;
        for (Entry& entry : entries())
            entry.isAncestor = isRewind && entry.isAncestor && entry.tick <= restored.tick;
        restored.isAncestor = true;
        return {.tick = restored.tick, .isRewind = isRewind};
    }

    /// Records that the owner has loaded a snapshot of `tick`.
    RestoreEvent markReplaced(std::uint64_t tick) {
        for (Entry& entry : entries())
            entry.isAncestor = false;
        return {.tick = tick, .isRewind = false};
    }

    std::span<Entry> entries() { return std::span(entries_).first(liveCount_); }
    std::span<const Entry> entries() const { return std::span(entries_).first(liveCount_); }
    bool empty() const { return liveCount_ == 0; }

private:
    static constexpr std::size_t kMaxSpareCount = 16;

    std::vector<Entry> entries_;
    std::size_t liveCount_ = 0;
};

} // namespace wildfire
