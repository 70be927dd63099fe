// Tests across all services: the balance of goods, saves, replay and the data file.
#include "plot.hpp"

#include <wildfire/fire/replay.hpp>

#include "support/sources.hpp"

namespace wildfire::test {
namespace {

constexpr std::array kGoods = {"Log", "Paper", "Water", "Explosives", "Badwater", "FertileAsh"};
constexpr std::array kNames = {"Tree", "Crop", "Building", "Grill", "Dynamite", "Fan", "Berm"};

/// Makes every kind of call at random, and keeps its own balance of goods. What it does in a tick
/// depends only on the seed and the world, so another can take over after a load.
class RandomHost {
public:
    RandomHost(Plot& plot, std::uint32_t seed) : plot_(plot), world_(plot.world), seed_(seed) {}

    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            draws_ = 0;
            build();
            trade(pick(world_.entities()));
            if (world_.creatures().size() < 6)
                world_.enlist(world_.addCreature({anyCell(1)}),
                              static_cast<CrewRole>(getRandomBelow(4)));
            direct(pick(world_.creatures()));
            if (getRandomBelow(12) == 0)
                plot_.light(anyCell(kGround));
            plot_.walkCrews();
            plot_.run(1);
        }
    }

    /// start + made - left - burnt - used, for each good for which that is not 0.
    Goods computeImbalance() const {
        Goods balance = balance_;
        for (const EntityId entity : world_.entities())
            addToBalance(balance, world_.goods(entity), -1);
        for (const GoodsLoss& loss : plot_.losses)
            balance[std::string(loss.good)] -= loss.amount;
        balance["FertileAsh"] +=
            plot_.count(AshEvent::Kind::Harvested) - plot_.count(AshEvent::Kind::Applied);
        balance["Water"] -= static_cast<int>(world_.counters().storedWaterDrawn);
        std::erase_if(balance, [](const auto& entry) { return entry.second == 0; });
        return balance;
    }

private:
    int getRandomBelow(int count) {
        const auto tick = static_cast<std::uint32_t>(world_.tickCount());
        return static_cast<int>(cellHash(draws_++, tick, seed_) % count);
    }

    template <typename List>
    List::value_type pick(const List& list) {
        return list[getRandomBelow(static_cast<int>(list.size()))];
    }

    std::uint32_t anyCell(int z) {
        const int x = getRandomBelow(32);
        return plot_.at(x, getRandomBelow(16), z);
    }

    static void addToBalance(Goods& balance, const EntityGoods& held, int sign) {
        for (const Goods* goods : {&held.goods, &held.stored}) {
            for (const auto& [good, amount] : *goods)
                balance[good] += sign * amount;
        }
    }

    /// The first entity is the ash store. It floats clear of the fire, and is never removed.
    void build() {
        const bool isFirst = world_.entities().empty();
        const Position position = {getRandomBelow(15) * 2, getRandomBelow(7) * 2, isFirst ? 4 : 1};
        const char* name = isFirst ? "Building" : pick(kNames);
        if (const EntityId old = world_.getOwner(plot_.fire.grid().index(position))) {
            addToBalance(balance_, world_.goods(old), -1);
            world_.remove(old);
        }
        if (!world_.getOwner(plot_.at(position.x, position.y, 4)) &&
            (isFirst || getRandomBelow(2) == 0))
            addToBalance(balance_, world_.goods(world_.add({.name = name, .place = position})), 1);
    }

    void trade(EntityId entity) {
        const char* good = pick(kGoods);
        const int amount = getRandomBelow(20);
        world_.update(entity, {.active = getRandomBelow(8) != 0});
        if (isPlant(world_.state(entity).kind)) {
            world_.update(entity, {.dry = getRandomBelow(2) == 0});
            return;
        }
        world_.store(entity, good, amount);
        balance_[good] += amount;
        const char* takenGood = pick(kGoods);
        balance_[takenGood] -= world_.take(entity, takenGood, getRandomBelow(10));
        balance_["Log"] += world_.deliver(entity, "Log", getRandomBelow(9));
    }

