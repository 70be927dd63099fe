// Smoke, steam and ash behave as docs/fire.md says.
#include "fire/worlds.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace wildfire::test {
namespace {

using TransportField = int (Transport::*)() const;

struct Centroid {
    int amount = 0;
    double x = 0; ///< Of its centre.
    double y = 0;
    double z = 0;
};

Centroid measureCentroid(const FireSim& fire, TransportField field) {
    const std::vector<Transport> words = fire.transport();
    Centroid centroid;
    for (std::uint32_t index = 0; index < words.size(); ++index) {
        const int amount = (words[index].*field)();
        const auto [x, y, z] = fire.grid().position(index);
        centroid = {centroid.amount + amount, centroid.x + amount * x, centroid.y + amount * y,
                    centroid.z + amount * z};
    }
    const double weight = std::max(centroid.amount, 1);
    return {centroid.amount, centroid.x / weight, centroid.y / weight, centroid.z / weight};
}

void fillTransport(FireMap& map, const Box& box, const TransportFields& fields) {
    map.transport.resize(map.grid.cellCount());
    const Grid boxGrid(box.size);
    for (std::uint32_t index = 0; index < boxGrid.cellCount(); ++index) {
        const auto [x, y, z] = boxGrid.position(index);
        map.transport[map.grid.index(box.origin.x + x, box.origin.y + y, box.origin.z + z)] =
            Transport(fields);
    }
}

FireSim makeFireWithAllDeltas(const FireMap& map, const FireRules& rules = {}) {
    FireSettings settings = makeFireSettings(map);
    settings.rules = rules;
    settings.allTransportDeltas = true;
    return {device(), settings, getFireContent(map)};
}

Transport getTransport(const FireSim& fire, Position position) {
    return fire.transport({.origin = position}).front();
}

TEST(Smoke, RisesFromBurningCellsAndDriftsWithTheWind) {
    for (const Wind wind : {Wind{0, 0}, Wind{1, 0}, Wind{0, -1}}) {
        FireMap map({61, 61, 30});
        map.wind = wind;
        fill(map, {{28, 28, 0}, {5, 5, 1}}, cells::kBuilding.withHeat(15));
        FireSim fire(device(), map);
        run(fire, 60);
        const Centroid smoke = measureCentroid(fire, &Transport::smoke);
        EXPECT_GT(smoke.amount, 200);
        EXPECT_GT(smoke.z, wind == Wind() ? 5 : 1.5);
        EXPECT_NEAR(smoke.x - 30, 5 * wind.x, wind.x == 0 ? 1 : 3);
        EXPECT_NEAR(smoke.y - 30, 5 * wind.y, wind.y == 0 ? 1 : 3);
        EXPECT_TRUE(getTransport(fire, {30, 30, 0}).source());
    }
}

TEST(Smoke, GathersUnderACeiling) {
    FireMap map({24, 24, 10});
    fill(map, {{0, 0, 6}, {24, 24, 1}}, cells::kBare);
    fillTransport(map, {{6, 6, 0}, {12, 12, 1}}, {.smoke = 7});
    FireSim fire(device(), map);
    run(fire, 14);
    const Centroid smoke = measureCentroid(fire, &Transport::smoke);
    EXPECT_GT(smoke.amount, 200);
    EXPECT_NEAR(smoke.z, 5, 0.05);
}

TEST(Smoke, AFireInASealedStoneRoomGoesOutAndNothingLeaves) {
    FireMap map = meadow(24, 20, 12);
    map.wind = {0.7F, 0.7F};
    const Box room = {{11, 5, 1}, {8, 6, 5}};
    fill(map, {{10, 4, 0}, {10, 8, 7}}, cells::kBare);
    fill(map, room, cells::kAir);
    fill(map, {room.origin, {8, 6, 2}}, cells::kTimber);
    light(map, {14, 8, 2});
    const auto inRoom = [&](const Position& position) {
        return position.x >= 11 && position.x < 19 && position.y >= 5 && position.y < 11 &&
               position.z >= 1 && position.z < 6;
    };

    FireSim fire = makeFireWithAllDeltas(map);
    std::size_t deltas = 0;
    run(fire, 200, [&](const FireTick& tick) {
        deltas += tick.transport.size();
        for (const TransportDelta& delta : tick.transport)
            ASSERT_TRUE(inRoom(map.grid.position(delta.index)));
    });
    EXPECT_GT(deltas, 2000U);
    EXPECT_EQ(fire.tick().awakeTiles, 0U);
    const std::vector<Position> burnt = findBurntPositions(map, fire);
    EXPECT_EQ(burnt.size(), 96U);
    EXPECT_TRUE(std::ranges::all_of(burnt, inRoom));
}

TEST(Smoke, TheSmallestHeatSmokeAndSteamFadeToExactlyZero) {
    FireMap map({9, 9, 9});
    fill(map, {.size = {9, 9, 9}}, Cell({.heat = 1, .terrain = true}));
    fillTransport(map, {.size = {9, 9, 9}}, {.steam = 1, .smoke = 1, .smokeContamination = 7});
    FireSim fire = makeFireWithAllDeltas(map, {.smokeAsh = 0});
    ASSERT_TRUE(runUntilAsleep(fire, 100));
    EXPECT_EQ(fire.transport(), std::vector<Transport>(729));
    EXPECT_EQ(fire.counts().hotCells, 0U);
}

TEST(Steam, FromHeatedBadwaterIsUncontaminated) {
    FireMap map({9, 9, 8});
    const MaterialFields badwater = {MaterialKind::Water, 7, 7};
    fill(map, {.size = {9, 9, 1}}, cells::kWater, badwater);
    FireSim fire = makeFireWithAllDeltas(map);
    EXPECT_EQ(fire.tick().awakeTiles, 0U);

    fire.queue({.cell = map.grid.index(4, 4, 0), .addHeat = 15});
    int maxSteamLayer = -1;
    run(fire, 40, [&](const FireTick& tick) {
        for (const TransportDelta& delta : tick.transport) {
            const Transport after = delta.after;
            EXPECT_EQ(after, Transport({.steam = after.steam(), .source = after.source()}));
            maxSteamLayer = std::max(maxSteamLayer, map.grid.position(delta.index).z);
        }
    });
    EXPECT_GE(maxSteamLayer, 1);
    EXPECT_EQ(fire.counts().steam, 0U);
    EXPECT_EQ(fire.materials(), map.materials);
}

TEST(Ash, CoversAThirdOfBurntGrassAndIsClean) {
    FireMap map = meadow(40, 40, 3);
    light(map, {20, 20, 1});
    FireSim fire = makeFireWithAllDeltas(map, {.smokeAsh = 0});
    ASSERT_TRUE(runUntilAsleep(fire, 400));
    const std::vector<Transport> words = fire.transport();
    const std::vector<Position> burnt = findBurntPositions(map, fire);
    const auto ashy = std::ranges::count_if(
        burnt, [&](const Position& position) { return words[map.grid.index(position)].ash() > 0; });
    EXPECT_GT(burnt.size(), 1500U);
    EXPECT_GE(3 * ashy, std::ssize(burnt));
    EXPECT_EQ(fire.counts().taintedAsh, 0U);
}

TEST(Ash, FallsFromFadingSmokeWithItsContamination) {
    // Smoke among solid cells cannot move, so each cell's deltas are independent of the others.
    FireMap map({66, 34, 2});
    fill(map, {.size = {66, 34, 2}}, cells::kBare);
    fillTransport(map, {{1, 1, 0}, {64, 32, 1}}, {.smoke = 7, .smokeContamination = 5});
    FireSim fire = makeFireWithAllDeltas(map);
    int drops = 0;
    run(fire, 60, [&](const FireTick& tick) {
        for (const auto& [index, before, after] : tick.transport) {
            if (after.ash() <= before.ash())
                continue;
            ++drops;
            EXPECT_EQ(after.smoke(), before.smoke() - 1);
            EXPECT_EQ(after.ashContamination(), 5);
        }
    });
    EXPECT_NEAR(drops, 2048 * 7 * FireRules().smokeAsh / 4096.0, 20);
}

TEST(Ash, FallsOneCellPerTickUntilSupported) {
    FireMap map({5, 5, 14});
    map.set({2, 2, 1}, cells::kBare, {});
    FireSim fire(device(), map);
    fire.queue({.cell = map.grid.index(2, 2, 13), .addAsh = 2});
    fire.queue({.cell = map.grid.index(0, 0, 3), .addAsh = 1});
    for (int z = 12; z >= 2; --z) {
        fire.tick();
        EXPECT_EQ(getTransport(fire, {2, 2, z}).ash(), 2);
        EXPECT_EQ(fire.counts().ash, 3U);
    }
    EXPECT_EQ(fire.tick().awakeTiles, 0U);
    EXPECT_EQ(getTransport(fire, {2, 2, 2}).ash(), 2);
    EXPECT_EQ(getTransport(fire, {0, 0, 0}).ash(), 1);

    fire.queue({.cell = map.grid.index(2, 2, 1), .setCell = cells::kAir});
    run(fire, 2);
    EXPECT_EQ(getTransport(fire, {2, 2, 0}).ash(), 2);
}

TEST(Ash, DriftsWithTheWindByChanceAndStaysInTheGrid) {
    FireMap map({40, 40, 21});
    map.wind = {-0.6F, 0.8F};
    for (int y = 0; y < 40; y += 4)
        fillTransport(map, {{30, y, 20}, {1, 1, 1}}, {.ash = 1});
    FireSim fire(device(), map);
    run(fire, 20);
    const Centroid ash = measureCentroid(fire, &Transport::ash);
    EXPECT_EQ(ash.amount, 10);
    EXPECT_EQ(ash.z, 0);
    EXPECT_NEAR(ash.x, 30 - 6, 3);
    EXPECT_NEAR(ash.y, 18 + 7, 3);
}

TEST(Ash, ChangesAddRemoveAndContaminateIt) {
    FireSim fire(device(), {.size = {1, 1, 1}, .rules = {.taintFade = 1}});
    const auto after = [&](const FireChange& change) {
        fire.queue(change);
        fire.tick();
        return getTransport(fire, {});
    };
    EXPECT_EQ(after({.ashContamination = 4}), Transport());
    EXPECT_EQ(after({.addAsh = 9}), Transport({.ash = 3}));
    EXPECT_EQ(after({.setWater = 3}), Transport({.ash = 3}));
    EXPECT_EQ(after({.removeAsh = 1, .ashContamination = 4}),
              Transport({.ash = 2, .ashContamination = 4}));
    EXPECT_EQ(after({.addAsh = 1, .ashContamination = 2}),
              Transport({.ash = 3, .ashContamination = 4}));
    EXPECT_EQ(after({.removeAsh = 3}), Transport());
}

TEST(Ash, RemovalComesBeforeTheSimulationSoNewAshShowsInTheSameTick) {
    const FireRules alwaysAsh = {.burnRate = {256, 256, 256, 256}, .burnAsh = 256, .smokeAsh = 0};
    FireMap map({1, 1, 1});
    map.cells[0] = cells::kGrass.withHeat(15);
    fillTransport(map, {}, {.ash = 3});
    FireSim fire(device(), {.rules = alwaysAsh}, getFireContent(map));
    fire.queue({.removeAsh = 3});
    const FireTick tick = fire.tick();
    ASSERT_EQ(tick.transport.size(), 1U);
    // Without allTransportDeltas, the smoke that the cell also made is left out.
    EXPECT_EQ(tick.transport[0], (TransportDelta{0, Transport({.ash = 3}), Transport({.ash = 1})}));
}

TEST(Contamination, ComesFromTheSourceOrTheSoilAndFireNeverReducesIt) {
    for (const MaterialFields material : {MaterialFields{.sourceContamination = 6},
                                          {.sourceContamination = 2, .soilContamination = 6}}) {
        FireMap map({9, 9, 12});
        fill(map, {.size = {9, 9, 1}}, cells::kGrass.withHeat(15), material);
        FireSim fire = makeFireWithAllDeltas(map);
        run(fire, 40, [](const FireTick& tick) {
            for (const TransportDelta& delta : tick.transport) {
                EXPECT_EQ(delta.after.smokeContamination(), delta.after.smoke() > 0 ? 6 : 0);
                EXPECT_EQ(delta.after.ashContamination(), delta.after.ash() > 0 ? 6 : 0);
            }
        });
        EXPECT_GT(fire.counts().taintedAsh, 30U);
        EXPECT_EQ(fire.materials(), map.materials);
    }
}

TEST(Contamination, MixesByMaximumAndSoilTaintsTheAshOnIt) {
    FireMap map({2, 1, 4});
    fill(map, {.size = {2, 1, 1}}, cells::kBare);
    fillTransport(map, {{0, 0, 1}}, {.ash = 1, .ashContamination = 5});
    fillTransport(map, {{0, 0, 2}}, {.ash = 1, .ashContamination = 2});
    fillTransport(map, {{1, 0, 1}}, {.ash = 1});
    FireSim fire = makeFireWithAllDeltas(map, {.taintFade = 1});
    fire.tick();
    EXPECT_EQ(getTransport(fire, {0, 0, 1}), Transport({.ash = 2, .ashContamination = 5}));
    EXPECT_EQ(getTransport(fire, {1, 0, 1}), Transport({.ash = 1}));
    fire.queue({.cell = 1, .setMaterial = Material({.soilContamination = 3})});
    fire.tick();
    EXPECT_EQ(getTransport(fire, {1, 0, 1}), Transport({.ash = 1, .ashContamination = 3}));
}

TEST(Contamination, TaintedAshFadesOverHundredsOfTicksAndStaysTainted) {
    FireMap map({16, 8, 1});
    fillTransport(map, {.size = {16, 4, 1}}, {.ash = 3, .ashContamination = 4});
    fillTransport(map, {{0, 4, 0}, {16, 4, 1}}, {.ash = 3});
    FireSim fire(device(), map);
    run(fire, 100);
    EXPECT_GT(fire.counts().taintedAsh, 192U * 7 / 10);
    run(fire, 900, [](const FireTick& tick) {
        for (const TransportDelta& delta : tick.transport)
            EXPECT_EQ(delta.after.ashContamination(), delta.after.ash() > 0 ? 4 : 0);
    });
    EXPECT_LT(fire.counts().taintedAsh, 192U / 7);
    ASSERT_TRUE(runUntilAsleep(fire, 3000));
    EXPECT_EQ(fire.counts().ash, 192U);
}

TEST(Transport, NeverAffectsTheCells) {
    const FireMap map = randomMap({37, 19, 5}, 12, 0.3);
    FireSim with(device(), map);
    FireSim without(device(), {.size = {37, 19, 5}, .seed = 12, .transport = false}, map.cells);
    run(with, 30);
    run(without, 30);
    EXPECT_EQ(with.cells(), without.cells());
    EXPECT_EQ(without.transport(), std::vector<Transport>(map.cells.size()));
}

} // namespace
} // namespace wildfire::test
