// The CPU back end against Vulkan, in everything that a host can observe.
#include "fire/worlds.hpp"
#include "support/cpu_variants.hpp"

#include <wildfire/fire/scenarios.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

/// A sparse fire in changing wind, on enough tiles to be shared between threads.
std::vector<TickCopy> recordTicks(const Device& testDevice, bool hasTransport) {
    const FireMap map = randomMap({139, 75, 14}, 4, 0.0003);
    FireSettings settings = makeFireSettings(map);
    settings.transport = hasTransport;
    settings.allTransportDeltas = true;
    settings.digests = true;
    FireSim fire(testDevice, settings, getFireContent(map));
    fire.queueAll(randomChanges(map.grid, 1, 300, hasTransport), {.tick = 5});
    fire.queueWind({0.6F, -0.7F}, {.tick = 3});
    fire.queueWind({-0.7F, 0.6F}, {.tick = 11});
    fire.watch(std::array{0U, 777U, map.grid.cellCount() - 1});
    std::vector<TickCopy> ticks;
    run(fire, 20, [&](const FireTick& tick) { ticks.emplace_back(tick); });
    return ticks;
}

TEST(Backends, ReportIdenticalTicks) {
    for (const bool hasTransport : {true, false}) {
        const std::vector<TickCopy> expected = recordTicks(getVulkanDevice(), hasTransport);
        for (const Device& variant : createCpuVariants())
            EXPECT_TRUE(recordTicks(variant, hasTransport) == expected) << variant.info().name;
    }
}

TEST(Backends, AgreeOnTheAwakeTilesOfSmokeAndFallingAsh) {
    FireMap map = makeFireScenario("building-cluster", {64, 48, 24});
    map.wind = {0.7F, 0.7F};
    FireSim onCpu(Device({.backend = Backend::Cpu}), map);
    FireSim onVulkan(getVulkanDevice(), map);
    for (int tick = 1; tick <= 150; ++tick)
        ASSERT_EQ(onCpu.tick().awakeTiles, onVulkan.tick().awakeTiles) << "tick " << tick;
    EXPECT_EQ(onCpu.counts(), onVulkan.counts());
    EXPECT_GT(onCpu.counts().ash, 0U);
}

TEST(Backends, ContinueEachOthersSnapshots) {
    const FireMap map = makeFireScenario("mixed-terrain");
    const Device cpuDevice({.backend = Backend::Cpu});
    FireSim uninterrupted(cpuDevice, map);
    FireSim moved(cpuDevice, map);
    for (const Device* nextDevice : {&getVulkanDevice(), &cpuDevice, &getVulkanDevice()}) {
        run(uninterrupted, 9);
        run(moved, 9);
        ASSERT_GT(moved.counts().burningCells, 0U);
        moved = FireSim(*nextDevice, moved.snapshot());
    }
    EXPECT_EQ(TickCopy(moved.tick()), TickCopy(uninterrupted.tick()));
    EXPECT_EQ(moved.digest(), uninterrupted.digest());
}

TEST(CpuBackend, IdleTicksQueueNoTask) {
    int taskCount = 0;
    const auto runInline = [&](SchedulerTask task) {
        ++taskCount;
        task.run(task.context);
    };
    FireSim fire(Device({.backend = Backend::Cpu, .threadCount = 4, .taskScheduler = runInline}),
                 meadow(64, 64, 4));
    taskCount = 0;
    run(fire, 10);
    fire.tick();
    EXPECT_EQ(taskCount, 0);

    fire.queue({.cell = fire.grid().index(9, 9, 1), .setHeat = 15});
    run(fire, 1);
    EXPECT_GT(taskCount, 0);
}

TEST(CpuBackend, SubmitLeavesTheTicksToTheScheduler) {
    std::vector<SchedulerTask> tasks;
    FireMap map = meadow(32, 32, 4);
    light(map, {9, 9, 1});
    FireSim fire(Device({.backend = Backend::Cpu,
                         .threadCount = 2,
                         .taskScheduler = [&](SchedulerTask task) { tasks.push_back(task); }}),
                 map);
    fire.submit(3);
    EXPECT_FALSE(fire.poll());
    ASSERT_EQ(tasks.size(), 1U);
    tasks[0].run(tasks[0].context);
    EXPECT_TRUE(fire.poll());
}

} // namespace
} // namespace wildfire::test
