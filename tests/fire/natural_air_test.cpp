// Hot air, oxygen, indoor smoke and weather under FireRules::natural().
#include "fire/natural_worlds.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

TEST(NaturalAir, HeatHeldBesideAWallLightsItWithinTwentyTicks) {
    for (const char* material : {"planks", "logs"})
        EXPECT_EQ(countSuccesses([&](int seed) {
                      TurnedWorld world(seed, 12, 8);
                      const Box wall = {{6, 2, 1}, {1, 8, 5}};
                      world.fill(wall, material);
                      FireSim fire = world.start();
                      for (std::uint64_t tick = 1; tick <= 20; ++tick)
                          fire.queue({.cell = world.getIndex({5, 5, 2}), .setHeat = 15},
                                     {.tick = tick});
                      return world.waitForFire(fire, wall, 20) > 0;
                  }),
                  kSeedCount)
            << material;
}

TEST(NaturalAir, WarmthCanBeReadThreeCellsFromABonfire) {
    for (int seed = 1; seed <= 4; ++seed) {
        TurnedWorld world(seed, 24, 12);
        world.fill({{8, 8, 1}, {seed, seed, seed}}, "logs", 15);
        FireSim fire = world.start();
        run(fire, 20);
        EXPECT_GE(fire.cell(world.getIndex({5, 8, 1})).heat(), 3);
        EXPECT_EQ(fire.cell(world.getIndex({0, 8, 1})).heat(), 0);
    }
}

TEST(NaturalAir, BuriedFuelGoesOutUnlessItNeedsNoOxygen) {
    const auto getFuelLeft = [](int seed, const char* material, const FireRules& rules) {
        TurnedWorld world(seed, 12, 12);
        const Box seam = {{2, 3, 2}, {1 + seed % 5, 1 + seed % 3, seed / 2 + 1}};
        world.fill({{}, {12, 12, 11}}, "rock");
        world.fill(seam, material, 15);
        FireSim fire = world.start(rules);
        EXPECT_TRUE(runUntilAsleep(fire, 4000));
        return 1.0 * world.sum(fire.cells(), seam, &Cell::fuel) /
               world.sum(world.map.cells, seam, &Cell::fuel);
    };
    EXPECT_EQ(countSuccesses(
                  [&](int seed) { return getFuelLeft(seed, "logs", FireRules::natural()) >= 0.7; }),
              kSeedCount);
    EXPECT_EQ(getFuelLeft(3, "gunpowder", FireRules::natural()), 0);
    EXPECT_EQ(getFuelLeft(3, "logs", makeNaturalWith(&FireRules::oxygen, false)), 0);
}

/// A room of rock, whose size depends on the seed, with a burning pile in it.
struct Room {
    explicit Room(int seed)
        : world(seed, 20, 10), interior{{3, 3, 1}, {5 + seed % 3 * 2, 5 + seed % 4, 3 + seed % 2}} {
        world.fill({{2, 2, 1},
                    {interior.size.width + 2, interior.size.height + 2, interior.size.depth + 1}},
                   "rock");
        world.fill(interior, "air");
        world.fill(pile, "logs", 15);
    }

    void openDoor(FireSim& fire) const {
        world.forEachIndex({{2, 4, 1}, {1, 2, 3}}, [&](std::uint32_t index) {
            fire.queue({.cell = index, .setCell = cells::kAir});
        });
    }

    double getMeanSmoke(const FireSim& fire, int z) const {
        const Box layer = {{3, 3, z}, {interior.size.width, interior.size.height, 1}};
        return 1.0 * world.sum(fire.transport(), layer, &Transport::smoke) /
               (layer.size.width * layer.size.height);
    }

    TurnedWorld world;
    Box interior;
    Box pile = {{5, 4, 1}, {2, 2, 1}};
};

TEST(NaturalAir, ASealedRoomGoesOut) {
    EXPECT_EQ(countSuccesses([](int seed) {
                  const Room room(seed);
                  FireSim fire = room.world.start();
                  return runUntilAsleep(fire, 8000) &&
                         room.world.sum(fire.cells(), room.pile, &Cell::fuel) >= 12;
              }),
              kSeedCount);
}

TEST(NaturalAir, OpeningADoorRevivesAHotRoomButNotAColdOne) {
    const auto revives = [](int seed, int delayTicks) {
        const Room room(seed);
        FireSim fire = room.world.start();
        for (int outTicks = 0; outTicks < delayTicks;)
            outTicks = fire.tick().burningCells == 0 ? outTicks + 1 : 0;
        room.openDoor(fire);
        return room.world.waitForFire(fire, room.pile, 300) > 0;
    };
    EXPECT_EQ(countSuccesses([&](int seed) { return revives(seed, 30); }), kSeedCount);
    EXPECT_EQ(countSuccesses([&](int seed) { return revives(seed, 500); }), 0);
}

