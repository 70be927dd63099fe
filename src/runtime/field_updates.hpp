#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace wildfire {

/// Tracks a field's asynchronous updates, which use a ring of slots and finish in order.
class FieldUpdates {
public:
    static constexpr std::size_t kSlotCount = 4;

    void request() { isRequested_ = true; }
    bool isPending() const { return isRequested_ || collectedCount_ < startedCount_; }

    /// Whether a request is waiting, and a slot is free for it.
    bool canStartRequest() const {
        return isRequested_ && startedCount_ - collectedCount_ < kSlotCount;
    }

    std::size_t getNextSlot() const { return startedCount_ % kSlotCount; }

    /// Records that the update for `tick` is running in getNextSlot(). It fulfils any request.
    void markStarted(std::uint64_t tick) {
        ticks_.at(getNextSlot()) = tick;
        ++startedCount_;
        isRequested_ = false;
    }

    /// Collects updates, oldest first, while `isFinished(slot)`. Returns the slot of the newest.
    template <typename IsFinished>
    std::optional<std::size_t> collect(const IsFinished& isFinished) {
        std::uint64_t finishedCount = collectedCount_;
        while (finishedCount < startedCount_ && isFinished(finishedCount % kSlotCount))
            ++finishedCount;
        if (std::exchange(collectedCount_, finishedCount) == finishedCount)
            return std::nullopt;
        const std::size_t newest = (finishedCount - 1) % kSlotCount;
        finishedTick_ = ticks_.at(newest);
        return newest;
    }

    /// The tick of the newest update collected since the last call.
    std::optional<std::uint64_t> takeFinishedTick() {
        return std::exchange(finishedTick_, std::nullopt);
    }

private:
    bool isRequested_ = false;
    std::optional<std::uint64_t> finishedTick_;
    std::uint64_t startedCount_ = 0;
    std::uint64_t collectedCount_ = 0;
    std::array<std::uint64_t, kSlotCount> ticks_ = {}; ///< Of the update in each slot.
};

} // namespace wildfire
