// `./dev races` runs these under the thread sanitizer.
#include "gpu/scripts.hpp"

#include <wildfire/vulkan_recorder.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace wildfire::test {
namespace {

constexpr int kProducerCount = 6;
constexpr int kChangesPerProducer = 200;

/// Ticks while other threads call `queue` with the numbers from 0, and goes on until all of those
/// are applied. Every tick lets each thread queue a few more, so that they overlap however slow
/// the machine is.
void tickWhileOthersQueue(const std::function<void()>& tick,
                          const std::function<void(int)>& queue) {
    constexpr int kChangesPerTick = 10;
    std::atomic<int> allowed = 0;
    std::vector<std::future<void>> producers;
    producers.reserve(kProducerCount);
    for (int thread = 0; thread < kProducerCount; ++thread) {
        producers.push_back(std::async(std::launch::async, [&, thread] {
            for (int change = 0; change < kChangesPerProducer; ++change) {
                // Relaxed, so that the pacing orders nothing, and hides no race.
                while (change >= allowed.load(std::memory_order_relaxed))
                    std::this_thread::sleep_for(std::chrono::microseconds(200));
                queue(thread * kChangesPerProducer + change);
            }
        }));
    }
    const auto pace = [&](int changes) {
        allowed.store(changes, std::memory_order_relaxed);
    };
    try {
        for (int changes = 0; changes <= kChangesPerProducer; changes += kChangesPerTick) {
            pace(changes);
            tick();
        }
    } catch (...) {
        pace(kChangesPerProducer);
        throw;
    }
    for (std::future<void>& producer : producers)
        producer.get();
    tick();
}

/// The same for a solver with ticks in flight, while the threads also subscribe and unsubscribe.
template <typename Sim, typename Queue, typename Count>
std::size_t countAppliedChanges(Sim& sim, const Queue& queue, const Count& count) {
    sim.tick();
    std::size_t applied = 0;
    const Subscription counting = sim.subscribe([&](const auto& tick) { applied += count(tick); });
    const auto tickTwice = [&] {
        sim.submit();
        sim.submit();
        sim.wait();
        sim.wait();
    };
    tickWhileOthersQueue(tickTwice, [&](int number) {
        const Subscription passing = sim.subscribe([](const auto&) {});
        queue(number);
    });
    return applied;
}

constexpr std::size_t kAllChanges = std::size_t{kProducerCount} * kChangesPerProducer;

TEST(Queueing, TheFireAppliesEachChangeOnce) {
    const auto fire = startFire(Device());
    const auto queue = [&](int number) {
        fire->queue({.cell = static_cast<std::uint32_t>(number), .addHeat = 1});
        fire->queueWind({0.5F, 0});
        fire->queueRules({});
    };
    const auto count = [](const FireTick& tick) {
        return tick.changes.size();
    };
    EXPECT_EQ(countAppliedChanges(*fire, queue, count), kAllChanges);
}

TEST(Queueing, TheSandAppliesEachStrokeOnce) {
    const auto sand = startSand(Device());
    const SandMaterials materials = sand->materials();
    const auto queue = [&](int number) {
        sand->queue({.material = materials.id("water"), .from = {number % 96, number / 96}});
        if (number % 100 == 0)
            sand->queueMaterials(materials);
    };
    const auto count = [](const SandTick& tick) {
        return tick.strokes.size();
    };
    EXPECT_EQ(countAppliedChanges(*sand, queue, count), kAllChanges);
}

TEST(Queueing, TheForestAppliesEachChangeOnce) {
    const auto forest = startForest(Device());
    const auto queue = [&](int /*number*/) {
        forest->queue(ForestWater{.litres = 0.001F});
    };
    const auto count = [](const ForestTick& tick) {
        return tick.changes.size();
    };
    EXPECT_EQ(countAppliedChanges(*forest, queue, count), kAllChanges);
}

TEST(Queueing, TheWaterAddsEachFloaterOnce) {
    const Device device;
    WaterSim water(device, startWater(device)->snapshot(), WaterSettings{.threads = 3});
    const WaterBody lake = water.content().bodies.front();
    const auto queue = [&](int number) {
        const FloaterId id{static_cast<std::uint32_t>(number + 2)};
        water.queue(Floater{.id = id});
        water.queue(FloaterMove{id, {{1, 0, 1}}});
        water.queueCamera(Vector3{});
        if (number % 100 == 0)
            water.queueBody(0, lake);
    };
    const auto count = [](const WaterTick& tick) {
        return tick.ignoredChanges;
    };
    EXPECT_EQ(countAppliedChanges(water, queue, count), 0U);
    EXPECT_EQ(water.content().floaters.size(), kAllChanges + 1);
}

TEST(Queueing, TheFireAppliesEachBoxWriteOnceInAMovingWindow) {
    FireSim fire(Device(), {.size = {32, 16, 4}, .worldOrigin = Position()});
    const auto queue = [&](int number) {
        fire.queueWindowMove({0, 0, number % 2});
        fire.queueBox({{number % 32, 0, 2}}, {std::array{cells::kGrass}});
    };
    const auto count = [](const FireTick& tick) {
        return tick.boxes.size();
    };
    EXPECT_EQ(countAppliedChanges(fire, queue, count), kAllChanges);
}

TEST(Queueing, TheWaterAppliesEachPourOnceWhileCheckpointsExpire) {
    WaterSim water(Device({.threadCount = 3}), {}, {.flows = {{.columns = 128, .rows = 96}}});
    std::vector checkpoints(kAllChanges, water.createCheckpoint());
    const auto queue = [&](int number) {
        water.queue(FlowPour{.rect = {number % 128, number % 96}});
        water.queueSources({}, {});
        checkpoints[number] = {};
    };
    const auto count = [](const WaterTick& tick) {
        return tick.ignoredChanges;
    };
    EXPECT_EQ(countAppliedChanges(water, queue, count), 0U);
    EXPECT_EQ(water.getFlowTotals({}).volume, kAllChanges * FlowCell::kUnitsPerMetre);
}

TEST(Queueing, AWorldPassesOnEachChangeOnce) {
    const auto world = startWorld(Device());
    std::size_t applied = 0;
    const Subscription counting = world->fire()->subscribe([&](const FireTick& tick) {
        for (const FireChange& change : tick.changes)
            applied += change.removeAsh; // Only the links of a flow remove ash.
    });
    const auto queue = [&](int number) {
        world->queue(FireChange{.cell = static_cast<std::uint32_t>(number), .removeAsh = 1});
        world->queue(WorldWind{.east = 2});
        world->queue(ForestChange(ForestWind{}));
        world->queue(Splash{.depth = 0.001F});
    };
    tickWhileOthersQueue([&] { world->tick(); }, queue);
    EXPECT_EQ(applied, kAllChanges);
}

/// The Device calls that a host may make while solvers run.
void useDeviceConcurrently(const Device& device) {
    CommandRecorder recorder(device);
    recorder.begin();
    EXPECT_TRUE(device.loadPipelineCache(device.savePipelineCache()));
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    recorder.dropped();
}

void expectSerialResults(const std::vector<Script>& scripts, const Device& device) {
    std::vector<std::future<std::vector<Digest>>> workers;
    workers.reserve(scripts.size());
    for (const Script& script : scripts)
        workers.push_back(std::async(std::launch::async, [&] { return script.play(device); }));
    for (const auto& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
            useDeviceConcurrently(device);
    }
    for (std::size_t index = 0; index < scripts.size(); ++index)
        EXPECT_EQ(workers[index].get(), scripts[index].play(device)) << scripts[index].name;
}

TEST(OneDevice, ConcurrentSolversMatchSerialResults) {
    expectSerialResults(solverScripts(), Device());
}

TEST(OneDevice, ConcurrentRollbacksMatchSerialResults) {
    expectSerialResults(makeRollbackScripts(), Device({.threadCount = 4}));
}

} // namespace
} // namespace wildfire::test
