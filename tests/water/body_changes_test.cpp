// Bodies that are added and removed at run time.
#include "fixtures.hpp"

#include "support/expect_error.hpp"

#include <wildfire/water/height_field.hpp>
#include <wildfire/water/replay.hpp>

namespace wildfire::test {
namespace {

WaterBody makePoolAt(float x, WaterQuality quality = WaterQuality::Low) {
    WaterBody pool = makePool(16, 2);
    pool.transform.position.x = x;
    pool.quality = quality;
    return pool;
}

TEST(BodyChanges, AddedBodyBehavesAsAnInitialOne) {
    const WaterContent whole = {
        .bodies = {makePoolAt(0), makePoolAt(14, WaterQuality::Medium)},
        .solids = {{SolidId{1}, makeHull(HullShape::Box, {2, 9, 2}, {12, 0, 0})}}};
    WaterSim expected = makeSim(whole);
    WaterSim water = makeSim({.solids = whole.solids});
    water.queueNewBody(0, whole.bodies[0]);
    water.queueNewBody(1, whole.bodies[1], {3});
    for (WaterSim* sim : {&expected, &water}) {
        sim->queue(Splash{{7, 0, 0}, 3}, {3});
        runTicks(*sim, 20);
    }
    EXPECT_GT(getMaxAmplitude(water.field(1)), 0.001);
    EXPECT_EQ(water.digest(), expected.digest());
}

TEST(BodyChanges, OtherBodiesKeepTheirIndicesRipplesCoastsAndLinks) {
    const WaterContent content = {
        .bodies = {makePoolAt(-50), makePoolAt(0), makePoolAt(14)},
        .solids = {{SolidId{1}, makeHull(HullShape::Box, {2, 9, 2}, {4, 0, 0})}}};
    WaterSim expected = makeSim(content);
    WaterSim water = makeSim(content);
    water.queueBodyRemoval(0, {6});
    water.queueNewBody(0, makePoolAt(-50, WaterQuality::Medium), {11});
    for (WaterSim* sim : {&expected, &water}) {
        sim->queue(Splash{{7, 0, 0}, 3});
        runTicks(*sim, 20);
    }
    for (const std::uint32_t body : {1U, 2U})
        EXPECT_EQ(water.field(body).heights, expected.field(body).heights);
}

TEST(BodyChanges, RemovalReportsExitedAndFreesTheCells) {
    WaterSim water = makeFloatingSim(makePoolAt(0, WaterQuality::Medium), {makeCrate(1, {})});
    HeightField heights(water);
    water.queue(Splash{});
    runTicks(water, 3);
    const std::uint64_t bytes = water.memory().state;
    water.queueBodyRemoval(0);
    water.queue(Splash{});
    const WaterTick tick = water.tick();
    ASSERT_EQ(tick.events.size(), 1U);
    EXPECT_EQ(water.signalName(tick.events[0]), "Pool_Exited");
    EXPECT_TRUE(tick.forces.empty());
    EXPECT_EQ(tick.awakeBodies, 0U);
    EXPECT_TRUE(water.content().bodies[0].removed);
    EXPECT_FALSE(water.sample({}).body);
    EXPECT_LT(water.memory().state, bytes / 10);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"removed"}, [&] { water.field(0); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"removed"}, [&] { heights.update(water); }));

    water.queueBody(0, makePoolAt(0, WaterQuality::Medium));
    water.queueBodyRemoval(0);
    EXPECT_EQ(water.tick().ignoredChanges, 2U);

    water.queueNewBody(0, makePoolAt(0));
    EXPECT_EQ(water.tick().events[0].kind, WaterEventKind::Entered);
    EXPECT_EQ(getMaxAmplitude(water.field(0)), 0);
    EXPECT_EQ(heights.update(water), water.tickCount());
}

TEST(BodyChanges, SkippedIndicesAreVacantAndBadOnesAreRejected) {
    WaterSim water = makeSim({});
    water.queueNewBody(2, makePoolAt(0));
    water.tick();
    ASSERT_EQ(water.content().bodies.size(), 3U);
    EXPECT_TRUE(water.content().bodies[1].removed);
    EXPECT_EQ(water.sample({}).body, 2U);
    EXPECT_TRUE(
        failsWith(ErrorCode::LimitExceeded, {"1024"}, [&] { water.queueNewBody(1024, {}); }));
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"body 3"}, [&] { water.queueBodyRemoval(3); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"depth"},
                          [&] { water.queueNewBody(0, {.depth = 0}); }));
}

TEST(BodyChanges, SavesCheckpointsAndReplayCoverThem) {
    WaterSim water = makeRunningHarbour(20);
    const WaterRecorder recorder(water);
    water.queueBodyRemoval(0, {23});
    water.queueNewBody(4, makePoolAt(3, WaterQuality::Medium), {24});
    water.queueNewBody(1, makePoolAt(12), {27});
    const auto finish = [](WaterSim& sim) {
        while (sim.tickCount() < 34)
            tickAndMove(sim);
        return sim.snapshot();
    };
    std::vector<WaterCheckpoint> checkpoints;
    std::vector<WaterSnapshot> snapshots;
    for (; water.tickCount() < 29; tickAndMove(water)) {
        if (water.tickCount() % 3 == 0) {
            checkpoints.push_back(water.createCheckpoint());
            snapshots.push_back(water.snapshot());
        }
    }
    const WaterSnapshot expected = finish(water);
    EXPECT_EQ(replayWater(getSharedDevice(), decodeLog(encodeLog(recorder.log()))).digest,
              water.digest());
    for (std::size_t index = 0; index < checkpoints.size(); ++index) {
        WaterSim loaded(getSharedDevice(), snapshots[index]);
        EXPECT_TRUE(finish(loaded) == expected) << index;
        water.restoreSnapshot(snapshots[index]);
        EXPECT_TRUE(finish(water) == expected) << index;
        water.restoreCheckpoint(checkpoints[index]);
        EXPECT_TRUE(finish(water) == expected) << index;
    }
}

} // namespace
} // namespace wildfire::test
