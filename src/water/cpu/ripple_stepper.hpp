#pragma once

#include "water/cpu/cpu_ripple_state.hpp"
#include "water/cpu/kernels.hpp"

namespace wildfire::water {

/// A copy of a Step, which stays valid while the host changes its body.
struct BodyStep {
    StepParams params = {};
    int columnCount = 0;
    int rowCount = 0;
    std::uint32_t substepCount = 0;
    bool isLinked = false;
};

/// Divides the stages of a tick among the pool's threads. Only the state's jobs may call it. It
/// allocates nothing after its construction.
class RippleStepper {
public:
    explicit RippleStepper(CpuRippleState& state);

    void applyStamps(std::span<const Stamp> stamps, std::uint64_t tick);

    /// `steps` must be sorted by descending substep count. Sets `isAsleep` for their groups.
    void stepBodies(std::span<const BodyStep> steps, std::uint64_t tick, std::span<char> isAsleep);

    void sampleProbes(std::span<const Probe> probes, std::uint64_t tick, ProbeResult* results);

private:
    struct BandTask {
        RowBand band;
        bool zeroesCells = false;
        bool recordsActivity = false;
        bool isActive = false;
    };

    /// Fills `tasks_` for one substep, and returns their cell count.
    std::size_t planSubstep(std::span<const BodyStep> steps, std::uint32_t substep,
                            std::uint32_t tick, std::span<char> isAsleep);

    CpuRippleState& state_;
    cpu::ThreadPool& threadPool_;
    const RippleKernels& kernels_;
    std::vector<BandTask> tasks_;
};

} // namespace wildfire::water