    void direct(CreatureId creature) {
        const std::vector<EntityId> entities = world_.entities();
        world_.assign(creature, pick(entities));
        if (getRandomBelow(5) == 0)
            world_.giveUp(creature);
        if (getRandomBelow(9) == 0)
            world_.treat(creature);
        if (getRandomBelow(40) == 0)
            world_.setDrought(getRandomBelow(2) == 0);
        for (int attempt = 0; attempt < 6; ++attempt)
            world_.harvest(anyCell(kGround), entities[0], creature);
        const std::uint32_t cell = world_.state(pick(entities)).cell;
        world_.designate({.origin = plot_.fire.grid().position(cell)},
                         static_cast<Designation>(getRandomBelow(3)));
        world_.fertilize(cell, entities[0], creature);
        if (getRandomBelow(30) == 0)
            world_.remove(creature);
    }

    Plot& plot_;
    Consequences& world_;
    std::uint32_t seed_;
    std::uint32_t draws_ = 0;
    Goods balance_;
};

ConsequenceSettings busySettings(int ticksInFlight) {
    return withRules({.triggerDynamite = true,
                      .harm = HarmStage::Death,
                      .ashDecayTicks = 40,
                      .sparks = true,
                      .sparkTicks = 100},
                     ticksInFlight);
}

Digest computeDigest(const Plot& plot) {
    return combine(plot.fire.digest(), plot.world.digest());
}

TEST(Balance, GoodsAreConserved) {
    ConsequenceCounters total;
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        Plot plot(land(cells::kGrass, seed), busySettings(static_cast<int>(seed % 3)));
        RandomHost host(plot, seed);
        for (int round = 0; round < 4; ++round) {
            host.play(60);
            plot.run(3); // Applies the pending fertilize actions.
            EXPECT_EQ(host.computeImbalance(), Goods()) << "seed " << seed;
        }
        for (const CounterField& field : counterFields())
            total.*field.member += plot.world.counters().*field.member;
        for (std::uint32_t cell = 0; cell < 3 * 32 * 16; cell += 97)
            EXPECT_EQ(plot.world.sample(cell), plot.fire.query({&cell, 1})[0]);
    }
    for (const std::uint64_t count :
         {total.yieldLost, total.structureLost, total.stockLost, total.goodsDelivered,
          total.volatileBlasts, total.ashHarvested, total.consumedGoods, total.storedWaterDrawn})
        EXPECT_GT(count, 0U);
}

TEST(Balance, AnUnlitWorldLosesNothing) {
    Plot plot(land(cells::kGrass));
    plot.world.add({.name = "Grill", .place = {2, 2, 1}, .stored = {{"Explosives", 5}}});
    plot.world.add({.name = "Tree", .place = {8, 8, 1}, .dead = true});
    plot.world.enlist(plot.world.addCreature({plot.at(5, 5)}), CrewRole::Stamper);
    plot.run(50);
    EXPECT_EQ(plot.world.counters(), ConsequenceCounters());
    EXPECT_TRUE(plot.entityEvents.empty() && plot.creatureEvents.empty() && plot.changes.empty());
}

TEST(Saves, ALoadedWorldContinuesIdentically) {
    for (const int ticksInFlight : {0, 2}) {
        Plot original(land(cells::kGrass), busySettings(ticksInFlight));
        RandomHost(original, 5).play(40);
        for (int round = 0; round < 3; ++round) {
            original.world.store(original.world.entities()[0], "Log", 200);
            const Save save = decodeSave(encodeSave(
                {.fire = original.fire.snapshot(), .consequences = original.world.snapshot()}));
            Plot loaded(save.fire.value_or(FireSnapshot()),
                        save.consequences.value_or(ConsequenceSnapshot()));
            EXPECT_EQ(loaded.world.settings(), original.world.settings());
            const Digest before = original.world.digest();
            RandomHost(original, 5).play(45);
            RandomHost(loaded, 5).play(45);
            EXPECT_EQ(computeDigest(loaded), computeDigest(original));
            EXPECT_NE(original.world.digest(), before);
        }
    }
}

