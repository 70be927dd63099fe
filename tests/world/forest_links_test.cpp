// The weather, smoke and entities of a world's forest.
#include "pond.hpp"

#include "colony/colony.hpp"
#include "support/expect_error.hpp"
#include "world/ground.hpp"
#include "world/state.hpp"

#include <wildfire/world/replay.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace wildfire::test {
namespace {

using EntityEventKind = EntityEvent::Kind;

/// A fir on bare soil. The grid and the forest tick with each of the world's ticks.
WorldPlan makeFirOnSoil() {
    WorldPlan plan = withFir(meadow(MaterialKind::Soil));
    plan.settings.fireRate = 10;
    requireValue(plan.fire).consequences = defaultConsequences();
    return plan;
}

/// Runs `tickCount` ticks, and returns the kinds of their entity events.
std::vector<EntityEventKind> collectEntityEvents(World& world, int tickCount) {
    std::vector<EntityEventKind> kinds;
    for (int done = 0; done < tickCount; ++done) {
        for (const EntityEvent& event : requireValue(world.tick().consequences).entities)
            kinds.push_back(event.kind);
    }
    return kinds;
}

TEST(ForestWeatherLink, ConditionsReachTheForestUnderAnyRulesAndWithoutAGrid) {
    WorldPlan withoutGrid = makeFirOnSoil();
    withoutGrid.fire.reset();
    for (WorldPlan plan : {makeFirOnSoil(), withoutGrid}) {
        plan.settings.fullRain = 200;
        plan.events = {{2, FireConditions{.rain = 50}}, {3, FireConditions{.humidity = 0}}};
        World world(device(), plan);
        world.tick();
        EXPECT_EQ(world.forest()->weather(), ForestWeather());
        World loaded(device(), world.save());
        runTicks(loaded, 2);
        EXPECT_EQ(loaded.forest()->weather(), (ForestWeather{.rain = 100, .humidity = 0}));
    }
}

TEST(ForestWeatherLink, FollowsTheGridsNaturalRules) {
    WorldPlan plan = makeFirOnSoil();
    requireValue(plan.fire).rules = applyConditions(FireRules::natural(), {.rain = 10});
    World world(device(), plan);
    world.tick();
    EXPECT_EQ(world.forest()->weather(), ForestWeather{.rain = 50});
    world.fire()->queueRules(applyConditions(FireRules::natural(), {.humidity = 60}));
    runTicks(world, 2);
    EXPECT_EQ(world.forest()->weather(), (ForestWeather{.rain = 0, .humidity = 60}));
}

TEST(ForestWeatherLink, AppliesTheCurrentWeatherOnceItIsSwitchedOn) {
    WorldPlan plan = makeFirOnSoil();
    plan.settings.links.weather = false;
    plan.events = {{1, FireConditions{.rain = 100}}, {3, WorldLinks()}};
    World world(device(), plan);
    runTicks(world, 2);
    EXPECT_EQ(world.forest()->weather(), ForestWeather());
    World loaded(device(), world.save());
    loaded.tick();
    EXPECT_EQ(loaded.forest()->weather(), ForestWeather{.rain = 500});
}

TEST(ForestSmokeLink, ReachesACreatureDownwindButNotUpwindOrUnderARoof) {
    WorldPlan plan = makeFirOnSoil();
    requireValue(plan.forest).settings.air = {1, 12, 6, 6};
    plan.settings.wind = {.east = 5};
    plan.events = {{1, ForestChange(ForestIgnition())}};
    const Position downwind = {kMiddle + 3, kFirFoot.y, kTurf + 1};
    const Position upwind = {kMiddle - 4, kFirFoot.y, kTurf + 1};
    const Position indoors = {kMiddle + 5, kFirFoot.y, kTurf + 1};
    for (const Position step : world::kFaceSteps)
        requireValue(plan.fire).map.set(
            {indoors.x + step.x, indoors.y + step.y, indoors.z + step.z}, cells::kBare,
            {MaterialKind::Rock});
    const auto measureDoses = [&] {
        World world(device(), plan);
        std::vector<int> doses;
        for (const Position position : {downwind, upwind, indoors})
            world.consequences()->addCreature({.cell = cellAt(position)});
        runTicks(world, 25);
        for (const CreatureId creature : world.consequences()->creatures())
            doses.push_back(world.consequences()->state(creature).smokeDose);
        return doses;
    };
    const std::vector<int> doses = measureDoses();
    EXPECT_GE(doses[0], ConsequenceRules().coughingDose);
    EXPECT_EQ(doses[1], 0);
    EXPECT_EQ(doses[2], 0);
    plan.settings.links.treesSmokeGrid = false;
    EXPECT_EQ(measureDoses(), std::vector(3, 0));
}

TEST(TreeEntities, BurnAndDieWithTheirTrees) {
    World world(device(), makeFirOnSoil());
    world.addTreeEntities();
    const Consequences& consequences = *world.consequences();
    const EntityId fir = world.treeEntities().front();
    EXPECT_EQ(consequences.state(fir).cell, cellAt({kMiddle, kFirFoot.y, kTurf + 1}));
    EXPECT_TRUE(collectEntityEvents(world, 2).empty());

    world.queue(WorldIgnition());
    EXPECT_EQ(collectEntityEvents(world, 4),
              (std::vector{EntityEventKind::Ignited, EntityEventKind::Died}));
    EXPECT_TRUE(consequences.state(fir).burning);
    EXPECT_EQ(consequences.counters().treesKilled, world.forest()->totals().deadTrees);
    EXPECT_EQ(consequences.goods(fir).missing, (Goods{{"Log", 2}}));
    EXPECT_TRUE(std::ranges::count(consequences.alerts(), Alert::Kind::Fire, &Alert::kind) > 0);

    world.queue(ForestChange(ForestWater{.litres = 1000}));
    EXPECT_EQ(collectEntityEvents(world, 4),
              (std::vector{EntityEventKind::WentOut, EntityEventKind::Charred}));
}

TEST(TreeEntities, APartlyScorchedTreeIsDamagedAndLives) {
    World world(device(), makeFirOnSoil());
    world.addTreeEntities();
    world.queue(ForestChange(ForestIgnition{.height = 0.6F}));
    world.queue(ForestChange(ForestWater{.litres = 1000}), {.tick = 2});
    runTicks(world, 5);
    const EntityState state = world.consequences()->state(world.treeEntities().front());
    EXPECT_GT(state.damage, 0);
    EXPECT_FALSE(state.dead || state.burning);
    EXPECT_EQ(world.forest()->totals().deadTrees, 0U);
}

TEST(TreeEntities, FellingDemolishesTheEntityWithoutALoss) {
    World world(device(), makeFirOnSoil());
    world.addTreeEntities();
    world.queue(ForestChange(ForestFelling()));
    EXPECT_EQ(collectEntityEvents(world, 4), std::vector{EntityEventKind::Demolished});
    EXPECT_EQ(world.consequences()->counters().goodsLost, 0U);
}

TEST(TreeEntities, RemovingTheEntityFellsTheTree) {
    World world(device(), makeFirOnSoil());
    world.addTreeEntities();
    world.consequences()->remove(world.treeEntities().front());
    runTicks(world, 2);
    EXPECT_EQ(world.forest()->totals().standingModules, 0U);
}

TEST(TreeEntities, AWardenPutsOutABurningTreeButAStamperDoesNot) {
    for (const CrewRole role : {CrewRole::Warden, CrewRole::Stamper}) {
        World world(device(), makeFirOnSoil());
        world.addTreeEntities();
        const EntityId fir = world.treeEntities().front();
        world.queue(ForestChange(ForestIgnition{.height = 0.6F}));
        runTicks(world, 2);
        World loaded(device(), world.save());
        Consequences& consequences = *loaded.consequences();
        ASSERT_TRUE(consequences.state(fir).burning);
        const CreatureId creature = consequences.addCreature({cellAt({kMiddle, kBank, kTurf + 1})});
        consequences.enlist(creature, role);
        int useCount = 0;
        for (int tick = 0; tick < 14; ++tick) {
            for (const CreatureEvent& event : requireValue(loaded.tick().consequences).creatures)
                useCount +=
                    event.kind == CreatureEvent::Kind::FoughtFire && event.entity == fir ? 1 : 0;
            if (consequences.state(creature).order.task == Task::Fight)
                consequences.move(creature, cellAt({kMiddle, kFirFoot.y - 3, kTurf + 1}));
        }
        EXPECT_EQ(useCount > 0, role == CrewRole::Warden);
        EXPECT_EQ(consequences.state(fir).burning, role == CrewRole::Stamper);
        EXPECT_EQ(consequences.state(creature).order.task, Task::None);
    }
}

TEST(TreeEntities, ASparkIgnitesADryTree) {
    WorldPlan plan = makeFirOnSoil();
    ConsequenceRules& rules = requireValue(requireValue(plan.fire).consequences).rules;
    rules.sparks = true;
    rules.sparkTicks = 1;
    World world(device(), plan);
    world.addTreeEntities();
    EXPECT_TRUE(collectEntityEvents(world, 2).empty());
    world.consequences()->setDrought(true);
    EXPECT_TRUE(std::ranges::contains(collectEntityEvents(world, 4), EntityEventKind::Ignited));
}

/// Adds a store whose explosives detonate with a radius of 3 within ten ticks.
void addBurningMagazine(World& world, Position position) {
    world.consequences()->add({.name = "Magazine", .place = position, .stored = {{"Powder", 1}}});
    world.queue(FireChange{.cell = cellAt(position), .setHeat = 15}, {.tick = 2});
}

WorldPlan makeFirWithMagazineData() {
    WorldPlan plan = makeFirOnSoil();
    ConsequenceSettings& settings = requireValue(requireValue(plan.fire).consequences);
    settings.goods["Powder"] = {.fuel = 8, .flammability = 3, .blastRadius = 3};
    settings.templates["Magazine"] = {.goods = {{"Log", 2}}};
    plan.settings.links.gridLightsTrees = false;
    return plan;
}

TEST(TreeEntities, ABlastIgnitesOnlyAnAdjacentTree) {
    for (const int distance : {1, 3}) {
        World world(device(), makeFirWithMagazineData());
        world.addTreeEntities();
        addBurningMagazine(world, {kMiddle, kFirFoot.y - distance, kTurf + 1});
        runTicks(world, 10);
        EXPECT_EQ(world.consequences()->counters().volatileBlasts, 1U);
        EXPECT_EQ(world.consequences()->state(world.treeEntities().front()).damage > 0,
                  distance == 1);
    }
}

void runColony(World& world, colony::Colony& colony, int tickCount) {
    for (int done = 0; done < tickCount; ++done) {
        const WorldTick tick = world.tick();
        colony.follow(requireValue(tick.fire), requireValue(tick.consequences));
    }
}

TEST(TreeEntities, AColonysBlastFellsTheTreesInItsRadius) {
    for (const int distance : {3, 4}) {
        World world(device(), makeFirWithMagazineData());
        world.addTreeEntities();
        addBurningMagazine(world, {kMiddle, kFirFoot.y - distance, kTurf + 1});
        colony::Colony colony(*world.fire(), *world.consequences(), {});
        runColony(world, colony, 10);
        EXPECT_EQ(world.forest()->totals().standingModules == 0, distance == 3);
    }
}

TEST(TreeEntities, AColonysBermClearsATree) {
    World world(device(), makeFirOnSoil());
    world.addTreeEntities();
    const colony::RaiseBerm berm = {{kMiddle - 1, kFirFoot.y}, {kMiddle + 1, kFirFoot.y}};
    colony::Colony colony(*world.fire(), *world.consequences(), {.commands = {berm}});
    runColony(world, colony, 2);
    EXPECT_EQ(world.forest()->totals().standingModules, 0U);
}

TEST(TreeEntities, AColonyRegrowsABurntTreeInTheGrid) {
    World world(device(), makeFirOnSoil());
    world.addTreeEntities();
    colony::Colony colony(*world.fire(), *world.consequences(),
                          {.commands = {colony::SetRegrowth{1}}});
    world.queue(WorldIgnition());
    world.queue(ForestChange(ForestWater{.litres = 1000}), {.tick = 5});
    runColony(world, colony, 36);
    const EntityId tree = world.consequences()->getOwner(cellAt({kMiddle, kFirFoot.y, kTurf + 1}));
    ASSERT_TRUE(tree);
    EXPECT_EQ(world.consequences()->goods(tree).goods, (Goods{{"Log", 2}}));
    EXPECT_EQ(colony.state().regrowth.regrownCount, 1U);
    EXPECT_EQ(world.forest()->totals().standingModules, 0U);
}

TEST(TreeEntities, SurviveASaveAndReplay) {
    World world(device(), makeFirOnSoil());
    const WorldRecorder recorder(world);
    world.addTreeEntities();
    world.queue(ForestChange(ForestIgnition{.height = 1}));
    world.queue(FireConditions{.rain = 100}, {.tick = 5});
    runTicks(world, 3);
    World loaded(device(), decodeSave(encodeSave(world.save())));
    EXPECT_TRUE(loaded.consequences()->state(loaded.treeEntities().front()).burning);
    EXPECT_EQ(collectEntityEvents(loaded, 6), collectEntityEvents(world, 6));
    EXPECT_EQ(loaded.digest(), world.digest());

    const WorldReplayResult replayed = replayWorld(device(), decodeLog(encodeLog(recorder.log())));
    EXPECT_FALSE(replayed.difference);
    EXPECT_EQ(replayed.digest, world.digest());
}

TEST(TreeEntities, AreRejectedWithTheCause) {
    World world(device(), makeFirOnSoil());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"Building", "not a tree"},
                          [&] { world.addTreeEntities("Building"); }));
    EXPECT_TRUE(world.consequences()->entities().empty());
    world.addTreeEntities();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"already"}, [&] { world.addTreeEntities(); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"no forest"},
                          [&] { World(device(), meadow()).addTreeEntities(); }));
}

TEST(ForestLinkSaves, AForestSavedWithoutTheirSectionContinuesWithoutThem) {
    world::State state = {.forestStep = 0.1F, .queued = {{WorldLinks(), {.tick = 5}}}};
    const WorldLinks expected = {.weather = false, .treesSmokeGrid = false};
    state = world::decodeState(world::encodeState(state));
    EXPECT_EQ(state.settings.links, expected);
    EXPECT_EQ(std::get<WorldLinks>(state.queued.front().change), expected);
}

} // namespace
} // namespace wildfire::test
