// The rules of modules and air, one at a time.
#include "fixtures.hpp"

#include "forest/archive.hpp"
#include "forest/branch.hpp"
#include "forest/queries.hpp"
#include "forest/solver.hpp"
#include "forest_baseline.hpp"
#include "gpu/context.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace wildfire::test {
namespace {

constexpr TreePlan kOvenDry = {.moisture = 0};

/// Air so hot that fuel burns at its full rate from the start, with no char and no help from wind.
ForestSettings makeFurnaceSettings() {
    return {.timeStep = 0.25F,
            .air = {1, 4, 4, 4},
            .ambientTemperature = 600,
            .physics = {.burnRate = 0.1F, .windBoost = 1, .charFloor = 1, .breakingScale = 0}};
}

double measureBurnOutTime(const Device& device, float radius, Species species,
                          const ForestSettings& settings) {
    ForestPlan plan = makeBarePlot();
    addPole(plan, 0, radius, 1, {species, 0});
    ForestSim sim(device, Forest(plan), settings);
    while (sim.tick().totals.standingModules > 0 && sim.totals().time < 100) {
    }
    return sim.totals().time;
}

std::vector<ForestPoint> listCellCentres(const ForestAir& air) {
    const auto centre = [&](int cell, int before) {
        return air.cellSize * (static_cast<float>(2 * cell - before) + 1) / 2;
    };
    std::vector<ForestPoint> positions;
    for (int z = 0; z < air.cellsZ; ++z) {
        for (int y = 0; y < air.cellsY; ++y) {
            for (int x = 0; x < air.cellsX; ++x)
                positions.push_back({centre(x, air.cellsX), centre(y, 0), centre(z, air.cellsZ)});
        }
    }
    return positions;
}

TEST(ForestModules, BurnOutTimeIsDensityTimesDepthOverBurnRate) {
    const Device device;
    // A cylinder's depth is its radius. These are 8.4, 13.2 and 3.6 s, up to a whole tick.
    EXPECT_EQ(measureBurnOutTime(device, 0.002F, Species::Conifer, makeFurnaceSettings()), 8.5);
    EXPECT_EQ(measureBurnOutTime(device, 0.002F, Species::Broadleaf, makeFurnaceSettings()), 13.25);
    EXPECT_EQ(measureBurnOutTime(device, 0.0012F, Species::Shrub, makeFurnaceSettings()), 3.75);
}

TEST(ForestModules, CharSlowsBurningToCharFloor) {
    const Device device;
    ForestSettings charred = makeFurnaceSettings();
    charred.physics.charFloor = 0.5F;
    charred.physics.charRate = 1e5F;
    EXPECT_NEAR(measureBurnOutTime(device, 0.002F, Species::Conifer, charred), 16.8, 0.3);
}

TEST(ForestModules, WindMultipliesBurnRateByWindBoost) {
    const Device device;
    ForestSettings windy = makeFurnaceSettings();
    windy.wind = {.x = 50};
    windy.physics.windBoost = 2;
    EXPECT_NEAR(measureBurnOutTime(device, 0.002F, Species::Conifer, windy), 4.2, 0.5);
}

TEST(ForestModules, RadiusScalesWithSquareRootOfMass) {
    ForestPlan plan = makeBarePlot();
    addPole(plan, 0, 0.002F, 1, kOvenDry);
    const Forest forest(plan);
    EXPECT_NEAR(forest.mass(), 420 * std::numbers::pi * 4e-6, 1e-8);
    ForestSim sim(Device(), forest, makeFurnaceSettings());
    const ForestTotals totals = sim.tick().totals;

    const ModuleState state = sim.modules().front();
    EXPECT_NEAR(state.radiusScale, 1 - 0.25 / 8.4, 1e-5);
    EXPECT_NEAR(state.radiusScale, std::sqrt(totals.mass / forest.mass()), 1e-4);
}

TEST(ForestModules, CombustionReleasesVapourIntoTheAir) {
    ForestPlan plan = makeBarePlot();
    addPole(plan, 0, 0.002F, 1, kOvenDry);
    ForestSim sim(Device(), Forest(plan), makeFurnaceSettings());
    const ForestTotals totals = sim.tick().totals;
    double vapour = 0;
    for (const AirSample& air : sim.air(listCellCentres(sim.settings().air)))
        vapour += air.vapour;
    EXPECT_NEAR(vapour / totals.burnt, 0.5362, 0.003);
}

TEST(ForestModules, ThinDryWoodHeatsFastest) {
    ForestPlan plan = makeBarePlot();
    addPole(plan, 0, 0.001F, 1, kOvenDry);
    addPole(plan, 0, 0.05F, 1, kOvenDry);
    addPole(plan, 0, 0.001F, 1, {.moisture = 4});
    ForestSim sim(Device(), Forest(plan), {.air = {0.5F, 8, 8, 8}, .physics = {.coreWater = 0}});
    sim.queue(ForestBurner{.watts = 100'000});
    double maxTwigTemperature = 0;
    for (int second = 0; second < 8; ++second) {
        runFor(sim, 1);
        maxTwigTemperature = std::max<double>(maxTwigTemperature, sim.modules()[0].woodTemperature);
    }
    const std::vector<ModuleState> states = sim.modules();
    EXPECT_GT(maxTwigTemperature, 200);
    EXPECT_GT(states[1].woodTemperature, 20);
    EXPECT_LT(states[1].woodTemperature, 40);
    EXPECT_NEAR(states[2].woodTemperature, 100, 0.01);
    EXPECT_EQ(states[2].radiusScale, 1);
    EXPECT_GT(sim.totals().evaporated, 0);
}

TEST(ForestModules, ConductHeatToNeighbours) {
    const Device device;
    ForestPlan plan = makeBarePlot();
    addPole(plan, 0, 0.01F, 2, kOvenDry);
    const auto measureUpperTemperature = [&](float conductivity) {
        ForestSim sim(device, Forest(plan),
                      {.air = {1, 4, 4, 4}, .physics = {.conductivity = conductivity}});
        sim.queue(ForestIgnition{.height = 1});
        runFor(sim, 4);
        return sim.modules()[1].woodTemperature;
    };
    EXPECT_GT(measureUpperTemperature(1e5F), measureUpperTemperature(0) + 20);
}

TEST(ForestModules, AbsorbRadiationAcrossAGap) {
    const Device device;
    ForestPlan plan = makeBarePlot(8);
    addPole(plan, -2.5F, 0.001F, 1, kOvenDry);
    const auto measureRadiatedTemperature = [&](float radiantShare) {
        ForestSim sim(device, Forest(plan),
                      {.air = {1, 8, 8, 8}, .physics = {.radiantShare = radiantShare}});
        sim.queue(ForestBurner{.watts = 5e6F});
        runFor(sim, 4);
        return sim.modules()[0].woodTemperature;
    };
    EXPECT_GT(measureRadiatedTemperature(0.33F), measureRadiatedTemperature(0) + 10);
}

TEST(ForestModules, MassIsConserved) {
    const Forest forest = makeSmallStand(0.3F);
    ForestSettings settings = kSmallStandSettings;
    settings.physics.burnRate = 0.1F;
    ForestSim sim(Device(), forest, settings);
    sim.queue(ForestIgnition{.area = {.x = -3, .radius = 4}});
    sim.queue(ForestFelling{.area = {.x = 4}}, {.tick = 30});
    runFor(sim, 15);

    double standing = 0;
    for (const ModuleState& state : sim.modules())
        standing += state.standing ? state.mass : 0;
    const ForestTotals& totals = sim.totals();
    EXPECT_GT(std::min({totals.burnt, totals.evaporated, totals.fallen}), 0.001 * forest.mass());
    EXPECT_NEAR(standing + totals.burnt + totals.evaporated + totals.fallen, forest.mass(),
                1e-5 * forest.mass());
    EXPECT_NEAR(totals.mass, standing, 1e-5 * forest.mass());
}

TEST(ForestAirflow, ProjectionReducesDivergenceHundredfold) {
    const Device device;
    const Forest hillside(
        growStand({.width = 30, .length = 20, .height = 5, .slope = 20, .hills = 3}));
    for (const auto& [forest, air] : {std::pair(makeSmallStand(), ForestAir{1, 16, 8, 16}),
                                      std::pair(hillside, ForestAir{2.5F, 24, 8, 24}),
                                      std::pair(hillside, ForestAir{1.5F, 23, 17, 15})}) {
        ForestSim sim(device, forest, {.air = air, .wind = {6, 2}});
        sim.queue(ForestIgnition{.area = {.radius = 4}});
        for (int tick = 1; tick <= 20; ++tick) {
            sim.tick();
            const forest::Divergence divergence = forest::measureDivergence(getImpl(sim));
            EXPECT_GT(divergence.beforeProjection, 1e-3);
            EXPECT_LT(divergence.afterProjection, divergence.beforeProjection / 100)
                << air.cellsX << " cells, tick " << tick;
        }
    }
}

/// Solves the pressure with `kernels` on any device.
class WorkgroupStages final : public forest::SubstepStages {
public:
    explicit WorkgroupStages(forest::WorkgroupKernels kernels) : kernels_(std::move(kernels)) {}

    void projectVelocity(forest::Passes& passes) const override {
        passes.projectVelocity(kernels_);
    }

private:
    forest::WorkgroupKernels kernels_;
};

TEST(ForestAirflow, WorkgroupKernelsMatchSeparateDispatches) {
    const Device device;
    const auto measureResidual = [&](const forest::WorkgroupKernels& kernels) {
        const WorkgroupStages stages(kernels);
        ForestSim sim(device, makeSmallStand(), {.air = {1, 17, 9, 14}, .wind = {6, 2}});
        getImpl(sim).setStages(stages);
        sim.tick();
        return forest::measureDivergence(getImpl(sim)).afterProjection;
    };
    const forest::WorkgroupKernels tiled =
        forest::compileWorkgroupKernels(*gpu::getContext(device));
    const double expected = measureResidual({});
    EXPECT_NEAR(measureResidual({.coarseCycle = tiled.coarseCycle}), expected, 0.01 * expected);
    EXPECT_NEAR(measureResidual(tiled), expected, 0.01 * expected);
}

// The last tile ends at the grid's edge along x, and the top run is full, so the faces on the high
// sides belong to no cell's thread.
TEST(ForestAirflow, TiledProjectionWritesTheFacesOnTheHighSides) {
    const Device device;
    const ForestAir air = {1, 13, 8, 14};
    const auto readAirAfterTick = [&](const forest::WorkgroupKernels& kernels) {
        const WorkgroupStages stages(kernels);
        ForestSim sim(device, makeSmallStand(), {.air = air, .wind = {6, 2}});
        getImpl(sim).setStages(stages);
        sim.tick();
        return sim.air(listCellCentres(air));
    };
    const std::vector<AirSample> expected = readAirAfterTick({});
    const std::vector<AirSample> tiled =
        readAirAfterTick(forest::compileWorkgroupKernels(*gpu::getContext(device)));
    for (std::size_t cell = 0; cell < expected.size(); ++cell)
        ASSERT_LT(forest::distance(tiled[cell].velocity, expected[cell].velocity), 1e-3F) << cell;
}

TEST(ForestAirflow, BenchmarkBaselineBurnsTheSameMass) {
    const Device device;
    const Forest forest = makeSmallStand();
    const bench::ForestBaseline stages(device, forest);
    ForestSim ours(device, forest, kSmallStandSettings);
    ForestSim baseline(device, forest, kSmallStandSettings);
    getImpl(baseline).setStages(stages);
    for (ForestSim* sim : {&ours, &baseline}) {
        sim->queue(ForestIgnition{.area = {.radius = 3}});
        runFor(*sim, 3);
    }
    EXPECT_GT(ours.totals().burnt, 1);
    EXPECT_NEAR(baseline.totals().burnt, ours.totals().burnt, 0.03 * ours.totals().burnt);
}

TEST(ForestAirflow, RisingPlumeLeansDownwind) {
    const Device device;
    const ForestAir air = {1, 12, 8, 12};
    const std::vector<ForestPoint> positions = listCellCentres(air);
    const auto measureSmokeCentroid = [&](ForestWind wind) {
        ForestSim sim(device, Forest(makeBarePlot(12)),
                      {.air = air, .wind = wind, .physics = {.gustiness = 0}});
        sim.queue(ForestBurner{.watts = 1e6F});
        runFor(sim, 5);
        const std::vector<AirSample> samples = sim.air(positions);
        ForestPoint moment;
        float smoke = 0;
        float updraught = 0;
        for (std::size_t cell = 0; cell < positions.size(); ++cell) {
            const float weight = positions[cell].y > 4 ? samples[cell].smoke : 0;
            smoke += weight;
            moment.x += weight * positions[cell].x;
            moment.z += weight * positions[cell].z;
            updraught += weight * samples[cell].velocity.y;
        }
        EXPECT_GT(smoke, 1e-4);
        EXPECT_GT(updraught / smoke, 0.5);
        return ForestPoint{moment.x / smoke, 0, moment.z / smoke};
    };
    const ForestPoint calm = measureSmokeCentroid({});
    EXPECT_LT(std::hypot(calm.x, calm.z), 0.1);
    const ForestPoint east = measureSmokeCentroid({.x = 2});
    EXPECT_GT(east.x, 1);
    EXPECT_NEAR(east.z, 0, 0.2);
    EXPECT_NEAR(measureSmokeCentroid({.z = -2}).z, -east.x, 0.2);
}

TEST(ForestAirflow, CanopySlowsWind) {
    const Device device;
    const auto measureWind = [&](const Forest& forest) {
        ForestSim sim(device, forest, kSmallStandSettings);
        runFor(sim, 4);
        return sim.air(std::array{ForestPoint{3, 2, 0}}).front().velocity.x;
    };
    EXPECT_LT(measureWind(makeSmallStand()), 0.9 * measureWind(Forest(makeBarePlot(12))));
}

TEST(ForestAirflow, SparseReadbackMatchesDenseReadback) {
    const ForestAir air = {1, 48, 32, 48};
    ForestSim sim(Device(), Forest(makeBarePlot(40)), {.air = air, .wind = {6, 2}});
    sim.queue(ForestBurner{.position = {-23, 0, -23}, .watts = 1e6F});
    sim.tick();
    const std::vector<ForestPoint> positions = listCellCentres(air);
    const std::vector<AirSample> all = sim.air(positions);
    const std::vector<AirSample> few = sim.air(std::span(positions).first(70));
    EXPECT_GT(few[1].temperature, few[20].temperature);
    for (std::size_t index = 0; index < few.size(); ++index) {
        EXPECT_TRUE(few[index].velocity == all[index].velocity) << index;
        EXPECT_EQ(few[index].temperature, all[index].temperature) << index;
    }
}

TEST(ForestAirflow, DisturbancesDecayToExactlyZero) {
    const Device device;
    const ForestAir air = {2, 4, 4, 4};
    for (const float wind : {0.0F, 2.0F}) {
        ForestSim sim(device, Forest(makeBarePlot()),
                      {.timeStep = 1, .air = air, .wind = {.x = wind}});
        const auto countDisturbedCells = [&] {
            return std::ranges::count_if(sim.air(listCellCentres(air)), [](const AirSample& cell) {
                return cell.temperature != 20 || cell.smoke != 0 || cell.vapour != 0;
            });
        };
        sim.queue(ForestBurner{.watts = 1e5F, .seconds = 2});
        runFor(sim, 2);
        EXPECT_GT(countDisturbedCells(), 0);
        while (countDisturbedCells() > 0 && sim.totals().time < 600)
            runFor(sim, 20);
        EXPECT_EQ(countDisturbedCells(), 0) << "in a wind of " << wind;
    }
}

/// The centroid of the burning litter, 30 s after an ignition at the origin.
ForestPoint measureBurnCentroid(const Device& device, ForestWind wind) {
    const ForestAir air = {2, 8, 4, 8};
    ForestSim sim(device, makeLitterSlope(16, 16, 0),
                  {.timeStep = 1, .air = air, .wind = wind, .physics = {.gustiness = 0}});
    sim.queue(ForestIgnition{.area = {.radius = 1}});
    runFor(sim, 30);
    const std::vector<ForestPoint> positions = listCellCentres({1, 16, 1, 16});
    const std::vector<LitterSample> litter = sim.litter(positions);
    ForestPoint sum;
    float lit = 0;
    for (std::size_t patch = 0; patch < positions.size(); ++patch) {
        if (!litter[patch].burning)
            continue;
        sum.x += positions[patch].x;
        sum.z += positions[patch].z;
        ++lit;
    }
    EXPECT_GT(lit, 4) << "it spread beyond the patches that were lit";
    return {sum.x / lit, 0, sum.z / lit};
}

TEST(ForestLitter, SpreadsSymmetricallyInCalmAir) {
    const Device device;
    const ForestPoint calm = measureBurnCentroid(device, {});
    EXPECT_LT(std::hypot(calm.x, calm.z), 0.01);
}

TEST(ForestLitter, SpreadsDownwindAtEightBearings) {
    const Device device;
    for (int bearing = 0; bearing < 8; ++bearing) {
        const float x = std::cos(static_cast<float>(bearing) * std::numbers::pi_v<float> / 4);
        const float z = std::sin(static_cast<float>(bearing) * std::numbers::pi_v<float> / 4);
        const ForestPoint centre = measureBurnCentroid(device, {4 * x, 4 * z});
        EXPECT_GT(centre.x * x + centre.z * z, 0.5) << "bearing " << bearing;
        EXPECT_NEAR(centre.x * z - centre.z * x, 0, 0.1) << "bearing " << bearing;
    }
}

/// Each constant and setting at a random end of its range.
ForestSettings makeExtremeSettings(std::mt19937& random) {
    const auto pickEither = [&](float one, float other) {
        return random() % 2 == 0 ? one : other;
    };
    ForestSettings settings = {.timeStep = pickEither(1e-4F, 10),
                               .air = {pickEither(pickEither(0.02F, 2000), 1), 4, 5, 4},
                               .wind = {pickEither(0, 60), pickEither(0, -60)},
                               .ambientTemperature = pickEither(-100, 600)};
    for (const auto& field : kPhysicsFields)
        settings.physics.*field.member =
            pickEither(static_cast<float>(field.range.min), static_cast<float>(field.range.max));
    ForestPhysics& physics = settings.physics;
    physics.pyrolysisFull = std::max(physics.pyrolysisFull, physics.pyrolysisStart + 1);
    return settings;
}

TEST(ForestExtremes, StateStaysFinite) {
    ForestPlan plan = {.ground = {.width = 6,
                                  .length = 6,
                                  .height = {.columns = 3, .values = {-500, 0, 500}},
                                  .litter = {.columns = 2, .values = {0, 100}},
                                  .litterMoisture = {.rows = 2, .values = {0, 0.5F}}}};
    addPole(plan, 0, 10, 2, {.moisture = 4, .foliageMass = 1e5F});
    addPole(plan, 0, 1e-5F, 2, {.moisture = 0, .foliageMass = 1e-20F});
    addPole(plan, 0, 0.001F, 2, {.moisture = 0, .foliageMass = 1e5F});
    for (const float radius : {9e-6F, 1e-12F, 1e-20F, 1e-40F})
        addPole(plan, 0.5F, radius, 2, {.moisture = 0, .foliageMass = 0.1F});
    addPole(plan, 20'000, 0.01F, 1);
    addPole(plan, 1, 0.01F, 2);
    plan.nodes.back().position.y = 1; // A branch of no length.
    addPole(plan, -1, 0.01F, 1);
    plan.nodes.pop_back(); // A module of one node.
    const Forest forest(plan);

    const Device device;
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
    for (int round = 0; round < 48; ++round) {
        // One substep a tick, as a snapshot of version 1 has, is the longest step there can be.
        forest::State saved =
            forest::decode(ForestSim(device, forest, makeExtremeSettings(random)).snapshot());
        saved.substepCount = 1;
        ForestSim sim(device, forest::encode(saved));
        sim.queue(ForestIgnition{.area = {.radius = 40'000}});
        sim.queueAll(std::vector<ForestChange>(40, ForestBurner{.watts = 1e9F, .seconds = 1e7F}));
        sim.queue(ForestWater{.area = {.radius = 0}, .litres = 1000}, {.tick = 4});
        sim.queue(ForestWind{-60, 60}, {.tick = 6});
        for (int tick = 0; tick < 10; ++tick) {
            const ForestTotals totals = sim.tick().totals;
            ASSERT_TRUE(std::isfinite(totals.mass + totals.watts)) << "round " << round;
        }
        // Reading a snapshot checks the range of every number in the state.
        ASSERT_NO_THROW(inspect(sim.snapshot())) << "round " << round;
    }
}

} // namespace
} // namespace wildfire::test
