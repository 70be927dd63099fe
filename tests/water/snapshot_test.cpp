// Saves and replays.
#include "fixtures.hpp"

#include "support/expect_error.hpp"

#include <wildfire/water/replay.hpp>

namespace wildfire::test {
namespace {

TEST(Saves, ContinueExactlyFromEitherTickParity) {
    for (const int start : {35, 36}) {
        WaterSim water = makeRunningHarbour(start);
        queueAllChangeKinds(water, start);
        const WaterSnapshot snapshot = water.snapshot();
        EXPECT_TRUE(inspect(snapshot).content == water.content());
        EXPECT_EQ(inspect(snapshot).settings, kExact);
        WaterSim loaded(
            getSharedDevice(),
            decodeSave(encodeSave({.water = snapshot})).water.value_or(WaterSnapshot{}));
        EXPECT_TRUE(loaded.snapshot() == snapshot);
        for (int tick = 0; tick < 500; ++tick) {
            const WaterTick original = tickAndMove(water);
            const WaterTick copy = tickAndMove(loaded);
            ASSERT_TRUE(std::ranges::equal(original.forces, copy.forces)) << tick;
            ASSERT_TRUE(std::ranges::equal(original.events, copy.events)) << tick;
        }
        EXPECT_TRUE(loaded.snapshot() == water.snapshot());
    }
}

TEST(Saves, CorruptSnapshotIsRejectedOrRuns) {
    WaterContent content = makeHarbour();
    content.bodies = {WaterBody::planar()};
    content.bodies[0].transform.position.y = -16;
    WaterSim water(getSharedDevice(), kExact, content);
    water.queue(Splash{}, {100});
    while (water.tickCount() < 37)
        tickAndMove(water);
    const WaterSnapshot whole = water.snapshot();
    int rejectedCount = 0;
    for (std::size_t position = 0; position < whole.bytes.size(); ++position) {
        WaterSnapshot damaged = whole;
        damaged.bytes[position] ^= std::byte{0x7f};
        try {
            inspect(damaged);
            if (position % 16 == 0)
                WaterSim(getSharedDevice(), damaged).submit(3);
        } catch (const Error& error) {
            ASSERT_EQ(error.code(), ErrorCode::BadFile) << error.what();
            ++rejectedCount;
        }
        damaged.bytes.assign(whole.bytes.begin(),
                             whole.bytes.begin() + static_cast<std::ptrdiff_t>(position));
        ASSERT_TRUE(failsWith(ErrorCode::BadFile, {}, [&] { inspect(damaged); }));
    }
    EXPECT_GT(rejectedCount, 200);
}

/// The log of ticks 31 to 60, and the digest after them.
std::pair<ReplayLog, Digest> recordHarbour() {
    WaterSim water = makeRunningHarbour(30, {.readback = Readback::Exact, .digests = true});
    queueAllChangeKinds(water, 30);
    const WaterRecorder recorder(water, "harbour");
    while (water.tickCount() < 60)
        tickAndMove(water);
    return {decodeLog(encodeLog(recorder.log())), water.digest()};
}

TEST(Replay, RerunsALogWithoutAnEngine) {
    const auto [log, digest] = recordHarbour();
    int notifiedCount = 0;
    const ReplayResult same =
        replayWater(getSharedDevice(), log, {[&](const WaterTick&) { ++notifiedCount; }});
    EXPECT_FALSE(same.difference);
    EXPECT_EQ(same.digest, digest);
    EXPECT_EQ(notifiedCount, 30);
}

TEST(Replay, NamesTheFirstTickThatDiffers) {
    ReplayLog log = recordHarbour().first;
    log.waterTicks[12].calls = log.waterTicks[11].calls;
    const ReplayResult changed = replayWater(getSharedDevice(), log);
    EXPECT_TRUE(changed.difference);
    EXPECT_EQ(changed.tick, 43U);
}

TEST(Replay, RecordingRequiresExactReadback) {
    WaterSim nonExact = makeRunningHarbour(0, {});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"Exact"}, [&] { WaterRecorder{nonExact}; }));
}

TEST(Replay, RequiresALogWithWater) {
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"no water"},
                          [&] { replayWater(getSharedDevice(), {}); }));
}

// If these fail, fix the code: users have files of this version.
TEST(Version1, LogReplays) {
    const ReplayResult result =
        replayWater(getSharedDevice(), readLog(WILDFIRE_VERSION_1_FILES "/pond.wfr"));
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.tick, 48U);
    EXPECT_EQ(result.digest.hex(), "f843d3451c829d52");
}

TEST(Version1, IsStillWrittenForWhatItCanHold) {
    const WaterSnapshot stored =
        readSave(WILDFIRE_VERSION_1_FILES "/pond.wfs").water.value_or(WaterSnapshot{});
    WaterSim water(getSharedDevice(), stored);
    EXPECT_EQ(water.content().floaters[0].drag, Vector3(1, 1, 1));
    EXPECT_TRUE(water.snapshot() == stored);
    water.queue(Floater{});
    EXPECT_EQ(water.snapshot().bytes[0], std::byte{2});
}

TEST(Version1, SaveContinues) {
    WaterSim water(getSharedDevice(),
                   readSave(WILDFIRE_VERSION_1_FILES "/pond.wfs").water.value_or(WaterSnapshot{}));
    EXPECT_EQ(water.tickCount(), 36U);
    while (water.tickCount() < 48)
        tickAndMove(water);
    EXPECT_EQ(water.digest().hex(), "f843d3451c829d52");
    EXPECT_EQ(water.content().bodies[1].look.zIndex, -3);
}

} // namespace
} // namespace wildfire::test