TEST(NaturalAir, SmokeFillsARoomFromTheCeilingDownAndLeavesByOpenings) {
    for (int seed = 1; seed <= kSeedCount; ++seed) {
        const Room room(seed);
        const int ceiling = room.interior.size.depth;
        FireSim fire = room.world.start();
        while (room.getMeanSmoke(fire, ceiling) < 5)
            ASSERT_LT(fire.tick().tick, 100U);
        EXPECT_LT(room.getMeanSmoke(fire, 1), 2.5);
        run(fire, 300 - static_cast<int>(fire.tickCount()));
        EXPECT_GT(room.getMeanSmoke(fire, ceiling), 6.5);
        EXPECT_GT(room.getMeanSmoke(fire, 2), 4);

        room.world.forEachIndex(
            room.pile, [&](std::uint32_t index) { fire.queue({.cell = index, .setHeat = 0}); });
        FireSim sealed(device(), fire.snapshot());
        room.openDoor(fire);
        run(fire, 300);
        run(sealed, 300);
        EXPECT_LT(5 * fire.counts().smoke, 4 * sealed.counts().smoke);
    }
}

TEST(NaturalWeather, RainWetsOnlyWhatIsOpenToTheSkyAndThenDries) {
    for (int seed = 1; seed <= 4; ++seed) {
        TurnedWorld world(seed, 40, 20);
        const Box covered = {{3, 5, 1}, {20, 9, 1}};
        const Box roof = {{3, 5, 4 * seed + 2}, covered.size};
        world.fill({{0, 0, 1}, {40, 40, 1}}, "grass");
        world.fill(roof, "planks");
        FireSim fire = world.start();
        ASSERT_TRUE(runUntilAsleep(fire, 2));
        fire.queueRules(makeNaturalWith(&FireRules::rain, 100));
        run(fire, 400);
        EXPECT_EQ(fire.counts().wetCells, 1600U);
        EXPECT_EQ(world.sum(fire.cells(), covered, &Cell::water), 0);

        world.forEachIndex(roof, [&](std::uint32_t index) {
            fire.queue({.cell = index, .setCell = cells::kAir});
        });
        run(fire, 400);
        EXPECT_EQ(world.sum(fire.cells(), covered, &Cell::water), 2 * 180);

        fire.queueRules(FireRules::natural());
        EXPECT_TRUE(runUntilAsleep(fire, 6000));
        EXPECT_EQ(fire.counts().wetCells, 0U);
    }
}

TEST(NaturalWeather, RainPutsGrassOutBeforeTimber) {
    EXPECT_EQ(countSuccesses([](int seed) {
                  const auto countBurningTicks = [&](const char* material) {
                      TurnedWorld world(seed, 48, 6);
                      world.fill({{0, 0, 1}, {48, 48, 1}}, material);
                      world.fill({{20, 20, 1}, {8, 8, 1}}, material, 15);
                      FireSim fire = world.start(makeNaturalWith(&FireRules::rain, 100));
                      const int tickCount = runUntilOut(fire, 2000);
                      EXPECT_FALSE(world.hasLostFuel(fire, {{0, 0, 1}, {8, 48, 1}})) << material;
                      return tickCount;
                  };
                  return countBurningTicks("grass") < countBurningTicks("logs");
              }),
              kSeedCount);
}

TEST(NaturalWeather, WetnessDriesFasterNearHeat) {
    for (int seed = 1; seed <= 4; ++seed) {
        TurnedWorld world(seed, 40, 8);
        const Box near = {{5, 0, 0}, {2, 40, 1}};
        const Box far = {{30, 0, 0}, {2, 40, 1}};
        for (const Box& box : {near, far})
            world.forEachIndex(box, [&](std::uint32_t index) {
                world.map.cells[index] = cells::kBare.withWater(2);
            });
        world.fill({{4, 0, 1}, {1, 40, 1}}, "logs", 15);
        FireSim fire = world.start();
        run(fire, 100);
        const int farWater = world.sum(fire.cells(), far, &Cell::water);
        EXPECT_LT(farWater, 160);
        EXPECT_LT(4 * world.sum(fire.cells(), near, &Cell::water), farWater);
    }
}

TEST(NaturalWeather, HumiditySlowsSpreadSmoothly) {
    const double dry = measureFrontSpeed("grass");
    for (const int humidity : {25, 50, 75, 100})
        EXPECT_NEAR(measureFrontSpeed("grass", 0, makeNaturalWith(&FireRules::humidity, humidity)) /
                        dry,
                    1 - 0.008 * humidity, 0.06);
}

TEST(NaturalWeather, RainResumesAfterARestore) {
    const TurnedWorld world(1, 40, 8);
    FireSim fire = world.start(makeNaturalWith(&FireRules::rain, 20));
    FireSim uninterrupted = world.start(fire.rules());
    run(fire, 3);
    const FireCheckpoint checkpoint = fire.createCheckpoint();
    fire.queueRules(FireRules::natural());
    ASSERT_TRUE(runUntilAsleep(fire, 6000));
    fire.restoreCheckpoint(checkpoint);
    run(fire, 47);
    run(uninterrupted, 50);
    EXPECT_GT(fire.counts().wetCells, 100U);
    EXPECT_EQ(fire.digest(), uninterrupted.digest());
}

} // namespace
} // namespace wildfire::test
