// How fire travels under FireRules::natural(): corners, gaps, walls, embers, wind, slope and
// bounds.
#include "fire/natural_worlds.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

bool climbsSteps(int seed, int riser, int tread, const FireRules& rules) {
    TurnedWorld world(seed, 16, 36);
    for (int x = 0; x < 16; ++x) {
        const int height = 1 + x / tread * riser;
        world.fill({{x, 0, 0}, {1, 16, height}}, "rock");
        world.fill({{x, 6, height}, {1, 4, 1}}, "grass", x == 0 ? 15 : 0);
    }
    return world.spreadsTo({{15, 0, 0}, {1, 16, 36}}, rules);
}

TEST(NaturalSpread, ClimbsStepsWithBareRisers) {
    for (const auto& [riser, tread] : {std::pair(1, 1), {1, 3}, {2, 1}, {2, 4}})
        EXPECT_EQ(countSuccesses([&](int seed) {
                      return climbsSteps(seed, riser, tread, FireRules::natural());
                  }),
                  kSeedCount)
            << riser << " up and " << tread << " along";
    EXPECT_FALSE(climbsSteps(1, 2, 4, makeNaturalWith(&FireRules::diagonals, false)));
}

TEST(NaturalSpread, FollowsADiagonalRowOfTimber) {
    for (const int rise : {0, 1})
        EXPECT_EQ(countSuccesses([&](int seed) {
                      TurnedWorld world(seed, 12, 16);
                      for (int x = 0; x < 12; ++x)
                          world.fill({{x, x, 1 + rise * x}}, "logs", x == 0 ? 15 : 0);
                      return world.spreadsTo({{11, 11, 1 + rise * 11}});
                  }),
                  kSeedCount);
}

int countCrossings(const Box& target, const FireRules& rules = FireRules::natural()) {
    return countSuccesses([&](int seed) {
        TurnedWorld world(seed, 20, 16);
        world.fill({{4, 8, 1}, {5, 5, 5}}, "logs", 15);
        world.fill(target, "logs");
        return world.spreadsTo(target, rules);
    });
}

TEST(NaturalSpread, ABlazeLightsTimberAcrossSmallGaps) {
    EXPECT_GE(countCrossings({{10, 8, 1}, {1, 5, 5}}), 9);
    EXPECT_GE(countCrossings({{10, 10, 1}}), 9);
    EXPECT_GE(countCrossings({{4, 8, 8}, {5, 5, 1}}), 9);
    EXPECT_GE(countCrossings({{6, 10, 8}}), 9);
    EXPECT_EQ(countCrossings({{10, 8, 1}, {1, 5, 5}}, makeNaturalWith(&FireRules::hotAir, false)),
              0);
}

TEST(NaturalSpread, ABlazeDoesNotCrossFourCellsOfCalmAir) {
    EXPECT_EQ(countCrossings({{13, 4, 1}, {2, 13, 12}}), 0);
    EXPECT_EQ(countCrossings({{4, 8, 10}, {5, 5, 1}}), 0);
}

/// `getSide` is negative for the burning columns, and 0 for the wall.
template <typename GetSide>
bool doesWallHold(int seed, const GetSide& getSide) {
    TurnedWorld world(seed, 16, 6);
    world.setWind({seed % 2 == 0 ? 1.0F : 0.0F, 0});
    std::vector<bool> isBeyond(world.map.cells.size());
    for (int column = 0; column < 256; ++column) {
        const Position foot = {column % 16, column / 16, 1};
        const int side = getSide(foot.x, foot.y);
        world.fill({foot, {1, 1, side == 0 ? 5 : 2}}, side == 0 ? "rock" : "thatch",
                   side < 0 ? 15 : 0);
        world.forEachIndex({foot, {1, 1, 5}},
                           [&](std::uint32_t index) { isBeyond[index] = side > 0; });
    }
    FireSettings settings = makeFireSettings(world.map);
    settings.rules = FireRules::natural();
    settings.allTransportDeltas = true;
    FireSim fire(device(), settings, getFireContent(world.map));
    bool hasHeld = true;
    run(fire, 150, [&](const FireTick& tick) {
        const auto isPastWall = [&](const auto& delta) {
            return isBeyond[delta.index];
        };
        hasHeld = hasHeld && std::ranges::none_of(tick.cells, isPastWall) &&
                  std::ranges::none_of(tick.transport, isPastWall);
    });
    return hasHeld;
}

TEST(NaturalSpread, OneCellOfRockHoldsFlamesHeatAndSmoke) {
    EXPECT_EQ(countSuccesses(
                  [](int seed) { return doesWallHold(seed, [](int x, int) { return x - 8; }); }),
              kSeedCount);
    EXPECT_EQ(countSuccesses(
                  [](int seed) { return doesWallHold(seed, [](int x, int y) { return x - y; }); }),
              kSeedCount);
}

int countBarrierCrossings(std::string_view fuel, int height, std::string_view barrier, float wind,
                          const FireRules& rules = FireRules::natural()) {
    return countSuccesses([&](int seed) {
        TurnedWorld world(seed, 32, 14);
        world.setWind({wind, 0});
        world.fill({{0, 0, 1}, {32, 32, 1}}, "rock");
        world.fill({{8, 14, 1}, {5, 5, height}}, fuel, 15);
        world.fill({{13, 0, 1}, {3, 32, 1}}, barrier);
        world.fill({{16, 0, 1}, {16, 32, 1}}, "grass");
        return world.spreadsTo({{16, 0, 1}, {16, 32, 1}}, rules);
    });
}

