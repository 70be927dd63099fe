// Colonies on the real simulator: a small village built here, and a small valley.
#include "colony/colony.hpp"
#include "colony/command_log.hpp"
#include "colony/pathfinder.hpp"

#include "fire/worlds.hpp"
#include "support/expect_error.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/fire/scenarios.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

namespace wildfire::test {
namespace {

using namespace colony;
using Kind = Settlement::Kind;

struct Village {
    FireMap map;
    Settlement settlement = {};
    ConsequenceSettings settings = defaultConsequences();

    void add(Settlement::Entity entity, Size size, Cell cell, MaterialKind kind) {
        const Grid shape(size);
        for (std::uint32_t index = 0; index < shape.cellCount(); ++index) {
            const auto [x, y, z] = shape.position(index);
            const Position position = {entity.position.x + x, entity.position.y + y,
                                       entity.position.z + z};
            map.set(position, cell, {.kind = kind, .owner = 1});
            entity.cells.push_back(map.grid.index(position));
        }
        settlement.entities.push_back(std::move(entity));
    }

    void build(Position position, const Goods& stored) {
        add({.name = "Lodge.Folktails",
             .position = position,
             .goods = Goods{{"Log", 12}},
             .stored = stored},
            {2, 2, 2}, cells::kTimber, MaterialKind::Building);
    }
};

/// A hut and three adults on grass in the west; a store and a crop on bare soil in the east.
Village makeSmallVillage() {
    Village village = {FireMap({32, 16, 12})};
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 32; ++x)
            village.map.set({x, y, 0}, x < 16 ? cells::kGrass : cells::kBare,
                            {x < 16 ? MaterialKind::Grass : MaterialKind::Soil});
    }
    village.build({10, 10, 1}, {});
    village.build({26, 3, 1}, {{"Log", 30}});
    village.add({.name = "Carrot", .kind = Kind::Crop, .position = {28, 12, 1}}, {}, cells::kBrush,
                MaterialKind::Crop);
    for (int y = 5; y < 8; ++y)
        village.settlement.creatures.push_back({"BeaverAdult", {10, y, 1}});
    return village;
}

struct Game {
    explicit Game(const Village& village, const std::vector<Command>& commands = {})
        : fire(device(), withColonyDeltas(makeFireSettings(village.map)),
               getFireContent(village.map)),
          colony(fire, {NewColony{village.settlement, village.settings}, commands}) {}

    Game(const FireSnapshot& snapshot, const SavedColony& saved)
        : fire(device(), snapshot), colony(fire, {saved}) {}

    void igniteLine(int x) {
        ChangeFire flames;
        for (int y = 0; y < fire.grid().height(); ++y)
            flames.changes.push_back({.cell = fire.grid().index(x, y, 0), .setHeat = 15});
        colony.apply(flames);
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick)
            colony.tick(fire.tick());
    }

    Save save() const {
        Save made = {.fire = fire.snapshot()};
        colony.addTo(made);
        return decodeSave(encodeSave(made));
    }

    Position getPosition(const Agent& agent) const {
        return fire.grid().position(colony.world().state(agent.id).cell);
    }

    /// In structures, in stores and carried.
    int getAmount(const std::string& good) const {
        int total = 0;
        for (const EntityId entity : colony.world().entities()) {
            EntityGoods goods = colony.world().goods(entity);
            total += goods.goods[good] + goods.stored[good];
        }
        for (const Agent& agent : colony.state().agents)
            total += agent.load.contains(good) ? agent.load.at(good) : 0;
        return total;
    }

    /// All the goods in plants, structures and stores.
    int countStationaryGoods() const {
        int total = 0;
        for (const EntityId entity : colony.world().entities()) {
            const EntityGoods goods = colony.world().goods(entity);
            total += getTotal(goods.goods) + getTotal(goods.stored);
        }
        return total;
    }

    ConsequenceCounters counters() const { return colony.world().counters(); }

    FireSim fire;
    Colony colony;
};

