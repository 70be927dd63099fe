#include "trials.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::test {
namespace {

constexpr float kMargin = 4;     ///< Metres from each end of the plot to the start and the finish.
constexpr float kCanopyBase = 6; ///< Metres above a tree's foot.

/// Fallen wood is not counted, since it would land on NIST's scale.
double getMassLoss(const ForestTotals& totals) {
    return totals.burnt + totals.evaporated;
}

double getCanopyMass(const Forest& forest, const ForestModule& module) {
    return module.centre.y > forest.trees()[module.tree].foot.y + kCanopyBase ? module.foliageMass
                                                                              : 0;
}

bool isCanopyTree(const ForestTree& tree) {
    return tree.height > kCanopyBase;
}

/// Adds the fall of `module` to the fractions of `outcome`.
void countFall(const Forest& forest, const ForestModule& module, FrontOutcome& outcome) {
    outcome.fallenFraction += 1 / static_cast<double>(forest.modules().size());
    if (module.parent != ForestModule::kNoParent)
        return;
    outcome.toppledFraction += 1 / static_cast<double>(forest.trees().size());
    if (isCanopyTree(forest.trees()[module.tree]))
        outcome.toppledCanopyFraction +=
            1 / static_cast<double>(std::ranges::count_if(forest.trees(), isCanopyTree));
}

double findLitterFront(const ForestSim& sim, double reached) {
    constexpr float kSpacing = 0.25F;
    constexpr int kSamples = 40;
    std::vector<ForestPoint> positions;
    positions.reserve(kSamples);
    for (int sample = 0; sample < kSamples; ++sample)
        positions.push_back(
            {.x = static_cast<float>(reached) + kSpacing * static_cast<float>(sample)});
    const std::vector<LitterSample> samples = sim.litter(positions);
    for (std::size_t sample = 0; sample < samples.size(); ++sample)
        reached = samples[sample].burning ? positions[sample].x : reached;
    return reached;
}

/// `track` holds the front's position every `interval` seconds.
double measureSpeed(const std::vector<double>& track, double interval) {
    const auto from =
        std::ranges::lower_bound(track, std::lerp(track.front(), track.back(), 1.0 / 3));
    const auto to = std::ranges::lower_bound(track, track.back());
    return to > from ? (*to - *from) / (static_cast<double>(to - from) * interval) : 0;
}

/// Albini's model of torching trees on flat, open ground, in its own units: feet, inches and miles.
double computeAlbiniDistance(const Forest& forest, double windAt10Metres) {
    constexpr double kFeetPerMetre = 3.2808;
    const auto count = static_cast<double>(forest.trees().size());
    double height = 0;
    double diameter = 0;
    for (const ForestTree& tree : forest.trees()) {
        const ForestNode& foot = forest.nodes()[forest.modules()[tree.modules.first].nodes.first];
        height += kFeetPerMetre * tree.height / count;
        diameter += 12 * kFeetPerMetre * 2 * foot.radius / count;
    }
    const double flameHeight = 15.7 * std::pow(diameter, 0.451) * std::pow(count, 0.4);
    const double duration = 10.7 * std::pow(diameter, -0.278) * std::pow(count, -0.2);
    double loftFactor = duration < 3.5 ? 2.78 * std::pow(duration, 0.418) : 4.7;
    if (height >= flameHeight)
        loftFactor = 4.24 * std::pow(duration, 0.332);
    else if (height >= flameHeight / 2)
        loftFactor = 3.64 * std::pow(duration, 0.391);
    const double loft = loftFactor * flameHeight + height / 2;
    const double cover = 2.2 * std::pow(loft, 0.337) - 4;
    const double windAt20Feet = 2.237 * windAt10Metres / 1.15;
    const double miles = 0.000718 * windAt20Feet * std::sqrt(cover) *
                         (0.362 + std::sqrt(loft / cover) / 2 * std::log(loft / cover));
    return 1609.3 * miles;
}

} // namespace

void runFor(ForestSim& sim, double seconds) {
    const double step = sim.settings().timeStep;
    for (long left = std::lround(seconds / step); left > 0;) {
        const long ticks = std::clamp(std::lround(1 / step), 1L, left);
        sim.submit(static_cast<int>(ticks));
        while (sim.ticksInFlight() > 0)
            sim.wait();
        left -= ticks;
    }
}

FirOutcome burnFir(const Device& device, const FirTrial& trial) {
    ForestSim sim(device, Forest(growDouglasFir(trial.fir)), trial.settings);
    sim.queue(trial.burner);
    FirOutcome outcome;
    for (int second = 1; second <= static_cast<int>(trial.seconds); ++second) {
        const ForestTotals before = sim.totals();
        runFor(sim, second - before.time);
        const double rate =
            (getMassLoss(sim.totals()) - getMassLoss(before)) / (sim.totals().time - before.time);
        outcome.lossRates.push_back(rate);
        if (rate > outcome.peakRate) {
            outcome.peakRate = rate;
            outcome.peakTime = second - 0.5;
        }
    }
    outcome.lost = getMassLoss(sim.totals());
    return outcome;
}

