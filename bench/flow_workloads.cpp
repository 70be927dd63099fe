// The workloads of flowing water; docs/performance.md describes them.
#include "base/checks.hpp"
#include "copy_floor.hpp"
#include "flow_baseline.hpp"
#include "workload.hpp"

namespace wildfire::bench {
namespace {

constexpr int kFlowRounds = 5;
constexpr int kFlowTicksPerRound = 6;

/// Waves over bumps, in which every cell moves. A quarter of the rows are contaminated.
FlowingWater makeMovingFlow(Size size) {
    FlowingWater flow = {.columns = size.width, .rows = size.height};
    validate(flow);
    for (int row = 0; row < flow.rows; ++row) {
        for (int column = 0; column < flow.columns; ++column) {
            flow.ground.push_back(static_cast<float>((7 * column + 13 * row) % 16) / 32);
            flow.level.push_back(2 + static_cast<float>((column + 2 * row) % 37) / 37);
            flow.contamination.push_back(4 * row < flow.rows ? static_cast<float>(column % 9) / 8
                                                             : 0);
        }
    }
    return flow;
}

/// The time of a tick is that of its step, on the device's clock. Calls `compare()` after each
/// round.
template <typename Compare>
Result timeFlowTicks(WaterSim& water, const Case& row, const Compare& compare) {
    Samples host;
    Samples step;
    for (int round = 0; round < kFlowRounds; ++round) {
        for (int tick = 0; tick < kFlowTicksPerRound; ++tick)
            host.add(measureMicroseconds([&] { step.add(water.tick().gpuMicroseconds); }));
        compare();
    }
    const double hostMicroseconds = host.median().value_or(0);
    return {.row = row,
            .microseconds = step.median().value_or(hostMicroseconds),
            .hostMicroseconds = hostMicroseconds,
            .gpuMicroseconds = step.median(),
            .bytesPerCell =
                static_cast<double>(water.memory().state) / row.size.width / row.size.height,
            .digest = water.digest()};
}

/// The floor is a copy of the state: the ground, and the four words of each cell.
Result timeFlow(const Device& device, const Case& row, Pacing /*pacing*/) {
    WaterSim water(device, {.timing = true}, {.flows = {makeMovingFlow(row.size)}});
    CopyFloor floor(device, sizeof(flow::CellWords) * row.size.width * row.size.height);
    floor.warmUpGpuClock();
    Samples floorTimes;
    Result result =
        timeFlowTicks(water, row, [&] { floorTimes.add(floor.time(kFlowTicksPerRound)); });
    result.floorMicroseconds = floorTimes.median();
    return result;
}

/// One thread of the CPU back end, whatever the device, against the plain scalar loop.
Result timeFlowOnOneThread(const Device& /*device*/, const Case& row, Pacing /*pacing*/) {
    WaterSim water(Device({.backend = Backend::Cpu, .threadCount = 1}), {.timing = true},
                   {.flows = {makeMovingFlow(row.size)}});
    FlowBaseline baseline(water.snapshot());
    Samples baselineTimes;
    Result result = timeFlowTicks(water, row, [&] {
        for (int tick = 0; tick < kFlowTicksPerRound; ++tick)
            baselineTimes.add(measureMicroseconds([&] { baseline.tick(); }));
    });
    if (!baseline.matches(water.snapshot()))
        fail(ErrorCode::InvalidState, "the baseline's cells differ from the solver's");
    result.baselineMicroseconds = baselineTimes.median();
    return result;
}

} // namespace

std::vector<Workload> flowWorkloads() {
    constexpr Size kMap = {256, 256, 1};
    return {{"water", "flow", {kMap}, {kMap, {4096, 4096, 1}}, timeFlow},
            {"water", "flow-serial", {kMap}, {kMap}, timeFlowOnOneThread}};
}

} // namespace wildfire::bench
