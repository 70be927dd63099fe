// The height field on both back ends, and the GPU mirrors of the CPU back end.
#include "fixtures.hpp"

#include "gpu/context.hpp"
#include "gpu/transfer.hpp"
#include "support/cpu_variants.hpp"
#include "water/gpu/surface_buffers.hpp"

#include <wildfire/vulkan_visual.hpp>
#include <wildfire/water/height_field.hpp>

namespace wildfire::test {
namespace {

constexpr float kSeconds = 0.01F;

std::vector<HeightTexel> readHeightField(const WaterSim& water, std::uint32_t body) {
    HeightField field(water, {.body = body, .columns = 45, .rows = 50});
    field.update(water, kSeconds);
    return field.read();
}

/// The largest difference in any channel, relative to the expected magnitude plus 1.
float getMaxDifference(std::span<const HeightTexel> texels, std::span<const HeightTexel> expected) {
    float maxDifference = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        for (const auto channel : {&HeightTexel::height, &HeightTexel::slopeX, &HeightTexel::slopeZ,
                                   &HeightTexel::foam}) {
            const float value = fromHalf(expected[index].*channel);
            maxDifference =
                std::max(maxDifference, std::abs(fromHalf(texels[index].*channel) - value) /
                                            (std::abs(value) + 1));
        }
    }
    return maxDifference;
}

TEST(HeightField, CpuMatchesVulkanWithinHalfPrecision) {
    const WaterSnapshot snapshot = makeRunningHarbour(41).snapshot();
    const WaterSim reference(getVulkanDevice(), snapshot);
    const WaterSim water(Device({.backend = Backend::Cpu}), snapshot);
    for (std::uint32_t body = 0; body < water.content().bodies.size(); ++body)
        EXPECT_LT(getMaxDifference(readHeightField(water, body), readHeightField(reference, body)),
                  1e-3F)
            << body;
}

TEST(HeightField, IsIdenticalOnEveryCpuVariant) {
    const WaterSnapshot snapshot = makeRunningHarbour(41).snapshot();
    const std::vector<HeightTexel> expected =
        readHeightField(WaterSim(Device({.backend = Backend::Cpu}), snapshot), 0);
    for (const Device& device : createCpuVariants())
        EXPECT_TRUE(readHeightField(WaterSim(device, snapshot), 0) == expected)
            << device.info().name;
}

TEST(HeightField, RequestOutlivesItsSolver) {
    const WaterSim water = makeRunningHarbour(20);
    HeightField field(water, {.columns = 45, .rows = 50, .form = VisualForm::Host});
    field.request(WaterSim(getSharedDevice(), water.snapshot()), kSeconds);
    EXPECT_TRUE(field.read() == readHeightField(water, 0));
}

TEST(HeightField, VulkanBufferFollowsTheCpuField) {
    const Device device({.backend = Backend::Cpu});
    WaterSim water(device, kExact, makeHarbour());
    HeightField field(water, {.form = VisualForm::Buffer});
    // The first update precedes the buffer.
    for (int update = 0; update < 2; ++update) {
        runTicks(water, 5);
        field.update(water);
        const VulkanVisualField handles = vulkanHandles(field);
        gpu::Context& context = *gpu::getContext(device);
        const gpu::Buffer readback(context, handles.bufferBytes, gpu::Memory::Readback);
        gpu::Commands commands(context);
        commands.begin();
        const VkBufferCopy region = {.size = handles.bufferBytes};
        context.vk().vkCmdCopyBuffer(commands.handle(), handles.buffer, readback.handle(), 1,
                                     &region);
        commands.submitAndWait();
        EXPECT_TRUE(std::ranges::equal(readback.mapped<const HeightTexel>(), field.read()));
    }
}

/// The texels of the view's terrain, and of its current plane of cells.
std::vector<water::Texel> downloadView(const WaterSim& sim) {
    const water::View view = water::view(sim);
    const auto& buffers = *static_cast<const water::SurfaceBuffers*>(view.storage.get());
    gpu::Transfer transfer(*view.context);
    std::vector<water::Texel> texels = transfer.download<water::Texel>(buffers.terrain);
    const std::vector<water::Texel> cells = transfer.download<water::Texel>(buffers.cells);
    std::ranges::copy(
        std::span(cells).subspan(buffers.getPlaneOffset(sim.tickCount()), texels.size()),
        std::back_inserter(texels));
    return texels;
}

TEST(Mirror, HoldsWhatVulkanComputes) {
    WaterSim reference(getVulkanDevice(), kExact, makeHarbour());
    WaterSim water(Device({.backend = Backend::Cpu}), kExact, makeHarbour());
    queueAllChangeKinds(reference, 0);
    queueAllChangeKinds(water, 0);
    for (const int tickCount : {0, 1, 1, 2, 3, 4}) {
        runTicks(reference, tickCount);
        runTicks(water, tickCount);
        EXPECT_TRUE(downloadView(water) == downloadView(reference)) << water.tickCount();
    }
}

} // namespace
} // namespace wildfire::test
