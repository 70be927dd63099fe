#pragma once

#include "fire/sweep/sweep_layout.h"

#include <wildfire/fire/change.hpp>
#include <wildfire/fire/settings.hpp>
#include <wildfire/fire/sweep.hpp>

namespace wildfire::fire {

/// The limit on all of a runner's copies of the grid. There is always at least one.
inline constexpr std::uint64_t kMaxGridCopyBytes = std::uint64_t{1} << 30U;

struct PlannedRun {
    SweepRun run;
    std::vector<FireChange> ignition; ///< Applied in tick 1.
};

struct SweepConcurrency {
    std::size_t workerCount = 1;  ///< The threads that may call SweepRunner::simulate at once.
    std::size_t maxBatchSize = 1; ///< The runs in one such call.
};

/// Simulates one grid repeatedly on one back end, and adds up where each fire arrived.
class SweepRunner {
public:
    SweepRunner() = default;
    virtual ~SweepRunner() = default;
    SweepRunner(const SweepRunner&) = delete;
    SweepRunner& operator=(const SweepRunner&) = delete;

    /// Prepares for `runCount` runs.
    virtual SweepConcurrency reserve(std::size_t runCount) = 0;

    /// Sets each run's `fuelLost` and `lastBurningTick`. If it throws, the totals are unchanged.
    virtual void simulate(std::size_t worker, std::span<PlannedRun> batch, std::uint32_t ticks) = 0;

    virtual std::vector<ColumnTotals> totals() = 0;
};

/// Each run replaces the seed and the wind of `settings`, which has no transport. `content` has no
/// heat, and must outlive the runner. The natural rule uses its materials.
std::unique_ptr<SweepRunner> createCpuSweepRunner(const Device& device,
                                                  const FireSettings& settings,
                                                  const FireContent& content);
std::unique_ptr<SweepRunner> createGpuSweepRunner(const Device& device,
                                                  const FireSettings& settings,
                                                  const FireContent& content);

} // namespace wildfire::fire
