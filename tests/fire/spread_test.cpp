// The default rules behave like fire: the fire validation in docs/performance.md.
#include "fire/worlds.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::test {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

/// Transport never affects heat, and costs time.
FireSim makeFireWithoutTransport(const FireMap& map) {
    FireSettings settings = makeFireSettings(map);
    settings.transport = false;
    return {device(), settings, map.cells};
}

std::vector<Position> burn(const FireMap& map, int ticks) {
    FireSim fire = makeFireWithoutTransport(map);
    run(fire, ticks);
    return findBurntPositions(map, fire);
}

/// How far the burn reaches from the centre along a bearing, within two cells of that line.
double measureRadius(const std::vector<Position>& burnt, int centre, double degrees) {
    const double east = std::cos(degrees * kDegree);
    const double north = std::sin(degrees * kDegree);
    double farthest = 0;
    for (const Position& position : burnt) {
        const int x = position.x - centre;
        const int y = position.y - centre;
        if (std::abs(x * north - y * east) <= 2)
            farthest = std::max(farthest, x * east + y * north);
    }
    return farthest;
}

bool reachesX(const std::vector<Position>& burnt, int x) {
    return std::ranges::any_of(burnt, [&](const Position& position) { return position.x >= x; });
}

/// The parameter is the depth: grass on one layer, or between ground and air.
class Grass : public testing::TestWithParam<int> {
protected:
    static int layer() { return GetParam() > 1 ? 1 : 0; }

    static FireMap litMeadow(int side, std::uint32_t seed) {
        FireMap map = meadow(side, side, GetParam(), seed);
        light(map, {side / 2, side / 2, layer()});
        return map;
    }

    /// Fire driven east by full wind, at a strip that starts at x = 20.
    static std::vector<Position> burnAtStrip(Cell strip, int width, std::uint32_t seed) {
        FireMap map = meadow(40, 24, GetParam(), seed);
        map.wind = {1, 0};
        fill(map, {{20, 0, layer()}, {width, 24, 1}}, strip);
        light(map, {4, 12, layer()});
        FireSim fire = makeFireWithoutTransport(map);
        EXPECT_TRUE(runUntilAsleep(fire, 1000));
        return findBurntPositions(map, fire);
    }
};

INSTANTIATE_TEST_SUITE_P(Depth, Grass, testing::Values(1, 3), testing::PrintToStringParamName());

TEST_P(Grass, CatchesForNineSeedsInTen) {
    int caught = 0;
    for (std::uint32_t seed = 1; seed <= 50; ++seed)
        caught += burn(litMeadow(21, seed), 40).size() > 100 ? 1 : 0;
    EXPECT_GE(caught, 45);
}

TEST_P(Grass, CalmFireIsRoundAndFavoursNoSide) {
    constexpr int kSeeds = 12;
    constexpr int kTicks = 80;
    std::array<double, 8> radii = {};
    for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
        const std::vector<Position> burnt = burn(litMeadow(111, seed), kTicks);
        for (int eighth = 0; eighth < 8; ++eighth)
            radii.at(eighth) += measureRadius(burnt, 55, 45 * eighth) / kSeeds;
    }
    const double axis = (radii[0] + radii[2] + radii[4] + radii[6]) / 4;
    const double diagonal = (radii[1] + radii[3] + radii[5] + radii[7]) / 4;
    RecordProperty("cellsPerTick", std::to_string(axis / kTicks));
    RecordProperty("diagonalToAxis", std::to_string(diagonal / axis));
    EXPECT_GE(axis / kTicks, 0.2);
    EXPECT_LE(axis / kTicks, 0.6);
    EXPECT_NEAR(diagonal / axis, 1, 0.1);
    for (int eighth = 0; eighth < 8; ++eighth)
        EXPECT_NEAR(radii.at(eighth) / (eighth % 2 == 0 ? axis : diagonal), 1, 0.07) << eighth;
}

TEST_P(Grass, FullWindDrivesTheFireOnAnyBearing) {
    double minRatio = 100;
    for (int degrees = 0; degrees < 360; degrees += 15) {
        FireMap map = litMeadow(127, 100 + degrees);
        map.wind = {static_cast<float>(std::cos(degrees * kDegree)),
                    static_cast<float>(std::sin(degrees * kDegree))};
        const std::vector<Position> burnt = burn(map, 60);
        const double head = measureRadius(burnt, 63, degrees);
        const double back = measureRadius(burnt, 63, degrees + 180);
        EXPECT_GE(head, std::max(3 * back, 20.0)) << degrees;
        minRatio = std::min(minRatio, head / back);

        double east = 0;
        double north = 0;
        for (const Position& position : burnt) {
            east += position.x - 63;
            north += position.y - 63;
        }
        EXPECT_NEAR(std::remainder(std::atan2(north, east) / kDegree - degrees, 360), 0, 15);
    }
    RecordProperty("leastHeadToBack", std::to_string(minRatio));
}