TEST(Saves, ATruncatedSnapshotIsRejected) {
    Plot plot(land(cells::kGrass), busySettings(0));
    RandomHost(plot, 2).play(30);
    const ConsequenceSnapshot snapshot = plot.world.snapshot();
    for (std::size_t size = 0; size < snapshot.bytes.size(); size += 499) {
        ConsequenceSnapshot truncated = snapshot;
        truncated.bytes.resize(size);
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"damaged"},
                              [&] { Consequences(plot.fire, truncated); }));
    }
}

TEST(Saves, ASnapshotOfAnotherTickIsRejected) {
    Plot plot;
    plot.run(30);
    const ConsequenceSnapshot snapshot = plot.world.snapshot();
    plot.run(1);
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"at tick 30", "at tick 31"},
                          [&] { Consequences(plot.fire, snapshot); }));
}

/// False if the snapshot is rejected. Otherwise checks that the loaded state is consistent.
bool loadsConsistently(FireSim& fire, const ConsequenceSnapshot& snapshot) try {
    Consequences world(fire, snapshot);
    for (const CreatureId creature : world.creatures())
        EXPECT_LE(world.state(creature).speed, 100);
    for (const EntityId entity : world.entities()) {
        for (const auto& [good, amount] : world.goods(entity).stored)
            EXPECT_EQ(world.take(entity, good, amount), amount);
        EXPECT_EQ(world.goods(entity).stored, Goods());
    }
    return true;
} catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::BadFile) << error.what();
    return false;
}

TEST(Saves, ASnapshotWithAWrongByteIsRejectedOrConsistent) {
    ConsequenceSettings settings;
    settings.templates["Shed"] = {.size = {1, 1, 1}};
    Plot plot(land(), settings);
    const ConsequenceSnapshot empty = plot.world.snapshot();
    plot.world.add({.name = "Shed", .stored = {{"FertileAsh", 2}, {"Water", 3}}});
    plot.world.addCreature({plot.at(5, 5)});
    const ConsequenceSnapshot snapshot = plot.world.snapshot();
    ASSERT_TRUE(loadsConsistently(plot.fire, snapshot));

    const auto first =
        std::ranges::mismatch(snapshot.bytes, empty.bytes).in1 - snapshot.bytes.begin();
    const auto last = first + std::ssize(snapshot.bytes) - std::ssize(empty.bytes);
    int rejectedCount = 0;
    for (auto offset = first; offset <= last; ++offset) {
        for (const std::byte wrong : {std::byte{0}, std::byte{127}}) {
            ConsequenceSnapshot damaged = snapshot;
            damaged.bytes[offset] = wrong;
            rejectedCount += loadsConsistently(plot.fire, damaged) ? 0 : 1;
        }
    }
    EXPECT_GT(rejectedCount, 0);
}

TEST(Replay, VerifiesTheConsequencesOfEveryTick) {
    Plot plot(land(cells::kGrass), busySettings(1));
    RandomHost(plot, 3).play(30);
    const FireRecorder recorder(plot.fire, plot.world);
    RandomHost(plot, 3).play(100);
    ReplayLog log = decodeLog(encodeLog(recorder.log()));
    const ReplayResult same = replayFire(device(), log);
    EXPECT_FALSE(same.difference);
    EXPECT_EQ(same.digest, computeDigest(plot));

    log.consequenceTicks[20].outcome.deltas.value ^= 1U;
    const ReplayResult other = replayFire(device(), log);
    EXPECT_EQ(other.tick, 51U);
    EXPECT_TRUE(other.difference && other.inConsequences);
}

