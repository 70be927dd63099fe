// Renders a fire grid and a forest at peak fire, and a lake with many floaters.
#include "frames.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/water.hpp>

#include <cmath>

namespace wildfire::bench {
namespace {

constexpr int kPeakFireTick = 200;
constexpr double kPeakForestFireSeconds = 30;
constexpr int kFireFrameCount = 7;
constexpr int kLakeFloaters = 1000;
constexpr int kLakeFrames = 15;

template <typename Sim>
Result timeFireFrames(const Device& device, const Case& row, Sim& sim, std::size_t cells) {
    const Resolution resolution = getResolution(row);
    const RenderOptions options = {.resolution = resolution,
                                   .camera = frame(findAction(sim), resolution)};
    Result result = timeFrames(
        device, row, kFireFrameCount, [&] { sim.tick(); },
        [&](Renderer& renderer) { renderer.submit(sim, options); });
    result.bytesPerCell = static_cast<double>(sim.memory().state) / static_cast<double>(cells);
    result.digest = sim.digest();
    return result;
}

Result timeValley(const Device& device, const Case& row, Pacing /*pacing*/) {
    getResolution(row);
    FireSim fire(device, makeFireScenario("valley"));
    while (fire.tickCount() < kPeakFireTick)
        fire.tick();
    return timeFireFrames(device, row, fire, fire.grid().cellCount());
}

/// `forest-large` under its plume, with a tenth of it newly lit on top of what already burns.
Result timeForestFrames(const Device& device, const Case& row, Pacing /*pacing*/) {
    getResolution(row);
    const ForestScenario large = makeForestScenario("forest-large");
    ForestSim sim(device, large.forest, large.settings);
    sim.queueAll(large.ignition);
    while (sim.totals().time < kPeakForestFireSeconds)
        sim.tick();
    const float ahead = findAction(sim).maxCorner.x + 10;
    sim.queue(ForestIgnition{.area = {.x = ahead, .z = -25, .radius = 10, .sweepZ = 50}});
    sim.tick();
    return timeFireFrames(device, row, sim, large.forest.modules().size());
}

/// Choppy, and at the finest tier.
WaterContent makeCrowdedLake() {
    constexpr float kGoldenAngle = 2.399963F;
    WaterContent lake = {.bodies = {{.size = {128, 128},
                                     .depth = 6,
                                     .quality = WaterQuality::Ultra,
                                     .look = {.causticStrength = 0.6F}}}};
    for (int number = 0; number < kLakeFloaters; ++number) {
        const float angle = kGoldenAngle * static_cast<float>(number);
        const float radius = 1.4F * std::sqrt(static_cast<float>(number));
        lake.floaters.push_back(
            {.id = static_cast<FloaterId>(number),
             .hulls = {{.shape = static_cast<HullShape>(number % 3)}},
             .density = 0.5F,
             .motion = {.position = {radius * std::cos(angle), 0, radius * std::sin(angle)},
                        .rotation = {0, std::sin(angle), 0, 1},
                        .velocity = {1, 0, 0}}});
    }
    return lake;
}

Result timeLakeFrames(const Device& device, const Case& row, Pacing /*pacing*/) {
    const Resolution resolution = getResolution(row);
    WaterSim water(device, {}, makeCrowdedLake());
    const RenderOptions options = {.resolution = resolution,
                                   .camera =
                                       frame(findAction(water), resolution, viewpointFor(water))};
    const auto advance = [&] {
        water.submit();
        water.wait();
    };
    Result result = timeFrames(device, row, kLakeFrames, advance,
                               [&](Renderer& renderer) { renderer.submit(water, options); });
    result.digest = water.digest();
    return result;
}

} // namespace

std::vector<Workload> renderWorkloads() {
    return {{"fire", "render", {}, {{1920, 1080}}, timeValley},
            {"forest", "forest-render", {}, {{1920, 1080}}, timeForestFrames},
            {"water", "water-render", {}, {{1920, 1080}}, timeLakeFrames}};
}

} // namespace wildfire::bench
