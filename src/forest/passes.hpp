#pragma once

#include "base/integers.hpp"
#include "forest/kernels.hpp"
#include "forest/storage.hpp"
#include "forest/weather.hpp"

namespace wildfire::forest {

/// Everything that one substep's commands depend on. Other inputs are in the submission's edit
/// buffer: the wind, then the changes, then the burners.
struct SubstepPlan {
    std::uint32_t reportIndex = 0; ///< Of its tick, within the submission.
    bool endsTick = true;
    bool isOdd = false;
    bool isAtStart = false; ///< One of the simulation's first two substeps.
    std::uint32_t windEditIndex = 0;
    std::uint32_t editCount = 0;
    std::uint32_t burnerCount = 0;
    WeatherStep weather = {};

    bool operator==(const SubstepPlan&) const = default;
};

/// What all of a solver's ticks share.
struct SolverResources {
    const Storage& storage;
    const Kernels& kernels;
    const ForestSettings& settings;
    std::uint32_t substepCount; ///< Per tick.

    float getSubstepSeconds() const { return settings.timeStep / static_cast<float>(substepCount); }
};

class Passes;

/// The two stages that the benchmark's baseline replaces with textbook implementations.
class SubstepStages {
public:
    SubstepStages() = default;
    virtual ~SubstepStages() = default;
    SubstepStages(const SubstepStages&) = delete;
    SubstepStages& operator=(const SubstepStages&) = delete;

    /// Must record a barrier, and step the modules after it.
    virtual void stepModules(Passes& passes) const;

    /// Leaves the pressure on side 0 of the finest level. An override must start with
    /// Passes::computeDivergence() and end with Passes::subtractPressureGradient(), or call
    /// Passes::projectVelocity().
    virtual void projectVelocity(Passes& passes) const;

    /// Must change whenever the recorded commands would, to invalidate cached command buffers.
    virtual long version() const { return 0; }
};

/// Records the dispatches of ticks.
class Passes {
public:
    /// `edits` and `reports` belong to the submission.
    Passes(gpu::Commands& commands, const SolverResources& resources, const gpu::Buffer& edits,
           const gpu::Buffer& reports);

    void initializeFuelArea();
    void recordSubstep(const SubstepPlan& plan, const SubstepStages& stages);

    /// Writes the digest of the state after `substep` to the first report.
    void recordDigest(std::uint64_t substep);

    // Building blocks for a SubstepStages.

    /// Binds the tick's buffers, followed by `extra` if it is not null.
    void bind(const gpu::Kernel& kernel, const gpu::Buffer* extra = nullptr);
    void barrier();
    void stepActiveModules();
    void projectVelocity(const WorkgroupKernels& kernels);
    void computeDivergence();
    void relax(std::size_t level, std::uint32_t side, float weight);
    void subtractPressureGradient();
    ModuleConstants getModuleConstants() const;
    const Kernels& kernels() const { return kernels_; }

    template <typename PassConstants>
    void run(const gpu::Kernel& kernel, std::uint32_t threadCount, const PassConstants& constants) {
        push(kernel, constants);
        commands_.dispatch(kernel, divideRoundingUp(threadCount, kGroupSize));
    }

private:
    template <typename PassConstants>
    void push(const gpu::Kernel& kernel, const PassConstants& constants) {
        struct PushConstants {
            ForestParams params;
            PassConstants constants;
        };
        commands_.push(kernel, PushConstants{params_, constants});
    }

    /// Records the firebrands on a substep's first call, and the litter on its second, which must
    /// follow a barrier. Neither accesses the pressure, so they overlap a dispatch of its solver.
    void recordNextConcurrentStage();

    void applyEdits(RangeConstants edits);
    void recordVCycle(std::size_t level, const gpu::Kernel* coarseCycle);
    void recordTiledProjection(const WorkgroupKernels& kernels);
    void smoothTiles(const gpu::Kernel& kernel, const SmoothingConstants& pass);
    void runCoarseCycle(const gpu::Kernel& kernel, std::size_t firstLevel);
    void applyWeatherStep(const WeatherStep& step);
    void sumDigest();
    float getFilterCells() const;
    GasConstants getGasConstants() const;

    gpu::Commands& commands_;
    const Storage& storage_;
    const Kernels& kernels_;
    const ForestSettings& settings_;
    float substepSeconds_;
    const gpu::Buffer& edits_;
    const gpu::Buffer& reports_;
    ForestParams params_;
    std::uint32_t windEditIndex_ = 0; ///< Of the substep being recorded.
    int concurrentStageCount_ = 0;    ///< Recorded so far in that substep.
};

} // namespace wildfire::forest