TEST(Replay, AVersion1LogStillReplaysToItsPinnedDigest) {
    const ReplayResult result =
        replayFire(device(), readLog(WILDFIRE_VERSION_1_FILES "/village.wfr"));
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.tick, 130U);
    EXPECT_EQ(result.digest.hex(), "dce50a62f0e69549");
}

TEST(TicksInFlight, HowManyAreReallyInFlightNeverChangesTheOutcome) {
    const auto outcome = [](int batch) {
        Plot plot(land(cells::kGrass), busySettings(3));
        RandomHost(plot, 4).play(60);
        for (int tick = 0; tick < 60; tick += batch)
            plot.run(batch);
        return computeDigest(plot);
    };
    EXPECT_EQ(outcome(1), outcome(60));
}

TEST(FireSettings, AFireWithoutAllTransportDeltasIsRejected) {
    FireSim plain(device(), land());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"allTransportDeltas"},
                          [&] { Consequences(plain, withRules({})); }));
}

TEST(TicksInFlight, MoreThanTheSettingsAllowAreRejected) {
    constexpr ErrorCode kState = ErrorCode::InvalidState;
    Plot plot;
    plot.fire.submit(2);
    EXPECT_TRUE(failsWith(kState, {"in flight"}, [&] { Consequences(plot.fire, withRules({})); }));
    EXPECT_TRUE(failsWith(kState, {"to save"}, [&] { plot.world.snapshot(); }));
    EXPECT_TRUE(failsWith(kState, {"ticksInFlight"}, [&] { plot.world.add({.name = "Tree"}); }));
    EXPECT_TRUE(failsWith(kState, {"ticksInFlight"}, [&] { plot.world.tick(plot.fire.wait()); }));
    EXPECT_TRUE(failsWith(kState, {"need tick 1"}, [&] { plot.world.tick(plot.fire.wait()); }));
}

ConsequenceSettings read(const Source& source) {
    return readConsequences(source);
}

TEST(DataFile, ChangesOnlyWhatItNames) {
    const ConsequenceSettings settings = read(makeSource(R"(
        rules = { harm = "Death", trigger_dynamite = true, warden = { reach = 9 } }
        goods = { log = { fuel = 9 }, "Dragon oil" = { fuel = 40, blastRadius = 5 } }
        templates."Lair.Old" = { kind = "building", size = [2, 3, 4], goods = { dragonoil = 2 } })"));
    ConsequenceSettings expected = withRules({.triggerDynamite = true, .harm = HarmStage::Death});
    expected.rules.warden.reach = 9;
    expected.goods["Log"].fuel = 9;
    expected.goods["Dragon oil"] = {.fuel = 40, .blastRadius = 5};
    expected.templates["Lair.Old"] = {.size = {2, 3, 4}, .goods = {{"Dragon oil", 2}}};
    EXPECT_EQ(settings, expected);
    EXPECT_EQ(readConsequences(makeSource(writeConsequences(settings)), {}), settings);
}

TEST(DataFile, AnErrorNamesItsLocation) {
    EXPECT_TRUE(rejectsInput(read, "[rules]\nlethalBrun = 5", {"line 2", "lethalBurn"}));
    EXPECT_TRUE(rejectsInput(read, "[goods]\nLog = { fuel = 256 }", {"line 2", "0 to 255"}));
    EXPECT_TRUE(rejectsInput(read, "[templates.Hut]\nsize = [1, 1, 1]", {"kind"}));
    EXPECT_TRUE(rejectsInput(read, "templates.Tree.goods.Gold = 1", {"Gold", "[goods]"}));
    EXPECT_TRUE(
        rejectsInput(read, "templates.Tree.goods.Log = 900000", {"templates.Tree", "fuel score"}));
    EXPECT_TRUE(rejectsInput(read, "rules.chokingDose = 1", {"coughingDose", "chokingDose"}));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"rules.fanRange"},
                          [] { validate(withRules({.fanRange = 0})); }));
}

} // namespace
} // namespace wildfire::test