TEST(NaturalSpread, EmbersFromTimberCrossARiverOnlyInWind) {
    for (const int height : {1, 5}) {
        EXPECT_GE(countBarrierCrossings("logs", height, "water", 1), 7) << height;
        EXPECT_EQ(countBarrierCrossings("logs", height, "water", 0), 0) << height;
    }
    EXPECT_EQ(
        countBarrierCrossings("logs", 1, "water", 1, makeNaturalWith(&FireRules::emberRate, 0)), 0);
}

TEST(NaturalSpread, GrassDoesNotCrossARoad) {
    EXPECT_EQ(countBarrierCrossings("grass", 1, "rock", 1), 0);
}

TEST(NaturalSpread, WindMakesALongFastFireAtAnyBearing) {
    constexpr int kTickCount = 150;
    const BurnShape calm = burnMeadow(1, 0, 0, kTickCount);
    EXPECT_NEAR(calm.length / calm.breadth, 1, 0.1);
    for (int degrees = 0; degrees < 360; degrees += 11) {
        const BurnShape shape = burnMeadow(degrees, 1, degrees, kTickCount);
        EXPECT_GE(shape.length / shape.breadth, 3) << degrees;
        EXPECT_GE(shape.head / calm.head, 5) << degrees;
    }
}

TEST(NaturalSpread, AWindFieldDrivesEachPartOfAFrontAndFollowsTheWorld) {
    FireMap map = meadow(64, 64, 4);
    fill(map, {{20, 0, 1}, {1, 64, 1}}, cells::kGrass.withHeat(15));
    FireSim fire(device(),
                 {.size = map.grid.size(),
                  .rules = FireRules::natural(),
                  .worldOrigin = Position{-1000, 500, 0}},
                 map.cells);
    fire.queueWindField(
        {{.width = 1, .height = 2, .spacing = 32, .originY = 500}, std::array{Wind{1, 0}, Wind{}}});
    run(fire, 60);
    EXPECT_LT(fire.cell(map.grid.index(42, 16, 1)).fuel(), cells::kGrass.fuel());
    EXPECT_EQ(fire.cell(map.grid.index(36, 52, 1)), cells::kGrass);
}

TEST(NaturalSpread, NoWindBlowsInACave) {
    for (int seed = 1; seed <= 4; ++seed) {
        TurnedWorld world(seed, 24, 10);
        world.fill({{}, {24, 24, 9}}, "rock");
        world.fill({{1, 1, 1}, {22, 22, 6}}, "air");
        world.fill({{1, 1, 1}, {22, 22, 1}}, "brush");
        world.fill({{12, 12, 1}}, "logs", 15);
        FireRules rules = FireRules::natural();
        rules.smokeAsh = rules.burnAsh = 0; // Falling ash drifts with the uniform wind.
        FireSim calm = world.start(rules);
        world.setWind({1, 0});
        FireSim windy = world.start(rules);
        run(calm, 80);
        run(windy, 80);
        EXPECT_TRUE(world.hasLostFuel(calm, {{15, 12, 1}}));
        EXPECT_EQ(windy.digest(), calm.digest());
    }
}

TEST(NaturalSpread, SpeedRisesWithSlope) {
    const double flat = measureFrontSpeed("grass");
    EXPECT_GT(measureFrontSpeed("grass", -20), 0);
    EXPECT_LT(measureFrontSpeed("grass", -20), 0.9 * flat);
    EXPECT_LT(measureFrontSpeed("grass", -10), flat);
    EXPECT_GT(measureFrontSpeed("grass", 10), 1.5 * flat);
    EXPECT_GT(measureFrontSpeed("grass", 20), std::max(3 * flat, measureFrontSpeed("grass", 10)));
    EXPECT_GT(measureFrontSpeed("grass", 30), measureFrontSpeed("grass", 20));
    EXPECT_LT(measureFrontSpeed("grass", 20, makeNaturalWith(&FireRules::slopeEffect, 0)),
              1.5 * flat);
}

TEST(NaturalSpread, ASpreadBudgetBoundsAnIgnition) {
    for (const int budget : {24, 48}) {
        for (const double wind : {0.0, 1.0}) {
            const BurnShape shape = burnMeadow(budget, wind, 30, 900,
                                               makeNaturalWith(&FireRules::spreadBudget, budget));
            EXPECT_GT(shape.head, 0.4 * budget) << budget << " in wind " << wind;
            EXPECT_LT(shape.head, 1.3 * budget) << budget << " in wind " << wind;
        }
    }
}

TEST(NaturalSpread, ASpreadBudgetHoldsInMixedFuels) {
    for (int seed = 1; seed <= 4; ++seed) {
        TurnedWorld world(seed, 64, 8);
        for (std::uint32_t column = 0; column < 64 * 64; ++column)
            world.fill(
                {{static_cast<int>(column % 64), static_cast<int>(column / 64), 1}},
                world.map.fireMaterials.at(static_cast<int>(cellHash(column, 0, seed) % 12)).name);
        world.fill({{4, 30, 1}, {2, 2, 1}}, "logs", 15);
        EXPECT_TRUE(world.spreadsTo({{44, 0, 1}, {20, 64, 1}}));
        EXPECT_FALSE(world.spreadsTo({{44, 0, 1}, {20, 64, 1}},
                                     makeNaturalWith(&FireRules::spreadBudget, 16)));
    }
}

} // namespace
} // namespace wildfire::test
