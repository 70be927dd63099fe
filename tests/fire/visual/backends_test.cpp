// The visual field and the region tracker on the CPU back end.
#include "fire/visual/expected.hpp"
#include "fire/worlds.hpp"
#include "support/cpu_variants.hpp"
#include "support/vulkan_device.hpp"

namespace wildfire::test {
namespace {

struct VisualFrame {
    std::uint32_t tilesWritten = 0;
    std::vector<VisualTexel> texels;
    std::vector<VisualTexel> changedTexels;
    Regions regions;

    bool operator==(const VisualFrame&) const = default;
};

std::vector<VisualFrame> recordVisualFrames(const Device& testDevice, const FireMap& map) {
    FireSim fire(testDevice, map);
    VisualField field(fire, {VisualForm::Host});
    RegionTracker tracker(fire);
    std::vector<VisualFrame> frames;
    for (const int tickCount : {1, 1, 3}) {
        run(fire, tickCount);
        const std::uint32_t tilesWritten = field.update(fire).tilesWritten;
        const std::span<const VisualTexel> changed = field.changes().texels;
        frames.push_back(
            {tilesWritten, field.read(), {changed.begin(), changed.end()}, tracker.update(fire)});
    }
    return frames;
}

TEST(VisualBackends, GiveIdenticalFrames) {
    const Device vulkanDevice = createVulkanDevice();
    for (const FireMap& map : {randomMap({139, 43, 14}, 1, 0.001), randomMap({21, 11, 3}, 2, 1)}) {
        const std::vector<VisualFrame> expected = recordVisualFrames(vulkanDevice, map);
        for (const Device& variant : createCpuVariants())
            EXPECT_TRUE(recordVisualFrames(variant, map) == expected) << variant.info().name;
    }
}

/// A CPU device whose scheduler runs tasks only when the test tells it to.
class DeferredTasks : public testing::Test {
protected:
    ~DeferredTasks() override { runTasks(); }

    void runTasks() {
        for (const SchedulerTask task : std::exchange(tasks, {}))
            task.run(task.context);
    }

    std::vector<SchedulerTask> tasks;
    Device cpuDevice{{.backend = Backend::Cpu,
                      .threadCount = 2,
                      .taskScheduler = [this](SchedulerTask task) { tasks.push_back(task); }}};
    FireMap map = randomMap({33, 17, 5}, 3, 0.2);
    FireSim fire{cpuDevice, map};
};

TEST_F(DeferredTasks, ARequestRunsOnAWorker) {
    VisualField field(fire);
    fire.submit(2);
    field.request(fire);
    EXPECT_FALSE(field.poll(fire));
    EXPECT_TRUE(field.pending());
    runTasks();
    EXPECT_EQ(field.poll(fire).value_or(VisualUpdate()).tick, 2U);
    EXPECT_TRUE(showsState(field, fire));
}

TEST_F(DeferredTasks, DestroyingAPendingFieldKeepsTheOtherJobs) {
    RegionTracker tracker(fire);
    fire.submit(2);
    VisualField(fire).request(fire);
    {
        VisualField field(fire);
        field.request(fire);
        fire.submit(1);
    }
    tracker.request(fire);
    runTasks();
    const Regions regions = tracker.poll(fire).value_or(Regions());
    EXPECT_EQ(regions.tick, 3U);
    EXPECT_TRUE(coversState(regions, fire));
}

TEST_F(DeferredTasks, ARequestMovesToTheSolverThatReplacesItsOwn) {
    VisualField field(fire);
    fire.submit(2);
    field.request(fire);
    fire = FireSim(cpuDevice, map);
    field.poll(fire);
    runTasks();
    field.poll(fire);
    EXPECT_FALSE(field.pending());
    EXPECT_TRUE(showsState(field, fire));
}

} // namespace
} // namespace wildfire::test
