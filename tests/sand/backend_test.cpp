// The CPU back end against Vulkan.
#include "fixtures.hpp"

#include "gpu/commands.hpp"
#include "gpu/context.hpp"
#include "sand/gpu/view.hpp"
#include "sand_fields.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

/// What a host can observe of one tick.
struct ObservedTick {
    std::vector<std::uint32_t> changedBits;
    std::uint32_t awakeTiles = 0;
    std::optional<Digest> digest;
    std::size_t strokeCount = 0;
    bool hasNewMaterials = false;

    bool operator==(const ObservedTick&) const = default;
};

std::vector<ObservedTick> observeTicks(SandSim& sim, int tickCount) {
    std::vector<ObservedTick> observed;
    sim.submit(tickCount / 3);
    sim.submit(tickCount - (tickCount / 3));
    while (sim.ticksInFlight() > 0) {
        const SandTick tick = sim.wait();
        observed.push_back({{tick.changed.bits.begin(), tick.changed.bits.end()},
                            tick.awakeTiles,
                            tick.digest,
                            tick.strokes.size(),
                            tick.newMaterials != nullptr});
    }
    return observed;
}

void expectSameOnEveryBackend(const SandMap& map, int tickCount) {
    SandSim reference(createVulkanDevice(), map);
    queueMixedChanges(reference);
    const std::vector<ObservedTick> expected = observeTicks(reference, tickCount);
    for (const Device& device : createCpuVariants()) {
        SCOPED_TRACE(device.info().name);
        SandSim sim(device, map);
        queueMixedChanges(sim);
        const std::vector<ObservedTick> observed = observeTicks(sim, tickCount);
        EXPECT_EQ(std::ranges::mismatch(observed, expected).in1 - observed.begin(), tickCount);
        EXPECT_EQ(sim.digest(), reference.digest());
        EXPECT_EQ(sim.counts(), reference.counts());
        EXPECT_TRUE(sim.snapshot() == reference.snapshot());
    }
}

TEST(SandBackends, AgreeOnEveryTickOfARandomGrid) {
    SandMaterials classic = SandMaterials::classic();
    classic.materials.push_back({.name = "clay", .symbol = U'c'});
    for (const SandMaterials& set :
         {classic, makeInertSet(), SandMaterials::standard(), bench::makeMixtureSet(250)}) {
        SandMap map = makeRandomSand(163, 128, set);
        map.settings.digests = true;
        expectSameOnEveryBackend(map, 110);
    }
}

/// A GPU dispatches such a grid indirectly, and without state words gives a thread whole rows.
TEST(SandBackends, AgreeOnAGridOfMoreThan4096Tiles) {
    const SandMap map = makeRandomSand(65536, 3, SandMaterials::classic());
    SandSim reference(createVulkanDevice(), map);
    SandSim sim(createCpuVariants().front(), map);
    EXPECT_EQ(observeTicks(sim, 5), observeTicks(reference, 5));
    EXPECT_EQ(sim.digest(), reference.digest());
}

TEST(SandBackends, AgreeOnRandomPatternsAroundTheLimitOfFlatTrees) {
    SandMaterials set = SandMaterials::classic();
    set.patterns.insert(set.patterns.begin(),
                        {{.rule = "s./.s > .s/s#", .chance = 0.5}, {.rule = "s./#. > .s/#."}});
    for (const char symbol : {'a', 'b', 'c', 'd', 'e'}) {
        set.materials.push_back({.name = {symbol}, .symbol = static_cast<char32_t>(symbol)});
        if (set.materials.size() >= 7)
            expectSameOnEveryBackend(makeRandomSand(70, 40, set), 30);
    }
}

TEST(SandBackends, AgreeWhileTilesSleepAndWake) {
    for (const bool sleep : {true, false})
        expectSameOnEveryBackend({{.width = 256, .height = 75, .seed = 3, .sleep = sleep}}, 400);
}