TEST_P(Grass, AStripOfWaterOrBareGroundStopsTheFire) {
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        for (const auto& [strip, width] : {std::pair(cells::kWater, 1), {cells::kBare, 2}}) {
            const std::vector<Position> burnt = burnAtStrip(strip, width, seed);
            EXPECT_TRUE(reachesX(burnt, 19));
            EXPECT_FALSE(reachesX(burnt, 20));
        }
    }
}

TEST_P(Grass, WaterPutsBurningCellsOutWithinThreeTicks) {
    FireSim fire = makeFireWithoutTransport(litMeadow(41, 5));
    run(fire, 25);
    std::vector<std::uint32_t> doused;
    const std::vector<Cell> before = fire.cells();
    for (std::uint32_t index = 0; index < before.size(); ++index) {
        if (fire.rules().isBurning(before[index])) {
            fire.queue({.cell = index, .setWater = 3});
            doused.push_back(index);
        }
    }
    ASSERT_GT(doused.size(), 100U);
    run(fire, 3);
    for (const FireSample& sample : fire.query(doused))
        EXPECT_FALSE(fire.rules().isBurning(sample.cell));
    EXPECT_EQ(fire.counts().burningCells, 0U);
}

TEST_P(Grass, FireEndsColdWithAnEmptyFrontier) {
    FireSim fire(device(), litMeadow(33, 9));
    ASSERT_TRUE(runUntilAsleep(fire, 500));
    const FireCounts counts = fire.counts();
    EXPECT_LT(counts.fuel, 33U * 33 * 7 / 100);
    EXPECT_EQ(counts.hotCells + counts.smoke + counts.steam, 0U);
}

TEST(Steps, FireCrossesThemFasterUphillThanDown) {
    double uphill = 0;
    double downhill = 0;
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        // A step up every two cells, with grass on each riser.
        FireMap map({80, 12, 43});
        map.seed = seed;
        for (int x = 0; x < 80; ++x) {
            fill(map, {{x, 0, 0}, {1, 12, x / 2 + 1}}, cells::kBare);
            fill(map, {{x, 0, x / 2 + 1}, {1, 12, 1 + x % 2}}, cells::kGrass);
        }
        light(map, {40, 6, 21});
        const auto [westmost, eastmost] = std::ranges::minmax(burn(map, 70), {}, &Position::x);
        uphill += eastmost.x - 40;
        downhill += 40 - westmost.x;
    }
    RecordProperty("uphillToDownhill", std::to_string(uphill / downhill));
    EXPECT_GT(downhill / 6, 8);
    EXPECT_GT(uphill, 1.2 * downhill);
}

/// The ticks for which a cell that stands in burning grass is alight.
int countBurningTicks(Cell standing, std::uint32_t seed) {
    FireMap map = meadow(15, 15, 4, seed);
    map.set({9, 7, 2}, standing, {});
    light(map, {5, 7, 1});
    FireSim fire = makeFireWithoutTransport(map);
    fire.watch(std::array{map.grid.index(9, 7, 2)});
    int alight = 0;
    run(fire, 220, [&](const FireTick& tick) {
        alight += fire.rules().isBurning(tick.watched[0].cell) ? 1 : 0;
    });
    EXPECT_EQ(fire.cell(map.grid.index(9, 7, 2)).fuel(), 0);
    return alight;
}

TEST(Fuels, GrassLightsTreesAndBuildingsAndTheyBurnLong) {
    for (std::uint32_t seed = 1; seed <= 8; ++seed) {
        EXPECT_GE(countBurningTicks(cells::kTimber, seed), 20);
        EXPECT_GE(countBurningTicks(cells::kBuilding, seed), 90);
    }
}

TEST(Fuels, AnyFireEnds) {
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        FireSim fire = makeFireWithoutTransport(randomMap({21, 13, 7}, seed, 1));
        ASSERT_TRUE(runUntilAsleep(fire, 3000)) << seed;
        EXPECT_EQ(fire.counts().hotCells, 0U);
    }
}

} // namespace
} // namespace wildfire::test
