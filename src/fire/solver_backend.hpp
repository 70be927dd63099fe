#pragma once

#include "fire/state_reader.hpp"
#include "fire/submission.hpp"

#include <memory>

namespace wildfire::fire {

/// The submissions in flight, oldest first.
using ActiveSubmissions = std::span<const std::unique_ptr<Submission>>;

/// The state of a fire solver on one back end, and the execution of its ticks. Every Submission
/// that it receives is one that it created.
class SolverBackend {
public:
    explicit SolverBackend(const Torus& torus) : torus_(torus) {}
    virtual ~SolverBackend() = default;
    SolverBackend(const SolverBackend&) = delete;
    SolverBackend& operator=(const SolverBackend&) = delete;

    /// Copies `savedTiles` to their slots, and then overwrites the grid and wakes what it wrote.
    struct Restore {
        const TickState& state; ///< The new one.
        bool hasMoved = false;  ///< Every tile counts as changed.
        std::span<const SavedTile> savedTiles = {};
        std::span<const SavedTile> loadedTiles = {};
        std::optional<FireContent> content = {}; ///< Of the whole grid, in place of `loadedTiles`.
    };

    virtual std::unique_ptr<Submission> createSubmission() = 0;

    /// Starts `batch` behind `active`. If it throws, no tick has started.
    virtual void start(Submission& submission, const Batch& batch, ActiveSubmissions active) = 0;

    /// Waits for a worker to which start() has left a submission's inputs.
    virtual void waitForWorker() {}

    /// The same, and then sends that submission to the device if the worker could not.
    virtual void finishStart() {}

    /// Makes progress on `active[index]`, whose predecessors have all their results. Returns false
    /// if that would block and `mayBlock` is false.
    virtual bool advance(ActiveSubmissions active, std::size_t index, bool mayBlock) = 0;

    /// `isLatest` if no tick has been submitted after the collected one.
    virtual void onTickCollected(const FireTick& /*tick*/, bool /*isLatest*/) {}

    /// Called before the submissions in flight are destroyed.
    virtual void stop() noexcept {}

    /// No tick may be in flight. If it throws, nothing has changed.
    virtual void restore(const Restore& restore) = 0;

    /// Frees the memory of the slots, none of which is in use.
    virtual void releaseSlotStorage() = 0;

    virtual StateReader& reader() = 0;
    virtual std::uint64_t getStateBytes() const = 0;
    virtual std::uint64_t getSlotBytes() const = 0;

    SlotAllocator& slots() { return slots_; }
    const Torus& torus() const { return torus_; }

private:
    Torus torus_;
    SlotAllocator slots_;
};

/// `content` is the validated grid after `state.tick`. `settings` must outlive the back end.
std::unique_ptr<SolverBackend> createCpuBackend(const Device& device, const FireSettings& settings,
                                                const FireContent& content, const TickState& state);
std::unique_ptr<SolverBackend> createGpuBackend(const Device& device, const FireSettings& settings,
                                                const FireContent& content, const TickState& state);

} // namespace wildfire::fire
