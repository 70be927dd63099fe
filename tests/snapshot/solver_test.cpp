// Saves and logs with a solver on each side.
#include "support/expect_error.hpp"

#include <wildfire/fire/replay.hpp>
#include <wildfire/fire/scenarios.hpp>

#include <algorithm>
#include <stdexcept>

namespace wildfire::test {
namespace {

/// Lit woods on an awkward grid, in a wind that is no multiple of 1/256.
FireSim woods(const Device& device, bool digests = false) {
    const FireMap map = makeFireScenario("sparse-forest", {.width = 37, .height = 19, .depth = 9});
    FireSettings settings = makeFireSettings(map);
    settings.wind = {0.3F, -0.1F};
    settings.digests = digests;
    return {device, settings, getFireContent(map)};
}

void tickFire(FireSim& fire, int ticks) {
    fire.submit(ticks);
    while (fire.ticksInFlight() > 0)
        fire.wait();
}

/// Inputs of every kind: for the next tick, for later ones, and in an order that their keys undo.
void queueInputs(FireSim& fire) {
    const std::uint64_t now = fire.tickCount();
    const std::uint32_t corner = fire.grid().index(36, 18, 8);
    const Material tainted({.kind = MaterialKind::Goods, .sourceContamination = 5, .owner = 9});
    fire.queue({.cell = corner, .setFuel = 3}, {.key = 2});
    fire.queue({.cell = corner, .setCell = cells::kTimber, .setMaterial = tainted}, {.key = 1});
    fire.queue({.cell = corner - 40, .addAsh = 3, .ashContamination = 6}, {.tick = now + 2});
    fire.queue({.cell = corner - 2, .addSmoke = 7, .removeSmoke = 2, .smokeContamination = 4});
    fire.queueWind({-0.7F, 0.2F}, {.tick = now + 5});
    fire.queueRules({.sideChance = 70, .smokeFade = 30}, {.tick = now + 8});
    // New fires keep the random numbers in use until the last tick.
    for (const std::uint64_t delay : {20, 250, 490})
        fire.queue({.cell = corner, .setCell = cells::kTimber.withHeat(15)}, {.tick = now + delay});
}

TEST(Continuation, SaveWithQueuedChangesAgreesFor500TicksAtEitherParity) {
    constexpr int kMoreTicks = 500;
    const Device device;
    for (const int savedAt : {0, 14, 15}) {
        SCOPED_TRACE(savedAt);
        FireSim original = woods(device, true);
        for (int tick = 0; tick < savedAt; ++tick)
            original.tick();
        queueInputs(original);
        const Save save = decodeSave(encodeSave({.fire = original.snapshot()}));
        FireSim loaded(device, save.fire.value_or(FireSnapshot()));
        ASSERT_TRUE(loaded.snapshot() == original.snapshot());

        original.submit(kMoreTicks);
        loaded.submit(kMoreTicks);
        for (int tick = 0; tick < kMoreTicks; ++tick) {
            const FireTick expected = original.wait();
            const FireTick actual = loaded.wait();
            ASSERT_TRUE(expected.digest && actual.digest == expected.digest) << expected.tick;
            ASSERT_TRUE(std::ranges::equal(actual.cells, expected.cells)) << expected.tick;
            ASSERT_TRUE(std::ranges::equal(actual.transport, expected.transport)) << expected.tick;
        }
        EXPECT_GT(loaded.counts().burningCells, 0U);
        EXPECT_TRUE(loaded.snapshot() == original.snapshot());
    }
}

TEST(Continuation, ASolverWithoutTransportAlsoContinues) {
    const Device device;
    const FireMap map = makeFireScenario("single-ignition");
    FireSim original(device, {.size = map.grid.size(), .transport = false}, map.cells);
    tickFire(original, 7);
    FireSim loaded(device,
                   decodeSave(encodeSave({"", original.snapshot()})).fire.value_or(FireSnapshot()));
    tickFire(original, 10);
    tickFire(loaded, 10);
    EXPECT_FALSE(loaded.settings().transport);
    EXPECT_EQ(loaded.digest(), original.digest());
}

TEST(Continuation, TheValleyInMidFireSavesInUnderAMegabyte) {
    FireSim fire(Device(), makeFireScenario("valley"));
    tickFire(fire, 200);
    ASSERT_GT(fire.counts().burningCells, 500U);
    EXPECT_LT(encodeSave({.fire = fire.snapshot()}).size(), 1'000'000U);
}

/// Ticks 6 to 35 of a run.
ReplayLog recordedRun(const Device& device, bool digests) {
    FireSim fire = woods(device, digests);
    tickFire(fire, 5);
    const FireRecorder recorder(fire);
    queueInputs(fire);
    tickFire(fire, 30);
    return recorder.log();
}

FireSnapshot& makeStartSnapshot(ReplayLog& log) {
    return log.start.fire ? *log.start.fire : throw std::logic_error("the log holds no fire");
}

TEST(Replay, LogOfARunningFireReplaysInBothModes) {
    const Device device;
    FireSim fire = woods(device, true);
    fire.submit(3);
    queueInputs(fire);
    const FireRecorder recorder(fire, "woods");
    const Subscription firefighter = fire.subscribe([&](const FireTick& tick) {
        if (!tick.cells.empty())
            fire.queue({.cell = tick.cells.front().index, .setWater = 3});
    });
    tickFire(fire, 12);
    for (int tick = 0; tick < 15; ++tick)
        fire.tick();

    ReplayLog log = decodeLog(encodeLog(recorder.log()));
    EXPECT_EQ(log.start.name, "woods");
    EXPECT_EQ(log.fireTicks.size(), 27U);
    EXPECT_EQ(makeStartSnapshot(log).winds.size(), 1U);
    EXPECT_EQ(makeStartSnapshot(log).rules.size(), 1U);
    for (const Dispatch dispatch : {Dispatch::Frontier, Dispatch::Full}) {
        std::uint64_t ticksSeen = 0;
        const auto count = [&](const FireTick& /*tick*/) {
            ++ticksSeen;
        };
        const ReplayResult result = replayFire(device, log, {dispatch, count});
        EXPECT_FALSE(result.difference);
        EXPECT_EQ(result.tick, 30U);
        EXPECT_EQ(result.digest, fire.digest());
        EXPECT_EQ(ticksSeen, 27U);
    }
}

TEST(Replay, NamesTheFirstTickThatDiffersWithOrWithoutDigests) {
    const Device device;
    for (const bool digests : {false, true}) {
        ReplayLog log = recordedRun(device, digests);
        EXPECT_FALSE(replayFire(device, log).difference);
        makeStartSnapshot(log).changes.push_back({{.cell = 0, .setHeatLoss = 7}, {.tick = 17}});
        const ReplayResult result = replayFire(device, log);
        EXPECT_TRUE(result.difference);
        EXPECT_EQ(result.tick, 17U);
    }
}

TEST(Replay, DigestsShowADifferenceThatTouchesNoCell) {
    const Device device;
    ReplayLog log = recordedRun(device, true);
    makeStartSnapshot(log).changes.push_back(
        {{.cell = 0, .setMaterial = Material({.owner = 5})}, {9}});
    const ReplayResult result = replayFire(device, log);
    const auto [recorded, replayed] = result.difference.value_or(ReplayDifference());
    EXPECT_EQ(result.tick, 9U);
    EXPECT_EQ(replayed.deltas, recorded.deltas);
    EXPECT_NE(replayed.state, recorded.state);
    EXPECT_EQ(replayed.state, result.digest);
}

TEST(Replay, RecorderLifetimeIsIndependentOfItsSolver) {
    const Device device;
    auto fire = std::make_unique<FireSim>(woods(device));
    std::vector<FireRecorder> recorders;
    recorders.emplace_back(*fire);
    fire->tick();
    recorders.emplace_back(*fire);
    fire = std::make_unique<FireSim>(std::move(*fire));
    fire->tick();
    EXPECT_EQ(recorders.back().log().fireTicks.size(), 1U);
    recorders.pop_back();
    fire->tick();
    fire.reset();
    EXPECT_EQ(recorders.front().log().fireTicks.size(), 3U);
}

TEST(Replay, RejectsWhatItCouldNotCheck) {
    const Device device;
    FireSim silent(device, {.cellDeltas = false});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"cellDeltas", "digests"},
                          [&] { const FireRecorder recorder(silent); }));
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"no fire"}, [&] { replayFire(device, {}); }));
}

} // namespace
} // namespace wildfire::test
