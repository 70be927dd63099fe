// Each link is tried twice in the same world: as it is, and with that link alone switched off.
#include "pond.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace wildfire::test {
namespace {

WorldPlan without(bool WorldLinks::* link, WorldPlan plan) {
    plan.settings.links.*link = false;
    return plan;
}

World after(int ticks, const WorldPlan& plan) {
    World world(device(), plan);
    runTicks(world, ticks);
    return world;
}

TEST(Links, OneWindBlowsInEverySolver) {
    WorldPlan plan = withFir(withPond(meadow()));
    plan.settings.wind = {.east = 3};
    plan.events = {{5, WorldWind{.north = 6}}};
    World world = after(4, plan);
    EXPECT_EQ(world.fire()->wind(), (Wind{0.25F, 0}));
    EXPECT_EQ(world.forest()->wind(), (ForestWind{3, 0}));
    EXPECT_EQ(world.water()->content().bodies[0].wind, (Vector2{1, 0}));

    // North is the grid's y, and against the others' z.
    runTicks(world, 6);
    EXPECT_EQ(world.fire()->wind(), (Wind{0, 0.5F}));
    EXPECT_EQ(world.forest()->wind(), (ForestWind{0, -6}));
    EXPECT_EQ(world.water()->content().bodies[0].wind, (Vector2{0, -1}));
    world.queue(WorldWind{.east = -50});
    runTicks(world, 2);
    EXPECT_EQ(world.fire()->wind(), (Wind{-1, 0}));

    World apart = after(10, without(&WorldLinks::wind, plan));
    EXPECT_EQ(apart.fire()->wind(), Wind());
    EXPECT_EQ(apart.forest()->wind(), ForestWind());
    EXPECT_EQ(apart.water()->content().bodies[0].wind, WaterBody().wind);
    apart.queue(WorldLinks());
    runTicks(apart, 6);
    EXPECT_EQ(apart.forest()->wind(), (ForestWind{0, -6}));
}

TEST(Links, AWindThatTurnsKeepsTheHostsChangesToABody) {
    World world = after(1, withPond(meadow()));
    WaterSim& water = *world.water();
    for (const float step : {1.0F, 2.0F, 3.0F}) {
        WaterBody body = water.content().bodies[0];
        body.waveLength = step;
        water.queueBody(0, body);
        world.queue(WorldWind{.east = 3 - step, .north = step});
        world.tick();
        EXPECT_EQ(water.content().bodies[0].waveLength, step);
    }
    world.tick();
    EXPECT_EQ(water.content().bodies[0].waveLength, 3);
    EXPECT_EQ(water.content().bodies[0].wind, (Vector2{0, -1}));
}

TEST(Links, GridFireLightsATree) {
    WorldPlan plan = withFir(meadow());
    plan.events = {{1, heatAt({kMiddle - 4, kFirFoot.y, kTurf})}};
    plan.settings.wind = {.east = 6};
    World world = after(3, plan);
    EXPECT_EQ(world.forest()->totals().burnt, 0) << "the flames are still far off";
    runTicks(world, 37);
    EXPECT_GT(world.forest()->totals().burnt, 0.1);
    EXPECT_EQ(after(40, without(&WorldLinks::gridLightsTrees, plan)).forest()->totals().burnt, 0);
}

TEST(Links, FlamesThatFallShortOfTheCrownLeaveItAlone) {
    WorldPlan plan = meadow();
    ForestPlan fir = standOnGrid(growDouglasFir(), plan);
    for (NodePlan& node : fir.nodes)
        node.position.y += 3;
    plan.forest = WorldForest{Forest(fir), {.timeStep = 0.1F, .air = {1, 6, 8, 6}}};
    plan.events = {{1, heatAt(kFirFoot)}};
    EXPECT_EQ(after(9, plan).forest()->totals().burnt, 0);
    plan.settings.tuning.flameHeight = 5;
    EXPECT_GT(after(9, plan).forest()->totals().burnt, 0);
}

WorldPlan burningFir(MaterialKind cover) {
    WorldPlan plan = withFir(meadow(cover));
    plan.events = {{1, ForestChange(ForestIgnition())}};
    return plan;
}

TEST(Links, ABurningTreeLightsTheGrid) {
    const WorldPlan plan = burningFir(MaterialKind::Grass);
    EXPECT_GT(after(9, plan).fire()->cell(cellAt(kFirFoot)).heat(), 8);
    EXPECT_EQ(after(9, without(&WorldLinks::treesLightGrid, plan)).fire()->counts().hotCells, 0U);
}

TEST(Links, ABurningTreeLightsWhatWasBuiltBesideItLater) {
    WorldPlan plan = withFir(meadow(MaterialKind::Soil));
    const std::uint32_t shed = cellAt({kMiddle + 1, kFirFoot.y, kTurf + 2});
    plan.events = {{1, FireChange{.cell = shed, .setCell = cells::kTimber}},
                   {7, ForestChange(ForestIgnition())}};
    EXPECT_GT(after(15, plan).fire()->cell(shed).heat(), 8);
}

TEST(Links, EmbersLandDownwind) {
    WorldPlan plan = burningFir(MaterialKind::Soil);
    plan.settings.wind = {.east = 5};
    plan.settings.tuning.emberChance = 1;
    plan.settings.tuning.emberDrift = 1;
    for (const int x : {kMiddle - 6, kMiddle + 6})
        requireValue(plan.fire).map.set({x, kFirFoot.y, kTurf}, cells::kGrass,
                                        {MaterialKind::Grass});
    const World world = after(6, plan);
    EXPECT_GT(world.fire()->cell(cellAt({kMiddle + 6, kFirFoot.y, kTurf})).heat(), 8);
    EXPECT_EQ(world.fire()->cell(cellAt({kMiddle - 6, kFirFoot.y, kTurf})).heat(), 0);
}

TEST(Links, ABurningTreeDropsAshOnTheGroundBelow) {
    const WorldPlan plan = burningFir(MaterialKind::Soil);
    const World world = after(15, plan);
    const std::vector<Transport> under =
        world.fire()->transport({{kMiddle, kFirFoot.y, kTurf}, {1, 1, 2}});
    EXPECT_GT(under[0].ash() + under[1].ash(), 0);
    EXPECT_EQ(after(15, without(&WorldLinks::treesDropAsh, plan)).fire()->counts().ash, 0U);
}

TEST(Links, SubmergedCellsStayWet) {
    WorldPlan plan = withPond(meadow());
    const Position reed = {5, 5, kTurf};
    requireValue(plan.fire).map.set(reed, cells::kTimber, {MaterialKind::Trunk});
    for (std::uint64_t tick = 3; tick < 30; tick += 2)
        plan.events.push_back({tick, heatAt(reed)});
    plan.events.push_back({31, FireChange{.cell = cellAt({2, 2, 1}), .setWater = 0}});

    const World world = after(40, plan);
    EXPECT_EQ(world.fire()->cell(cellAt(reed)).fuel(), cells::kTimber.fuel());
    for (const Position position : {reed, {2, 2, 1}, {0, 0, 0}, {23, kBank - 1, kTurf}})
        EXPECT_EQ(world.fire()->cell(cellAt(position)).water(), 3);
    for (const Position position : {Position{5, kBank, kTurf}, {5, 5, kTurf + 1}})
        EXPECT_EQ(world.fire()->cell(cellAt(position)).water(), 0);

    const World dry = after(40, without(&WorldLinks::waterWetsCells, plan));
    EXPECT_LT(dry.fire()->cell(cellAt(reed)).fuel(), cells::kTimber.fuel());
    EXPECT_EQ(dry.fire()->cell(cellAt({0, 0, 0})).water(), 0);
}

TEST(Links, WetCellsFollowTheWaterLevel) {
    World world = after(2, withPond(meadow()));
    const WaterBody pond = world.water()->content().bodies[0];
    WaterBody flood = pond;
    flood.size.y += 8;
    flood.transform.position.y += 1;
    world.water()->queueBody(0, flood);
    runTicks(world, 4);
    const std::uint32_t grass = cellAt({5, kBank + 2, kTurf});
    const std::uint32_t air = cellAt({5, kBank + 2, kTurf + 1});
    EXPECT_EQ(world.fire()->cell(grass).water(), 3);
    EXPECT_EQ(world.fire()->cell(air).water(), 3);
    EXPECT_EQ(world.fire()->cell(cellAt({5, kBank + 5, kTurf})).water(), 0);

    world.water()->queueBody(0, pond);
    runTicks(world, 4);
    EXPECT_EQ(world.fire()->cell(air).water(), 0);
}

/// A building on the bank and one far inland, both alight for a long time.
WorldPlan shoreFires() {
    WorldPlan plan = withPond(meadow(MaterialKind::Soil));
    plan.settings.fireRate = 10;
    for (const int y : {kBank, kBank + 8})
        requireValue(plan.fire).map.set({kMiddle, y, kTurf}, cells::kBuilding.withHeat(15),
                                        {MaterialKind::Building});
    return plan;
}

Splash splashOffTheBank(const WorldPlan& plan) {
    return {onPond(plan, kMiddle, kBank - 6), 3, 0.6F};
}

TEST(Links, ASplashPutsOutAShoreFireWithSteam) {
    struct Seen {
        std::uint64_t burning = 0;
        std::uint64_t steam = 0;
    };
    const auto watch = [](const WorldPlan& plan) {
        World world(device(), plan);
        Seen seen;
        for (int round = 0; round < 20; ++round) {
            runTicks(world, 6);
            const FireCounts counts = world.fire()->counts();
            seen = {counts.burningCells, std::max(seen.steam, counts.steam)};
        }
        EXPECT_GT(world.fire()->cell(cellAt({kMiddle, kBank + 8, kTurf})).heat(), 8);
        return seen;
    };
    // The pond's own cells would steam beside the flames, and hide the waves' part.
    WorldPlan plan = without(&WorldLinks::waterWetsCells, shoreFires());
    EXPECT_EQ(watch(plan).burning, 2U) << "calm water reaches nothing";

    plan.events = {{1, splashOffTheBank(plan)}};
    const Seen splashed = watch(plan);
    EXPECT_EQ(splashed.burning, 1U);
    EXPECT_GT(splashed.steam, 0U);
    const Seen unlinked = watch(without(&WorldLinks::wavesDouse, plan));
    EXPECT_EQ(unlinked.burning, 2U);
    EXPECT_EQ(unlinked.steam, 0U);
}

TEST(Links, IdleWavesPutOutAShoreFireToo) {
    WorldPlan plan = shoreFires();
    WaterBody& pond = requireValue(plan.water).scene.content.bodies[0];
    pond.idleMode = IdleMode::Sine;
    pond.waveSpeed = 1;
    pond.waveLength = 5;
    EXPECT_EQ(after(150, plan).fire()->counts().burningCells, 1U);
}

TEST(Links, WavesWashAshFromTheShore) {
    WorldPlan plan = withPond(meadow(MaterialKind::Soil));
    plan.settings.fireRate = 10;
    for (const int y : {kBank, kBank + 8})
        plan.events.push_back({1, FireChange{.cell = cellAt({kMiddle, y, kTurf}), .addAsh = 3}});
    EXPECT_EQ(after(120, plan).fire()->counts().ash, 6U) << "calm water reaches nothing";
    plan.events.push_back({1, splashOffTheBank(plan)});
    EXPECT_EQ(after(120, plan).fire()->counts().ash, 3U);
    EXPECT_EQ(after(120, without(&WorldLinks::wavesWashAsh, plan)).fire()->counts().ash, 6U);
}

TEST(Links, BlastDisturbsTheWater) {
    WorldPlan plan = withStore(withPond(meadow(MaterialKind::Soil)), {{"Explosives", 10}});
    plan.settings.links.debris = false;
    const Vector3 mooring = onPond(plan, kMiddle, kBank - 3);
    requireValue(plan.water).scene.content.floaters = {{.density = 0.5F, .motion = {mooring}}};
    struct Seen {
        float ripple = 0;
        float rise = 0;
        float south = 0;
    };
    const auto watch = [&](const WorldPlan& tried) {
        Session session(device(), {tried});
        Seen seen;
        std::size_t blasts = 0;
        for (int tick = 0; tick < 60; ++tick) {
            const std::optional<ConsequenceTick> events = session.tick().consequences;
            blasts += events ? events->blasts.size() : 0;
            const WaterSim& water = *session.world().water();
            const Vector3 position = water.content().floaters[0].motion.position;
            const float ripple = water.sample({onPond(plan, kMiddle + 4, kBank - 3)}).ripple;
            seen = {std::max(seen.ripple, std::abs(ripple)),
                    std::max(seen.rise, position.y - mooring.y), position.z - mooring.z};
        }
        EXPECT_EQ(blasts, 1U);
        return seen;
    };
    const Seen blasted = watch(plan);
    EXPECT_GT(blasted.ripple, 0.1F);
    EXPECT_GT(blasted.rise, 0.3F);
    EXPECT_GT(blasted.south, 2);
    const Seen unlinked = watch(without(&WorldLinks::blastsStirWater, plan));
    EXPECT_LT(unlinked.ripple, 0.02F);
    EXPECT_LT(unlinked.rise, 0.1F);
    EXPECT_LT(std::abs(unlinked.south), 0.1F);
}

TEST(Links, ABurntOutBuildingOnTheShoreDropsDebrisThatFloats) {
    WorldPlan plan = withPond(meadow(MaterialKind::Soil));
    plan.settings.tuning.debrisChance = 1;
    const Cell flaming = cells::kTimber.withFuel(2).withHeat(15);
    FireMap& map = requireValue(plan.fire).map;
    map.set({4, kBank + 2, kTurf + 2}, flaming, {MaterialKind::Building});
    map.set({12, kBank + 2, kTurf + 2}, flaming, {MaterialKind::Building});
    map.set({20, kBank + 2, kTurf + 2}, flaming, {MaterialKind::Trunk});
    map.set({4, kBank + 9, kTurf + 2}, flaming, {MaterialKind::Building});

    Session session(device(), {plan});
    runTicks(session, 240);
    const std::vector<Floater>& debris = session.world().water()->content().floaters;
    ASSERT_EQ(debris.size(), 2U) << "none from the tree, nor from the house inland";
    for (const Floater& plank : debris) {
        const Vector3 position = plank.motion.position;
        EXPECT_LT(plan.settings.placement.cellAt(position).y, kBank);
        EXPECT_NEAR(position.y, onPond(plan, 0, 0).y, 0.25F);
    }

    EXPECT_EQ(after(30, without(&WorldLinks::debris, plan)).counters().debris, 0U);
    plan.settings.maxDebris = 1;
    EXPECT_EQ(after(30, plan).counters().debris, 1U);
}

TEST(Links, WithAllOffEachSolverRunsAsItWouldAlone) {
    WorldPlan plan = withFir(withPond(meadow()));
    plan.settings.links = WorldLinks::none();
    plan.settings.wind = {5, 5};
    plan.events = {{1, heatAt(kFirFoot)}, {1, ForestChange(ForestIgnition())}};
    FireSim fire(device(), requireValue(plan.fire).map);
    fire.queue(heatAt(kFirFoot));
    runTicks(fire, 15);
    ForestSim forest(device(), requireValue(plan.forest).forest,
                     requireValue(plan.forest).settings);
    forest.queue(ForestIgnition());
    runTicks(forest, 5);
    WaterSim water(device(), requireValue(plan.water).settings,
                   requireValue(plan.water).scene.content);
    runTicks(water, 30);
    EXPECT_EQ(after(30, plan).digest(),
              combine(combine(fire.digest(), forest.digest()), water.digest()));
}

} // namespace
} // namespace wildfire::test
