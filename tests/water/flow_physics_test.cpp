// Flowing water against closed-form solutions and conservation laws.
#include "flow_fixtures.hpp"

#include <cmath>

namespace wildfire::test {
namespace {

TEST(FlowPhysics, LakeOverRoughGroundStaysExactlyStillAndSleeps) {
    FlowingWater lake = {.columns = 80, .rows = 50, .level = {0.7F}};
    lake.ground = fillCells(lake, getCellNoise);
    WaterSim water = makeFlowSim(lake);
    const std::vector<FlowCell> initial = readAllCells(water);
    EXPECT_GT(std::ranges::count(initial, 0, &FlowCell::depth), 1000);
    EXPECT_EQ(water.tick().awakeFlowTiles, 6U);
    EXPECT_EQ(water.tick().awakeFlowTiles, 0U);
    EXPECT_TRUE(readAllCells(water) == initial);
}

TEST(FlowPhysics, DamBreakFollowsRittersSolution) {
    constexpr int kDam = 80;
    constexpr int kSeconds = 12;
    FlowingWater channel = {.columns = 2 * kDam, .rows = 2, .settings = {.roughness = 0}};
    channel.level = fillCells(channel, [](int column, int) { return column < kDam ? 1.0F : 0; });
    WaterSim water = makeFlowSim(channel);
    runTicks(water, kSeconds * kWaterTicksPerSecond);

    // The mean is over the rarefaction only, outside which the error is 0.
    const double celerity = std::sqrt(double{kGravity});
    const std::vector<FlowCell> cells = readAllCells(water);
    double error = 0;
    int count = 0;
    for (int column = 0; column < channel.columns; ++column) {
        const double speed = (column + 0.5 - kDam) / kSeconds;
        if (speed < -celerity || speed > 2 * celerity)
            continue;
        const double expected = std::pow((2 - speed / celerity) / 3, 2);
        error += std::abs(toMetres(cells[column].depth) - expected);
        ++count;
    }
    EXPECT_LT(error / count, 0.03);
    EXPECT_NEAR(toMetres(cells[kDam].velocityX), 2 * celerity / 3, 0.15);
}

TEST(FlowPhysics, SteadyChannelHasManningsDepth) {
    struct Channel {
        float slope = 0;
        float discharge = 0; ///< m^2/s.
        float roughness = 0;
    };
    for (const auto [slope, discharge, roughness] :
         {Channel{0.008F, 1, 0.04F}, Channel{0.05F, 0.5F, 0.02F}, Channel{0.1F, 0.005F, 0.03F}}) {
        FlowingWater channel = {.columns = 32,
                                .rows = 1,
                                .cellSize = 4,
                                .settings = {.roughness = roughness, .openBorders = {.maxX = true}},
                                .sources = {{.rate = 4 * discharge}}};
        channel.ground = fillCells(
            channel, [&](int column, int) { return -4 * slope * static_cast<float>(column); });
        WaterSim water = makeFlowSim(channel);
        runTicks(water, 240 * kWaterTicksPerSecond);
        const double expected = std::pow(double{discharge * roughness / std::sqrt(slope)}, 0.6);
        const FlowCell cell = readAllCells(water)[16];
        EXPECT_NEAR(toMetres(cell.depth) / expected, 1, 0.05) << slope;
        EXPECT_NEAR(toMetres(cell.depth) * toMetres(cell.velocityX) / double{discharge}, 1, 0.02);
    }
}

TEST(FlowPhysics, CircularDamBreakIsRoundAndSymmetric) {
    constexpr int kCentre = 47;
    constexpr int kSide = 2 * kCentre + 1;
    for (const float outside : {0.0F, 0.3F}) {
        FlowingWater basin = {.columns = kSide, .rows = kSide};
        basin.level = fillCells(basin, [&](int column, int row) {
            return std::hypot(column - kCentre, row - kCentre) < 15.5 ? 2 : outside;
        });
        WaterSim water = makeFlowSim(basin);
        runTicks(water, 7 * kWaterTicksPerSecond);
        const std::vector<FlowCell> cells = readAllCells(water);
        const auto getRadius = [&](int x, int z) {
            int step = kCentre;
            while (step > 0 &&
                   toMetres(cells[(kCentre + z * step) * kSide + kCentre + x * step].depth) <
                       double{outside} + 0.02)
                --step;
            return (step + 0.5) * std::hypot(x, z);
        };
        EXPECT_NEAR(getRadius(1, 0), 40, 6);
        EXPECT_NEAR(getRadius(1, 1) / getRadius(1, 0), 1, 0.05);
        EXPECT_EQ(getRadius(0, 1), getRadius(1, 0));
        EXPECT_TRUE(std::ranges::equal(cells.begin(), cells.end(), cells.rbegin(), cells.rend(), {},
                                       &FlowCell::depth, &FlowCell::depth));
    }
}

TEST(FlowPhysics, ExtremeGridsKeepTheirVolumeAndBounds) {
    for (const float cellSize : {0.01F, 1.0F, 1000.0F}) {
        for (const float relief : {1.0F, 2000.0F}) {
            FlowingWater basin = {.columns = 30,
                                  .rows = 20,
                                  .cellSize = cellSize,
                                  .maxSpeed = 100,
                                  .settings = {.roughness = 0}};
            const auto fillNoise = [&](int seed, float scale, float offset) {
                return fillCells(basin, [&](int column, int row) {
                    return scale * getCellNoise(column, row + seed) + offset;
                });
            };
            basin.ground = fillNoise(0, 2 * relief, -relief);
            basin.level = fillNoise(100, 2 * relief, -relief);
            basin.contamination = fillNoise(200, 1, 0);
            WaterSim water = makeFlowSim(basin);
            const std::int64_t volume = sumDepths(water);
            water.queue(FlowEdit{.rect = {5, 5, 9, 9}, .ground = {relief}}, {.tick = 20});
            runTicks(water, 100);
            EXPECT_EQ(sumDepths(water), volume) << cellSize << " " << relief;
            EXPECT_NO_THROW(inspect(water.snapshot())) << "it checks the range of every word";
        }
    }
}

TEST(FlowPhysics, WaterDeeperThanTheStabilityLimitComesToRest) {
    WaterSim water = makeFlowSim({.columns = 12, .rows = 12, .level = {500}});
    water.queue(FlowPour{.rect = {2, 2, 3, 3}, .volume = 9});
    EXPECT_TRUE(runUntilFlowSleeps(water, 6000));
    for (const FlowCell& cell : readAllCells(water))
        ASSERT_NEAR(toMetres(cell.depth), 500 + 9.0 / 144, 0.002);
}

TEST(FlowPhysics, ThinWallHoldsUntilItIsDugAway) {
    FlowingWater basin = {.columns = 12, .rows = 4};
    basin.ground = fillCells(basin, [](int column, int) { return column == 5 ? 9.0F : 0; });
    basin.level = fillCells(basin, [](int column, int) { return column < 5 ? 3.0F : 0; });
    WaterSim water = makeFlowSim(basin);
    EXPECT_TRUE(runUntilFlowSleeps(water, 2));
    water.queue(FlowEdit{.rect = {5, -3, 1, 30}, .ground = {-9}, .addsToGround = true});
    EXPECT_TRUE(runUntilFlowSleeps(water, 20000));
    for (const FlowCell& cell : readAllCells(water))
        ASSERT_NEAR(toMetres(cell.depth), 1.25, 0.002);
}

TEST(FlowPhysics, SourcesDrainsRainAndEvaporationHaveTheirRates) {
    constexpr double kCellArea = 4;
    constexpr double kArea = 40 * 10 * kCellArea;
    WaterSim water = makeFlowSim({.columns = 40, .rows = 10, .cellSize = 2, .level = {1}});
    const auto measureRate = [&] {
        const std::int64_t before = sumDepths(water);
        runTicks(water, 10 * kWaterTicksPerSecond);
        return toMetres(sumDepths(water) - before) * kCellArea / 10;
    };
    water.queueSources(kFlowId, std::array{FlowSource{{30, 1, 4, 2}, 3}, FlowSource{{3, 3}, -1}});
    EXPECT_NEAR(measureRate(), 2, 1e-4);
    water.queueSources(kFlowId, {});
    water.queueRain(kFlowId, 360);
    EXPECT_NEAR(measureRate(), kArea * 1e-4, 1e-3);
    water.queueRain(kFlowId, 0);
    water.queueFlowSettings(kFlowId, {.evaporation = 720});
    EXPECT_NEAR(measureRate(), kArea * -2e-4, 1e-3);
}

TEST(FlowPhysics, DrainAndEvaporationStopAtDryGround) {
    WaterSim water = makeFlowSim({.columns = 8,
                                  .rows = 8,
                                  .settings = {.evaporation = 36000},
                                  .sources = {{{2, 2}, -5}},
                                  .level = {0.01F},
                                  .contamination = {1}});
    runTicks(water, 70);
    EXPECT_TRUE(readAllCells(water) == std::vector<FlowCell>(64));
    EXPECT_EQ(water.tick().awakeFlowTiles, 0U);
}

TEST(FlowPhysics, EachOpenBorderDrainsItsOwnSide) {
    const std::array<std::pair<FlowBorders, int>, 4> sides = {{{{.minX = true}, 20 * 41},
                                                               {{.maxX = true}, 20 * 41 + 40},
                                                               {{.minZ = true}, 20},
                                                               {{.maxZ = true}, 40 * 41 + 20}}};
    for (const auto& [open, cell] : sides) {
        WaterSim water = makeFlowSim({.columns = 41, .rows = 41, .level = {1}});
        water.queueFlowSettings(kFlowId, {.openBorders = open}, {.tick = 5});
        runTicks(water, 120);
        const std::vector<FlowCell> cells = readAllCells(water);
        EXPECT_NEAR(toMetres(cells[cell].depth), 4.0 / 9, 0.06) << "Ritter's depth at the dam";
        EXPECT_EQ(toMetres(cells[cells.size() - 1 - cell].depth), 1);
    }
}

TEST(FlowPhysics, SourceClosesTheBorderThatItLiesOn) {
    WaterSim water = makeFlowSim({.columns = 20,
                                  .rows = 2,
                                  .settings = {.openBorders = {.minX = true}},
                                  .sources = {{{0, 0, 1, 2}, 2}}});
    runTicks(water, 60);
    EXPECT_NEAR(toMetres(sumDepths(water)), 2, 1e-4);
}

TEST(FlowPhysics, ContaminationTravelsWithTheWaterAndKeepsItsMass) {
    FlowingWater valley = makeFlowValley();
    valley.settings = {};
    valley.rain = 0;
    WaterSim water = makeFlowSim(valley);
    const auto sumMass = [&](FlowRect rect) {
        double mass = 0;
        for (const FlowCell& cell : water.readFlow(kFlowId, rect))
            mass += toMetres(cell.depth) * cell.contamination / FlowCell::kFullContamination;
        return mass;
    };
    const double initial = sumMass(valley.getBounds());
    runTicks(water, 300);
    EXPECT_NEAR(sumMass(valley.getBounds()) / initial, 1, 0.002);
    EXPECT_GT(sumMass({35, 22, 35, 23}) / initial, 0.5);
    EXPECT_LT(sumMass({0, 0, 70, 15}) / initial, 0.01);
}

TEST(FlowPhysics, PoursAndRainMixByVolume) {
    WaterSim water = makeFlowSim({.columns = 1, .rows = 1, .level = {1}});
    const auto getContamination = [&] {
        return readAllCells(water)[0].contamination / double{FlowCell::kFullContamination};
    };
    water.queue(FlowPour{.volume = 3, .contamination = 1});
    water.tick();
    EXPECT_NEAR(getContamination(), 0.75, 1e-3);
    water.queueRain(kFlowId, 3.6e6F);
    runTicks(water, 2 * kWaterTicksPerSecond);
    EXPECT_NEAR(getContamination(), 0.5, 1e-3);
}

} // namespace
} // namespace wildfire::test
