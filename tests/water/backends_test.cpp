// Vulkan, and the CPU back end with each instruction set and thread count, give the same results.
#include "fixtures.hpp"

#include "support/cpu_variants.hpp"
#include "support/expect_error.hpp"
#include "water/cpu/cpu_ripple_solver.hpp"
#include "water/simulation.hpp"

#include <wildfire/water/replay.hpp>

namespace wildfire::test {
namespace {

/// Everything that a host observes in some ticks.
struct Observations {
    std::vector<FloaterForce> forces;
    std::vector<WaterEvent> events;
    std::vector<WaterSample> samples;
    std::vector<std::uint32_t> awakeCounts;
    std::vector<std::int32_t> heights;
    Digest digest;
    WaterSnapshot snapshot;

    bool operator==(const Observations&) const = default;
};

Observations observeTicks(WaterSim& water, int tickCount) {
    std::vector<WaterProbe> probes;
    for (int index = 0; index < 38; ++index) {
        const float x = -40 + 2.125F * static_cast<float>(index);
        probes.push_back(makeProbe(x, x / 3));
    }
    probes.push_back(makeProbe(1, 0, true));
    water.watch(probes);

    Observations observed;
    for (int count = 0; count < tickCount; ++count) {
        const WaterTick tick = tickAndMove(water);
        observed.forces.insert(observed.forces.end(), tick.forces.begin(), tick.forces.end());
        observed.events.insert(observed.events.end(), tick.events.begin(), tick.events.end());
        observed.samples.insert(observed.samples.end(), tick.watched.begin(), tick.watched.end());
        observed.awakeCounts.push_back(tick.awakeBodies);
    }
    std::ranges::copy(water.query(probes), std::back_inserter(observed.samples));
    observed.heights = water.field(0).heights;
    observed.digest = water.digest();
    observed.snapshot = water.snapshot();
    return observed;
}

/// The harbour, with enough floaters and cells that every stage is divided among threads.
WaterSim makeCrowdedHarbour(const Device& device) {
    WaterContent content = makeHarbour();
    content.bodies.push_back(
        {.size = {48, 48}, .depth = 12, .quality = WaterQuality::High, .flow = {-2, 1}});
    content.bodies.back().transform.position.x = 300;
    for (std::uint32_t index = 0; index < 2100; ++index) {
        const Vector3 position = {static_cast<float>(index % 49) + 276.1F, 0,
                                  static_cast<float>(index % 47) - 23.5F};
        content.floaters.push_back(makeCrate(1000 + index, position));
        content.floaters.back().motion.velocity = {1, -2, 0};
    }
    WaterSim water(device, kExact, content);
    queueAllChangeKinds(water, 0);
    water.queue(Splash{{320, 0, 20}, 15, 1, 1, 1});
    return water;
}

TEST(Backends, EveryCpuVariantMatchesVulkan) {
    WaterSim reference = makeCrowdedHarbour(getVulkanDevice());
    const Observations expected = observeTicks(reference, 12);
    for (const Device& device : createCpuVariants()) {
        WaterSim water = makeCrowdedHarbour(device);
        EXPECT_TRUE(observeTicks(water, 12) == expected) << device.info().name;
    }
}

TEST(Backends, BodiesFallAsleepOnTheSameTick) {
    const auto observeDecay = [](const Device& device) {
        WaterSim water(device, kExact, {{{.size = {24, 24}, .depth = 4}}});
        water.queue(Splash{.radius = 2, .depth = 0.003F, .foam = 0.005F});
        return observeTicks(water, 120);
    };
    const Observations expected = observeDecay(getVulkanDevice());
    ASSERT_EQ(expected.awakeCounts.back(), 0U);
    for (const Device& device : createCpuVariants())
        EXPECT_TRUE(observeDecay(device) == expected) << device.info().name;
}

TEST(Backends, SaveMovesBetweenThemInMidRun) {
    const Device cpuDevice({.backend = Backend::Cpu});
    WaterSim water(cpuDevice, kExact, makeHarbour());
    for (const Device* device : {&getVulkanDevice(), &cpuDevice, &getVulkanDevice(), &cpuDevice}) {
        for (int tick = 0; tick < 15; ++tick)
            tickAndMove(water);
        water = WaterSim(*device, water.snapshot());
    }
    EXPECT_TRUE(water.snapshot() == makeRunningHarbour(60).snapshot());
}

TEST(Backends, EveryCpuVariantReplaysTheVersion1Log) {
    const ReplayLog log = readLog(WILDFIRE_VERSION_1_FILES "/pond.wfr");
    for (const Device& device : createCpuVariants())
        EXPECT_FALSE(replayWater(device, log).difference) << device.info().name;
}

/// Its host never runs a task, and counts those that it is given.
class CpuTasks : public testing::Test {
protected:
    void TearDown() override {
        for (const SchedulerTask task : std::vector(tasks))
            task.run(task.context);
    }

