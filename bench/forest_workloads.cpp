// The forest solver's workloads; docs/performance.md describes them.
#include "forest/queries.hpp"
#include "forest/solver.hpp"
#include "forest_baseline.hpp"
#include "submit_floor.hpp"
#include "workload.hpp"

#include "base/checks.hpp"

#include <wildfire/forest/growth.hpp>

namespace wildfire::bench {
namespace {

constexpr double kBurningFraction = 0.1;
constexpr int kSettlingRounds = 10; ///< The plume starts, and the baseline finds its sweeps.
constexpr int kForestRounds = 3;
constexpr int kForestTicksPerRound = 8;

/// Lights the upwind end: a little over a tenth of the modules, since trunks do not catch.
ForestIgnition upwindEnd(const Forest& forest) {
    constexpr double kIgnitedFraction = 1.1 * kBurningFraction;
    std::vector<float> centresX;
    for (const ForestModule& module : forest.modules())
        centresX.push_back(module.centre.x);
    const auto edge =
        centresX.begin() +
        static_cast<std::ptrdiff_t>(kIgnitedFraction * static_cast<double>(centresX.size()));
    std::ranges::nth_element(centresX, edge);
    const ForestGround& ground = forest.ground();
    return {.area = {.x = *edge - ground.width,
                     .z = -ground.length,
                     .radius = ground.width,
                     .sweepZ = 2 * ground.length}};
}

/// A burning forest, and the times of its ticks.
class TimedForest {
public:
    TimedForest(const Device& device, const ForestScenario& scenario)
        : sim(device, scenario.forest, scenario.settings) {
        sim.queue(upwindEnd(scenario.forest));
    }

    void run(int ticks, bool isTimed) {
        ForestTick tick;
        const double time = measureMicroseconds([&] {
            sim.submit(ticks);
            while (sim.ticksInFlight() > 0) {
                tick = sim.wait();
                readAll(tick.events, [](const ForestEvent& event) { return event.module; });
            }
        });
        if (!isTimed)
            return;
        const auto modules = static_cast<double>(sim.forest().modules().size());
        if (tick.totals.burningModules < kBurningFraction * modules)
            fail(ErrorCode::InvalidState, "only {} of {} modules burn, and a tenth should",
                 tick.totals.burningModules, modules);
        host.add(time / ticks);
        gpu.add(tick.gpuMicroseconds);
    }

    double residual() const { return forest::measureDivergence(getImpl(sim)).afterProjection; }

    ForestSim sim;
    Samples host;
    Samples gpu;
};

/// Whole ticks, on the host's clock. The row's size is that of the air, in cells.
Result timeForest(const Device& device, const Case& row, Pacing pacing, ForestRecipe recipe,
                  bool hasBaseline) {
    ForestAir& air = recipe.settings.air;
    if (row.size != Size{air.cellsX, air.cellsY, air.cellsZ})
        air = {0, row.size.width, row.size.height, row.size.depth};
    const ForestScenario scenario = makeForestScenario(recipe);
    TimedForest ours(device, scenario);
    std::optional<ForestBaseline> method;
    std::optional<TimedForest> baseline;
    if (hasBaseline)
        getImpl(baseline.emplace(device, scenario).sim)
            .setStages(method.emplace(device, scenario.forest));

    SubmitFloor floor(device, Backend::Vulkan);
    Samples floorTimes;
    for (int round = -kSettlingRounds; round < kForestRounds; ++round) {
        const bool isTimed = round >= 0;
        // The last round that is not timed makes room for the others' submissions.
        const int ticks = round >= -1 ? kForestTicksPerRound : 1;
        const int together = pacing == Pacing::Throughput ? ticks : 1;
        for (int done = 0; done < ticks; done += together)
            floorTimes.add(floor.time(together));
        for (int done = 0; done < ticks; done += together)
            ours.run(together, isTimed);
        if (!baseline || !method)
            continue;
        for (int done = 0; done < ticks; done += together)
            baseline->run(together, isTimed);
        method->matchResidual(baseline->residual() / std::max(ours.residual(), 1e-30));
    }

    const double microseconds = ours.host.median().value_or(0);
    const ForestMemory memory = ours.sim.memory();
    return {.row = row,
            .microseconds = microseconds,
            .baselineMicroseconds = baseline ? baseline->host.median() : std::nullopt,
            .floorMicroseconds = floorTimes.median(),
            .hostMicroseconds = microseconds,
            .gpuMicroseconds = ours.gpu.median(),
            .bytesPerCell = static_cast<double>(memory.state + memory.changes) / row.size.width /
                            row.size.height / row.size.depth,
            .digest = ours.sim.digest()};
}

Result smallForest(const Device& device, const Case& row, Pacing pacing) {
    return timeForest(device, row, pacing, forestRecipe("forest-small"), true);
}

Result largeForest(const Device& device, const Case& row, Pacing pacing) {
    return timeForest(device, row, pacing, forestRecipe("forest-large"), true);
}

/// The trees of forest-large, on ten times its ground.
Result twoMillionModules(const Device& device, const Case& row, Pacing pacing) {
    ForestRecipe recipe = forestRecipe("forest-large");
    StandSettings& stand = std::get<StandSettings>(recipe.trees);
    stand.width = 316;
    stand.length = 316;
    stand.counts = {.trees = 30'300, .modules = 2'000'000, .branches = 17'400'000};
    return timeForest(device, row, pacing, recipe, false);
}

} // namespace

std::vector<Workload> forestWorkloads() {
    return {
        {"forest", "forest-small", {{24, 8, 24}}, {{24, 8, 24}}, smallForest},
        {"forest", "forest-large", {}, {{88, 8, 24}}, largeForest},
        {"forest", "two-million", {}, {{256, 64, 256}}, twoMillionModules},
    };
}

} // namespace wildfire::bench
