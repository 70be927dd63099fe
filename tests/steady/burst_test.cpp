// The memory that one burst of changes needs is reported, and is freed afterwards.
#include "heap.hpp"
#include "world/pond.hpp"

#include <wildfire/sand.hpp>
#include <wildfire/wildfire.h>

#include <malloc.h>

namespace wildfire::test {
namespace {

constexpr std::uint32_t kBurstChangeCount = 200'000;
constexpr int kRecoveryTickCount = 140;
constexpr std::int64_t kSlackBytes = 1 << 20;

/// A software driver's memory is on the heap too.
std::int64_t measureHeapBytes() {
    const struct mallinfo2 use = mallinfo2();
    return static_cast<std::int64_t>(use.uordblks + use.hblkhd);
}

struct BurstSubject {
    std::function<void(std::uint32_t changeCount)> queueChanges;
    std::function<void()> runTick;
    std::function<std::uint64_t()> getReportedBytes = {};
};

void expectRecoveryFromBurst(const BurstSubject& subject,
                             std::uint32_t changeCount = kBurstChangeCount) {
    const auto runTicks = [&](int tickCount) {
        for (int tick = 0; tick < tickCount; ++tick)
            subject.runTick();
    };
    const auto getReportedBytes = [&] {
        return static_cast<std::int64_t>(subject.getReportedBytes ? subject.getReportedBytes() : 0);
    };
    subject.queueChanges(2); // The driver compiles a kernel at its first dispatch.
    runTicks(8);
    const std::int64_t heapBefore = measureHeapBytes();
    const std::int64_t reportedBefore = getReportedBytes();

    subject.queueChanges(changeCount);
    runTicks(8);
    const std::int64_t heapGrowth = measureHeapBytes() - heapBefore;
    const std::int64_t reportedGrowth = getReportedBytes() - reportedBefore;
    EXPECT_GT(heapGrowth, 4 * kSlackBytes);
    if (subject.getReportedBytes) {
        EXPECT_GE(reportedGrowth, heapGrowth - kSlackBytes);
    }

    runTicks(kRecoveryTickCount);
    const std::int64_t heapRetained = measureHeapBytes() - heapBefore;
    EXPECT_LT(heapRetained, kSlackBytes);
    EXPECT_LT(getReportedBytes() - reportedBefore, kSlackBytes);
    EXPECT_TRUE(allocatesNothing([&] { runTicks(8); }));
    testing::Test::RecordProperty("heapGrowth", std::to_string(heapGrowth));
    testing::Test::RecordProperty("reportedGrowth", std::to_string(reportedGrowth));
    testing::Test::RecordProperty("heapRetained", std::to_string(heapRetained));
}

/// Descending keys make the queue sort, and every other change is for a later tick.
template <typename Sim, typename MakeChange>
auto makeQueuer(Sim& sim, MakeChange makeChange) {
    return [&sim, makeChange](std::uint32_t changeCount) {
        for (std::uint32_t index = 0; index < changeCount; ++index)
            sim.queue(makeChange(index),
                      {.tick = sim.tickCount() + 1 + index % 2 * 2, .key = changeCount - index});
    };
}

std::uint64_t sumBytes(const FireMemory& memory) {
    return memory.state + memory.deltas + memory.changes;
}

TEST(Burst, Fire) {
    FireSim fire(device(), {.size = {128, 128, 64}});
    const auto makeChange = [](std::uint32_t index) {
        return FireChange{.cell = index, .addFuel = 1};
    };
    expectRecoveryFromBurst({makeQueuer(fire, makeChange), [&] { fire.tick(); },
                             [&] { return sumBytes(fire.memory()); }},
                            1'000'000);
}

TEST(Burst, FireWithTicksAlwaysInFlight) {
    FireSim fire(device(), {.size = {16, 16, 4}});
    const auto makeChange = [](std::uint32_t index) {
        return FireChange{.cell = index % 1024, .addFuel = 1};
    };
    const auto runTick = [&] {
        fire.submit();
        fire.wait();
    };
    fire.submit();
    expectRecoveryFromBurst(
        {makeQueuer(fire, makeChange), runTick, [&] { return sumBytes(fire.memory()); }});
}

TEST(Burst, ALargeLoadThatRecursKeepsItsStorage) {
    FireSim fire(device(), {.size = {16, 16, 4}});
    const std::vector<FireChange> changes(10'000, {.addFuel = 1});
    const auto runPeriods = [&] {
        for (int tick = 0; tick < 300; ++tick) {
            if (tick % 50 == 0)
                fire.queueAll(changes);
            fire.tick();
        }
    };
    runPeriods();
    EXPECT_TRUE(allocatesNothing(runPeriods));
}

TEST(Burst, Sand) {
    SandSim sand(device(), {.width = 64, .height = 64});
    const auto makeStroke = [](std::uint32_t index) {
        return SandStroke{.from = {static_cast<int>(index % 64), 8}};
    };
    expectRecoveryFromBurst({makeQueuer(sand, makeStroke), [&] { sand.tick(); },
                             [&] { return sand.memory().transfers; }},
                            kBurstChangeCount / 4);
}

TEST(Burst, Forest) {
    ForestSim forest(device(), Forest(growDouglasFir()), {.timeStep = 0.1F, .air = {1, 6, 6, 6}});
    const auto makeWind = [](std::uint32_t /*index*/) {
        return ForestWind{1, 0};
    };
    expectRecoveryFromBurst({makeQueuer(forest, makeWind), [&] { forest.tick(); },
                             [&] { return forest.memory().changes; }});
}

TEST(Burst, Water) {
    WaterSim water(device(), {.readback = Readback::Exact}, {.bodies = {{.size = {8, 8}}}});
    const auto makeSplash = [](std::uint32_t /*index*/) {
        return Splash{.radius = 0.1F};
    };
    expectRecoveryFromBurst({makeQueuer(water, makeSplash), [&] { water.tick(); },
                             [&] { return water.memory().transfers; }},
                            kBurstChangeCount / 10);
}

TEST(Burst, Consequences) {
    FireSim fire(device(), {.size = {64, 64, 32}, .allTransportDeltas = true});
    ConsequenceSettings settings = defaultConsequences();
    settings.templates["Hall"] = {.size = {64, 64, 24}, .goods = {{"Log", 100}}};
    Consequences village(fire, settings);
    const auto addAndRemove = [&](std::uint32_t changeCount) {
        village.remove(village.add({.name = changeCount > 2 ? "Hall" : "Building"}));
    };
    expectRecoveryFromBurst({addAndRemove, [&] { village.tick(fire.tick()); }});
}

TEST(Burst, World) {
    World world(device(), meadow());
    const auto makeWind = [](std::uint32_t /*index*/) {
        return WorldWind{1, 0};
    };
    // The fire ticks less often than the world.
    const auto runTick = [&] {
        while (!world.tick().fire) {
        }
    };
    expectRecoveryFromBurst({makeQueuer(world, makeWind), runTick});
}

TEST(Burst, FireInC) {
    WfDevice gpu = {};
    WfFire fire = {};
    WfFireSettings settings;
    ASSERT_EQ(wfDeviceCreate(nullptr, &gpu), WF_OK);
    ASSERT_EQ(wfDefaultFireSettings(&settings, sizeof settings), WF_OK);
    settings.size = {16, 16, 4};
    ASSERT_EQ(wfFireCreate(gpu, &settings, &fire), WF_OK);
    const auto queueChanges = [&](std::uint32_t changeCount) {
        const std::vector<WfFireChange> changes(changeCount, {.addFuel = 1});
        EXPECT_EQ(wfFireQueue(fire, changes.data(), changes.size(), nullptr), WF_OK);
    };
    expectRecoveryFromBurst({queueChanges, [&] { EXPECT_EQ(wfFireTick(fire, nullptr), WF_OK); }});
    EXPECT_EQ(wfFireDestroy(fire), WF_OK);
    EXPECT_EQ(wfDeviceDestroy(gpu), WF_OK);
}

} // namespace
} // namespace wildfire::test
