#include "fixtures.hpp"

#include "support/expect_error.hpp"
#include "support/restore_check.hpp"

#include <wildfire/water/replay.hpp>

namespace wildfire::test {
namespace {

/// The harbour under random edits of every kind.
struct RandomHarbour : WaterSim {
    RandomHarbour() : WaterSim(makeSim(makeHarbour())) {}

    std::size_t getState() const {
        const std::vector<std::byte> bytes = snapshot().bytes;
        return std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }

    void step(std::uint32_t seed) {
        std::mt19937 random(seed);
        const Vector3 position = {static_cast<float>(random() % 20), 0,
                                  static_cast<float>(random() % 8)};
        queue(Splash{position, 2, 0.3F});
        if (random() % 25 == 0)
            queueAllChangeKinds(*this, tickCount());
        if (random() % 10 == 0)
            queue(WaterSolid{SolidId{5}, makeHull(HullShape::Box, {2, 9, 2}, position)});
        if (random() % 5 == 0)
            queue(makeCrate(random() % 4, position));
        if (random() % 12 == 0)
            queueNewBody(3 + random() % 2, {.size = {9, 9}, .depth = 3, .transform = {position}});
        if (random() % 12 == 0 && content().bodies.size() > 3 && !content().bodies[3].removed)
            queueBodyRemoval(3);
        tickAndMove(*this);
    }
};

void expectReplayMatches(const WaterRecorder& recorder, const WaterSim& water) {
    const ReplayResult result = replayWater(getSharedDevice(), recorder.log());
    EXPECT_FALSE(result.difference) << "tick " << result.tick;
    EXPECT_EQ(result.tick, water.tickCount());
    EXPECT_EQ(result.digest, water.digest());
}

TEST(WaterCheckpoints, RestoredRunMatchesUninterruptedRunAndReplays) {
    RandomHarbour uninterrupted;
    RandomHarbour restored;
    const WaterRecorder recorder(restored);
    checkRandomRestores(uninterrupted, restored, 3, 50);
    expectReplayMatches(recorder, restored);
}

TEST(WaterCheckpoints, CoverTicksInFlight) {
    RandomHarbour water;
    const WaterRecorder recorder(water);
    water.submit(5);
    const WaterCheckpoint checkpoint = water.createCheckpoint();
    EXPECT_EQ(checkpoint.tick(), 5U);
    water.submit(5);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"in flight"},
                          [&] { water.restoreCheckpoint(checkpoint); }));
    while (water.ticksInFlight() > 0)
        water.wait();
    const std::size_t expected = water.getState();

    water.restoreCheckpoint(checkpoint);
    EXPECT_EQ(recorder.log().waterTicks.size(), 5U);
    runTicks(water, 5);
    EXPECT_EQ(water.getState(), expected);
    expectReplayMatches(recorder, water);
}

TEST(WaterCheckpoints, SleepingBodyIsNotCopiedAndIsFlatAfterRestore) {
    WaterSim water = makeSim({.bodies = {makePool(16, 2)}});
    const Digest flat = water.digest();
    const WaterCheckpoint checkpoint = water.createCheckpoint();
    EXPECT_LT(water.memory().checkpoints, 1024U);
    water.queue(Splash{{}, 2, 0.3F});
    runTicks(water, 4);
    water.restoreCheckpoint(checkpoint);
    for (int tick = 0; tick < 2; ++tick) {
        EXPECT_EQ(water.tick().awakeBodies, 0U);
        EXPECT_EQ(getMaxAmplitude(water.field(0)), 0);
        EXPECT_EQ(water.digest(), flat);
    }
}

TEST(WaterCheckpoints, SnapshotRestoresInPlaceAndKeepsCheckpoints) {
    RandomHarbour original;
    RandomHarbour water;
    for (std::uint32_t seed = 0; seed < 12; ++seed)
        (seed < 7 ? original : water).step(seed);
    queueAllChangeKinds(original, original.tickCount());
    const WaterRecorder recorder(water);
    std::vector<RestoreEvent> events;
    const Subscription subscription =
        water.subscribeToRestores([&](const RestoreEvent& event) { events.push_back(event); });
    const WaterCheckpoint checkpoint = water.createCheckpoint();
    const std::size_t before = water.getState();

    water.restoreSnapshot(original.snapshot());
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        ASSERT_EQ(water.getState(), original.getState());
        original.step(seed);
        water.step(seed);
    }
    expectReplayMatches(recorder, water);
    water.restoreCheckpoint(checkpoint);
    EXPECT_EQ(water.getState(), before);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0].tick, 7U);
    EXPECT_FALSE(events[1].isRewind);
}

TEST(WaterCheckpoints, IncompatibleSnapshotIsRejected) {
    RandomHarbour water;
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"readback"}, [&] {
        water.restoreSnapshot(WaterSim(getSharedDevice(), {}, makeHarbour()).snapshot());
    }));
}

} // namespace
} // namespace wildfire::test
