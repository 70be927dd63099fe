// The water solver's workloads; docs/performance.md describes them.
#include "floater_scene.hpp"
#include "submit_floor.hpp"
#include "water_baseline.hpp"
#include "workload.hpp"

#include <cmath>

namespace wildfire::bench {
namespace {

constexpr int kWaterTicksPerRound = 10;

/// Queues the moves, ticks, and reads every force. Unless it waits, the device may fall behind by
/// the solver's latency, as it does in a game.
double timeWaterTick(WaterSim& water, std::span<const FloaterMove> moves, bool waits,
                     Samples& gpu) {
    return measureMicroseconds([&] {
        water.queueAll(moves);
        if (waits)
            water.submit();
        const WaterTick tick = waits ? water.wait() : water.tick();
        readAll(tick.forces, [](const FloaterForce& push) { return push.force.y > 0 ? 1U : 0U; });
        gpu.add(tick.gpuMicroseconds);
    });
}

Result waterResult(const Case& row, const WaterSim& water, const Samples& ours,
                   const Samples& floor) {
    const double cells = static_cast<double>(row.size.width) * row.size.width * row.size.height;
    return {.row = row,
            .microseconds = ours.median().value_or(0),
            .floorMicroseconds = floor.median(),
            .hostMicroseconds = ours.median().value_or(0),
            .bytesPerCell = static_cast<double>(water.memory().state) / cells,
            .digest = water.digest()};
}

Result floaters(const Device& device, const Case& row, Pacing pacing) {
    constexpr int kWaterRounds = 7;
    FloaterBenchmarkScene floaterScene(row.size);
    WaterSim water(device, {.readback = Readback::Exact}, floaterScene.content());
    WaterBaseline baseline(device, floaterScene.content(), floaterScene.boxesPerLake());
    SubmitFloor floor(device);

    Samples ours;
    Samples baselineTimes;
    Samples floorTimes;
    Samples gpu;
    for (int round = 0; round < kWaterRounds; ++round) {
        // The first round warms up.
        if (round == 1)
            ours = baselineTimes = floorTimes = {};
        for (int tick = 0; tick < kWaterTicksPerRound; ++tick) {
            const bool waits = pacing == Pacing::Latency || tick + 1 == kWaterTicksPerRound;
            ours.add(
                timeWaterTick(water, floaterScene.computeMoves(water.tickCount()), waits, gpu));
            if (waits)
                floorTimes.add(floor.time());
        }
        for (int tick = 0; tick < 3; ++tick) {
            const std::span<const FloaterMove> moves = floaterScene.computeMoves(round * 3 + tick);
            baselineTimes.add(measureMicroseconds([&] { baseline.tick(moves); }));
        }
    }
    Result result = waterResult(row, water, ours, floorTimes);
    result.baselineMicroseconds = baselineTimes.median();

    // Timestamps have a cost of their own, so the device's share comes from a second run.
    water = WaterSim(device, {.readback = Readback::Exact, .timing = true}, floaterScene.content());
    for (int tick = 0; tick < kWaterTicksPerRound; ++tick)
        timeWaterTick(water, floaterScene.computeMoves(tick), true, gpu);
    result.gpuMicroseconds = gpu.median();
    return result;
}

/// Lakes with nothing in them, once a splash in the first has died away.
Result calm(const Device& device, const Case& row, Pacing pacing) {
    std::vector<WaterBody> lakes = makeLakes(row.size);
    for (WaterBody& lake : lakes)
        lake.idleMode = IdleMode::Calm;
    WaterSim water(device, {.readback = Readback::Exact}, {.bodies = lakes});
    water.queue(Splash{.depth = 0.002F, .foam = 0});
    while (water.tick().awakeBodies > 0)
        continue;

    SubmitFloor floor(device);
    Samples ours;
    Samples floorTimes;
    Samples gpu;
    for (int tick = 0; tick < 10 * kWaterTicksPerRound; ++tick) {
        ours.add(timeWaterTick(water, {}, pacing == Pacing::Latency, gpu));
        floorTimes.add(floor.time());
    }
    return waterResult(row, water, ours, floorTimes);
}

/// A post at `index` of a square lattice of `count` that spans the lake.
WaterSolid makePost(const WaterBody& lake, int index, int count, float width) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    const auto getShare = [&](int step) {
        return (static_cast<float>(step) + 0.5F) / static_cast<float>(side) - 0.5F;
    };
    Vector3 position = lake.transform.position;
    position.x += getShare(index % side) * lake.size.x;
    position.z += getShare(index / side) * lake.size.y;
    return {.id = static_cast<SolidId>(index),
            .hull = {.size = {width, 2, width}, .transform = {position}}};
}

/// Replaces one solid on each tick. The floor does that in a lake that has no others.
Result solids(const Device& device, const Case& row, Pacing pacing) {
    const int count = row.size.depth;
    WaterContent content = {.bodies = makeLakes(row.size)};
    const WaterBody lake = content.bodies.front();
    WaterSim sparse(device, {.readback = Readback::Exact}, content);
    for (int index = 0; index < count; ++index)
        content.solids.push_back(makePost(lake, index, count, 0.1F));
    WaterSim crowded(device, {.readback = Readback::Exact}, content);

    Samples ours;
    Samples floorTimes;
    Samples gpu;
    for (int tick = 0; tick < 2 * kWaterTicksPerRound; ++tick) {
        const WaterSolid post = makePost(lake, count / 3, count, tick % 2 == 0 ? 2 : 3);
        crowded.queue(post);
        ours.add(timeWaterTick(crowded, {}, pacing == Pacing::Latency, gpu));
        sparse.queue(post);
        floorTimes.add(timeWaterTick(sparse, {}, pacing == Pacing::Latency, gpu));
    }
    return waterResult(row, crowded, ours, floorTimes);
}

} // namespace

std::vector<Workload> waterWorkloads() {
    constexpr Size kPond = {64, 1, 1};
    return {
        {"water",
         "floaters",
         {kPond, {64, 4, 1000}, {64, 4, 10000}},
         {kPond, {256, 16, 1000}, {256, 16, 10000}},
         floaters},
        {"water", "calm", {{64, 16, 1}}, {{256, 16, 1}}, calm},
        {"water", "solids", {{64, 1, 4000}}, {{64, 1, 4000}, {256, 1, 30000}}, solids},
    };
}

} // namespace wildfire::bench
