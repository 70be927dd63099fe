// The visual field and the regions beside a solver that a frame loop drives.
#include "fire/visual/expected.hpp"
#include "fire/worlds.hpp"
#include "gpu/commands.hpp"
#include "gpu/context.hpp"
#include "support/vulkan_device.hpp"

#include <wildfire/vulkan_interop.hpp>

#include <algorithm>
#include <numeric>
#include <string_view>
#include <thread>
#include <utility>

namespace wildfire::test {
namespace {

void finishQueuedWork(const Device& vulkanDevice) {
    gpu::Commands commands(*gpu::getContext(vulkanDevice));
    commands.begin();
    commands.submitAndWait();
}

/// Polls as a frame loop would, until the requests are met. Returns the last regions.
Regions pollUntilIdle(FireSim& fire, VisualField& field, RegionTracker& tracker) {
    Regions regions;
    while (fire.ticksInFlight() > 0 || field.pending() || tracker.pending()) {
        fire.poll();
        field.poll(fire);
        regions = tracker.poll(fire).value_or(regions);
        std::this_thread::yield();
    }
    return regions;
}

TEST(Frames, ARequestSeesItsOwnTickWithOthersInFlightAroundIt) {
    FireMap map = meadow(48, 40, 6);
    light(map, {24, 20, 1});
    FireSim reference(device(), map);
    FireSim fire(device(), map);
    VisualField field(fire);
    RegionTracker tracker(fire);
    for (int round = 0; round < 3; ++round) {
        fire.submit(3);
        field.request(fire);
        tracker.request(fire);
        fire.submit(2);
        run(reference, 3);
        EXPECT_TRUE(coversState(pollUntilIdle(fire, field, tracker), reference));
        EXPECT_TRUE(showsState(field, reference));
        run(reference, 2);
    }
}

TEST(Frames, ARequestStaysPendingBehindAnOverflow) {
    // The first tick has far more deltas than a new solver has room for.
    const Device vulkanDevice = createVulkanDevice();
    FireSim fire(vulkanDevice, randomMap({64, 64, 8}, 2, 0.9));
    VisualField field(fire);
    RegionTracker tracker(fire);
    field.update(fire);
    const std::vector<VisualTexel> before = field.read();

    fire.submit(2);
    fire.submit(2);
    field.request(fire);
    tracker.request(fire);
    finishQueuedWork(vulkanDevice);
    EXPECT_FALSE(field.poll(fire));
    EXPECT_FALSE(tracker.poll(fire));
    EXPECT_TRUE(field.pending());
    EXPECT_TRUE(field.read() == before);

    EXPECT_TRUE(coversState(pollUntilIdle(fire, field, tracker), fire));
    EXPECT_TRUE(showsState(field, fire));
}

TEST(Frames, ABlockingUpdateRecoversFromAnOverflow) {
    FireSim fire(device(), randomMap({64, 64, 8}, 3, 0.9));
    VisualField field(fire);
    fire.submit(4);
    field.request(fire);
    EXPECT_EQ(field.update(fire).tick, 4U);
    EXPECT_TRUE(showsState(field, fire));
    EXPECT_FALSE(field.pending());
    EXPECT_FALSE(field.poll(fire));
    EXPECT_EQ(fire.ticksInFlight(), 4);
}

/// The test device, but its work seems not to finish while `isSlow`, and it counts waits.
struct SlowDevice {
    static inline bool isSlow = false;
    static inline int waits = 0;

    template <typename Function>
    static Function real(const char* name) {
        const VulkanHandles& handles = vulkanHandles(device());
        const auto lookUp = reinterpret_cast<PFN_vkGetDeviceProcAddr>(
            handles.getInstanceProcAddr(handles.instance, "vkGetDeviceProcAddr"));
        return reinterpret_cast<Function>(lookUp(handles.device, name));
    }

    static VkResult fenceStatus(VkDevice owner, VkFence fence) {
        return isSlow ? VK_NOT_READY : real<PFN_vkGetFenceStatus>("vkGetFenceStatus")(owner, fence);
    }

    static VkResult waitForFences(VkDevice owner, std::uint32_t count, const VkFence* fences,
                                  VkBool32 all, std::uint64_t timeout) {
        ++waits;
        return real<PFN_vkWaitForFences>("vkWaitForFences")(owner, count, fences, all, timeout);
    }