/// Burns the village's crop, and returns the tick in which it is mature again.
std::uint64_t timeRegrowth(int ash) {
    Game game(makeSmallVillage(), {SetCrews(), SetRegrowth{400}});
    const std::uint32_t crop = game.fire.grid().index(28, 12, 1);
    const int carrotCount = game.getAmount("Carrot");
    game.colony.apply(ChangeFire{{{.cell = crop, .setHeat = 15}}});
    game.run(60);
    EXPECT_EQ(game.getAmount("Carrot"), 0);
    EXPECT_EQ(game.fire.cell(crop).fuel(), 0);

    const Save save = game.save();
    Game resumed(save.fire.value_or(FireSnapshot()),
                 {save.consequences.value_or(ConsequenceSnapshot()), save.host});
    for (Game* each : {&game, &resumed}) {
        while (each->colony.state().regrowth.regrownCount == 0 && each->fire.tickCount() < 600) {
            each->colony.apply(
                ChangeFire{{{.cell = crop, .removeAsh = 3}, {.cell = crop, .addAsh = ash}}});
            each->run(1);
        }
        each->run(1);
    }
    EXPECT_EQ(resumed.colony.digest(), game.colony.digest());
    EXPECT_EQ(game.getAmount("Carrot"), carrotCount);
    EXPECT_GT(game.fire.cell(crop).fuel(), 0);
    EXPECT_FALSE(game.colony.world().state(game.colony.world().getOwner(crop)).dead);
    return game.fire.tickCount();
}

TEST(Regrowth, BurntCropGrowsAgainAndFasterOnAsh) {
    EXPECT_LT(timeRegrowth(3) + 50, timeRegrowth(0));
}

TEST(Paths, RouteAroundImpassableCells) {
    Village village = {FireMap({5, 5, 4})};
    for (std::uint32_t cell = 0; cell < 25; ++cell)
        village.map.set(village.map.grid.position(cell), cells::kBare, {MaterialKind::Soil});
    village.map.set({1, 0, 1}, cells::kBare, {MaterialKind::Rock});
    village.map.set({3, 0, 0}, cells::kWater, {MaterialKind::Water});
    village.add({.name = "Wall", .position = {2, 1, 1}}, {1, 3, 2}, cells::kBuilding,
                MaterialKind::Building);
    village.map.set({2, 4, 0}, cells::kTimber.withHeat(15), {MaterialKind::Grass});

    const Game game(village);
    const Terrain terrain(game.fire, game.colony.world());
    PathFinder finder(terrain, game.colony.world());
    const auto stepsBetween = [&](Position from, Position to) {
        return finder.findPathToRegion(from, Region::around(to, 0, 0)).value_or(Path()).size();
    };
    EXPECT_EQ(stepsBetween({0, 0, 1}, {4, 0, 1}), 4);
    EXPECT_EQ(stepsBetween({1, 4, 1}, {3, 4, 1}), 10);
    EXPECT_FALSE(finder.findPathToRegion({0, 0, 1}, Region::around({2, 2, 3}, 0, 0)));
}

TEST(Creatures, AdultsRestoreTheVillageAfterFleeing) {
    Game game(makeSmallVillage(), {Designate{{27, 11}, {29, 13}, Designation::Crops}});
    const int logs = game.getAmount("Log");
    game.igniteLine(2);
    int farthestEast = 0;
    bool hasFled = false;
    for (int tick = 0; tick < 700; ++tick) {
        const Position before = game.getPosition(game.colony.state().agents.front());
        game.run(1);
        const Agent& agent = game.colony.state().agents.front();
        ASSERT_LE(distance(before, game.getPosition(agent)), 2);
        hasFled = hasFled || agent.job.activity == Activity::Fleeing;
        if (agent.job.activity == Activity::Fleeing)
            farthestEast = std::max(farthestEast, game.getPosition(agent).x);
    }
    EXPECT_TRUE(hasFled);
    EXPECT_GE(farthestEast, 16) << "it never left the grass";

    const ConsequenceCounters counters = game.counters();
    EXPECT_EQ(counters.creaturesBurned, 0);
    EXPECT_EQ(counters.buildingsDamaged, 1);
    EXPECT_EQ(counters.buildingsRepaired, 1);
    EXPECT_EQ(game.getAmount("Log") + game.colony.world().goodsLost().at("Log"), logs);
    EXPECT_GT(counters.consumedGoods, 0);
    EXPECT_EQ(game.getAmount("FertileAsh") + counters.consumedGoods, counters.ashHarvested);
    EXPECT_GT(game.colony.world().growthBonus(game.fire.grid().index(28, 12, 1)), 0);
}

TEST(Creatures, SkipAnUnreachableStore) {
    Village village = makeSmallVillage();
    village.build({13, 12, 9}, {{"Log", 30}});
    Game game(village);
    game.igniteLine(2);
    game.run(400);
    EXPECT_EQ(game.counters().buildingsRepaired, 1);
}

