#pragma once

#include "fire/checkpoints.hpp"
#include "fire/restore_diff.hpp"
#include "fire/solver_reference.hpp"
#include "runtime/tick_pipeline.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::fire {

using Pipeline = TickPipeline<FireTick, TickInputs, Submission>;

/// The implementation of FireSim: turns queued inputs into submissions.
class Solver : private Pipeline::Stages {
public:
    /// `content` is the state after `tick`.
    Solver(const Device& device, const FireSettings& settings, const FireContent& content,
           std::uint64_t tick);

    ~Solver() { backend_->stop(); }
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    void watch(std::span<const std::uint32_t> indices);

    FireCheckpoint createCheckpoint() { return checkpoints_.create(state_, inputs_); }

    /// `changedCells` may be null.
    void restoreCheckpoint(const FireCheckpoint& checkpoint,
                           std::vector<RestoredCell>* changedCells);
    void restoreSnapshot(const FireSnapshot& snapshot);

    /// The TickState::id after `tick`, which must not precede the last restore.
    std::uint64_t getStateId(std::uint64_t tick) const;

    /// Waits for the ticks in flight first.
    StateReader& getSynchronizedReader();
    FireSnapshot snapshot();
    FireMemory memory() const;

    /// Expires when this is destroyed.
    std::weak_ptr<Solver> getWeakPointer() const { return self_; }

    InputQueues& inputs() { return inputs_; }
    Listeners<ChangeRequest>& changeRequests() { return changeRequests_; }
    Pipeline& pipeline() { return pipeline_; }
    SolverBackend& backend() const { return *backend_; }
    const Device& device() const { return device_; }
    const Grid& grid() const { return grid_; }
    const FireSettings& settings() const { return settings_; }
    const TickState& state() const { return state_; }
    std::uint64_t tickCount() const { return state_.tick; }

private:
    std::unique_ptr<Submission> createSubmission() override;
    void takeInputs(TickInputs& tickInputs) override { inputs_.take(tickInputs); }
    void restoreInputs(TickInputs& tickInputs) override { inputs_.restore(tickInputs); }
    std::uint64_t getInputBytes(const TickInputs& tickInputs) const override;
    void startTicks(Submission& submission, std::span<TickInputs> inputs) override;
    bool pollTick(Submission& submission, std::size_t tickIndex) override;
    void waitForTick(Submission& submission, std::size_t tickIndex) override;
    FireTick readTick(const Submission& submission, std::size_t tickIndex) override;
    void shrinkToFit() override;

    void setState(const TickState& state);

    Device device_;
    FireSettings settings_;
    Grid grid_;
    TickState state_; ///< After the last tick submitted.
    std::optional<std::pair<std::uint64_t, std::uint64_t>>
        branchStart_; ///< The last restored tick and id.
    WatchedCells watched_;
    std::vector<TickPlan> plans_; ///< Scratch for startTicks.
    InputQueues inputs_;
    Listeners<ChangeRequest> changeRequests_;
    std::unique_ptr<SolverBackend> backend_;
    Checkpoints checkpoints_;
    RestoreDiff restoreDiff_;
    Pipeline pipeline_;
    std::shared_ptr<Solver> self_{this, [](Solver* /*unowned*/) {}};
};

} // namespace wildfire::fire

namespace wildfire {

struct FireSim::Impl final : fire::Solver {
    using Solver::Solver;
    static Solver& getSolver(const FireSim& sim) { return *sim.solver_; }
};

inline fire::Solver& getImpl(const FireSim& sim) {
    return FireSim::Impl::getSolver(sim);
}

} // namespace wildfire
