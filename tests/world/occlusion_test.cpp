// No link passes through solid ground or a wall. Each test runs with and without the obstacle.
#include "pond.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

void fillBox(WorldPlan& plan, Position min, Position max, Cell cell, MaterialKind kind) {
    for (int z = min.z; z <= max.z; ++z) {
        for (int y = min.y; y <= max.y; ++y) {
            for (int x = min.x; x <= max.x; ++x)
                requireValue(plan.fire).map.set({x, y, z}, cell, {kind});
        }
    }
}

WorldPlan withWall(WorldPlan plan, Position min, Position max) {
    fillBox(plan, min, max, cells::kBare, MaterialKind::Building);
    return plan;
}

World runPlan(const WorldPlan& plan, int tickCount) {
    World world(device(), plan);
    runTicks(world, tickCount);
    return world;
}

WorldPlan makeCellarUnderFir() {
    WorldPlan plan = withFir(meadow(MaterialKind::Soil));
    fillBox(plan, {kMiddle - 2, kFirFoot.y - 2, kTurf - 1},
            {kMiddle + 2, kFirFoot.y + 2, kTurf - 1}, cells::kTimber, MaterialKind::Goods);
    return plan;
}

TEST(LinkOcclusion, ACellarFireDoesNotLightTheTreeAboveUntilItsCeilingIsOpen) {
    WorldPlan plan = makeCellarUnderFir();
    const Position source = {kMiddle, kFirFoot.y, kTurf - 1};
    plan.events = {{1, heatAt(source)}};
    const World sealed = runPlan(plan, 20);
    EXPECT_GT(sealed.fire()->counts().burningCells, 0U);
    EXPECT_EQ(sealed.forest()->totals().burnt, 0);

    fillBox(plan, kFirFoot, kFirFoot, cells::kAir, MaterialKind::Air);
    EXPECT_GT(runPlan(plan, 20).forest()->totals().burnt, 0);
}

TEST(LinkOcclusion, BurningTreeDoesNotIgniteACellar) {
    WorldPlan plan = makeCellarUnderFir();
    plan.settings.tuning.flameReach = 3;
    plan.events = {{1, ForestChange(ForestIgnition())}};
    const World world = runPlan(plan, 10);
    EXPECT_GT(world.forest()->totals().burnt, 0);
    EXPECT_EQ(world.counters().cellsLitByTrees, 0U);
}

TEST(LinkOcclusion, DousingDoesNotWetACellar) {
    WorldPlan plan = makeCellarUnderFir();
    plan.events = {{1, WorldDousing()}};
    EXPECT_EQ(runPlan(plan, 2).fire()->cell(cellAt({kMiddle, kFirFoot.y, kTurf - 1})).water(), 0);
}

TEST(LinkOcclusion, LightingTheTreesDoesNotLightACellarUnderThem) {
    WorldPlan plan = makeCellarUnderFir();
    plan.events = {{1, WorldIgnition{{.radius = 50}}}};
    const World world = runPlan(plan, 10);
    EXPECT_GT(world.forest()->totals().burnt, 0);
    EXPECT_EQ(world.fire()->cell(cellAt({kMiddle, kFirFoot.y, kTurf - 1})), cells::kTimber);
}

TEST(LinkOcclusion, WallStopsIgnitionInBothDirections) {
    WorldPlan open = withFir(meadow(MaterialKind::Soil));
    open.settings.wind = {.east = 5};
    open.settings.tuning = {.flameReach = 4, .emberChance = 1, .emberDrift = 1};
    fillBox(open, {kMiddle + 3, kBank, kTurf}, {23, 23, kTurf}, cells::kGrass, MaterialKind::Grass);
    WorldPlan walled = withWall(open, {kMiddle + 2, kBank, kTurf + 1}, {kMiddle + 2, 23, 7});

    open.events = walled.events = {{1, heatAt({kMiddle + 3, kFirFoot.y, kTurf})}};
    EXPECT_GT(runPlan(open, 10).forest()->totals().burnt, 0);
    EXPECT_EQ(runPlan(walled, 10).forest()->totals().burnt, 0);

    open.events = walled.events = {{1, ForestChange(ForestIgnition())}};
    EXPECT_GT(runPlan(open, 10).counters().cellsLitByTrees, 0U);
    EXPECT_EQ(runPlan(walled, 10).counters().cellsLitByTrees, 0U);
}