TEST(Creatures, ChildrenOnlyGoHomeOnceItIsSafe) {
    Village village = makeSmallVillage();
    for (Settlement::Creature& creature : village.settlement.creatures)
        creature.isChild = true;
    Game game(village, {SetCrews{.stampers = 3}});
    game.igniteLine(2);
    game.run(300);
    EXPECT_EQ(game.colony.crews().total(), 0);
    EXPECT_EQ(game.counters().ashHarvested + game.counters().goodsDelivered, 0);
    EXPECT_GT(game.colony.state().statistics.returns, 0);
    for (const Agent& agent : game.colony.state().agents)
        EXPECT_LT(game.getPosition(agent).x, 16);
}

TEST(Construction, DiagonalBermThroughPlantsStopsFire) {
    Village village = makeSmallVillage();
    village.add({.name = "Palm", .kind = Kind::Tree, .position = {4, 0, 1}}, {1, 1, 2},
                cells::kTimber, MaterialKind::Trunk);
    Game game(village);
    EXPECT_EQ(game.colony.apply(RaiseBerm{{4, 0}, {8, 15}}), 20);
    EXPECT_THROW(game.colony.apply(RaiseBerm{{4, 0}, {4, 16}}), Error);
    game.igniteLine(1);
    game.run(120);
    EXPECT_EQ(game.fire.cell(game.fire.grid().index(6, 14, 0)).fuel(), 0);
    EXPECT_EQ(game.fire.cell(game.fire.grid().index(9, 14, 0)).fuel(), cells::kGrass.fuel());
    EXPECT_EQ(game.counters().goodsLost, 0);
    EXPECT_EQ(game.colony.state().statistics.plantsCleared, 1);
}

TEST(Construction, ALargerBermIsRaisedOnlyWhereAllOfItFits) {
    Village village = makeSmallVillage();
    village.settings.templates["Berm"].size = {3, 3, 2};
    Game game(village);
    EXPECT_EQ(game.colony.apply(RaiseBerm{{4, 0}, {4, 15}}), 5);
    EXPECT_EQ(game.colony.apply(RaiseBerm{{8, 9}, {8, 9}}), 0); // It would reach the hut.
    EXPECT_EQ(game.colony.apply(RaiseBerm{{27, 11}, {27, 11}}), 1);
    EXPECT_EQ(game.colony.state().statistics.plantsCleared, 1);
}

TEST(Construction, UnknownGoodsAreKept) {
    Village village = makeSmallVillage();
    village.build({4, 4, 1}, {{"Explosives", 5}, {"Marzipan", 3}});
    EXPECT_EQ(listUnknownGoods({village.settlement, village.settings}),
              std::vector<std::string>{"Marzipan"});
    Game game(village);
    EXPECT_EQ(game.getAmount("Marzipan"), 3);
}

TEST(Construction, BlastDestroysEntitiesInItsRadius) {
    Village village = makeSmallVillage();
    village.build({4, 4, 1}, {{"Explosives", 5}, {"Marzipan", 3}});
    Game game(village);
    game.igniteLine(3);
    game.run(60);
    EXPECT_EQ(game.colony.state().statistics.entitiesBlasted, 1);
    EXPECT_FALSE(game.fire.cell(game.fire.grid().index(5, 5, 2)).terrain());
}

TEST(Construction, ACrewFightsOnWhenItsStationIsBlastedOrDugAway) {
    Village village = makeSmallVillage();
    village.settings.goods["Explosives"].blastRadius = 6;
    village.build({20, 12, 1}, {{"Explosives", 5}});
    Game game(village, {FormSquad{CrewRole::Bucket, {24, 12}}});
    const auto station = [&] {
        return game.colony.world().state(game.colony.state().agents.front().id).station;
    };
    const EntityId bell = station();
    game.colony.apply(ChangeFire{{{.cell = game.fire.grid().index(20, 12, 1), .setHeat = 15}}});
    game.run(10);
    EXPECT_TRUE(bell && !game.colony.world().contains(bell));
    EXPECT_EQ(game.colony.crews(), SetCrews{.buckets = 3});

    game.colony.apply(SetCrews());
    game.colony.apply(FormSquad{CrewRole::Warden, {26, 3}}); // On the store's roof.
    const SetCrews wardens = game.colony.crews();
    const std::uint32_t post = game.colony.world().state(station()).cell;
    game.colony.apply(ChangeFire{{{.cell = post, .setCell = cells::kAir}}});
    game.run(2);
    EXPECT_GT(wardens.wardens, 0);
    EXPECT_EQ(game.colony.crews(), wardens);
}

