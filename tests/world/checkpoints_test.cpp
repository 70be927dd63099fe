#include "pond.hpp"

#include "support/expect_error.hpp"
#include "support/restore_check.hpp"

#include <wildfire/world/replay.hpp>

namespace wildfire::test {
namespace {

WorldPlan makeExactPond() {
    WorldPlan plan = withStore(withPond(meadow()));
    requireValue(plan.water).settings.readback = Readback::Exact;
    return plan;
}

/// A burning shore under random changes, splashes, box writes and tides.
struct RandomShore : World {
    RandomShore() : World(device(), makeExactPond()) {}

    /// The world's own section holds its settings, counters and queue.
    auto getState() const { return std::pair(digest().value, requireValue(save().world).bytes); }

    void step(std::uint32_t seed) {
        std::mt19937 random(seed);
        const auto draw = [&](std::uint32_t count) {
            return static_cast<int>(random() % count);
        };
        const Position position = {draw(22), kBank + draw(2), kTurf};
        const Vector3 centre = settings().placement.getCellCentre(position);
        queue(FireChange{.cell = cellAt(position), .addHeat = 15, .addAsh = 1});
        queue(Splash{{centre.x, centre.y, centre.z + 3}, 2, 0.5F});
        if (draw(6) == 0)
            queue(WorldWind{static_cast<float>(draw(9)), 1}, {tickCount() + 1 + draw(5)});
        if (draw(6) == 0)
            queue(WorldDousing{{centre.x, centre.z, 2}}, {tickCount() + 3});
        if (draw(4) == 0) {
            const std::vector written(2, draw(2) == 0 ? cells::kAir : cells::kGrass);
            fire()->queueBox({position, {2, 1, 1}}, {written});
        }
        if (draw(15) == 0) {
            WaterBody body = water()->content().bodies.front();
            body.transform.position.y += draw(2) == 0 ? 0.6F : -0.6F;
            water()->queueBody(0, body);
        }
        tick();
        consequences()->addCreature({cellAt(position)});
    }
};

void expectReplayMatches(const WorldRecorder& recorder, const World& world) {
    const WorldReplayResult result = replayWorld(device(), recorder.log());
    EXPECT_FALSE(result.difference) << result.solver << " at tick " << result.tick;
    EXPECT_EQ(result.tick, world.tickCount());
    EXPECT_EQ(result.digest, world.digest());
}

TEST(WorldCheckpoints, RestoredRunMatchesUninterruptedRunAndReplays) {
    RandomShore uninterrupted;
    RandomShore restored;
    const WorldRecorder recorder(restored);
    checkRandomRestores(uninterrupted, restored, 5, 70);
    EXPECT_GT(restored.counters().cellsWetted, 0U);
    expectReplayMatches(recorder, restored);
}

TEST(WorldCheckpoints, RecorderTruncatesOnRewindAndRestartsOtherwise) {
    RandomShore world;
    const WorldCheckpoint beforeRecording = world.createCheckpoint();
    world.consequences()->addCreature({});
    const WorldRecorder recorder(world);
    world.step(1);
    const WorldCheckpoint recorded = world.createCheckpoint();
    runTicks(world, 3);
    world.restoreCheckpoint(recorded);
    EXPECT_EQ(recorder.log().worldTicks, 1U);
    expectReplayMatches(recorder, world);
    world.restoreCheckpoint(beforeRecording);
    runTicks(world, 3);
    expectReplayMatches(recorder, world);
}

TEST(WorldCheckpoints, SaveIsRestoredInPlaceAndUndone) {
    RandomShore source;
    RandomShore world;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        source.step(seed);
        if (seed < 12)
            world.step(100 + seed);
    }
    const auto replacedState = world.getState();
    const WorldCheckpoint checkpoint = world.createCheckpoint();
    const WorldRecorder recorder(world);
    const FireSim* const fire = world.fire();
    std::vector<std::uint64_t> restoredTicks;
    const Subscription subscription = world.subscribeToRestores([&](const RestoreEvent& event) {
        restoredTicks.push_back(event.tick);
        EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"listener"}, [&] { world.tick(); }));
    });

    world.restoreSave(source.save());
    EXPECT_EQ(world.fire(), fire);
    for (std::uint32_t seed = 30; seed < 60; ++seed) {
        source.step(seed);
        world.step(seed);
    }
    EXPECT_EQ(world.getState(), source.getState());
    expectReplayMatches(recorder, world);

    world.restoreCheckpoint(checkpoint);
    EXPECT_EQ(world.getState(), replacedState);
    EXPECT_EQ(restoredTicks, (std::vector<std::uint64_t>{30, 12}));
}

TEST(WorldCheckpoints, SaveOfAnotherWorldIsRejectedAndChangesNothing) {
    RandomShore world;
    world.step(1);
    const auto expected = world.getState();
    const auto isRejected = [&](ErrorCode code, const char* fragment, const Save& save) {
        return failsWith(code, {fragment}, [&] { world.restoreSave(save); });
    };
    EXPECT_TRUE(
        isRejected(ErrorCode::InvalidArgument, "solvers", World(device(), meadow()).save()));
    WorldPlan plan = makeExactPond();
    requireValue(plan.water).settings.gravity /= 2;
    EXPECT_TRUE(isRejected(ErrorCode::InvalidArgument, "gravity", World(device(), plan).save()));
    Save damaged = RandomShore().save();
    requireValue(damaged.consequences).bytes.pop_back();
    EXPECT_TRUE(isRejected(ErrorCode::BadFile, "damaged", damaged));
    EXPECT_EQ(world.getState(), expected);
}

TEST(WorldCheckpoints, WorldWithForestIsRejected) {
    World world(device(), withFir(meadow()));
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidState, {"forest"}, [&] { world.restoreSave(world.save()); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"forest"}, [&] { world.createCheckpoint(); }));
}

TEST(WorldBoxWrites, PondWetsCellThatABoxDries) {
    for (const BoxDeltas deltas : {BoxDeltas::Omit, BoxDeltas::Report}) {
        World changed(device(), withPond(meadow()));
        World written(device(), withPond(meadow()));
        const Position submerged = {kMiddle, kBank / 2, kTurf - 1};
        runTicks(changed, 6);
        runTicks(written, 6);
        changed.queue(FireChange{.cell = cellAt(submerged), .setCell = cells::kAir});
        written.fire()->queueBox({submerged, {}}, {std::array{cells::kAir}}, {}, deltas);
        runTicks(changed, 6);
        runTicks(written, 6);
        EXPECT_EQ(written.fire()->cell(cellAt(submerged)).water(), 3);
        EXPECT_EQ(written.fire()->cells(), changed.fire()->cells());
    }
}

TEST(WorldBoxWrites, SaveWithWorldOriginIsRejected) {
    Save save = World(device(), meadow()).save();
    requireValue(save.fire).settings.worldOrigin = Position();
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"worldOrigin"}, [&] { World(device(), save); }));
}

} // namespace
} // namespace wildfire::test