FrontOutcome runFront(const Device& device, const Forest& forest, const FrontTrial& trial) {
    const ForestGround& ground = forest.ground();
    const float start = kMargin - ground.width / 2;
    ForestSim sim(device, forest, trial.settings);
    sim.queueAll(trial.barriers);
    sim.queue(ForestIgnition{
        .area = {.x = start, .z = -ground.length / 2, .radius = 2.5F, .sweepZ = ground.length},
        .height = trial.ignitionHeight});

    FrontOutcome outcome = {.reached = start, .farthestFirebrand = start};
    double litFoliage = 0;
    double litCanopy = 0;
    const Subscription subscription = sim.subscribe([&](const ForestTick& tick) {
        outcome.peakWatts = std::max(outcome.peakWatts, tick.totals.watts);
        for (const ForestEvent& event : tick.events) {
            const ForestModule& module = forest.modules()[event.module];
            if (event.kind == ForestEventKind::Fell)
                countFall(forest, module, outcome);
            if (event.kind != ForestEventKind::Lit)
                continue;
            outcome.reached = std::max<double>(outcome.reached, module.centre.x);
            litFoliage += module.foliageMass;
            litCanopy += getCanopyMass(forest, module);
        }
    });

    std::vector<double> track;
    while (!outcome.wentOut && outcome.reached < -start && sim.totals().time < trial.seconds) {
        runFor(sim, 1);
        if (forest.trees().empty())
            outcome.reached = findLitterFront(sim, outcome.reached);
        track.push_back(outcome.reached);
        const std::vector<ForestPoint> firebrands = sim.firebrands();
        for (const ForestPoint firebrand : firebrands)
            outcome.farthestFirebrand = std::max<double>(outcome.farthestFirebrand, firebrand.x);
        outcome.wentOut =
            sim.totals().burningModules + sim.totals().burningPatches == 0 && firebrands.empty();
    }

    double foliage = 0;
    double canopy = 0;
    for (const ForestModule& module : forest.modules()) {
        foliage += module.foliageMass;
        canopy += getCanopyMass(forest, module);
    }
    outcome.canopyFraction = canopy > 0 ? litCanopy / canopy : 0;
    outcome.seconds = sim.totals().time;
    outcome.speed = measureSpeed(track, outcome.seconds / static_cast<double>(track.size()));
    outcome.litFraction = foliage > 0 ? litFoliage / foliage : 0;
    return outcome;
}

double measureCrowningHeight(const Device& device, float kilowattsPerMetre, float moisture,
                             ForestSettings settings) {
    constexpr float kLoad = 0.8F; // Dry litter of this load spreads at `litterSpread`.
    constexpr float kKilojoulesPerKilogram = 17.7e3F;
    constexpr float kRunUp = 3.75F;
    constexpr int kTuftCount = 100;
    ForestPlan plan = {.ground = {10, 10, {.values = {0}}, {.values = {kLoad}}, {.values = {0}}}};
    // Each tuft is too small to heat the next.
    for (int tuft = 0; tuft < kTuftCount; ++tuft) {
        plan.trees.push_back({.moisture = moisture, .foliageMass = 1e-3F});
        const auto tree = static_cast<std::uint32_t>(tuft);
        const float height = 0.1F * static_cast<float>(tuft + 1);
        plan.nodes.push_back({.tree = tree, .position = {0.6F, height, 0.5F}, .radius = 0.002F});
        plan.nodes.push_back({tree, 0, 2 * tuft, {0.6F, height, 0.6F}, 0.002F, true});
    }
    settings.air.cellSize = settings.air.cellSize > 0 ? settings.air.cellSize : 2.5F;
    settings.physics.litterSpread = kilowattsPerMetre / (kKilojoulesPerKilogram * kLoad);
    settings.physics.litterWind = 1000; // The fire's own indraught must not raise the intensity.
    const Forest forest(plan);
    ForestSim sim(device, forest, settings);
    // The front starts at a distance, since a sudden ignition sends up a thermal.
    sim.queue(ForestIgnition{.area = {.x = 0.6F - kRunUp, .z = -5, .radius = 0, .sweepZ = 10},
                             .height = 0});
    double maxHeight = 0;
    const Subscription subscription = sim.subscribe([&](const ForestTick& tick) {
        for (const ForestEvent& event : tick.events) {
            if (event.kind == ForestEventKind::Lit)
                maxHeight = std::max<double>(maxHeight, forest.modules()[event.module].centre.y);
        }
    });
    runFor(sim, kRunUp / settings.physics.litterSpread + 20);
    return maxHeight;
}

SpottingOutcome measureSpotting(const Device& device, float treeHeight, ForestSettings settings) {
    const Forest forest(growStand({.width = treeHeight,
                                   .length = treeHeight,
                                   .height = treeHeight,
                                   .broadleaves = 0,
                                   .undergrowth = 0,
                                   .shrubs = 0}));
    settings.air = {2.5F, 32, 24, 12}; // It holds the plume until that stops lifting brands.
    ForestSim sim(device, forest, settings);
    sim.queue(ForestIgnition{.area = {.radius = treeHeight}});
    SpottingOutcome outcome = {.albini = computeAlbiniDistance(forest, settings.wind.x)};
    for (int second = 0; second < 120; ++second) {
        runFor(sim, 1);
        for (const ForestPoint firebrand : sim.firebrands())
            outcome.farthest = std::max<double>(outcome.farthest, firebrand.x);
    }
    return outcome;
}

Forest makeLitterSlope(float width, float length, float slopeDegrees, float moisture) {
    const float rise = width * std::tan(slopeDegrees * std::numbers::pi_v<float> / 180);
    return Forest({.ground = {.width = width,
                              .length = length,
                              .height = {.columns = 2, .values = {0, rise}},
                              .litter = {.values = {0.8F}},
                              .litterMoisture = {.values = {moisture}}}});
}

} // namespace wildfire::test
