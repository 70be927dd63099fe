// Determinism, readback latency and ticks in flight.
#include "fixtures.hpp"

#include "support/cpu_variants.hpp"
#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"

#include <thread>

namespace wildfire::test {
namespace {

/// The shared device, and on the CPU back end every variant of it.
std::vector<Device> listPinnedDevices() {
    if (getSharedDevice().info().backend == Backend::Cpu)
        return createCpuVariants();
    return {getSharedDevice()};
}

TEST(Pinned, TheHarbourHasTheSameRipplesOnEveryDevice) {
    for (const Device& device : listPinnedDevices()) {
        // The floaters ride the ripples that they make, so this pins their forces too.
        WaterContent harbour = makeHarbour();
        for (Floater& floater : harbour.floaters)
            floater.drag = Vector3{1, 1, 1}; // As in release 0.1.
        WaterSim water(device, kExact, harbour);
        while (water.tickCount() < 60)
            tickAndMove(water);
        EXPECT_EQ(water.digest().hex(), "19e644788a645896") << device.info().name;
        queueAllChangeKinds(water, 60);
        while (water.tickCount() < 200)
            tickAndMove(water);
        EXPECT_EQ(water.digest().hex(), "df406748f10f84f5") << device.info().name;
    }
}

TEST(Pinned, DefaultDragAndOpenHullsHaveTheSameDigestOnEveryDevice) {
    WaterContent harbour = makeHarbour();
    for (Floater& floater : harbour.floaters) {
        Hull& hull = floater.hulls[0];
        if (hull.shape == HullShape::Box || hull.shape == HullShape::Cylinder) {
            hull.wallThickness = 0.1F;
            floater.flooded = 0.5F;
        }
    }
    for (const Device& device : listPinnedDevices()) {
        WaterSim water(device, kExact, harbour);
        while (water.tickCount() < 90)
            tickAndMove(water);
        EXPECT_EQ(water.digest().hex(), "b552ebd9e0d29fde") << device.info().name;
    }
}

TEST(Pinned, ExtremeSplashesHaveTheSameDigestOnEveryDevice) {
    WaterBody body = makePool(40, 30);
    body.quality = WaterQuality::High;
    body.foamStrength = 1000;
    for (const Device& device : listPinnedDevices()) {
        WaterSim water(device, kExact, {{body}});
        for (const float radius : {0.01F, 0.5F, 6.0F, 3000.0F}) {
            for (int repeat = 0; repeat < 20; ++repeat)
                water.queue(Splash{{19, 0, -19}, radius, 1e5F, 1, 1});
        }
        runTicks(water, 10);
        EXPECT_EQ(water.digest().hex(), "610d7b6a481ea699") << device.info().name;
    }
}

TEST(Readback, ExactSamplesArriveOnSchedule) {
    for (const WaterQuality quality :
         {WaterQuality::Low, WaterQuality::Medium, WaterQuality::High, WaterQuality::Ultra}) {
        WaterBody body = makePond(32, 4);
        body.quality = quality;
        body.readbackRate = {};
        body.idleMode = IdleMode::Sine;
        WaterSim water(getSharedDevice(), {.readback = Readback::Exact, .latency = 3}, {{body}});
        const WaterProbe probe = {.planar = true};
        water.watch({&probe, 1});
        water.queue(Splash{.radius = 4, .planar = true});
        const auto period = static_cast<std::uint64_t>(60 / getWaterTier(quality).readbackRate);
        std::vector<float> ripples = {0};
        for (std::uint64_t tick = 1; tick <= 20; ++tick) {
            const WaterSample sample = water.tick().watched[0];
            ripples.push_back(water.sample(probe).ripple);
            if (tick < period + 3) {
                EXPECT_EQ(sample, water.idleSample(probe));
                continue;
            }
            const std::uint64_t taken = (tick - 3) / period * period;
            EXPECT_EQ(sample.tick, taken);
            EXPECT_EQ(sample.ripple, ripples[taken]);
            EXPECT_LT(sample.ripple, 0);
        }
    }
}

TEST(Readback, SampleMatchesItsTickWithManyTicksInFlight) {
    WaterSim blocking(getSharedDevice(), kExact, {{makePool(32, 4)}});
    WaterSim batched(getSharedDevice(), {}, {{makePool(32, 4)}});
    blocking.queue(Splash{.radius = 4});
    batched.queue(Splash{.radius = 4});
    std::vector<float> ripples = {0};
    while (blocking.tickCount() < 40) {
        blocking.tick();
        ripples.push_back(blocking.sample(kCentreProbes[0]).ripple);
    }
    batched.watch(kCentreProbes);
    batched.submit(40);
    for (std::uint64_t tick = 1; tick <= 40; ++tick) {
        const WaterSample sample = batched.wait().watched[0];
        const std::uint64_t taken = sample.tick.value_or(0);
        EXPECT_LT(taken, tick);
        EXPECT_LE(tick, taken + 16);
        EXPECT_EQ(sample.ripple, ripples.at(taken));
    }
}

TEST(Readback, NeitherATickNorAPollWaitsForASlowDevice) {
    const FaultyDevice faulty;
    WaterBody body = makePool(32, 4);
    body.idleMode = IdleMode::Chop;
    WaterSim water(faulty.device(), {}, {.bodies = {body}, .floaters = {makeCrate(1, {})}});
    water.watch(kCentreProbes);
    water.queue(Splash{.radius = 4});
    faulty.faults().stallsFences = true;
    const int waits = faulty.faults().waits;
    for (int tick = 0; tick < 12; ++tick) {
        const WaterTick result = water.tick();
        EXPECT_EQ(result.watched[0], water.idleSample(kCentreProbes[0]));
        EXPECT_EQ(result.forces.size(), 1U);
    }
    water.submit(2);
    EXPECT_FALSE(water.poll());
    EXPECT_EQ(faulty.faults().waits, waits);

    faulty.faults().stallsFences = false;
    const float ripple = water.sample(kCentreProbes[0]).ripple;
    EXPECT_EQ(water.poll().value_or(WaterTick{}).tick, 13U);
    EXPECT_EQ(water.wait().tick, 14U);
    const WaterSample caughtUp = water.tick().watched[0];
    EXPECT_EQ(caughtUp.tick, 14U);
    EXPECT_EQ(caughtUp.ripple, ripple);

    body.readbackRate = 0;
    water.queueBody(0, body);
    runTicks(water, 40);
    EXPECT_EQ(water.tick().watched[0].tick, 15U);
}

TEST(Ticks, DigestIsIndependentOfFrameRate) {
    std::vector<Digest> digests;
    for (const int framesPerSecond : {20, 60, 240}) {
        WaterSim water(getSharedDevice(), {.readback = Readback::Exact, .timing = true},
                       makeHarbour());
        for (std::uint64_t tick = 1; tick <= 60; ++tick) {
            const Motion motion = {.position = {static_cast<float>(tick) / 15, 0, 0},
                                   .velocity = {4, 0, 0}};
            water.queue(FloaterMove{FloaterId{10}, motion}, {tick});
        }
        std::uint64_t notifiedCount = 0;
        const Subscription subscription = water.subscribe([&](const WaterTick& tick) {
            EXPECT_EQ(tick.tick, ++notifiedCount);
            EXPECT_TRUE(tick.gpuMicroseconds);
        });
        for (int frame = 1; frame <= framesPerSecond; ++frame) {
            const int due = frame * 60 / framesPerSecond - static_cast<int>(water.tickCount());
            if (due > 0)
                water.submit(due);
            water.poll();
        }
        while (water.ticksInFlight() > 0)
            water.wait();
        EXPECT_EQ(notifiedCount, 60U);
        digests.push_back(water.digest());
    }
    EXPECT_EQ(digests[0], digests[1]);
    EXPECT_EQ(digests[0], digests[2]);
}

TEST(Ticks, SteadyTickIsOneSubmissionWithoutAllocation) {
    const FaultyDevice faulty;
    WaterSim water(faulty.device(), kExact, makeHarbour());
    water.watch(kCentreProbes);
    runTicks(water, 40);
    faulty.faults().submissions = 0;
    faulty.faults().allocationsLeft = 0;
    for (int tick = 0; tick < 20; ++tick)
        EXPECT_EQ(water.tick().awakeBodies, 3U);
    EXPECT_EQ(faulty.faults().submissions, 20);
}

TEST(Ticks, InputsMayExceedOneDispatch) {
    constexpr std::size_t kLargeCount = 270'000;
    const Splash drop = {.position = {20, 0, 20}, .depth = 0.01F};
    const Splash stone = {.position = {-20, 0, -20}};
    const WaterProbe atStone = {stone.position};
    WaterSim baseline(getSharedDevice(), kExact, {.bodies = {makePool(64, 2)}});
    WaterSim loaded(getSharedDevice(), kExact, baseline.content());
    for (std::size_t count = 0; count < kLargeCount; ++count)
        loaded.queue(drop);
    for (WaterSim* water : {&baseline, &loaded}) {
        water->queue(stone);
        water->watch({&atStone, 1});
        runTicks(*water, 9);
    }

    const WaterSample expected = baseline.sample(atStone);
    ASSERT_NE(expected.ripple, 0);
    const std::vector<WaterSample> samples = loaded.query(std::vector(kLargeCount, atStone));
    EXPECT_EQ(std::ranges::count(samples, expected), kLargeCount);
    EXPECT_NE(loaded.digest(), baseline.digest());
}

TEST(Ticks, OtherThreadsMayQueue) {
    WaterSim water = makeRunningHarbour(10);
    std::thread other([&] {
        for (std::uint32_t id = 100; id < 400; ++id) {
            water.queue(makeCrate(id, {0, 50, 0}));
            water.queue(FloaterMove{FloaterId{id}, {{0, 60, 0}}});
        }
    });
    for (int tick = 0; tick < 10; ++tick)
        EXPECT_EQ(water.tick().ignoredChanges, 0U);
    other.join();
    water.tick();
    const auto isMoved = [](const Floater& floater) {
        return floater.motion.position.y == 60;
    };
    EXPECT_EQ(std::ranges::count_if(water.content().floaters, isMoved), 300);
}

TEST(Ticks, ParallelJobsReportEveryEventAndRejectABadMoveWhole) {
    WaterContent content = {.bodies = {makePool(16, 2)}};
    std::vector<FloaterMove> moves;
    for (std::uint32_t id = 0; id < 1000; ++id) {
        content.floaters.push_back(makeCrate(id, {}));
        moves.push_back({FloaterId{id}, {.position = {0, 9, 0}}});
    }
    WaterSim water = makeSim(content);
    water.tick();
    moves[900].motion.velocity.x = moves[700].motion.velocity.x = 1e30F;
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"floater 700"}, [&] { water.queueAll(moves); }));
    for (const std::uint32_t id : {0U, 128U, 129U, 999U})
        water.queueRemoval(FloaterId{id});
    const std::span<const WaterEvent> events = water.tick().events;
    ASSERT_EQ(events.size(), 1000U);
    for (std::uint32_t id = 0; id < 1000; ++id) {
        const bool isRemoved = id == 0 || id == 128 || id == 129 || id == 999;
        const WaterEventKind kind = isRemoved ? WaterEventKind::Exited : WaterEventKind::Occupied;
        ASSERT_EQ(events[id], WaterEvent(kind, 0, FloaterId{id}));
    }
}

