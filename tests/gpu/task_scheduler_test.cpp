// A host's job system runs the solvers' parallel work.
#include "support/wait_until.hpp"

#include <wildfire/sand.hpp>
#include <wildfire/world.hpp>

#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <thread>

namespace wildfire::test {
namespace {

/// A minimal job system, as a game would own. Its destructor runs the queued tasks.
class JobSystem {
public:
    explicit JobSystem(int workerCount) {
        for (int worker = 0; worker < workerCount; ++worker)
            workers_.emplace_back([this](const std::stop_token& stop) { runWorker(stop); });
    }

    void push(SchedulerTask task) {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(task);
        ++pushCount;
        hasTask_.notify_one();
    }

    std::atomic<int> pushCount = 0;

private:
    void runWorker(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (hasTask_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
            const SchedulerTask task = tasks_.front();
            tasks_.pop_front();
            lock.unlock();
            task.run(task.context);
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any hasTask_;
    std::deque<SchedulerTask> tasks_;
    std::vector<std::jthread> workers_;
};

std::ptrdiff_t countProcessThreads() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

/// A burning meadow beside a lake. It has no forest, because a Vulkan driver starts threads.
WorldPlan makeBurningShore() {
    constexpr int kLakeRowCount = 16;
    FireMap map({192, 96, 8});
    for (std::uint32_t index = 0; index < map.grid.index(0, 0, 3); ++index) {
        const Position position = map.grid.position(index);
        MaterialKind kind = position.z == 2 ? MaterialKind::Grass : MaterialKind::Soil;
        if (position.y < kLakeRowCount && position.z > 0)
            kind = MaterialKind::Water;
        const bool isLit = kind == MaterialKind::Grass && index % 7 == 0;
        map.set(position, getDefaultCell(kind).withHeat(isLit ? 15 : 0), {kind});
    }
    WorldPlan plan = {.settings = {.fireRate = 30}, .fire = WorldFire{std::move(map)}};
    addLake(plan);
    addShore(plan);
    return plan;
}

Digest runBurningShore(const Device& device) {
    World world(device, makeBurningShore());
    for (int tick = 0; tick < 30; ++tick)
        world.tick();
    return world.digest();
}

TEST(HostScheduler, RunsAWorldAndTheLibraryStartsNoThread) {
    JobSystem jobs(3);
    const std::ptrdiff_t threadCount = countProcessThreads();
    const Device device({.backend = Backend::Cpu,
                         .threadCount = 4,
                         .taskScheduler = [&](SchedulerTask task) { jobs.push(task); }});
    const Digest digest = runBurningShore(device);
    EXPECT_GT(jobs.pushCount, 0);
    EXPECT_EQ(countProcessThreads(), threadCount);

    const Device serial({.backend = Backend::Cpu, .threadCount = 1});
    EXPECT_EQ(runBurningShore(serial), digest);
    EXPECT_EQ(countProcessThreads(), threadCount);
}

TEST(HostScheduler, SubmittedTicksFinishOnTheHostsThreads) {
    JobSystem jobs(1);
    const Device device({.backend = Backend::Cpu,
                         .threadCount = 2,
                         .taskScheduler = [&](SchedulerTask task) { jobs.push(task); }});
    SandSim sand(device, {.width = 256, .height = 256});
    sand.queue({.material = sand.materials().id("sand"), .from = {128, 64}, .radius = 60});
    sand.submit(8);
    EXPECT_TRUE(waitUntil([&] { return sand.poll() && sand.ticksInFlight() == 0; }));
    EXPECT_GT(jobs.pushCount, 0);
}

TEST(HostScheduler, TasksMayRunAfterTheDeviceIsDestroyed) {
    std::vector<SchedulerTask> tasks;
    runBurningShore(Device({.backend = Backend::Cpu,
                            .threadCount = 4,
                            .taskScheduler = [&](SchedulerTask task) { tasks.push_back(task); }}));
    EXPECT_GE(tasks.size(), 1U);
    EXPECT_LE(tasks.size(), 3U);
    for (const SchedulerTask task : tasks)
        task.run(task.context);
}

} // namespace
} // namespace wildfire::test