TEST(Construction, FansLowerTheSmokeThatCreaturesBreathe) {
    Village village = {FireMap({32, 16, 6})};
    village.settings.rules.harm = HarmStage::Telemetry; // They stay where they are.
    fill(village.map, {.size = {32, 16, 1}}, cells::kBare, {MaterialKind::Soil});
    fill(village.map, {{8, 5, 0}, {2, 6, 1}}, cells::kBuilding.withHeat(15), {MaterialKind::Grass});
    for (int y = 5; y <= 10; ++y)
        village.settlement.creatures.push_back({"BeaverAdult", {12, y, 1}});
    const auto measureSmokeExposure = [&](const std::vector<Command>& fans) {
        Game game(village, fans);
        game.fire.queueWind({1, 0});
        game.run(80);
        EXPECT_EQ(game.colony.state().statistics.fans, fans.size());
        return game.counters().exposureSmoke;
    };
    const std::uint64_t without = measureSmokeExposure({});
    const std::uint64_t toward =
        measureSmokeExposure({BuildFan{{11, 6}, Facing::West}, BuildFan{{11, 9}, Facing::West}});
    std::cout << without << " smoky ticks, and " << toward << " with fans\n";
    EXPECT_GT(without, 50);
    EXPECT_LT(2 * toward, without);
}

/// Applies one random command, and returns the total of goods that it created.
int applyRandomCommand(Game& game, std::uint32_t seed) {
    std::uint32_t draws = 0;
    const auto drawBelow = [&](int count) {
        const auto tick = static_cast<std::uint32_t>(game.fire.tickCount());
        return static_cast<int>(cellHash(draws++, tick, seed) % count);
    };
    const Column position = {drawBelow(32), drawBelow(16)};
    const std::array<Command, 5> commands = {
        RaiseBerm{position, {position.x, drawBelow(16)}},
        BuildFan{position, static_cast<Facing>(drawBelow(4))},
        FormSquad{static_cast<CrewRole>(drawBelow(3)), position}, SetCrews{.buckets = drawBelow(3)},
        ChangeFire{{{.cell = game.fire.grid().index(4, position.y, 1), .setCell = cells::kAir}}}};
    const Consequences& world = game.colony.world();
    const std::vector<EntityId> old = world.entities();
    game.colony.apply(commands[drawBelow(5)]);
    int made = 0;
    for (const EntityId entity : world.entities()) {
        if (std::ranges::find(old, entity) == old.end())
            made += getTotal(world.goods(entity).goods);
    }
    return made;
}

TEST(ColonyBalance, GoodsAreConserved) {
    std::map<std::string, std::int64_t> seen;
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        Village village = makeSmallVillage();
        village.map.seed = seed;
        village.build({5, 4, 1}, {{"Explosives", 5}, {"Plank", 7}, {"MetalBlock", 2}});
        village.build({20, 8, 1}, {{"Water", 40}});
        for (int y = 0; y < 16; ++y)
            village.add({.name = "Pine", .kind = Kind::Tree, .position = {4, y, 1}}, {},
                        cells::kTimber, MaterialKind::Trunk);
        for (int y = 5; y < 8; ++y)
            village.settlement.creatures.push_back({"BeaverAdult", {22, y, 1}});
        Game game(village,
                  {SetCrews{.buckets = 1}, Designate{{28, 12}, {28, 12}, Designation::Crops}});
        std::int64_t startAndMade = game.countStationaryGoods();
        game.igniteLine(2);
        for (int round = 1; round <= 80; ++round) {
            startAndMade += round % 4 == 1 ? applyRandomCommand(game, seed) : 0;
            game.run(5);
            const ConsequenceCounters counters = game.counters();
            const Statistics& statistics = game.colony.state().statistics;
            std::map<std::string, std::uint64_t> ledger = {
                {"left", game.countStationaryGoods()}, {"burnt", counters.goodsLost},
                {"blasted", statistics.goodsBlasted},  {"cleared", statistics.goodsCleared},
                {"spread", counters.consumedGoods},    {"thrown", counters.storedWaterDrawn}};
            for (const Agent& agent : game.colony.state().agents)
                ledger["carried"] += getTotal(agent.load);
            for (const ScheduledFireChange& queued : game.fire.snapshot().changes)
                ledger["spread"] += queued.change.addAsh;
            std::uint64_t accounted = 0;
            for (const auto& [entry, amount] : ledger) {
                accounted += amount;
                seen[entry] += static_cast<std::int64_t>(amount);
            }
            ASSERT_EQ(startAndMade + counters.ashHarvested, accounted)
                << "seed " << seed << ", round " << round;
        }
        seen["delivered"] += static_cast<std::int64_t>(game.counters().goodsDelivered);
    }
    for (const auto& [entry, amount] : seen)
        EXPECT_GT(amount, 0) << entry;
}

