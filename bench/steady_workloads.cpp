// Measures each solver's tick time jitter in a steady state; see docs/performance.md.
#include "floater_scene.hpp"
#include "front.hpp"
#include "submit_floor.hpp"
#include "workload.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/sand.hpp>

namespace wildfire::bench {
namespace {

constexpr int kSteadyGpuTicks = 2000;
constexpr int kSteadyCpuTicks = 200;

/// Times whole ticks on the host's clock. An empty submission follows each, and shows how much of
/// the spread is the machine's. `prepare` comes before each tick, and is not timed.
template <typename Prepare, typename Tick>
Result timeSteadyTicks(const Device& device, const Case& row, int warmUpTicks,
                       const Prepare& prepare, const Tick& tick) {
    const int ticks = device.info().kind == DeviceKind::Cpu ? kSteadyCpuTicks : kSteadyGpuTicks;
    SubmitFloor floor(device, row.solver == "forest" ? Backend::Vulkan : device.info().backend);
    Samples ours;
    Samples floorTimes;
    for (int done = -warmUpTicks; done < ticks; ++done) {
        if (done == 0)
            ours = floorTimes = {};
        prepare();
        ours.add(measureMicroseconds(tick));
        floorTimes.add(floor.time());
    }
    const double microseconds = ours.median().value_or(0);
    return {.row = row,
            .microseconds = microseconds,
            .floorMicroseconds = floorTimes.median(),
            .hostMicroseconds = microseconds,
            .p99Microseconds = ours.percentile(99),
            .floorP99Microseconds = floorTimes.percentile(99)};
}

/// A field of grass, one row of which is refuelled and ignited on each tick.
Result steadyFire(const Device& device, const Case& row, Pacing /*pacing*/) {
    const Grid grid(row.size);
    const int columns = std::min(grid.width(), 256);
    const int rows = std::min(grid.height(), 64);
    std::vector<Cell> land = makeGrassland(grid);
    std::ranges::replace(land, cells::kGrass, cells::kBare);
    FireSim fire(device, {.size = row.size, .seed = kFireSeed}, land);

    std::vector<FireChange> sown(columns, {.setCell = cells::kGrass.withHeat(15)});
    const auto chooseRow = [&] {
        const auto y = static_cast<int>(fire.tickCount() % rows);
        for (int x = 0; x < columns; ++x)
            sown[x].cell = grid.index(x, y, grid.depth() / 4);
    };
    Samples deltas;
    Result result = timeSteadyTicks(device, row, 2 * rows, chooseRow, [&] {
        fire.queueAll(sown);
        const FireTick tick = fire.tick();
        readAll(tick.cells, [](const CellDelta& delta) { return delta.index; });
        readAll(tick.transport, [](const TransportDelta& delta) { return delta.index; });
        deltas.add(static_cast<double>(tick.cells.size()));
    });
    result.deltasPerTick = deltas.median();
    result.digest = fire.digest();
    return result;
}

/// Trees do not regrow, so the same range of ticks is repeated. The size is the air grid's; a large
/// one selects the large forest.
Result steadyForest(const Device& device, const Case& row, Pacing /*pacing*/) {
    constexpr std::uint64_t kLoopStartTick = 10;
    constexpr std::uint64_t kLoopEndTick = 110;
    constexpr int kMaxSmallAirWidth = 24;
    ForestRecipe recipe =
        forestRecipe(row.size.width > kMaxSmallAirWidth ? "forest-large" : "forest-small");
    recipe.settings.air = {0, row.size.width, row.size.height, row.size.depth};
    const ForestScenario scenario = makeForestScenario(recipe);
    const ForestGround& ground = scenario.forest.ground();
    const ForestIgnition band = {
        {.z = -ground.length, .radius = ground.width / 20, .sweepZ = 2 * ground.length}};

    ForestSim sim(device, scenario.forest, scenario.settings);
    const auto keepBurning = [&] {
        if (sim.tickCount() == kLoopEndTick)
            sim = ForestSim(device, scenario.forest, scenario.settings);
        if (sim.tickCount() == 0)
            sim.queue(band);
        while (sim.tickCount() < kLoopStartTick)
            sim.tick();
    };
    Result result = timeSteadyTicks(device, row, 0, keepBurning, [&] {
        readAll(sim.tick().events, [](const ForestEvent& event) { return event.module; });
    });
    result.digest = sim.digest();
    return result;
}

/// Sand rains from the top row, and the bottom row is emptied.
Result steadySand(const Device& device, const Case& row, Pacing /*pacing*/) {
    constexpr int kRainPercent = 20;
    const SandPoint corner = {row.size.width - 1, row.size.height - 1};
    SandSim sand(device, {.width = row.size.width, .height = row.size.height});
    SandStroke rain = {.material = sand.materials().id("sand"),
                       .to = corner,
                       .brush = SandBrush::Box,
                       .percent = kRainPercent};
    sand.queue(rain);
    rain.to = SandPoint{corner.x, 0};
    const SandStroke drain = {.from = {0, corner.y}, .to = corner, .brush = SandBrush::Box};

    Result result = timeSteadyTicks(
        device, row, row.size.height, [] {},
        [&] {
            sand.queueAll(std::array{rain, drain});
            readAll(sand.tick().changed.bits, [](std::uint32_t word) { return word; });
        });
    result.digest = sand.digest();
    return result;
}

/// The boxes of `floaters`, once their wakes have filled the lakes.
Result steadyWater(const Device& device, const Case& row, Pacing /*pacing*/) {
    FloaterBenchmarkScene floaterScene(row.size);
    WaterSim sim(device, {.readback = Readback::Exact}, floaterScene.content());
    std::span<const FloaterMove> moves;
    const auto moveBoxes = [&] {
        moves = floaterScene.computeMoves(sim.tickCount());
    };
    Result result = timeSteadyTicks(device, row, 2 * kWaterTicksPerSecond, moveBoxes, [&] {
        sim.queueAll(moves);
        sim.submit();
        readAll(sim.wait().forces,
                [](const FloaterForce& push) { return push.force.y > 0 ? 1U : 0U; });
    });
    result.digest = sim.digest();
    return result;
}

} // namespace

std::vector<Workload> steadyWorkloads() {
    return {
        {"fire", "steady-fire", {{32, 32, 8}}, {{256, 256, 32}}, steadyFire},
        {"forest", "steady-forest", {{24, 8, 24}}, {{88, 8, 24}}, steadyForest},
        {"sand", "steady-sand", {{128, 128}}, {{2048, 2048}}, steadySand},
        {"water", "steady-water", {{64, 1, 100}}, {{256, 16, 1000}}, steadyWater},
    };
}

} // namespace wildfire::bench
