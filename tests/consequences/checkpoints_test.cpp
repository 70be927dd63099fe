#include "plot.hpp"

#include "support/restore_check.hpp"

#include <wildfire/fire/replay.hpp>

namespace wildfire::test {
namespace {

/// A burning settlement under random calls, changes, box writes and window moves.
class RandomSettlement {
public:
    RandomSettlement(std::optional<Position> worldOrigin, int ticksInFlight)
        : plot(land(cells::kGrass),
               withRules({.ashDecayTicks = 5, .sparks = true, .sparkTicks = 50}, ticksInFlight),
               worldOrigin) {}

    std::uint64_t tickCount() const { return plot.world.tickCount(); }
    Digest getState() const { return combine(plot.fire.digest(), plot.world.digest()); }

    std::pair<FireCheckpoint, ConsequenceCheckpoint> createCheckpoint() {
        return {plot.fire.createCheckpoint(), plot.world.createCheckpoint()};
    }

    void restoreCheckpoint(const std::pair<FireCheckpoint, ConsequenceCheckpoint>& checkpoint) {
        plot.fire.restoreCheckpoint(checkpoint.first);
        plot.world.restoreCheckpoint(checkpoint.second);
        plot.expectCacheMatchesFire();
    }

    void step(std::uint32_t seed) {
        random_.seed(seed);
        editEntities();
        queueFireInputs();
        plot.run(1);
        editCreatures();
    }

    Plot plot;

private:
    int draw(std::size_t count) { return static_cast<int>(random_() % count); }
    Position drawPosition() { return {draw(32), draw(16), 1}; }
    std::uint32_t drawCell() { return plot.fire.grid().index(drawPosition()); }

    void editEntities() {
        Consequences& world = plot.world;
        const Position position = {draw(31), draw(16), 1};
        const std::uint32_t cell = plot.fire.grid().index(position);
        constexpr std::array kNames = {"Building", "Crop", "Fan", "Dynamite", "Building"};
        if (!world.getOwner(cell) && !world.getOwner(cell + 1)) {
            plot.fire.queue({.cell = cell, .setCell = cells::kTimber});
            plot.fire.queue({.cell = cell + 1, .setCell = cells::kTimber});
            world.add({.name = kNames.at(draw(kNames.size())), .cells = {cell, cell + 1}});
        }
        const std::vector<EntityId> entities = world.entities();
        const EntityId entity = entities[draw(entities.size())];
        if (draw(6) == 0) {
            world.remove(entity);
        } else if (world.state(entity).kind == EntityKind::Building) {
            world.store(entity, draw(2) == 0 ? "Log" : "Water", draw(40));
            world.deliver(entity, "Log", 1);
        }
        world.setDrought(draw(8) == 0);
        world.designate({drawPosition(), {3, 2, 1}}, static_cast<Designation>(draw(3)));
        world.harvest(drawCell() - plot.at(0, 0));
    }

    void editCreatures() {
        Consequences& world = plot.world;
        if (world.creatures().size() < 6)
            world.enlist(world.addCreature({drawCell()}), static_cast<CrewRole>(draw(4)));
        const CreatureId creature = world.creatures()[draw(world.creatures().size())];
        if (draw(10) == 0)
            world.remove(creature);
        else if (draw(4) == 0)
            world.giveUp(creature);
        else
            world.move(creature, drawCell());
    }

    void queueFireInputs() {
        FireSim& fire = plot.fire;
        fire.queue({.cell = drawCell(), .addHeat = 15, .addAsh = 1, .addSmoke = 5});
        if (draw(20) == 0)
            fire.queueRules({.ignition = 9 + draw(3)});
        if (const std::optional<Position> origin = fire.settings().worldOrigin;
            origin && draw(3) == 0)
            fire.queueWindowMove(
                {draw(4) == 0 ? draw(80) - 40 : 16 * draw(2), draw(2) * draw(9), draw(8) / 7});
        for (int left = draw(3); left > 0; --left) {
            const Box box = {{draw(20), draw(8), draw(2)}, {12, 8, 1 + draw(2)}};
            constexpr std::array kCells = {cells::kTimber, cells::kGrass, cells::kAir,
                                           cells::kWater};
            const std::size_t count = Grid(box.size).cellCount();
            fire.queueBox(box,
                          {std::vector(count, kCells.at(draw(kCells.size())).withHeat(draw(2) * 9)),
                           std::vector(count * draw(2), Material({.soilContamination = draw(2)})),
                           std::vector(count * draw(2), Transport({.ash = draw(3)}))},
                          {}, static_cast<BoxDeltas>(draw(2)));
            fire.queue({.cell = drawCell(), .setFuel = 3, .setMaterial = Material()});
        }
    }