TEST(LinkOcclusion, BranchesThatPierceAWallCarryNeitherFireNorAshThroughIt) {
    WorldPlan plan = meadow(MaterialKind::Soil);
    const ForestPlan fir =
        growDouglasFir({.height = 4, .crownHeight = 3.8F, .crownWidth = 7, .mass = 60});
    plan.forest = WorldForest{Forest(standOnGrid(fir, plan)), {.air = {2, 6, 4, 6}}};
    plan = withWall(plan, {kMiddle + 1, 17, kTurf + 1}, {kMiddle + 5, 23, 7});
    const Box room = {{kMiddle + 2, 18, kTurf + 1}, {3, 5, 4}};
    fillBox(plan, room.origin, {kMiddle + 4, 22, 6}, cells::kAir, MaterialKind::Air);
    const Position goods = {kMiddle + 2, kFirFoot.y, kTurf + 1};
    fillBox(plan, goods, goods, cells::kTimber, MaterialKind::Goods);

    plan.events = {{1, heatAt(goods)}};
    EXPECT_EQ(runPlan(plan, 10).forest()->totals().burnt, 0);

    plan.events = {{1, ForestChange(ForestIgnition{.area = {.radius = 5}})}};
    const World world = runPlan(plan, 10);
    EXPECT_GT(world.counters().ashFromTrees, 0U);
    EXPECT_EQ(world.fire()->cell(cellAt(goods)).heat(), 0);
    for (const Transport transport : world.fire()->transport(room))
        EXPECT_EQ(transport.ash(), 0);
}

/// A building that burns for a long time, one cell from the bank.
WorldPlan makeShoreFire() {
    WorldPlan plan = withPond(meadow(MaterialKind::Soil));
    const Position position = {kMiddle, kBank + 1, kTurf};
    fillBox(plan, position, position, cells::kBuilding.withHeat(15), MaterialKind::Building);
    plan.events = {{1, Splash{onPond(plan, kMiddle, kBank - 6), 3, 0.9F}}};
    plan.settings.fireRate = 10;
    return plan;
}

WorldPlan withSeaWall(WorldPlan plan) {
    return withWall(std::move(plan), {0, kBank, kTurf + 1}, {23, kBank, 7});
}

TEST(LinkOcclusion, ASeaWallStopsSpray) {
    const auto getWater = [](const WorldPlan& plan) {
        return runPlan(plan, 120).fire()->cell(cellAt({kMiddle, kBank + 1, kTurf})).water();
    };
    EXPECT_GT(getWater(makeShoreFire()), 0);
    EXPECT_EQ(getWater(withSeaWall(makeShoreFire())), 0);
}

TEST(LinkOcclusion, SeaWallShieldsTheWater) {
    WorldPlan plan = withPond(meadow(MaterialKind::Soil));
    plan.settings.tuning.debrisChance = 1;
    const Position store = {kMiddle, kBank + 2, kTurf + 1};
    fillBox(plan, store, store, cells::kTimber, MaterialKind::Goods);
    fillBox(plan, {4, kBank + 2, kTurf + 1}, {4, kBank + 2, kTurf + 1},
            cells::kTimber.withFuel(2).withHeat(15), MaterialKind::Building);
    WorldFire& fire = requireValue(plan.fire);
    Settlement::Entity pile = {.name = "SmallPile", .stored = {{"Explosives", 10}}};
    pile.cells = {cellAt(store)};
    fire.settlement = Settlement{.entities = {pile}};
    fire.consequences = defaultConsequences();
    plan.events = {{1, heatAt(store)}};
    const auto getCounters = [](const WorldPlan& tried) {
        Session session(device(), {tried});
        runTicks(session, 60);
        return session.world().counters();
    };
    const WorldCounters open = getCounters(plan);
    EXPECT_EQ(open.blasts, 1U);
    EXPECT_GT(open.debris, 0U);
    const WorldCounters walled = getCounters(withSeaWall(plan));
    EXPECT_EQ(walled.blasts, 0U);
    EXPECT_EQ(walled.debris, 0U);
}

TEST(LinkRates, AForestsTimeStepDoesNotChangeAWorldsFire) {
    WorldPlan plan = withFir(meadow());
    plan.events = {{4, heatAt(kFirFoot)}};
    const auto getMassBurnt = [&](float timeStep) {
        requireValue(plan.forest).settings.timeStep = timeStep;
        return runPlan(plan, 90).forest()->totals().burnt;
    };
    EXPECT_NEAR(getMassBurnt(5) / getMassBurnt(0), 1, 0.1);
}

TEST(LinkRates, SlowGridCountsEachSplashOnceAcrossASave) {
    WorldPlan plan = withPond(meadow(MaterialKind::Soil));
    plan.events = {{1, FireChange{.cell = cellAt({kMiddle, kBank, kTurf}), .addAsh = 3}}};
    plan.settings.fireRate = 1;
    for (const std::uint64_t tick : {1U, 16U, 31U, 46U}) {
        WorldPlan splashed = plan;
        splashed.events.push_back({tick, Splash{onPond(plan, kMiddle, kBank - 3), 2, 0.2F}});
        World world(device(), runPlan(splashed, 59).save());
        runTicks(world, 125);
        EXPECT_EQ(world.fire()->counts().ash, 0U) << "splash at tick " << tick;
        EXPECT_EQ(world.counters().ashWashed, 3U) << "splash at tick " << tick;
    }
}

} // namespace
} // namespace wildfire::test
