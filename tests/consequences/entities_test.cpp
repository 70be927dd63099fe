// Plants, buildings, goods, explosives, sparks and alerts, each in a real fire.
#include "plot.hpp"

namespace wildfire::test::entities {
namespace {

using enum EntityEvent::Kind;
using From = GoodsLoss::From;
using EventKinds = std::vector<EntityEvent::Kind>;

constexpr ErrorCode kInvalid = ErrorCode::InvalidArgument;

TEST(Entities, RotatedFootprintMapsToItsOwner) {
    ConsequenceSettings settings = withRules({});
    settings.templates["Tower"] = {.size = {3, 1, 3}, .goods = {{"Log", 30}}};
    Plot plot(land(), settings);
    const EntityId tower = plot.world.add({.name = "Tower", .place = {8, 8, 1}, .quarterTurns = 1});
    const std::vector<std::uint32_t> cells = plot.world.footprint(tower);
    ASSERT_EQ(cells.size(), 9U);
    EXPECT_EQ(cells.back(), plot.at(8, 6, 3));
    EXPECT_FALSE(plot.world.getOwner(plot.at(9, 8)));
    for (const std::uint32_t cell : cells)
        EXPECT_EQ(plot.world.getOwner(cell), tower);
}

TEST(Entities, MultiCellEntityIsDamagedOnce) {
    ConsequenceSettings settings = withRules({});
    settings.templates["Tower"] = {.size = {3, 1, 3}, .goods = {{"Log", 30}}};
    Plot plot(land(), settings);
    const EntityId tower = plot.world.add({.name = "Tower", .place = {8, 8, 1}, .quarterTurns = 1});
    for (const std::uint32_t cell : plot.world.footprint(tower))
        plot.light(cell);

    plot.run(50);
    const auto fuel = static_cast<int>(plot.fire.counts().fuel);
    EXPECT_EQ(plot.world.state(tower).damage, (9 * 15 - fuel) * 100 / (9 * 15));
    ASSERT_TRUE(plot.burnOut());
    EXPECT_EQ(plot.lost(tower, From::Structure), (Goods{{"Log", 30}}));
    EXPECT_EQ(plot.listEventKinds(tower), (EventKinds{Ignited, Closed, WentOut, Charred}));
    EXPECT_EQ(plot.world.counters().buildingsDamaged, 1U);
}

TEST(Entities, ReusedIndexStartsWithFreshState) {
    Plot plot;
    Consequences& world = plot.world;
    const EntityId first = world.add({.name = "Tree", .place = {8, 8, 1}});
    plot.light(plot.at(8, 8));
    plot.run(3);
    const std::vector<std::uint32_t> cells = world.footprint(first);
    world.remove(first);
    const EntityId second = world.add({.name = "Tree", .place = {8, 8, 1}});
    EXPECT_EQ(second.index, first.index);
    EXPECT_TRUE(failsWith(kInvalid, {"entity 0", "removed"}, [&] { world.state(first); }));
    plot.run(5);
    EXPECT_EQ(world.state(second).damage, 0);
    EXPECT_EQ(plot.fire.cell(cells[0]), cells::kTimber);
}

TEST(Entities, OneAddedOnBurningCellsBurns) {
    Plot plot;
    Consequences& world = plot.world;
    plot.fire.queue({.cell = plot.at(20, 8), .setCell = cells::kBrush.withHeat(15)});
    plot.run(2);
    const EntityId adopted = world.add({.name = "Bush", .cells = {plot.at(20, 8)}});
    EXPECT_TRUE(world.state(adopted).burning);
    ASSERT_TRUE(plot.burnOut());
    EXPECT_EQ(plot.listEventKinds(adopted), (EventKinds{Ignited, Died, WentOut, Charred}));
}

TEST(Entities, ARejectedCallChangesNothing) {
    Plot plot;
    Consequences& world = plot.world;
    const EntityId tree = world.add({.name = "Tree", .place = {8, 8, 1}});
    const Digest before = world.digest();
    const auto rejectsDefinition = [&](const EntityDefinition& definition, std::string_view cause) {
        return failsWith(kInvalid, {cause}, [&] { world.add(definition); });
    };
    EXPECT_TRUE(rejectsDefinition({.name = "Palace"}, "no template \"Palace\""));
    EXPECT_TRUE(rejectsDefinition({.name = "Building", .place = {7, 7, 1}}, "already belongs"));
    EXPECT_TRUE(rejectsDefinition({.name = "Building", .place = {31, 0, 1}}, "outside"));
    EXPECT_TRUE(rejectsDefinition({.name = "Building", .cells = {3, 3}}, "twice"));
    EXPECT_TRUE(
        rejectsDefinition({.name = "Building", .stored = {{"Gold", 1}}}, "no good \"Gold\""));
    EXPECT_TRUE(rejectsDefinition({.name = "Building", .stored = {{"Log", -1}}}, "Log"));
    EXPECT_TRUE(failsWith(kInvalid, {"plant"}, [&] { world.store(tree, "Log", 1); }));
    EXPECT_EQ(world.digest(), before);
}

TEST(Plants, LoseYieldGraduallyUntilCharred) {
    Plot plot;
    const EntityId oak =
        plot.world.add({.name = "Tree", .place = {8, 8, 1}, .goods = Goods{{"Log", 8}}});
    plot.light(plot.at(8, 8));
    ASSERT_TRUE(plot.runUntil([&] { return plot.world.state(oak).damage >= 40; }));
    EXPECT_EQ(plot.world.goods(oak).goods, (Goods{{"Log", 4}}));
    EXPECT_FALSE(plot.world.state(oak).dead);

    ASSERT_TRUE(plot.burnOut());
    EXPECT_EQ(plot.listEventKinds(oak), (EventKinds{Ignited, Died, WentOut, Charred}));
    EXPECT_EQ(plot.lost(oak, From::Yield), (Goods{{"Log", 8}}));
    EXPECT_EQ(plot.world.counters().treesKilled, 1U);
    plot.world.update(oak, {.yield = Goods{{"Log", 3}}});
    EXPECT_EQ(plot.world.goods(oak).goods, Goods());
}

TEST(Buildings, DamageIsReversedByDeliveryOnceCool) {
    Plot plot;
    Consequences& world = plot.world;
    const Goods invested = {{"Log", 20}, {"Paper", 8}, {"MetalBlock", 2}};
    const EntityId mill = world.add({.name = "Building", .place = {8, 8, 1}, .goods = invested});
    EXPECT_EQ(world.state(mill).capacity, 20 * 6 + 8);
    plot.light(plot.at(8, 8));
    ASSERT_TRUE(plot.runUntil([&] { return !plot.losses.empty(); }));
    EXPECT_EQ(plot.losses[0].good, "Paper");
    EXPECT_TRUE(world.state(mill).closed);
    ASSERT_TRUE(plot.runUntil([&] { return world.state(mill).stage == 1; }));
    EXPECT_EQ(world.deliver(mill, "Log", 5), 0);
    EXPECT_EQ(world.counters().repairsRefused, 1U);

    for (const std::uint32_t cell : world.footprint(mill))
        plot.fire.queue({.cell = cell, .setWater = 3});
    ASSERT_TRUE(plot.runUntil([&] { return !world.state(mill).hot; }));
    const Goods missing = world.goods(mill).missing;
    EXPECT_EQ(missing, plot.lost(mill, From::Structure));
    EXPECT_FALSE(missing.contains("MetalBlock"));
    EXPECT_EQ(world.deliver(mill, "Paper", 100), 8);
    for (int logs = missing.at("Log"); logs > 0; --logs) {
        EXPECT_TRUE(world.state(mill).closed);
        EXPECT_EQ(world.deliver(mill, "Log", 1), 1);
        plot.run(1);
    }

    std::vector<int> stages;
    for (const EntityEvent& event : plot.entityEvents) {
        if (event.kind == StageChanged)
            stages.push_back(event.stage);
    }
    EXPECT_EQ(stages, (std::vector{3, 2, 1, 2, 3, 4}));
    EXPECT_EQ(plot.listEventKinds(mill), (EventKinds{Ignited, Closed, WentOut, Charred, Reopened}));
    EXPECT_EQ(world.goods(mill).goods, invested);
    EXPECT_EQ(plot.fire.counts().fuel, 8 * 15U);
}

TEST(Buildings, AreNotDamagedByAHostsFuelEdit) {
    Plot plot;
    const EntityId hut = plot.world.add({.name = "Building", .place = {8, 8, 1}});
    plot.fire.queue({.cell = plot.at(8, 8), .setFuel = 2}, {.tick = 3});
    plot.run(4);
    EXPECT_EQ(plot.world.state(hut).damage, 0);
}

TEST(Buildings, StopBurningWhenNewRulesRaiseTheIgnitionHeat) {
    Plot plot;
    const EntityId hut = plot.world.add({.name = "Building", .place = {8, 8, 1}});
    plot.run(4);
    plot.light(plot.at(9, 9));
    plot.run(1);
    ASSERT_TRUE(plot.world.state(hut).burning);
    plot.fire.queueRules({.ignition = 18});
    plot.run(1);
    EXPECT_FALSE(plot.world.state(hut).burning);
}

TEST(StoredGoods, AddFuelToTheirBuilding) {
    Plot plot;
    Consequences& world = plot.world;
    const EntityId tank = world.add({.name = "Building",
                                     .goods = Goods{{"MetalBlock", 5}},
                                     .stored = {{"Wheat", 20}, {"Log", 50}, {"Water", 9}}});
    plot.run(1);
    EXPECT_EQ(plot.fire.cell(0).fuel(), 5); // (20 + 50 * 6) / 8 cells / 8 a fuel.
    EXPECT_EQ(world.take(tank, "Log", 20), 20);
    plot.run(1);
    EXPECT_EQ(plot.fire.cell(0).fuel(), 4);
    EXPECT_TRUE(plot.losses.empty());
}

TEST(StoredGoods, AreLostSeparatelyFromTheStructure) {
    Plot plot;
    Consequences& world = plot.world;
    const EntityId tank = world.add({.name = "Building",
                                     .goods = Goods{{"MetalBlock", 5}},
                                     .stored = {{"Wheat", 20}, {"Log", 50}, {"Water", 9}}});
    plot.run(1);
    world.take(tank, "Log", 20);
    plot.run(1);

    for (const std::uint32_t cell : world.footprint(tank))
        plot.light(cell);
    ASSERT_TRUE(plot.burnOut());
    EXPECT_EQ(plot.losses.at(0).good, "Wheat");
    EXPECT_EQ(plot.lost(tank, From::Stock), (Goods{{"Wheat", 20}, {"Log", 30}}));
    EXPECT_EQ(world.goods(tank), (EntityGoods{{{"MetalBlock", 5}}, {}, {{"Water", 9}}}));
    EXPECT_EQ(plot.listEventKinds(tank), (EventKinds{Ignited, Closed, WentOut, Reopened}));
}

TEST(StoredGoods, MakeAStructureWhoseCellsAreFullBurnLonger) {
    for (const int ticksInFlight : {0, 3}) {
        const auto ticksAlight = [&](int stored, int taken) {
            Plot plot(land(), withRules({}, ticksInFlight));
            const EntityId barn = plot.world.add(
                {.name = "Building", .place = {8, 8, 1}, .stored = {{"Log", stored}}});
            plot.world.take(barn, "Log", taken);
            plot.run(5);
            EXPECT_EQ(plot.fire.counts().fuel, 8 * 15U);
            for (const std::uint32_t cell : plot.world.footprint(barn))
                plot.light(cell);
            EXPECT_TRUE(plot.burnOut());
            EXPECT_EQ(plot.world.state(barn).damage, 100);
            EXPECT_EQ(plot.world.counters().stockLost, stored - taken);
            EXPECT_EQ(plot.fire.counts().fuel, 0U);
            return static_cast<double>(plot.world.tickCount() - 5 - ticksInFlight);
        };
        const double empty = ticksAlight(0, 0);
        EXPECT_NEAR(ticksAlight(200, 0) / empty, (15 + 8) / 15.0, 0.1);
        EXPECT_NEAR(ticksAlight(40, 0) / empty, (15 + 4) / 15.0, 0.1);
        EXPECT_EQ(ticksAlight(200, 200), empty);
    }
}

TEST(StoredGoods, TakingOrDeliveringThemLeavesTheFuelOfUnburntCells) {
    Plot plot;
    Consequences& world = plot.world;
    const std::uint32_t near = plot.at(8, 8);
    const std::uint32_t far = plot.at(20, 8);
    for (const std::uint32_t cell : {near, far})
        plot.fire.queue({.cell = cell, .setCell = cells::kBuilding});
    plot.run(1);
    const EntityId barn =
        world.add({.name = "Building", .cells = {near, far}, .stored = {{"Log", 50}}});
    plot.light(near);
    ASSERT_TRUE(plot.burnOut());
    ASSERT_TRUE(plot.runUntil([&] { return !world.state(barn).hot; }));
    EXPECT_NEAR(world.state(barn).damage, 50, 1);

    for (int round = 0; round < 3; ++round) {
        world.store(barn, "Log", 100);
        world.take(barn, "Log", 1000);
        plot.run(1);
        EXPECT_EQ(plot.fire.cell(near).fuel(), 0);
        EXPECT_EQ(plot.fire.cell(far).fuel(), 15);
    }
    EXPECT_EQ(world.deliver(barn, "Log", 1), 1);
    plot.run(1);
    EXPECT_GT(plot.fire.cell(near).fuel(), 0);
    EXPECT_EQ(plot.fire.cell(far).fuel(), 15);
}

TEST(StoredGoods, VolatileOnesBlastOnceWithAPulseOfOneShell) {
    Plot plot;
    const EntityId store =
        plot.world.add({.name = "Building", .place = {8, 8, 1}, .stored = {{"Explosives", 9000}}});
    plot.light(plot.at(8, 8));
    ASSERT_TRUE(plot.runUntil([&] { return !plot.blasts.empty(); }));
    EXPECT_EQ(plot.blasts[0].radius, 2);
    EXPECT_EQ(plot.lost(store, From::Stock), (Goods{{"Explosives", 9000}}));
    plot.run(1);
    EXPECT_EQ(std::ranges::count(plot.changes, 12, &FireChange::addHeat), 4 * 4 * 4);
    ASSERT_TRUE(plot.burnOut());
    EXPECT_EQ(plot.world.counters().volatileBlasts, 1U);
}

TEST(StoredGoods, ContaminatedOnesContaminateTheirEmissions) {
    for (const bool keepsBadwater : {true, false}) {
        Plot plot;
        const EntityId tank =
            plot.world.add({.name = "Building", .place = {8, 8, 1}, .stored = {{"Badwater", 30}}});
        plot.world.take(tank, "Badwater", keepsBadwater ? 0 : 30);
        const CreatureId onRoof = plot.world.addCreature({plot.at(8, 8, 3)});
        plot.light(plot.at(8, 8));
        plot.run(80);
        ASSERT_GT(plot.fire.counts().ash, 0U);
        EXPECT_EQ(plot.fire.counts().taintedAsh > 0, keepsBadwater);
        EXPECT_EQ(plot.world.counters().exposureToxicSmoke > 0, keepsBadwater);
        EXPECT_GT(plot.world.state(onRoof).smokeDose, 0);
    }
}

/// Each explosive stands against a building, which is then lit.
std::vector<EntityId> heatExplosives(Plot& plot) {
    std::vector<EntityId> explosives;
    for (const char* name : {"DoubleDynamite", "Detonator", "Tunnel"}) {
        const int x = 4 + 8 * static_cast<int>(explosives.size());
        explosives.push_back(plot.world.add({.name = name, .place = {x, 8, 1}}));
        const EntityId hut = plot.world.add({.name = "Building", .place = {x + 1, 8, 1}});
        for (const std::uint32_t cell : plot.world.footprint(hut))
            plot.light(cell);
    }
    plot.run(80);
    return explosives;
}

TEST(Explosives, DoNotDetonateByDefault) {
    Plot plot;
    const std::vector<EntityId> explosives = heatExplosives(plot);
    EXPECT_EQ(plot.listEventKinds(explosives[0]), EventKinds{DynamiteSkipped});
    EXPECT_EQ(plot.listEventKinds(explosives[1]), EventKinds{DetonatorDisabled});
    EXPECT_EQ(plot.listEventKinds(explosives[2]), EventKinds{TunnelUnstable});
    EXPECT_TRUE(plot.blasts.empty());

    std::map<std::string, std::uint64_t> named;
    for (const CounterField& field : counterFields())
        named[field.name] = plot.world.counters().*field.member;
    EXPECT_EQ(named.at("explosive_infrastructure_considered"), 3U);
    EXPECT_EQ(named.at("explosive_infrastructure_skipped_setting_disabled"), 1U);
    EXPECT_EQ(named.at("tunnel_destruction_deferred"), 1U);
    EXPECT_EQ(named.at("heat_pulses"), 1U);
}

TEST(Explosives, WhenEnabledDetonateOnlyOnSustainedHeat) {
    Plot plot(land(),
              withRules({.triggerDynamite = true, .armDetonators = true, .destroyTunnels = true}));
    const EntityId flashed = plot.world.add({.name = "Dynamite", .place = {28, 2, 1}});
    plot.light(plot.at(28, 2));
    const std::vector<EntityId> explosives = heatExplosives(plot);
    EXPECT_EQ(plot.listEventKinds(flashed), EventKinds());
    EXPECT_EQ(plot.listEventKinds(explosives[0]), EventKinds{DynamiteTriggered});
    EXPECT_EQ(plot.listEventKinds(explosives[1]), EventKinds{DetonatorArmed});
    EXPECT_EQ(plot.listEventKinds(explosives[2]), (EventKinds{TunnelUnstable, TunnelCollapsed}));
    EXPECT_EQ(plot.blasts.size(), 2U);
    EXPECT_EQ(plot.world.counters().heatPulses, 2U);
}

/// The causes of the first spark of six entities, by index; -1 for none.
std::vector<int> sparkCauses(bool sparks) {
    Plot plot(land(), withRules({.sparks = sparks, .sparkTicks = 10}));
    plot.world.add({.name = "Grill", .place = {2, 2, 1}});
    plot.world.add({.name = "Tree", .place = {10, 2, 1}, .dead = true});
    plot.world.update(plot.world.add({.name = "Crop", .place = {18, 2, 1}}), {.dry = true});
    plot.world.update(plot.world.add({.name = "Grill", .place = {2, 10, 1}}), {.active = false});
    plot.world.add({.name = "Tree", .place = {10, 10, 1}});
    plot.world.add({.name = "Building", .place = {18, 10, 1}});
    plot.run(100);
    std::vector<int> causes(6, -1);
    for (const Spark& spark : plot.sparks) {
        causes[spark.entity.index] = static_cast<int>(spark.cause);
        EXPECT_GT(plot.world.state(spark.entity).damage, 0);
    }
    return causes;
}

TEST(Sparks, WhenEnabledComeOnlyFromEligibleEntities) {
    EXPECT_EQ(sparkCauses(false), std::vector(6, -1));
    EXPECT_EQ(sparkCauses(true), (std::vector{0, 1, 2, -1, -1, -1}));
}

TEST(Sparks, DroughtRaisesFlammabilityReversibly) {
    Plot plot;
    plot.world.add({.name = "Crop", .place = {8, 8, 1}});
    plot.run(1);
    const Cell moist = plot.fire.cell(plot.at(8, 8));
    plot.world.setDrought(true);
    plot.run(1);
    EXPECT_EQ(plot.fire.cell(plot.at(8, 8)).flammability(), moist.flammability() + 1);
    plot.world.setDrought(false);
    plot.run(1);
    EXPECT_EQ(plot.fire.cell(plot.at(8, 8)), moist);
}

TEST(Alerts, AreMergedPerKindWithinARegion) {
    FireMap map = land(cells::kBare, 1, 128);
    fill(map, {.size = {40, 16, 1}}, cells::kGrass);
    Plot plot(map);
    for (int tree = 0; tree < 80; ++tree)
        plot.world.add({.name = "Tree", .place = {tree % 20 * 2, tree / 20 * 3, 1}});
    plot.world.add({.name = "Building", .place = {20, 13, 1}});
    plot.world.addCreature({plot.at(5, 14)});
    plot.world.add({.name = "Bush", .place = {120, 8, 1}});
    plot.light(plot.at(20, 6));
    plot.light(plot.at(120, 8));
    ASSERT_TRUE(plot.burnOut());
    ASSERT_GT(plot.world.counters().treesKilled, 70U);

    std::vector<int> inForest(5);
    int distantFires = 0;
    for (const Alert& alert : plot.alerts) {
        const bool isDistant = alert.area.origin.x > 100;
        inForest[static_cast<int>(alert.kind)] += isDistant ? 0 : 1;
        distantFires += isDistant && alert.kind == Alert::Kind::Fire ? 1 : 0;
    }
    EXPECT_EQ(inForest, std::vector(5, 1));
    EXPECT_EQ(distantFires, 1);
    EXPECT_GT(plot.world.alerts()[0].count, 600U);
    EXPECT_TRUE(plot.runUntil([&] { return plot.world.alerts().empty(); }));
}

} // namespace
} // namespace wildfire::test::entities
