// The implementation of ForestSim.
#pragma once

#include "forest/submission.hpp"
#include "forest/view.hpp"
#include "runtime/tick_pipeline.hpp"

#include <wildfire/forest.hpp>

namespace wildfire::forest {

using Pipeline = TickPipeline<ForestTick, TickInputs, Submission>;

class Solver : private Pipeline::Stages {
public:
    /// If `saved` has no regions, the forest starts unburnt.
    Solver(const Device& device, const State& saved);

    void queue(std::span<const ForestChange> changes, Schedule when);

    Pipeline& pipeline() { return pipeline_; }
    const Forest& forest() const { return forest_; }
    const ForestSettings& settings() const { return settings_; }
    std::uint64_t tickCount() const { return forcing_.tick; }
    const ForestWeather& weather() const { return forcing_.weather; }
    const ForestTotals& totals() const { return totals_; }
    const Storage& storage() const { return *storage_; }
    SolverResources resources() const { return {*storage_, kernels_, settings_, substepCount_}; }
    View view() const;
    ForestMemory memory() const;

    Digest digest();
    ForestSnapshot snapshot();

    /// Downloads `extents` contiguously, after every submitted tick.
    template <typename Value>
    std::vector<Value> read(const gpu::Buffer& buffer, std::span<const gpu::Extent> extents) {
        std::uint64_t bytes = 0;
        for (const gpu::Extent& extent : extents)
            bytes += extent.size;
        std::vector<Value> values(bytes / sizeof(Value));
        if (bytes > 0)
            transfer_.download(buffer, extents, std::as_writable_bytes(std::span(values)));
        return values;
    }

    template <typename Value>
    std::vector<Value> read(const gpu::Buffer& buffer, gpu::Extent extent) {
        return read<Value>(buffer, std::span(&extent, 1));
    }

    /// `stages` must outlive the ticks that use it.
    void setStages(const SubstepStages& stages) { stages_ = &stages; }

private:
    std::unique_ptr<Submission> createSubmission() override;
    void takeInputs(TickInputs& inputs) override { queue_.take(inputs); }
    void restoreInputs(TickInputs& inputs) override { queue_.putBack(inputs); }
    void shrinkToFit() override;
    std::uint64_t getInputBytes(const TickInputs& inputs) const override {
        return getCapacityBytes(inputs);
    }
    void startTicks(Submission& submission, std::span<TickInputs> inputs) override;
    bool pollTick(Submission& submission, std::size_t /*tickIndex*/) override {
        return submission.finished();
    }
    void waitForTick(Submission& submission, std::size_t /*tickIndex*/) override {
        submission.wait();
    }
    ForestTick readTick(const Submission& submission, std::size_t tickIndex) override;

    std::uint64_t countSubstepsDone() const { return tickCount() * substepCount_; }
    void restore(const State& saved);
    void readEvents(std::uint32_t end);
    Counters readLatestCounters();

    Forest forest_;
    ForestSettings settings_;
    std::uint32_t substepCount_; ///< Per tick.
    std::shared_ptr<const Storage> storage_;
    Kernels kernels_;
    SubstepStages defaultStages_;
    const SubstepStages* stages_ = &defaultStages_;

    ChangeQueue<ForestChange> queue_;
    Forcing forcing_;        ///< As of the last tick submitted.
    Forcing pendingForcing_; ///< Scratch, so that a failed submission changes nothing.

    // As of the last tick collected.
    Counters counters_;
    ForestTotals totals_;
    std::uint32_t eventsRead_ = 0;
    std::vector<ForestEvent> events_;

    gpu::Transfer transfer_;
    Submission utilitySubmission_;
    Pipeline pipeline_;
};

} // namespace wildfire::forest

namespace wildfire {

struct ForestSim::Impl final : forest::Solver {
    using Solver::Solver;
    static Solver& getSolver(const ForestSim& sim) { return *sim.solver_; }
};

inline forest::Solver& getImpl(const ForestSim& sim) {
    return ForestSim::Impl::getSolver(sim);
}

} // namespace wildfire
