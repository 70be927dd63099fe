#pragma once

#include "cpu/context.hpp"
#include "cpu/job_queue.hpp"
#include "fire/gpu/state_reader.hpp"
#include "fire/gpu/submission.hpp"
#include "fire/solver_backend.hpp"

namespace wildfire::fire {

/// Runs a fire solver's ticks on a Vulkan device.
///
/// Delta buffers are not sized for the worst case, which a large grid could not afford. A tick
/// whose deltas overflow halts the device instead, and the ticks behind it do nothing. The next
/// poll or wait grows that tick's buffer and restarts the others, so no delta is lost.
///
/// A worker starts a batch of many changes, so that submit() returns at once. It may not use a
/// borrowed queue, so there the solver's next call sends what the worker has uploaded.
class GpuBackend final : public SolverBackend {
public:
    GpuBackend(const Device& device, const FireSettings& settings, const FireContent& content,
               const TickState& state);

    std::unique_ptr<Submission> createSubmission() override;
    void start(Submission& submission, const Batch& batch, ActiveSubmissions active) override;
    void waitForWorker() override { jobQueue_.waitForAll(); }
    void finishStart() override;
    void stop() noexcept override { jobQueue_.cancel(); }
    bool advance(ActiveSubmissions active, std::size_t index, bool mayBlock) override;
    void onTickCollected(const FireTick& tick, bool isLatest) override;
    void restore(const Restore& restore) override;
    void releaseSlotStorage() override;
    std::uint64_t getSlotBytes() const override;
    StateReader& reader() override { return reader_; }
    std::uint64_t getStateBytes() const override { return storage_->bytes(); }

    /// After finishStart(), commands that use it follow those of every tick.
    const std::shared_ptr<const GpuStorage>& storage() const { return storage_; }

private:
    /// The part of a submission's start whose cost follows its inputs.
    struct StartJob final : cpu::Job {
        explicit StartJob(GpuBackend& owner) : backend(owner) {}

        void run() override;
        void uploadInputs() const;

        GpuBackend& backend;
        GpuSubmission* submission = nullptr;
        bool leavesSubmit = false; ///< To finishStart(), which then clears this.

        /// Activity can spread from this many tiles besides those that the inputs wake, for this
        /// many ticks.
        std::uint64_t sourceTileCount = 0;
        std::uint64_t tickCount = 0;
    };

    void prepareStartJob(GpuSubmission& submission, ActiveSubmissions active);
    void startDeferredSubmissions(ActiveSubmissions active);

    const FireSettings& settings_;
    std::shared_ptr<cpu::Context> cpuContext_;
    bool hasSubmitted_ = false;
    LoadEstimate loadEstimate_;

    /// This many of the newest active submissions have not been sent to the device.
    std::size_t deferredCount_ = 0;

    /// The device has halted, and its submissions must finish before they can be restarted. New
    /// ones are deferred meanwhile, or a host that submits before each poll would never drain it.
    bool isDraining_ = false;

    std::shared_ptr<const GpuStorage> storage_;
    GpuStateReader reader_;
    GpuSlotPages slotPages_;
    gpu::Buffer restoreList_; ///< The tiles that a restore saves, and then those that it loads.
    gpu::Commands restoreCommands_;
    StartJob startJob_{*this};
    cpu::JobQueue jobQueue_;
};

} // namespace wildfire::fire
