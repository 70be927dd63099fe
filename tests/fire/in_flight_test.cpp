// submit, poll and wait, and what happens when the device fails under them.
#include "fire/worlds.hpp"
#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"

#include <wildfire/vulkan_interop.hpp>

#include <algorithm>
#include <thread>

namespace wildfire::test {
namespace {

constexpr int kTicksCompared = 24;

FireMap makeQuietMap() {
    return randomMap({60, 40, 12}, 21, 0.001);
}

/// A quiet fire with bursts of changes, each of which overflows the deltas sized for the last.
FireSim makeBurstingFire(const Device& testDevice) {
    const FireMap map = makeQuietMap();
    FireSettings settings = makeFireSettings(map);
    settings.allTransportDeltas = true;
    settings.digests = true;
    FireSim fire(testDevice, settings, getFireContent(map));
    fire.queueAll(randomChanges(map.grid, 1, 4'000), {.tick = 4});
    fire.queueAll(randomChanges(map.grid, 2, 90'000), {.tick = 15});
    fire.queueWind({-0.5F, 0.5F}, {.tick = 6});
    fire.queueRules(FireRules::classic(), {.tick = 17});
    fire.watch(std::array{0U, 777U, 28'799U});
    return fire;
}

std::vector<TickCopy> runBlockingTicks() {
    FireSim fire = makeBurstingFire(device());
    std::vector<TickCopy> ticks;
    while (ticks.size() < kTicksCompared)
        ticks.emplace_back(fire.tick());
    EXPECT_EQ(ticks.back().digest, fire.digest());
    EXPECT_EQ(ticks.back().watched, fire.query(std::array{0U, 777U, 28'799U}));
    return ticks;
}

FireTick pollUntilReady(FireSim& fire) {
    for (;; std::this_thread::yield()) {
        if (const std::optional<FireTick> tick = fire.poll())
            return *tick;
    }
}

/// A worker plans such a batch, while the host reads, keeps a checkpoint and submits more.
void expectManyChangesToEqualBlockingTicks(const Device& testDevice) {
    const FireMap map = makeQuietMap();
    const auto makeFire = [&] {
        FireSettings settings = makeFireSettings(map);
        settings.worldOrigin = Position{};
        FireSim fire(testDevice, settings, getFireContent(map));
        for (std::uint64_t tick = 1; tick <= 2; ++tick) {
            fire.queueAll(randomChanges(map.grid, 1, 5'000), {tick, 3});
            fire.queueWindowMove({static_cast<int>(16 * tick), 0, 0}, {tick, 2});
            fire.queueAll(randomChanges(map.grid, 2, 5'000), {tick, 1});
        }
        return fire;
    };
    FireSim blocking = makeFire();
    FireSim fire = makeFire();
    const Digest initialDigest = fire.digest();
    const FireCheckpoint checkpoint = fire.createCheckpoint();
    fire.submit();
    EXPECT_GT(fire.memory().changes, 10'000 * sizeof(FireChange));
    fire.submit();
    for (int count = 0; count < 2; ++count) {
        const FireTick expected = blocking.tick();
        const FireTick tick = pollUntilReady(fire);
        EXPECT_TRUE(TickCopy(tick) == TickCopy(expected));
        EXPECT_TRUE(std::ranges::equal(tick.changes, expected.changes));
        EXPECT_TRUE(std::ranges::equal(tick.departed, expected.departed));
    }
    fire.restoreCheckpoint(checkpoint);
    EXPECT_EQ(fire.digest(), initialDigest);
    fire.submit(2);
    EXPECT_EQ(fire.digest(), blocking.digest());
}

TEST(InFlight, ManyUnsortedChangesAroundAMoveEqualBlockingTicks) {
    expectManyChangesToEqualBlockingTicks(device());
}

TEST(BorrowedDevice, ManyChangesEqualBlockingTicks) {
    expectManyChangesToEqualBlockingTicks(borrowDevice(
        vulkanHandles(getVulkanDevice()), {.backend = Backend::Vulkan, .threadCount = 2}));
}

TEST(InFlight, PolledTicksEqualBlockingOnesHoweverTheyAreSubmitted) {
    const std::vector<TickCopy> expected = runBlockingTicks();
    for (const int ticksPerSubmission : {1, 3, 8, kTicksCompared}) {
        FireSim fire = makeBurstingFire(device());
        while (fire.tickCount() < kTicksCompared)
            fire.submit(ticksPerSubmission);
        EXPECT_EQ(fire.ticksInFlight(), kTicksCompared);
        Mirror mirror(makeQuietMap());
        for (const TickCopy& expectedTick : expected) {
            const FireTick tick = pollUntilReady(fire);
            ASSERT_EQ(TickCopy(tick), expectedTick)
                << ticksPerSubmission << " at a time, tick " << expectedTick.number;
            mirror.apply(tick);
        }
        EXPECT_FALSE(fire.poll());
        EXPECT_EQ(mirror.cells, fire.cells());
        EXPECT_EQ(mirror.transport, fire.transport());
    }
}

TEST(InFlight, SpansSurviveLaterSubmissionsAndReadsSeeTheLastTick) {
    const std::vector<TickCopy> expected = runBlockingTicks();
    FireSim fire = makeBurstingFire(device());
    fire.submit(2);
    for (std::size_t collected = 0; fire.ticksInFlight() > 0; ++collected) {
        const FireTick tick = fire.wait();
        if (fire.tickCount() < kTicksCompared)
            fire.submit(2);
        EXPECT_EQ(fire.digest(), expected[fire.tickCount() - 1].digest);
        ASSERT_EQ(TickCopy(tick), expected[collected]);
    }
}

TEST(InFlight, PollingNeverWaitsNotEvenToRecoverFromAnOverflow) {
    const FaultyDevice faulty;
    FireSim fire = makeBurstingFire(faulty.device());
    faulty.faults().stallsFences = true;
    faulty.faults().waits = 0;
    while (fire.tickCount() < kTicksCompared)
        fire.submit(4);
    for (int frame = 0; frame < 100; ++frame)
        ASSERT_FALSE(fire.poll());

    faulty.faults().stallsFences = false;
    for (const TickCopy& expectedTick : runBlockingTicks())
        ASSERT_EQ(TickCopy(pollUntilReady(fire)), expectedTick);
    EXPECT_EQ(faulty.faults().waits, 0);
}

TEST(InFlight, SubmittingBeforeEveryPollRecoversFromAnOverflow) {
    constexpr int kFrames = 2 * kTicksCompared;
    const FaultyDevice faulty;
    FireSim fire = makeBurstingFire(faulty.device());
    std::vector<TickCopy> collected;
    for (int frame = 0; frame < kFrames; ++frame) {
        faulty.faults().frame = frame;
        fire.submit();
        while (const std::optional<FireTick> tick = fire.poll())
            collected.emplace_back(*tick);
    }
    ASSERT_EQ(fire.ticksInFlight(), 1);
    EXPECT_TRUE(std::ranges::equal(std::span(collected).first(kTicksCompared), runBlockingTicks()));
}

TEST(InFlight, TheSubmissionsBehindAnOverflowDoNotEachOverflowInTurn) {
    constexpr int kSubmissions = 5;
    const FaultyDevice faulty;
    // Hot air cools, so every cell changes in each of the first ticks.
    const Grid grid({64, 64, 4});
    const std::vector hot(grid.cellCount(), cells::kAir.withHeat(15));
    FireSim fire(faulty.device(), {.size = grid.size()}, hot);
    faulty.faults().submissions = 0;
    while (fire.ticksInFlight() < kSubmissions)
        fire.submit();
    while (fire.ticksInFlight() > 0)
        EXPECT_EQ(fire.wait().cells.size(), hot.size());
    EXPECT_EQ(faulty.faults().submissions, 2 * kSubmissions);
}

TEST(InFlight, AReadStartsTheTicksDeferredByAnOverflow) {
    const FaultyDevice faulty;
    const std::vector<TickCopy> expected = runBlockingTicks();
    FireSim fire = makeBurstingFire(faulty.device());
    faulty.faults().frame = 0;
    fire.submit(16);
    faulty.faults().frame = 1;
    fire.submit(4);
    while (fire.poll()) {
    }
    fire.submit(4);
    ASSERT_GT(fire.ticksInFlight(), 8);
    EXPECT_EQ(fire.digest(), expected.back().digest);
    while (fire.ticksInFlight() > 0) {
        const FireTick tick = fire.wait();
        ASSERT_EQ(TickCopy(tick), expected[tick.tick - 1]);
    }
}

TEST(InFlight, ABatchOfTicksIsOneSubmission) {
    const FaultyDevice faulty;
    FireMap map = meadow(12, 12, 6);
    light(map, {6, 6, 1});
    FireSim fire(faulty.device(), map);
    faulty.faults().submissions = 0;
    run(fire, 8);
    EXPECT_EQ(faulty.faults().submissions, 1);
}

TEST(InFlight, SteadyTicksAllocateNoDeviceMemory) {
    const FaultyDevice faulty;
    FireMap map = meadow(12, 12, 6);
    light(map, {6, 6, 1});
    FireSim fire(faulty.device(), map);
    run(fire, 8);
    faulty.faults().submissions = 0;
    faulty.faults().allocationsLeft = 0;
    for (int tick = 0; tick < 20; ++tick)
        fire.tick();
    EXPECT_EQ(faulty.faults().submissions, 20);
}

TEST(InFlight, WaitWithNoTickInFlightThrows) {
    FireSim fire(device(), {.size = {1, 1, 1}});
    EXPECT_FALSE(fire.poll());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"no tick in flight"}, [&] { fire.wait(); }));
}

TEST(InFlight, SubmitRejectsATickCountOutOfRange) {
    FireSim fire(device(), {.size = {1, 1, 1}});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"4096"}, [&] { fire.submit(0); }));
}

TEST(InFlight, TickWithTicksInFlightThrowsAndLosesNone) {
    FireSim fire(device(), {.size = {1, 1, 1}});
    fire.submit(2);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"2 in flight"}, [&] { fire.tick(); }));
    EXPECT_EQ(fire.wait().tick, 1U);
    EXPECT_EQ(fire.wait().tick, 2U);
    EXPECT_EQ(fire.tick().tick, 3U);
}

TEST(InFlight, ASolverMayBeDestroyedWithTicksInFlight) {
    FireSim fire(device(), {.size = {1, 1, 1}});
    fire.submit(50);
    EXPECT_EQ(fire.ticksInFlight(), 50);
}

TEST(InFlight, ASnapshotAtTheMaximumTickIsRejected) {
    const FireSnapshot last = {.tick = std::numeric_limits<std::uint64_t>::max()};
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"18446744073709551615", "past the last"},
                          [&] { const FireSim fire(device(), last); }));
}

TEST(DeviceFaults, ATickThatRunsOutOfMemoryCanBeRetried) {
    const FaultyDevice faulty;
    FireSim fire = makeBurstingFire(faulty.device());
    int failures = 0;
    for (const TickCopy& expectedTick : runBlockingTicks()) {
        // Each allocation that the tick needs fails once.
        for (int allowed = 0;; allowed = 1) {
            faulty.faults().allocationsLeft = allowed;
            try {
                ASSERT_EQ(TickCopy(fire.tick()), expectedTick);
                break;
            } catch (const Error& error) {
                ASSERT_EQ(error.code(), ErrorCode::OutOfMemory) << error.what();
                ASSERT_LT(++failures, 100);
            }
        }
    }
    EXPECT_GE(failures, 8);
}

TEST(DeviceFaults, NoMemoryForTheGridIsAClearError) {
    const FaultyDevice faulty;
    faulty.faults().allocationsLeft = 3;
    EXPECT_TRUE(failsWith(ErrorCode::OutOfMemory, {"memory", "4.0 MiB"},
                          [&] { const FireSim fire(faulty.device(), {.size = {256, 256, 32}}); }));
}

TEST(DeviceFaults, AGridBeyondTheDevicesLimitNamesIt) {
    if (device().info().maxBufferBytes >= 2ULL * Grid::kMaxCells)
        GTEST_SKIP() << "this device binds any grid";
    EXPECT_TRUE(failsWith(ErrorCode::LimitExceeded, {"4096x4096x64", "maxStorageBufferRange"}, [] {
        const FireSim fire(getVulkanDevice(), {.size = {4096, 4096, 64}});
    }));
}

TEST(DeviceFaults, ALostDeviceIsAnErrorFromThenOn) {
    const FaultyDevice faulty;
    FireSim fire(faulty.device(), {.size = {8, 8, 8}});
    fire.tick();
    faulty.faults().lost = true;
    EXPECT_TRUE(failsWith(ErrorCode::DeviceLost, {"lost"}, [&] { fire.tick(); }));
    faulty.faults().lost = false;
    EXPECT_TRUE(failsWith(ErrorCode::DeviceLost, {"lost"}, [&] { fire.tick(); }));
    EXPECT_TRUE(failsWith(ErrorCode::DeviceLost, {"lost"}, [&] { fire.digest(); }));
}

TEST(Threads, SolversMayShareADevice) {
    const std::vector<TickCopy> expected = runBlockingTicks();
    std::array<Digest, 3> digests;
    {
        std::vector<std::jthread> threads;
        threads.reserve(digests.size());
        for (Digest& digest : digests) {
            threads.emplace_back([&digest] {
                FireSim fire = makeBurstingFire(device());
                run(fire, kTicksCompared);
                digest = fire.digest();
            });
        }
    }
    for (const Digest& digest : digests)
        EXPECT_EQ(digest, expected.back().digest);
}

} // namespace
} // namespace wildfire::test
