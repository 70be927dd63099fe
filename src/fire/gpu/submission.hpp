#pragma once

#include "fire/edits.hpp"
#include "fire/gpu/box_transfers.hpp"
#include "fire/gpu/natural_tables.hpp"
#include "fire/gpu/probe.hpp"
#include "fire/submission.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::fire {

/// The load of the last tick collected, which predicts that of the next ones.
struct LoadEstimate {
    std::uint64_t deltas = 0;
    std::uint64_t awakeTiles = 0; ///< An upper bound, if a restore has followed it.
    bool isCurrent = false;       ///< No tick has been submitted after that one.
};

/// A batch of ticks, with its command buffer and readback buffers.
class GpuSubmission final : public Submission {
public:
    GpuSubmission(const GpuStorage& storage, const FireSettings& settings, SlotAllocator& slots,
                  cpu::ThreadPool* threadPool = nullptr);

    /// Starts a new batch; see Submission::assignBatch. Then call uploadInputs().
    void prepare(const Batch& batch, const LoadEstimate& estimate);

    /// For plans that are resolved. It may run on another thread, as may the next two calls.
    void uploadInputs();

    /// For a batch with an epoch: takes slots for up to `maxTileCount` tiles.
    void prepareSaves(GpuSlotPages& pages, std::size_t maxTileCount);

    /// An upper bound on the tiles that the batch's inputs wake.
    std::uint64_t getWokenTileCount() const { return wokenTileCount_; }

    /// Submits the ticks that have no result. If the first of them overflowed, its delta buffer
    /// grows and only its emit pass runs again.
    void start();

    /// Returns whether the submitted commands have finished, and if so reads the results. If some
    /// are then still missing, a tick overflowed.
    bool pollResults(bool mayBlock);

    /// The delta count of the tick that overflowed.
    std::uint64_t getOverflowDeltaCount() const;

    /// Reserves `perTick` deltas for each tick. None of the ticks may be running or have a result.
    void reserveDeltas(std::uint64_t perTick);

    std::uint64_t getDeltaBytes() const override;
    std::uint64_t getChangeBytes() const override;

private:
    TickReport& report(std::size_t tickIndex) const {
        return reports_.mapped<TickReport>()[tickIndex];
    }
    std::uint64_t deltaCapacity() const { return deltas_.size() / sizeof(CellDelta); }
    uint countReportedStreams() const {
        return (settings_.cellDeltas ? 1 : 0) + (settings_.transport ? 1 : 0);
    }

    void prepareNaturalTicks();
    void growAfterOverflow(std::size_t tickIndex);
    void readResults();
    void readSavedTiles();

    TickConstants makeConstants(std::size_t tickIndex) const;
    std::array<gpu::BufferRange, kTickBufferCount>
    getTickBuffers(std::size_t tickIndex, std::size_t editWindow,
                   std::uint64_t firstBoundDelta) const;
    std::optional<std::uint32_t> findMaxTileCount(std::size_t tickIndex) const;
    void bind(std::size_t tickIndex, std::size_t editWindow, std::uint64_t firstBoundDelta);
    void recordEdits(const gpu::Kernel& kernel, std::size_t tickIndex, uint flags = 0);
    void recordInputs(std::size_t tickIndex);
    void dispatchOverTiles(const gpu::Kernel& kernel, std::size_t tickIndex);
    void recordBarrierAfterTiles(std::size_t tickIndex);
    void recordOverTiles(const gpu::Kernel& kernel, std::size_t tickIndex);
    bool shouldUseDenseStep(const TickPlan& plan) const;
    void recordDenseStep(std::size_t tickIndex);
    void recordNaturalStep(std::size_t tickIndex);
    void recordStep(std::size_t tickIndex);
    void recordOutputs(std::size_t tickIndex);

    const GpuStorage& storage_;
    const FireSettings& settings_;

    EditList editList_;
    LoadEstimate loadEstimate_;
    std::uint64_t wokenTileCount_ = 0;
    bool isRunning_ = false;

    gpu::Buffer edits_;
    gpu::Buffer deltas_;
    std::vector<gpu::Buffer> filledDeltas_; ///< Replaced, but earlier results point into them.
    gpu::Buffer reports_;
    Probe probe_;
    BoxTransfers boxTransfers_;

    std::optional<NaturalKernels> naturalKernels_;
    std::vector<std::shared_ptr<NaturalTables>> naturalTables_; ///< By tick; null if not natural.

    const GpuSlotPages* slotPages_ = nullptr;
    gpu::Buffer savedTileList_; ///< A copy of `savedTiles_`, in which the device sets the tiles.

    /// It counts on from batch to batch, since a reset costs a fill and a barrier.
    gpu::Buffer savedTileCounter_;
    std::optional<uint> countBeforeBatch_; ///< Empty if it is unknown, and must be reset.
    std::optional<uint> countAfterBatch_;  ///< Empty until the batch has all its results.

    /// The arguments of the last bind(), so that a tick without edits binds once.
    std::optional<std::array<std::uint64_t, 3>> bound_;
    gpu::Commands commands_;
};

} // namespace wildfire::fire