TEST(SandBackends, SaveMovesBetweenThemInMidRun) {
    const std::array devices = {Device({.backend = Backend::Cpu}), createVulkanDevice()};
    SandSim unmoved(devices[0], makeRandomSand(70, 50, SandMaterials::standard()));
    queueMixedChanges(unmoved);
    SandSnapshot snapshot = unmoved.snapshot();
    for (std::size_t leg = 0; leg < 4; ++leg) {
        SandSim moved(devices.at(leg % 2), snapshot);
        runSand(moved, 37);
        runSand(unmoved, 37);
        snapshot = moved.snapshot();
        ASSERT_TRUE(snapshot == unmoved.snapshot()) << "after " << moved.tickCount() << " ticks";
    }
}

TEST(SandBackends, TileDigestsAgreeAndLocateADifference) {
    SandMap map = makeRandomSand(70, 50, SandMaterials::standard());
    const std::vector<SandTileDigest> expected =
        SandSim(createVulkanDevice(), map).computeTileDigests();
    const Device cpu({.backend = Backend::Cpu});
    EXPECT_TRUE(SandSim(cpu, map).computeTileDigests() == expected);

    map.cells.back() = map.cells.back() == 1 ? 0 : 1;
    const std::vector<SandTileDigest> changed = SandSim(cpu, map).computeTileDigests();
    ASSERT_EQ(changed.size(), 6U);
    EXPECT_EQ(std::ranges::mismatch(changed, expected).in1 - changed.begin(), 5);
    EXPECT_EQ(changed[5].rect, (SandRect{64, 32, 6, 18}));
}

std::vector<std::uint32_t> downloadViewBuffer(const sand::View& view, std::size_t index) {
    const gpu::BufferRange& source = view.buffers.at(index);
    const gpu::Buffer readback(*view.context, source.range, gpu::Memory::Readback);
    gpu::Commands commands(*view.context);
    commands.begin();
    const VkBufferCopy region = {.size = source.range};
    view.context->vk().vkCmdCopyBuffer(commands.handle(), source.buffer, readback.handle(), 1,
                                       &region);
    commands.submitAndWait();
    const auto words = readback.mapped<const std::uint32_t>();
    return {words.begin(), words.end()};
}

/// The cells that the renderer would read, row by row.
std::vector<SandWord> downloadView(const SandSim& sim) {
    const sand::View view = sand::view(sim);
    const std::vector<std::uint32_t> pairs = downloadViewBuffer(view, 0);
    const std::vector<std::uint32_t> states = downloadViewBuffer(view, 1);
    std::vector<SandWord> cells;
    for (std::uint32_t y = 0; y < view.params.height; ++y) {
        for (std::uint32_t x = 0; x < view.params.width; ++x)
            cells.push_back(sand::packWord(
                (pairs[sand::cellAddress(view.params, x, y)] >> (16 * (x % 2))) & 0xffffU,
                states.at(sand::getCellStateAddress(view.params, x, y))));
    }
    return cells;
}

TEST(SandBackends, MirrorFollowsTheTicksInFlight) {
    SandSim sim(Device({.backend = Backend::Cpu}), {.width = 700, .height = 150});
    queueMixedChanges(sim);
    for (int frame = 0; frame < 8; ++frame) {
        sim.submit(17);
        const std::vector<SandWord> mirrored = downloadView(sim);
        ASSERT_TRUE(mirrored == readCellWords(sim)) << "frame " << frame;
    }
}

TEST(SandBackends, GridAtRestSchedulesNoTask) {
    std::vector<SchedulerTask> tasks;
    const auto runTasks = [&] {
        while (!tasks.empty()) {
            const SchedulerTask task = tasks.back();
            tasks.pop_back();
            task.run(task.context);
        }
    };
    const Device device({.backend = Backend::Cpu,
                         .threadCount = 4,
                         .taskScheduler = [&](SchedulerTask task) { tasks.push_back(task); }});
    SandMap map = bench::makeSettledField({256, 256});
    map.settings.digests = true;
    SandSim sim(device, map);
    EXPECT_EQ(runSand(sim, 4), 0U);
    EXPECT_FALSE(tasks.empty());
    runTasks();

    sim.tick();
    sim.submit(8);
    EXPECT_TRUE(sim.poll());
    EXPECT_TRUE(tasks.empty());
    runTasks();
}

} // namespace
} // namespace wildfire::test
