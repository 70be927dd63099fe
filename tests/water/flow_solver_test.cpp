// The life cycle of flowing water: back ends, sleeping tiles, saves, checkpoints and bad input.
#include "flow_fixtures.hpp"

#include "flow_baseline.hpp"
#include "support/cpu_variants.hpp"
#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"
#include "water/state.hpp"

#include <wildfire/water/replay.hpp>

namespace wildfire::test {
namespace {

/// Floaters, a source, and changes of every kind in its first 20 ticks.
WaterSim makeBusyValley(const Device& device = getSharedDevice()) {
    FlowingWater valley = makeFlowValley();
    valley.rain = 0;
    valley.sources = {{{60, 40, 3, 3}, 2, 0.5F}};
    WaterSim water(device, {.readback = Readback::Exact, .digests = true},
                   {.floaters = {makeCrate(1, {12, 1.6F, 15.9F}), makeCrate(2, {5, 1, 5})},
                    .flows = {valley}});
    water.queue(FlowEdit{.rect = {30, 30, 2, 1}, .ground = {2, -3}}, {.tick = 3});
    water.queue(FlowPour{kFlowId, {62, -2, 20, 6}, 30, 1}, {.tick = 5});
    water.queue(Splash{{8, 1.5F, 15}}, {.tick = 6});
    water.queue(FlowingWater{.id = FlowId{9}, .columns = 5, .rows = 3, .rain = 9e4F}, {.tick = 8});
    water.queueRain(kFlowId, 500, {.tick = 12});
    water.queueFlowSettings(kFlowId, {.roughness = 0.1F, .openBorders = {true}}, {.tick = 14});
    water.queueSources(kFlowId, std::array{FlowSource{{0, 9}, -1}}, {.tick = 16});
    water.queueRemoval(FlowId{9}, {.tick = 18});
    return water;
}

Digest runFlowUntil(WaterSim& water, std::uint64_t tick) {
    while (water.tickCount() < tick)
        tickAndMove(water);
    return water.digest();
}

TEST(FlowSolver, MatchesTheOracle) {
    WaterSim water = makeFlowSim(makeFlowValley());
    bench::FlowBaseline oracle(water.snapshot());
    for (int tick = 1; tick <= 100; ++tick) {
        water.tick();
        oracle.tick();
        ASSERT_TRUE(tick % 10 != 1 || oracle.matches(water.snapshot())) << tick;
    }
}

TEST(FlowSolver, SleepingTilesChangeNoResult) {
    FlowingWater channel = {.columns = 200, .rows = 3, .cellSize = 0.05F};
    channel.level = fillCells(channel, [](int column, int) { return column < 4 ? 9.0F : 5; });
    WaterSim water = makeFlowSim(channel);
    bench::FlowBaseline oracle(water.snapshot());
    std::vector<std::uint32_t> awakeCounts;
    for (int tick = 0; tick < 30; ++tick) {
        awakeCounts.push_back(water.tick().awakeFlowTiles);
        oracle.tick();
    }
    EXPECT_EQ(awakeCounts[1], 2U);
    EXPECT_GT(awakeCounts.back(), 3U);
    EXPECT_TRUE(oracle.matches(water.snapshot()));
}

// Changing this digest changes the result of users' saves and logs.
TEST(FlowSolver, DigestIsPinned) {
    WaterSim water = makeBusyValley();
    water.queueRemoval(FloaterId{1});
    water.queueRemoval(FloaterId{2});
    EXPECT_EQ(runFlowUntil(water, 40).hex(), "2ec0cfe0f5a62fcc");
}

TEST(FlowBackends, AgreeOnEveryInstructionSetAndThreadCount) {
    FlowingWater wide = makeFlowValley();
    wide.columns = 350;
    wide.rows = 9;
    const auto run = [&](const Device& device) {
        WaterSim water = makeBusyValley(device);
        wide.id = FlowId{1};
        water.queue(wide);
        return runFlowUntil(water, 20);
    };
    const Digest expected = run(getSharedDevice());
    for (const Device& device : createCpuVariants())
        EXPECT_EQ(run(device), expected) << device.info().name;
}

TEST(FlowSolver, TotalsAccountForEveryUnitOfVolume) {
    WaterSim water = makeBusyValley();
    const FlowTotals initial = water.getFlowTotals(kFlowId);
    EXPECT_EQ(initial, (FlowTotals{.volume = static_cast<std::uint64_t>(sumDepths(water)),
                                   .wetCells = 29 * 45}));
    water.queueRain(kFlowId, 1e7F, {.tick = 19});
    water.queue(FlowEdit{.rect = {20, 0, 20, 1}, .level = {40}}, {.tick = 2});
    runFlowUntil(water, 22);
    const FlowTotals totals = water.getFlowTotals(kFlowId);
    EXPECT_GT(toMetres(static_cast<std::int64_t>(totals.volumeOut)), 10);
    EXPECT_EQ(totals.volume + totals.volumeOut - totals.volumeIn, initial.volume);
}

TEST(FlowSolver, ListsOnlyTheTilesAroundAChange) {
    WaterSim water = makeFlowSim({.columns = 170, .rows = 40, .level = {1}});
    std::vector<FlowRect> tiles;
    water.tick();
    const std::uint64_t revision = water.findFlowChanges(kFlowId, 0, tiles);
    const std::uint64_t groundRevision = water.getFlowGroundRevision(kFlowId);
    EXPECT_EQ(tiles.size(), 12U);
    water.tick();
    EXPECT_EQ(water.findFlowChanges(kFlowId, revision, tiles), revision);
    EXPECT_TRUE(tiles.empty());

    water.queue(FlowPour{.rect = {169, 0}});
    water.tick();
    water.findFlowChanges(kFlowId, revision, tiles);
    EXPECT_TRUE(tiles ==
                (std::vector<FlowRect>{
                    {128, 0, 32, 32}, {160, 0, 10, 32}, {128, 32, 32, 8}, {160, 32, 10, 8}}));
    EXPECT_EQ(water.getFlowGroundRevision(kFlowId), groundRevision);
    water.queue(FlowEdit{.ground = {1}});
    water.tick();
    EXPECT_GT(water.getFlowGroundRevision(kFlowId), groundRevision);
}

TEST(FlowSolver, SnapshotContinuesOnEitherBackEnd) {
    WaterSim water = makeBusyValley();
    runFlowUntil(water, 10);
    const WaterSnapshot snapshot = water.snapshot();
    const Digest expected = runFlowUntil(water, 25);
    WaterSim loaded(Device({.backend = Backend::Cpu}), snapshot);
    EXPECT_TRUE(loaded.snapshot() == snapshot);
    EXPECT_EQ(runFlowUntil(loaded, 25), expected);
    water.restoreSnapshot(snapshot);
    EXPECT_EQ(runFlowUntil(water, 25), expected);
}

TEST(FlowSolver, InspectGivesTheSavedCells) {
    WaterSim water = makeFlowSim({.columns = 2, .rows = 1, .ground = {1, 5}, .level = {3}});
    EXPECT_TRUE(water.content().flows[0].ground.empty());
    const FlowingWater saved = inspect(water.snapshot()).content.flows[0];
    EXPECT_EQ(saved.ground, (std::vector<float>{1, 5}));
    EXPECT_EQ(saved.level, (std::vector<float>{3, 5}));
}

TEST(FlowSolver, CheckpointsRestoreInAnyOrder) {
    WaterSim water = makeBusyValley();
    std::vector<std::pair<WaterCheckpoint, WaterSnapshot>> saved;
    for (const std::uint64_t tick : {0, 4, 10, 15, 20}) {
        runFlowUntil(water, tick);
        saved.emplace_back(water.createCheckpoint(), water.snapshot());
    }
    const Digest expected = runFlowUntil(water, 24);
    for (const std::size_t index : {2, 0, 4, 1, 3}) {
        water.restoreCheckpoint(saved[4 - index].first);
        water.restoreCheckpoint(saved[index].first);
        EXPECT_TRUE(water.snapshot() == saved[index].second) << index;
        EXPECT_EQ(runFlowUntil(water, 24), expected) << index;
    }
}

TEST(FlowSolver, CheckpointCopiesOnlyChangedTiles) {
    WaterSim water = makeFlowSim({.columns = 640, .rows = 32, .level = {1}});
    water.tick();
    const WaterCheckpoint first = water.createCheckpoint();
    const std::uint64_t bytes = water.memory().checkpoints;
    water.queue(FlowPour{});
    water.tick();
    const WaterCheckpoint second = water.createCheckpoint();
    EXPECT_NEAR(static_cast<double>(water.memory().checkpoints) / static_cast<double>(bytes), 1.1,
                0.02);
}

TEST(FlowSolver, ReleasedCheckpointsFreeTheirTiles) {
    WaterSim water = makeFlowSim({.columns = 640, .rows = 32});
    water.createCheckpoint();
    const std::uint64_t bytes = water.memory().checkpoints;
    runTicks(water, 200);
    EXPECT_LT(water.memory().checkpoints, bytes / 100);
}

TEST(FlowSolver, LogReplays) {
    WaterSim water = makeBusyValley();
    const WaterRecorder recorder(water, "valley");
    const Digest expected = runFlowUntil(water, 20);
    const ReplayResult result =
        replayWater(getSharedDevice(), decodeLog(encodeLog(recorder.log())));
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest, expected);
}

TEST(FlowSolver, SubmittedTicksEqualSingleTicks) {
    FlowingWater valley = makeFlowValley();
    valley.sources = {{{31, 31, 2, 2}, 2}};
    WaterSim single = makeFlowSim(valley);
    WaterSim batched = makeFlowSim(valley);
    runTicks(single, 8);
    for (batched.submit(8); batched.ticksInFlight() > 0;)
        EXPECT_EQ(batched.wait().awakeFlowTiles, 6U);
    EXPECT_EQ(batched.digest(), single.digest());
}

TEST(FlowBackends, WakeTheNeighboursAcrossEveryTileColumn) {
    for (const int tile : {63, 64}) {
        WaterSim water = makeFlowSim({.columns = 4096, .rows = 1});
        water.tick();
        water.queue(FlowPour{.rect = {tile * kFlowTileSide, 0}});
        EXPECT_EQ(water.tick().awakeFlowTiles, 3U) << tile;
    }
}

TEST(FlowBackends, FailedSubmissionChangesNothing) {
    FaultyDevice faulty;
    WaterSim water = makeFlowSim(makeFlowValley(), faulty.device());
    WaterSim expected = makeFlowSim(makeFlowValley());
    const auto queueChanges = [](WaterSim& sim) {
        const std::uint64_t tick = sim.tickCount();
        sim.queue(FlowPour{.rect = {5, 5, 40, 3}, .volume = 50});
        sim.queueRain({}, 1e4F * static_cast<float>(tick), {tick + 2});
        sim.queue(FlowEdit{.rect = {30, 4, 4, 4}, .ground = {1}, .addsToGround = true}, {tick + 2});
        const Vector3 rockCentre = {15 + static_cast<float>(tick), -1, 3};
        sim.queue(WaterSolid{.hull = {.size = {2, 5, 2}, .transform = {rockCentre}}});
    };
    int failureCount = 0;
    for (const int tickCount : {1, 3, 1}) {
        queueChanges(water);
        queueChanges(expected);
        const WaterSnapshot initial = expected.snapshot();
        // Fails the first submission of the call, then the second, and so on.
        for (int failingIndex = 0; water.ticksInFlight() == 0; ++failingIndex) {
            ASSERT_TRUE(water.snapshot() == initial) << failingIndex;
            faulty.faults().injectFault = [index = failingIndex](std::string_view name) mutable {
                return name == "vkQueueSubmit" && index-- == 0 ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                                               : VK_SUCCESS;
            };
            try {
                water.submit(tickCount);
            } catch (const Error& error) {
                ASSERT_EQ(error.code(), ErrorCode::OutOfMemory) << error.what();
                ++failureCount;
            }
            faulty.faults().injectFault = {};
        }
        while (water.ticksInFlight() > 0)
            water.wait();
        runTicks(expected, tickCount);
        EXPECT_EQ(water.digest(), expected.digest());
    }
    EXPECT_GE(failureCount, 5);
}

TEST(FlowValidation, NamesTheFlowAndTheField) {
    WaterSim water = makeFlowSim({.columns = 8, .rows = 4});
    const auto isRejected = [](std::initializer_list<std::string_view> fragments,
                               const std::function<void()>& call) {
        return failsWith(ErrorCode::InvalidArgument, fragments, call);
    };
    EXPECT_TRUE(
        isRejected({"flowing water 0", "columns is 0"}, [] { makeFlowSim({.columns = 0}); }));
    EXPECT_TRUE(isRejected({"ground has 2 values", "4096"},
                           [] { validate(FlowingWater{.ground = {1, 2}}); }));
    EXPECT_TRUE(isRejected({"two flows", "id 0"}, [] { makeSim({.flows = {{}, {}}}); }));
    EXPECT_TRUE(isRejected({"id is 1024"}, [&] { water.queueRemoval(FlowId{1024}); }));
    EXPECT_TRUE(isRejected({"level[0]"}, [&] { water.queue(FlowEdit{.level = {std::nanf("")}}); }));
    EXPECT_TRUE(isRejected({"rain is -1"}, [&] { water.queueRain(kFlowId, -1); }));
    EXPECT_TRUE(isRejected({"rect.rows is 5"}, [&] { water.readFlow(kFlowId, {0, 0, 8, 5}); }));
    EXPECT_TRUE(isRejected({"cells has 0"}, [&] { water.readFlow(kFlowId, {}, {}); }));
    EXPECT_TRUE(isRejected({"no flowing water", "7"}, [&] { water.readFlow(FlowId{7}, {}); }));
    water.queue(FlowPour{FlowId{7}});
    EXPECT_EQ(water.tick().ignoredChanges, 1U);
}

TEST(FlowValidation, RejectsSavedCellsOutsideTheRulesRange) {
    const water::State valid =
        water::decodeState(makeFlowSim({.columns = 2, .rows = 2}).snapshot());
    for (const auto word :
         {&flow::CellWords::ground, &flow::CellWords::depth, &flow::CellWords::velocityX,
          &flow::CellWords::velocityZ, &flow::CellWords::contamination}) {
        water::State state = valid;
        state.flowCells[0].cells[3].*word = std::numeric_limits<int>::max();
        EXPECT_TRUE(
            failsWith(ErrorCode::BadFile, {"a flow's"}, [&] { inspect(encodeState(state)); }));
    }
    water::State covered = valid;
    covered.flowCells[0].coveredCells = {{.index = 4}};
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"under a solid is 4"},
                          [&] { inspect(encodeState(covered)); }));
    water::State truncated = valid;
    truncated.flowCells[0].cells.pop_back();
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"3 cells"}, [&] { inspect(encodeState(truncated)); }));
}

} // namespace
} // namespace wildfire::test