    std::vector<SchedulerTask> tasks;
    const Device device{{.backend = Backend::Cpu,
                         .threadCount = 7,
                         .taskScheduler = [this](SchedulerTask task) { tasks.push_back(task); }}};
};

TEST_F(CpuTasks, IdleWorldSchedulesNone) {
    WaterSim water(device, kExact, {std::vector(16, makePool(64, 8))});
    for (int tick = 0; tick < 10; ++tick) {
        water.queueAll({});
        water.tick();
    }
    EXPECT_TRUE(tasks.empty());
}

TEST_F(CpuTasks, ThreadSettingCapsThoseOfTheForces) {
    WaterContent content = {.bodies = {makePool(64, 8)}};
    for (std::uint32_t id = 0; id < 1024; ++id)
        content.floaters.push_back(makeCrate(id, {}));
    for (const auto& [threads, expectedCount] : {std::pair(1, 0U), {3, 2U}, {0, 6U}}) {
        WaterSim(device, {.threads = threads}, content).tick();
        EXPECT_EQ(tasks.size(), expectedCount);
    }
}

/// Throws from start() once `startsLeft` reaches 0, as a failed allocation does.
class FailingCpuSolver : public water::CpuRippleSolver {
public:
    using CpuRippleSolver::CpuRippleSolver;

    void start(water::RippleFrame& frame, const water::Work& work) override {
        if (startsLeft-- == 0)
            throw Error(ErrorCode::OutOfMemory, "an injected fault");
        CpuRippleSolver::start(frame, work);
    }

    int startsLeft = -1;
};

TEST(CpuRollback, FailedSubmitLeavesTheStateUnchanged) {
    constexpr int kTickCount = 5;
    const Device device({.backend = Backend::Cpu, .threadCount = 2});
    WaterContent content = makeHarbour();
    content.bodies.push_back({.size = {32, 32}, .quality = WaterQuality::Ultra});
    content.bodies.back().transform.position.x = 300;
    auto ownedSolver = std::make_unique<FailingCpuSolver>(device, content.bodies);
    FailingCpuSolver& solver = *ownedSolver;
    std::vector<water::TickReport> reports(kTickCount);
    water::Simulation simulation(device, kExact, content, std::move(ownedSolver));
    water::Simulation reference(device, kExact, content,
                                water::createRippleSolver(device, content.bodies));

    std::vector<water::TickChanges> changes(kTickCount);
    changes[0].changes = {{Splash{{0, 0, 0}}}};
    for (water::Simulation* target : {&simulation, &reference})
        target->startTicks(changes, reports);
    changes[1].changes = {{Splash{{300, 0, 0}}}, {WaterSolid{SolidId{9}}}};
    changes[2].moves = {{FloaterMove{FloaterId{10}, {.velocity = {4, 0, 0}}}}};
    for (int index = 0; index < kTickCount; ++index) {
        solver.startsLeft = index;
        ASSERT_TRUE(failsWith(ErrorCode::OutOfMemory, {},
                              [&] { simulation.startTicks(changes, reports); }));
        EXPECT_TRUE(encodeState(simulation.state()) == encodeState(reference.state())) << index;
    }
    for (water::Simulation* target : {&simulation, &reference})
        target->startTicks(changes, reports);
    EXPECT_TRUE(encodeState(simulation.state()) == encodeState(reference.state()));
}

} // namespace
} // namespace wildfire::test
