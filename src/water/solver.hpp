// The implementation of WaterSim: its input queue, simulation and tick pipeline.
#pragma once

#include "runtime/checkpoint_list.hpp"
#include "runtime/tick_pipeline.hpp"
#include "water/input_queue.hpp"
#include "water/simulation.hpp"

#include <wildfire/water.hpp>

namespace wildfire::water {

/// The reports of one call of submit().
struct TickBatch {
    std::vector<TickReport> reports; ///< Those from index `tickCount` only keep their storage.
    std::size_t tickCount = 0;

    std::size_t size() const { return tickCount; }
    std::uint64_t getLoadBytes() const;
    std::uint64_t getHeapBytes() const;
};

using Pipeline = TickPipeline<WaterTick, TickChanges, TickBatch>;

class Solver : private Pipeline::Stages {
public:
    /// `settings` and `content` must be valid.
    Solver(const Device& device, const WaterSettings& settings, const WaterContent& content);
    Solver(const Device& device, const State& state);
    virtual ~Solver() = default;

    WaterMemory memory() const;

    WaterCheckpoint createCheckpoint();
    void restoreCheckpoint(const WaterCheckpoint& checkpoint);
    void restoreSnapshot(const WaterSnapshot& snapshot);

    /// The changes that the last collected tick applied. Valid while listeners run.
    const TickChanges& getCollectedChanges() const { return collected_->changes; }

    InputQueue& inputs() { return inputs_; }
    Simulation& simulation() { return simulation_; }
    Pipeline& pipeline() { return pipeline_; }

private:
    struct SavedState {
        SimulationCheckpoint simulation;
        InputQueue::Contents inputs;
    };

    void releaseExpiredCheckpoints();

    std::unique_ptr<TickBatch> createSubmission() override { return std::make_unique<TickBatch>(); }
    void takeInputs(TickChanges& changes) override { inputs_.take(changes); }
    void restoreInputs(TickChanges& changes) override { inputs_.putBack(changes); }
    std::uint64_t getInputBytes(const TickChanges& changes) const override;
    void startTicks(TickBatch& batch, std::span<TickChanges> changes) override;
    bool pollTick(TickBatch& batch, std::size_t tickIndex) override;
    void waitForTick(TickBatch& batch, std::size_t tickIndex) override;
    WaterTick readTick(const TickBatch& batch, std::size_t tickIndex) override;
    void shrinkToFit() override;

    InputQueue inputs_;
    Simulation simulation_;
    CheckpointList<WaterSim, SavedState> checkpoints_;
    const TickReport* collected_ = nullptr;
    Pipeline pipeline_{
        *this,
        {.maxTicksInSubmission = WaterSim::kMaxTicksInSubmission, .tickWaitsForDevice = false}};
};

} // namespace wildfire::water

namespace wildfire {

struct WaterSim::Impl : water::Solver {
    using Solver::Solver;
    static Solver& get(const WaterSim& sim) { return *sim.impl_; }
};

} // namespace wildfire
