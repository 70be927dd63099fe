// Harm to creatures, and the crews, fans and berms that fight it.
#include "plot.hpp"

#include <iostream>

namespace wildfire::test::creatures {
namespace {

using enum CreatureEvent::Kind;
using EventKinds = std::vector<CreatureEvent::Kind>;

/// Lights a building on every cell. One on its roof stands in flames and smoke; one higher, in
/// smoke.
EntityId blaze(Plot& plot, int x = 8, const Goods& stored = {}) {
    const EntityId hut = plot.world.add({.name = "Building", .place = {x, 8, 1}, .stored = stored});
    for (const std::uint32_t cell : plot.world.footprint(hut))
        plot.light(cell);
    return hut;
}

TEST(Creatures, SmokeStagesHaveHysteresis) {
    Plot plot;
    Consequences& world = plot.world;
    blaze(plot);
    const CreatureId creature = world.addCreature({plot.at(8, 8, 4)});
    ASSERT_TRUE(plot.runUntil([&] { return world.state(creature).breath == Breath::Coughing; }));
    EXPECT_EQ(world.state(creature).speed, 70);
    ASSERT_TRUE(plot.runUntil([&] { return world.state(creature).breath == Breath::Choking; }));
    EXPECT_FALSE(world.state(creature).incapacitated);

    world.move(creature, plot.at(28, 2));
    plot.run(20);
    EXPECT_LT(world.state(creature).smokeDose, world.settings().rules.chokingDose);
    EXPECT_EQ(world.state(creature).breath, Breath::Choking);
    EXPECT_FALSE(world.state(creature).canWork);
    ASSERT_TRUE(plot.runUntil([&] { return world.state(creature).breath == Breath::Clear; }));
    EXPECT_EQ(plot.listEventKinds(creature),
              (EventKinds{Fled, Coughing, Choking, Calmed, Recovered}));
    EXPECT_EQ(world.counters().creaturesRecovered, 1U);
    EXPECT_TRUE(world.state(creature).canWork);
}

TEST(Creatures, BurnsEscalateUntilTreated) {
    Plot plot(land(cells::kTimber), withRules({.coughingDose = 120}));
    const CreatureId creature = plot.world.addCreature({plot.at(8, 8)});
    plot.light(plot.at(8, 8, kGround));
    ASSERT_TRUE(plot.runUntil([&] { return plot.world.state(creature).burns == Burns::Burned; }));
    EXPECT_EQ(plot.world.state(creature).exposure.fire, 1);
    plot.world.move(creature, plot.at(31, 0));
    plot.run(10);
    EXPECT_FALSE(plot.world.state(creature).canWork);
    plot.world.treat(creature);
    plot.run(1);
    EXPECT_EQ(plot.listEventKinds(creature), (EventKinds{Fled, Singed, Burned, Calmed, Recovered}));
}

TEST(Creatures, EachHarmStageAddsOnlyItsOwnHarm) {
    for (int stage = 0; stage <= static_cast<int>(HarmStage::Death); ++stage) {
        Plot plot(land(), withRules({.harm = static_cast<HarmStage>(stage)}));
        const EntityId hut = blaze(plot);
        plot.world.assign(plot.world.addCreature({plot.at(8, 8, 3)}), hut);
        plot.run(40);
        const ConsequenceCounters counters = plot.world.counters();
        const std::vector<std::uint64_t> counted = {
            counters.creaturesObserved, counters.creaturesDeathCandidate,
            counters.creaturesAvoided,  counters.creaturesInterrupted,
            counters.creaturesSinged,   counters.creaturesBurned,
            counters.creaturesCoughing, counters.creaturesIncapacitated,
            counters.creaturesDead};
        std::vector<std::uint64_t> expected;
        for (const int from : {0, 0, 1, 1, 2, 2, 2, 3, 4})
            expected.push_back(stage >= from ? 1 : 0);
        EXPECT_EQ(counted, expected) << "stage " << stage;
    }
}

TEST(Creatures, DefaultHarmStageIsDebuffs) {
    EXPECT_EQ(defaultConsequences().rules.harm, HarmStage::Debuffs);
}

TEST(Creatures, ToxicSmokeMoreThanDoublesTheDose) {
    Plot plot;
    Consequences& world = plot.world;
    blaze(plot, 4);
    blaze(plot, 14, {{"Badwater", 1}});
    const CreatureId clean = world.addCreature({plot.at(4, 8, 4)});
    const CreatureId toxic = world.addCreature({plot.at(14, 8, 4)});
    plot.run(30);
    EXPECT_GT(world.state(toxic).smokeDose, 2 * world.state(clean).smokeDose);
}

TEST(Creatures, BenignExposureGivesNoDose) {
    Plot plot;
    Consequences& world = plot.world;
    const CreatureId steamed = world.addCreature({plot.at(28, 2)});
    const CreatureId dusty = world.addCreature({plot.at(28, 14)});
    plot.fire.queue({.cell = plot.at(28, 2, kGround), .addHeat = 15, .setWater = 2});
    plot.fire.queue({.cell = plot.at(28, 14), .addAsh = 2});
    plot.run(30);
    EXPECT_GT(world.counters().exposureSteam, 0U);
    EXPECT_GT(world.counters().exposureWet, 0U);
    EXPECT_EQ(world.state(dusty).exposure, (Exposure{.ash = 2}));
    for (const CreatureId unharmed : {steamed, dusty})
        EXPECT_EQ(world.state(unharmed).smokeDose + world.state(unharmed).burnDose, 0);
}

TEST(Creatures, WorkAtAHotEntityIsCancelled) {
    Plot plot;
    Consequences& world = plot.world;
    const EntityId safe = world.add({.name = "Building", .place = {24, 8, 1}});
    const CreatureId away = world.addCreature({plot.at(28, 2)});
    const CreatureId content = world.addCreature({plot.at(28, 3)});
    world.assign(away, blaze(plot));
    world.assign(content, safe);
    plot.run(10);
    EXPECT_EQ(plot.listEventKinds(away), EventKinds{WorkCancelled});
    EXPECT_FALSE(world.state(away).job);
    EXPECT_EQ(world.state(content).job, safe);
}

TEST(Creatures, PathsCostMoreNearAHotEntity) {
    Plot plot;
    Consequences& world = plot.world;
    blaze(plot);
    plot.run(10);
    EXPECT_EQ(world.pathCost(plot.at(8, 8, 3)), Consequences::kImpassable);
    EXPECT_GT(world.pathCost(plot.at(7, 8)), 0);
    EXPECT_LT(world.pathCost(plot.at(7, 8)), 100);
    EXPECT_EQ(world.pathCost(plot.at(28, 2)), 0);
}

struct Defence {
    CrewRole role = CrewRole::None;
    int crew = 0;
    const char* station = nullptr;
    bool berm = false;
};

/// A grass fire comes from the west to six houses, with a pond behind them.
ConsequenceCounters villageFire(std::uint32_t seed, const Defence& defence) {
    FireMap map = land(cells::kGrass, seed);
    fill(map, {{20, 6, kGround}, {2, 4, 1}}, cells::kWater, {.kind = MaterialKind::Water});
    Plot plot(map);
    for (int house = 0; house < 6; ++house)
        plot.world.add({.name = "Building",
                        .place = {14 + house / 3 * 10, 1 + house % 3 * 6, 1},
                        .stored = {{"Wheat", 20}}});
    for (int y = 0; defence.berm && y < 16; ++y)
        plot.world.add({.name = "Berm", .place = {11, y, 1}});
    EntityId station;
    if (defence.station != nullptr)
        station = plot.world.add({.name = defence.station, .place = {29, 10, 1}});
    for (int member = 0; member < defence.crew; ++member)
        plot.world.enlist(plot.world.addCreature({plot.at(18, 4 + member)}), defence.role, station);
    plot.light(plot.at(1, 8, kGround));
    EXPECT_TRUE(plot.runUntil([&] {
        plot.walkCrews();
        return plot.burningCells == 0;
    }));
    return plot.world.counters();
}

TEST(Firefighting, EveryDefenceLowersTheLossOnEverySeed) {
    std::uint64_t undefended = 0;
    std::map<std::string, std::uint64_t> defended;
    for (std::uint32_t seed = 1; seed <= 12; ++seed) {
        const ConsequenceCounters nobody = villageFire(seed, {});
        const ConsequenceCounters wardens = villageFire(seed, {CrewRole::Warden, 2, "WardenPost"});
        const ConsequenceCounters buckets = villageFire(seed, {CrewRole::Bucket, 8, "FireBell"});
        const ConsequenceCounters stampers = villageFire(seed, {CrewRole::Stamper, 4});
        const std::map<std::string, std::uint64_t> losses = {
            {"wardens", wardens.goodsLost},
            {"buckets", buckets.goodsLost},
            {"stampers", stampers.goodsLost},
            {"berm", villageFire(seed, {.berm = true}).goodsLost}};
        undefended += nobody.goodsLost;
        for (const auto& [defence, lost] : losses) {
            EXPECT_LT(lost, nobody.goodsLost) << defence << ", seed " << seed;
            defended[defence] += lost;
        }
        EXPECT_GT(wardens.sprays, wardens.naturalWaterDrawn);
        EXPECT_LE(buckets.bucketsThrown, buckets.naturalWaterDrawn);
        EXPECT_EQ(buckets.alarms, 1U);
        EXPECT_EQ(stampers.naturalWaterDrawn, 0U);
    }
    for (const auto& [defence, lost] : defended) {
        EXPECT_LT(lost, undefended / 2) << defence;
        std::cout << defence << ": " << lost << " goods lost, against " << undefended << "\n";
    }
}

TEST(Firefighting, FlamesBesideAFirefighterComeBeforeItsTarget) {
    Plot plot(land(cells::kGrass));
    const CreatureId stamper = plot.world.addCreature({plot.at(28, 8)});
    plot.world.enlist(stamper, CrewRole::Stamper);
    blaze(plot, 2);
    ASSERT_TRUE(plot.runUntil([&] { return plot.world.state(stamper).order.task == Task::Fight; }));
    ASSERT_TRUE(plot.world.getOwner(plot.world.state(stamper).order.target));
    plot.light(plot.at(27, 8, kGround));
    plot.run(2);
    EXPECT_EQ(plot.world.counters().stamps, 1U);
    EXPECT_EQ(plot.world.sample(plot.at(27, 8, kGround)).cell.fuel(), 0);
}

TEST(Firefighting, BucketsPreferTheNearestNaturalWater) {
    FireMap map = land();
    for (const int x : {22, 30})
        map.set({x, 2, kGround}, cells::kWater, {.kind = MaterialKind::Water});
    Plot plot(map);
    Consequences& world = plot.world;
    const EntityId tank =
        world.add({.name = "Building", .place = {16, 4, 1}, .stored = {{"Water", 1}}});
    const EntityId bell = world.add({.name = "FireBell", .place = {16, 12, 1}});
    const CreatureId hand = world.addCreature({plot.at(16, 2)});
    world.enlist(hand, CrewRole::Bucket, bell);
    world.update(bell, {.active = false});
    blaze(plot, 4);
    plot.run(5);
    EXPECT_EQ(world.state(hand).order, Order());

    world.update(bell, {.active = true});
    for (const int x : {22, 30}) {
        plot.run(1);
        EXPECT_EQ(world.state(hand).order.target, plot.at(x, 2, kGround));
        world.giveUp(hand);
    }
    plot.run(1);
    EXPECT_EQ(world.state(hand).order.store, tank);
    EXPECT_EQ(plot.listEventKinds(bell), std::vector{EntityEvent::Kind::Alarm});
    ASSERT_TRUE(plot.runUntil([&] {
        plot.walkCrews();
        return world.counters().bucketsThrown == 1;
    }));
    EXPECT_EQ(world.goods(tank).stored, Goods());
    EXPECT_EQ(world.counters().storedWaterDrawn, 1U);
    EXPECT_TRUE(failsWith(ErrorCode::LimitExceeded, {"crew of 0"},
                          [&] { world.enlist(hand, CrewRole::Bucket, tank); }));
}

TEST(Firefighting, BurnDoseDependsOnTheRole) {
    const auto getBurnDose = [](CrewRole role, int risk) {
        ConsequenceRules rules = {.burnRecovery = 0};
        rules.stamper.risk = risk;
        rules.stamper.splash = 0;
        Plot plot(land(), withRules(rules));
        blaze(plot);
        const bool stamps = role == CrewRole::Stamper;
        const CreatureId creature =
            plot.world.addCreature({stamps ? plot.at(7, 7) : plot.at(8, 8, 3)});
        plot.world.enlist(creature, role);
        plot.run(10);
        return plot.world.state(creature).burnDose;
    };
    EXPECT_GT(getBurnDose(CrewRole::Stamper, 50), getBurnDose(CrewRole::Stamper, 0));
    EXPECT_LT(2 * getBurnDose(CrewRole::Warden, 0), getBurnDose(CrewRole::None, 0));
}

TEST(Firefighting, AFanMovesSmokeTheWayItFaces) {
    for (const int ticksInFlight : {0, 2}) {
        const auto smokeAbove = [&](bool blows) {
            Plot plot(land(), withRules({}, ticksInFlight));
            const EntityId fan =
                plot.world.add({.name = "Fan", .place = {5, 8, 3}, .quarterTurns = 1});
            plot.world.update(fan, {.active = blows});
            blaze(plot);
            std::pair<int, int> fireAndOutlet;
            for (int tick = 0; tick < 40; ++tick) {
                plot.run(1);
                fireAndOutlet.first += plot.world.sample(plot.at(8, 8, 5)).transport.smoke();
                fireAndOutlet.second += plot.world.sample(plot.at(12, 8, 4)).transport.smoke();
            }
            return fireAndOutlet;
        };
        const auto [stillAtFire, stillAtOutlet] = smokeAbove(false);
        const auto [blownAtFire, blownAtOutlet] = smokeAbove(true);
        EXPECT_LT(2 * blownAtFire, stillAtFire);
        EXPECT_GT(blownAtOutlet, 2 * stillAtOutlet + 20);
    }
}

TEST(Firefighting, AFanCountsOnlyTheSmokeThatItsOutletHasRoomFor) {
    // A sealed shaft, from which no smoke can drift.
    FireMap map = land();
    fill(map, {.size = {32, 16, 6}}, cells::kBare);
    fill(map, {{5, 8, 1}, {7, 1, 1}}, cells::kAir);
    Plot plot(map);
    plot.world.add({.name = "Fan", .place = {4, 8, 1}, .quarterTurns = 1});
    for (int x = 5; x <= 9; ++x)
        plot.fire.queue({.cell = plot.at(x, 8), .addSmoke = 7});
    plot.run(3);
    int offered = 0;
    for (const FireChange& change : plot.changes)
        offered += change.addSmoke;
    EXPECT_GT(offered, 14);
    EXPECT_GT(plot.world.counters().smokeMoved, 0U);
    EXPECT_LE(plot.world.counters().smokeMoved, 7U);
}

} // namespace
} // namespace wildfire::test::creatures