    std::mt19937 random_;
};

void expectReplayMatches(const FireRecorder& recorder, RandomSettlement& settlement) {
    settlement.plot.run(1);
    const ReplayResult result = replayFire(device(), decodeLog(encodeLog(recorder.log())));
    EXPECT_FALSE(result.difference) << "tick " << result.tick;
    EXPECT_EQ(result.tick, settlement.tickCount());
    EXPECT_EQ(result.digest, settlement.getState());
}

TEST(ConsequenceCheckpoints, RestoredRunMatchesUninterruptedRunAndReplays) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        const auto origin = seed % 2 == 0 ? std::nullopt : std::optional(Position{-5, 3, 0});
        const int ticksInFlight = seed < 2 ? 0 : 2;
        RandomSettlement uninterrupted(origin, ticksInFlight);
        RandomSettlement restored(origin, ticksInFlight);
        const FireRecorder recorder(restored.plot.fire, restored.plot.world);
        checkRandomRestores(uninterrupted, restored, seed, 120);
        expectReplayMatches(recorder, restored);
    }
}

TEST(ConsequenceCheckpoints, SnapshotOfMovingWindowResumesInPlaceAndInNewObjects) {
    RandomSettlement original(Position{}, 2);
    RandomSettlement inPlace(Position{7, 7, 0}, 2);
    const FireRecorder recorder(inPlace.plot.fire, inPlace.plot.world);
    for (std::uint32_t seed = 0; seed < 100; seed += 10) {
        inPlace.step(seed + 1000);
        const auto checkpoint = inPlace.createCheckpoint();
        const Digest before = inPlace.getState();
        inPlace.plot.fire.restoreSnapshot(original.plot.fire.snapshot());
        inPlace.plot.world.restoreSnapshot(original.plot.world.snapshot());
        Plot loaded(original.plot.fire.snapshot(), original.plot.world.snapshot());
        for (Plot* plot : {&original.plot, &inPlace.plot, &loaded})
            plot->run(4);
        ASSERT_EQ(loaded.world.digest(), original.plot.world.digest());
        for (std::uint32_t offset = 0; offset < 10; ++offset) {
            original.step(seed + offset);
            inPlace.step(seed + offset);
            ASSERT_EQ(inPlace.getState(), original.getState());
            original.plot.expectCacheMatchesFire();
        }
        inPlace.restoreCheckpoint(checkpoint);
        ASSERT_EQ(inPlace.getState(), before);
    }
    expectReplayMatches(recorder, inPlace);
}

TEST(ConsequenceCheckpoints, RecorderTruncatesOnRewindAndRestartsOtherwise) {
    RandomSettlement settlement({}, 0);
    const auto beforeRecording = settlement.createCheckpoint();
    settlement.plot.world.addCreature({});
    const FireRecorder recorder(settlement.plot.fire, settlement.plot.world, "run");
    settlement.step(1);
    const auto recorded = settlement.createCheckpoint();
    settlement.step(2);
    const auto undone = settlement.createCheckpoint();

    settlement.restoreCheckpoint(recorded);
    EXPECT_EQ(recorder.log().fireTicks.size(), 1U);
    expectReplayMatches(recorder, settlement);
    for (const auto& checkpoint : {undone, beforeRecording}) {
        settlement.restoreCheckpoint(checkpoint);
        EXPECT_TRUE(recorder.log().fireTicks.empty());
        EXPECT_EQ(recorder.log().start.name, "run");
        expectReplayMatches(recorder, settlement);
    }
}

TEST(ConsequenceCheckpoints, OneOfAnotherBranchIsRejected) {
    Plot plot;
    const FireCheckpoint fireStart = plot.fire.createCheckpoint();
    const ConsequenceCheckpoint start = plot.world.createCheckpoint();
    plot.run(1);
    const ConsequenceCheckpoint firstBranch = plot.world.createCheckpoint();
    plot.fire.restoreCheckpoint(fireStart);
    plot.world.restoreCheckpoint(start);
    plot.run(1);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"another branch"},
                          [&] { plot.world.restoreCheckpoint(firstBranch); }));
}

TEST(ConsequenceCheckpoints, AFireThatWasRestoredAloneIsRejected) {
    Plot plot;
    const FireCheckpoint fireStart = plot.fire.createCheckpoint();
    plot.run(1);
    plot.fire.restoreCheckpoint(fireStart);
    plot.fire.tick();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"restore them together"},
                          [&] { plot.world.tick(plot.fire.tick()); }));
}

TEST(ConsequenceCheckpoints, InvalidRestoresAreRejected) {
    Plot plot;
    Plot other(land(), withRules({.sparks = true}));
    const ConsequenceCheckpoint checkpoint = plot.world.createCheckpoint();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"another object"},
                          [&] { other.world.restoreCheckpoint(checkpoint); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"ConsequenceSettings"},
                          [&] { plot.world.restoreSnapshot(other.world.snapshot()); }));
    plot.run(1);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"restore the fire first"},
                          [&] { plot.world.restoreCheckpoint(checkpoint); }));
    plot.fire.submit();
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidState, {"in flight"}, [&] { plot.world.createCheckpoint(); }));
}

} // namespace
} // namespace wildfire::test