TEST(Construction, EveryDefenceLowersTheLossInTheSameVillageFire) {
    const std::array<std::pair<const char*, Command>, 4> defences = {{
        {"wardens", SetCrews{.wardens = 8}},
        {"buckets", SetCrews{.buckets = 8}},
        {"stampers", SetCrews{.stampers = 8}},
        {"berm", RaiseBerm{{38, 0}, {38, 71}}},
    }};
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        Village valley = {makeFireScenario("valley", {96, 72, 16, seed})};
        valley.settlement = settlementOf(valley.map).value_or(Settlement());
        const auto measureLoss = [&](const Command& defence) {
            Game game(valley, {defence});
            game.run(250);
            return game.counters().goodsLost;
        };
        const std::uint64_t undefended = measureLoss(SetCrews());
        for (const auto& [name, defence] : defences) {
            const std::uint64_t loss = measureLoss(defence);
            std::cout << "seed " << seed << ": " << undefended << " goods lost, and " << loss
                      << " with " << name << "\n";
            EXPECT_LT(loss, undefended);
        }
    }
}

TEST(ColonySaves, ResumeExactlyFromAnyTick) {
    Game original(makeSmallVillage(),
                  {SetCrews{.stampers = 1}, Designate{{28, 12}, {28, 12}, Designation::Crops}});
    original.igniteLine(2);
    for (int part = 0; part < 8; ++part) {
        const Save save = original.save();
        if (!save.fire || !save.consequences)
            FAIL() << "the save lacks a part";
        Game resumed(*save.fire, {*save.consequences, save.host});
        original.run(41);
        resumed.run(41);
        ASSERT_EQ(resumed.colony.digest(), original.colony.digest()) << "part " << part;
    }
}

/// Restores a colony that was saved during a fire, with modified host data.
class ColonyRestore : public testing::Test {
protected:
    void SetUp() override {
        original.igniteLine(2);
        original.run(41);
        state = original.colony.state();
    }

    Game restore(const std::vector<std::byte>& host) const {
        return {original.fire.snapshot(), {original.colony.world().snapshot(), host}};
    }

    Game original{makeSmallVillage()};
    State state;
};

TEST_F(ColonyRestore, AgentStateIsPartOfTheDigest) {
    EXPECT_EQ(restore(encode(state)).colony.digest(), original.colony.digest());
    ++state.agents.back().idleTicks;
    EXPECT_NE(restore(encode(state)).colony.digest(), original.colony.digest());
}

TEST_F(ColonyRestore, CreaturesOfAnotherHostAreAdopted) {
    EXPECT_EQ(restore({}).colony.state().census.creatures, 3);
}

TEST_F(ColonyRestore, PathOutsideTheGridIsRejected) {
    state.agents.back().path = {original.fire.grid().cellCount()};
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"agent"}, [&] { restore(encode(state)); }));
}

TEST(ColonyLogs, ReplayReportsTheFirstDivergentTick) {
    Game game(makeSmallVillage());
    game.igniteLine(2);
    const FireRecorder recorder(game.fire);
    game.colony.startRecording();
    game.run(5);
    game.colony.apply(Designate{{28, 12}, {28, 12}, Designation::Forestry});
    game.colony.apply(FormSquad{CrewRole::Warden, {20, 8}});
    game.colony.apply(RaiseBerm{{7, 0}, {7, 9}});
    game.colony.apply(SetDrought());
    game.colony.apply(BuildFan{{17, 4}, Facing::West});
    game.fire.queueWind({0.5F, 0});
    game.run(20);
    game.colony.apply(SetCrews{.stampers = 2});
    game.igniteLine(14);
    game.run(20);

    ReplayLog log = recorder.log();
    game.colony.addTo(log);
    log = decodeLog(encodeLog(log));
    CommandLog commandLog = decodeCommandLog(log).value_or(CommandLog());
    const ReplayResult result = colony::replay(device(), log, commandLog, {Dispatch::Full});
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest, game.colony.digest());
    EXPECT_FALSE(wildfire::replayFire(device(), log).difference) << "the fire alone";

    commandLog.entries.at(0).command = SetDrought{false};
    const ReplayResult altered = colony::replay(device(), log, commandLog);
    EXPECT_TRUE(altered.difference);
    EXPECT_EQ(altered.tick, 6);
}

} // namespace
} // namespace wildfire::test
