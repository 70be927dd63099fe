#pragma once

#include "fire/tick_plan.hpp"
#include "runtime/tile_history.hpp"

#include <wildfire/fire.hpp>

#include <atomic>

namespace wildfire::fire {

/// The cells of FireSim::watch.
struct WatchedCells {
    std::vector<std::uint32_t> indices = {};
    std::optional<Position> worldOrigin = {}; ///< Of the window that the indices refer to.
};

struct Batch {
    std::vector<TickPlan>& plans; ///< See Submission::assignBatch.
    const WatchedCells& watched;
    bool isBlocking = false; ///< The caller is about to wait for the result.

    /// If it is not 0, a tile that has not been saved in this epoch is saved before it changes.
    std::uint64_t epoch = 0;
};

/// A batch of consecutive ticks and their results. It is reused, so that steady ticks allocate
/// nothing.
class Submission {
public:
    explicit Submission(SlotAllocator& slots) : slots_(slots) {}
    virtual ~Submission() { releaseSlots(); }
    Submission(const Submission&) = delete;
    Submission& operator=(const Submission&) = delete;

    std::size_t size() const { return plans_.size(); }
    std::span<const FireTick> results() const { return results_; }
    bool hasAllResults() const { return results_.size() == plans_.size(); }

    std::uint64_t getEpoch() const { return epoch_; }

    /// Valid once it has all results, and until releaseSlots().
    std::span<const SavedTile> getSavedTiles() const {
        return std::span(savedTiles_).first(savedCount_);
    }
    void releaseSlots() noexcept;

    /// Calls resolveInputs for each tick, on any thread.
    void resolvePlans(bool hasTransport);

    /// Of all the ticks, with the markers of their bulk inputs.
    std::size_t countChanges() const;

    std::uint64_t getLoadBytes() const;
    virtual std::uint64_t getDeltaBytes() const = 0;
    virtual std::uint64_t getChangeBytes() const;

protected:
    /// Discards the old results. Swaps the plans with the old ones, whose storage the caller
    /// reuses.
    void assignBatch(const Batch& batch);

    /// What to add to a watched cell's position to find it after a tick.
    Position getWatchOffset(std::size_t tickIndex) const {
        return getWindowOffset(watchOrigin_, plans_[tickIndex].placement.worldOrigin);
    }

    /// Appends the next tick's result: `outputs`, completed with the tick's number and inputs.
    void addResult(FireTick outputs);

    std::vector<TickPlan> plans_;
    std::vector<FireTick> results_;

    SlotAllocator& slots_;
    std::vector<SavedTile> savedTiles_; ///< Those from `savedCount_` on have only a slot.
    std::size_t savedCount_ = 0;

private:
    std::uint64_t epoch_ = 0;
    std::optional<Position> watchOrigin_;
    std::atomic<std::uint64_t> planBytes_ = 0; ///< For the solver's thread, while a worker runs.
};

} // namespace wildfire::fire
