// Measures sweeps of `valley`. Each time is that of whole runs, over the ticks that they were
// given. The digest is of the fuel that each run lost.
#include "workload.hpp"

#include <wildfire/fire/scenarios.hpp>
#include <wildfire/fire/sweep.hpp>

#include <numeric>

namespace wildfire::bench {
namespace {

constexpr std::uint32_t kSweepTicks = 500;

enum class SweepCall { Run, RunAll };

Result timeRuns(const Device& device, const Case& row, const FireRules& rules,
                std::uint32_t runCount, SweepCall call) {
    Sweep sweep(device,
                makeFireScenario("valley", {row.size.width, row.size.height, row.size.depth}),
                {.ticks = kSweepTicks, .rules = rules});
    std::vector<std::uint32_t> numbers(runCount);
    std::iota(numbers.begin(), numbers.end(), 0U);
    const double total = measureMicroseconds([&] {
        if (call == SweepCall::RunAll) {
            sweep.runAll(numbers);
            return;
        }
        for (const std::uint32_t number : numbers)
            sweep.run(number);
    });
    const double microseconds = total / (runCount * kSweepTicks);
    Result result = {.row = row, .microseconds = microseconds, .hostMicroseconds = microseconds};
    for (const SweepRun& run : sweep.result().runs)
        result.digest = combine(result.digest, {run.fuelLost});
    return result;
}

Result timeSingleRuns(const Device& device, const Case& row, Pacing /*pacing*/) {
    return timeRuns(device, row, FireRules::wildfire(), row.size.width > 128 ? 40 : 4,
                    SweepCall::Run);
}

Result timeRunAll(const Device& device, const Case& row, const FireRules& rules) {
    return timeRuns(device, row, rules, row.size.width > 64 ? 1000 : 4, SweepCall::RunAll);
}

/// The baseline runs one fire at a time.
Result timeBatchedRuns(const Device& device, const Case& row, Pacing pacing) {
    const double baselineMicroseconds = timeSingleRuns(device, row, pacing).microseconds;
    Result result = timeRunAll(device, row, FireRules::wildfire());
    result.baselineMicroseconds = baselineMicroseconds;
    return result;
}

/// The floor is the same sweep under the `wildfire` rules.
Result timeNaturalRuns(const Device& device, const Case& row, Pacing /*pacing*/) {
    const double floorMicroseconds = timeRunAll(device, row, FireRules::wildfire()).microseconds;
    Result result = timeRunAll(device, row, FireRules::natural());
    result.floorMicroseconds = floorMicroseconds;
    return result;
}

} // namespace

std::vector<Workload> sweepWorkloads() {
    const std::vector<Size> cpuSizes = {{64, 64, 16}};
    const std::vector<Size> batchSizes = {{80, 80, 20}, {256, 256, 32}};
    return {{"fire", "sweep", cpuSizes, {{256, 256, 32}}, timeSingleRuns},
            {"fire", "sweep-batch", cpuSizes, batchSizes, timeBatchedRuns},
            {"fire", "sweep-natural", cpuSizes, batchSizes, timeNaturalRuns}};
}

} // namespace wildfire::bench
