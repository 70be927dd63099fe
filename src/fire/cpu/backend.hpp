#pragma once

#include "cpu/context.hpp"
#include "cpu/job_queue.hpp"
#include "fire/cpu/state_reader.hpp"
#include "fire/cpu/stepper.hpp"
#include "fire/cpu/tile_slots.hpp"
#include "fire/solver_backend.hpp"

namespace wildfire::fire {

class GpuMirror;

/// Runs a fire solver's ticks on the CPU. A submission is a job, which a worker runs unless the
/// caller is about to wait for it.
class CpuBackend final : public SolverBackend {
public:
    CpuBackend(const Device& device, const FireSettings& settings, const FireContent& content,
               const TickState& state);

    std::unique_ptr<Submission> createSubmission() override;
    void start(Submission& submission, const Batch& batch, ActiveSubmissions active) override;
    bool advance(ActiveSubmissions active, std::size_t index, bool mayBlock) override;
    void stop() noexcept override;
    void restore(const Restore& restore) override;
    void releaseSlotStorage() override { tileSlots_.release(slots()); }
    std::uint64_t getSlotBytes() const override { return tileSlots_.getBytes(); }
    StateReader& reader() override { return reader_; }
    std::uint64_t getStateBytes() const override { return storage_.getBytes(); }

    /// Only while every submission has its results.
    const CpuStorage& storage() const { return storage_; }

    /// A job in it sees the state after the ticks that were submitted before it.
    cpu::JobQueue& jobQueue() { return jobQueue_; }

    /// Null until fire::view() creates it.
    std::shared_ptr<GpuMirror>& mirror() { return mirror_; }

private:
    friend class CpuSubmission;

    FireSettings settings_; ///< A copy, because jobs read it while the solver changes its own.
    std::shared_ptr<cpu::Context> context_;
    CpuStorage storage_;
    CpuStepper stepper_;
    CpuStateReader reader_;
    CpuTileSlots tileSlots_;
    std::atomic<bool> isStopping_ = false;
    std::shared_ptr<GpuMirror> mirror_;
    cpu::JobQueue jobQueue_;
};

} // namespace wildfire::fire