    static PFN_vkVoidFunction deviceFunction(VkDevice /*owner*/, const char* name) {
        if (name == std::string_view("vkGetFenceStatus"))
            return reinterpret_cast<PFN_vkVoidFunction>(fenceStatus);
        if (name == std::string_view("vkWaitForFences"))
            return reinterpret_cast<PFN_vkVoidFunction>(waitForFences);
        return real<PFN_vkVoidFunction>(name);
    }

    static PFN_vkVoidFunction instanceFunction(VkInstance instance, const char* name) {
        if (name == std::string_view("vkGetDeviceProcAddr"))
            return reinterpret_cast<PFN_vkVoidFunction>(deviceFunction);
        return vulkanHandles(device()).getInstanceProcAddr(instance, name);
    }

    static Device open() {
        VulkanHandles handles = vulkanHandles(device());
        handles.getInstanceProcAddr = instanceFunction;
        return borrowDevice(handles);
    }
};

TEST(Frames, RequestsCompleteWithoutWaitingForASlowDevice) {
    FireSim fire(SlowDevice::open(), randomMap({20, 12, 5}, 4, 0.2));
    VisualField field(fire);
    RegionTracker tracker(fire);
    ASSERT_GT(std::exchange(SlowDevice::waits, 0), 0);

    SlowDevice::isSlow = true;
    for (int frame = 0; frame < 4; ++frame) {
        fire.submit();
        field.request(fire);
        tracker.request(fire);
        EXPECT_FALSE(field.poll(fire));
        EXPECT_FALSE(tracker.poll(fire));
    }
    SlowDevice::isSlow = false;
    const Regions regions = pollUntilIdle(fire, field, tracker);
    EXPECT_EQ(SlowDevice::waits, 0);
    EXPECT_TRUE(coversState(regions, fire));
    EXPECT_TRUE(showsState(field, fire));
}

/// A stone room in the west, with a burning floor, whose east wall is all that guards a meadow.
FireMap roomBesideMeadow() {
    FireMap map = meadow(40, 12, 8);
    fill(map, {.size = {18, 12, 6}}, cells::kBare);
    fill(map, {{1, 1, 1}, {14, 10, 4}}, cells::kAir);
    fill(map, {{1, 1, 1}, {14, 10, 1}}, cells::kTimber);
    light(map, {10, 6, 1});
    return map;
}

void openWall(FireSim& fire) {
    for (std::uint32_t index = 0; index < fire.grid().cellCount(); ++index) {
        const Position position = fire.grid().position(index);
        if (contains({{15, 1, 1}, {3, 10, 4}}, position))
            fire.queue({.cell = index, .setCell = position.z == 1 ? cells::kTimber : cells::kAir});
    }
}

bool reachesMeadow(std::span<const Region> regions) {
    return std::ranges::any_of(regions, [](const Region& region) {
        return region.bounds.origin.x + region.bounds.size.width > 18;
    });
}

TEST(Frames, AllOutputsAgreeWhenAWallOpens) {
    const FireMap map = roomBesideMeadow();
    FireSettings settings = makeFireSettings(map);
    settings.allTransportDeltas = true;
    FireSim fire(device(), settings, getFireContent(map));
    VisualField field(fire);
    RegionTracker tracker(fire);
    Mirror mirror(map);
    std::vector<std::uint32_t> everyCell(map.cells.size());
    std::iota(everyCell.begin(), everyCell.end(), 0U);

    constexpr int kOpening = 20;
    bool fireEscaped = false;
    bool smokeEscaped = false;
    for (int tick = 1; tick <= 70; ++tick) {
        if (tick == kOpening) {
            ASSERT_FALSE(fireEscaped || smokeEscaped);
            openWall(fire);
        }
        mirror.apply(fire.tick());
        field.update(fire);
        const std::vector<VisualTexel> texels = field.read();
        const std::vector<FireSample> samples = fire.query(everyCell);
        for (const std::uint32_t index : everyCell) {
            const FireSample& sample = samples[index];
            ASSERT_EQ(sample.cell, mirror.cells[index]);
            ASSERT_EQ(sample.transport, mirror.transport[index]);
            ASSERT_EQ(texels[index], expectedTexel(sample.cell, sample.transport, fire.rules()));
        }
        const Regions regions = tracker.update(fire);
        ASSERT_TRUE(coversState(regions, fire));
        fireEscaped = fireEscaped || reachesMeadow(regions.fire);
        smokeEscaped = smokeEscaped || reachesMeadow(regions.smoke);
    }
    EXPECT_TRUE(fireEscaped);
    EXPECT_TRUE(smokeEscaped);
}

} // namespace
} // namespace wildfire::test