TEST(Ticks, ParallelSortedMovesMatchSerialUnsortedMoves) {
    WaterContent content = {.bodies = {{.size = {64, 64}, .depth = 4, .readbackRate = 60}}};
    std::vector<FloaterMove> moves;
    for (std::uint32_t id = 0; id <= 2048; ++id) {
        const Vector3 position = {static_cast<float>(id % 61) - 30, 0,
                                  static_cast<float>(id % 59) - 29};
        moves.push_back({FloaterId{id}, {.position = position, .velocity = {1, -1, 0}}});
        if (id % 2 == 1)
            content.floaters.push_back(makeCrate(id, {}));
    }
    WaterSim single(getSharedDevice(), {.readback = Readback::Exact, .threads = 1}, content);
    WaterSim shared(getSharedDevice(), {.readback = Readback::Exact, .threads = 4}, content);
    for (int tick = 0; tick < 8; ++tick) {
        single.queueAll(std::vector(moves.rbegin(), moves.rend()));
        shared.queueAll(moves);
        const WaterTick one = single.tick();
        const WaterTick other = shared.tick();
        EXPECT_EQ(one.forces.size(), 1024U);
        EXPECT_EQ(one.ignoredChanges, 1025U);
        EXPECT_EQ(other.ignoredChanges, 1025U);
        EXPECT_TRUE(std::ranges::equal(one.forces, other.forces));
        EXPECT_TRUE(std::ranges::equal(one.events, other.events));
    }
    EXPECT_EQ(single.digest(), shared.digest());
}

} // namespace
} // namespace wildfire::test
