#include "fixtures.hpp"

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "gpu/transfer.hpp"
#include "support/expect_error.hpp"

#include <wildfire/forest/field.hpp>
#include <wildfire/vulkan_visual.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace wildfire::test {
namespace {

constexpr std::uint32_t kSampleFieldCode[] = {
#include "sample_field.comp.inc"
};

std::vector<std::array<float, 4>> sampleImage(gpu::Context& context,
                                              const VulkanVisualField& handles, Size size) {
    const auto kernel = context.kernel(
        {.name = "sample_field", .words = kSampleFieldCode, .bufferCount = 1, .sampledCount = 1});
    const gpu::Buffer samples(context, sizeof(std::array<float, 4>) * Grid(size).cellCount(),
                              gpu::Memory::Device);
    const gpu::Texture placeholder(context, {}, "a placeholder");
    gpu::Commands commands(context);
    commands.begin();
    // A set is allocated for a Texture, whose descriptor the handles then replace.
    VkDescriptorSet set = commands.getDescriptorSet(
        kernel->layout(), {std::array{samples.whole()}, std::array{&placeholder}});
    const VkDescriptorImageInfo image = {handles.sampler, handles.view, VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set,
                                        .dstBinding = gpu::kFirstSampledBinding,
                                        .descriptorCount = 1,
                                        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                        .pImageInfo = &image};
    context.vk().vkUpdateDescriptorSets(context.device(), 1, &write, 0, nullptr);
    context.vk().vkCmdBindDescriptorSets(commands.handle(), VK_PIPELINE_BIND_POINT_COMPUTE,
                                         kernel->layout().handle(), 0, 1, &set, 0, nullptr);
    commands.dispatch(*kernel, size.width, size.height, size.depth);
    commands.submitAndWait();
    return gpu::Transfer(context).download<std::array<float, 4>>(samples);
}

class ForestFields : public testing::Test {
protected:
    ForestFields() {
        sim.queue(ForestIgnition{.area = {.x = -3, .radius = 3}});
        runFor(sim, 2);
    }

    /// Limbs break early in it.
    static ForestSettings makeSettings() {
        ForestSettings settings = kSmallStandSettings;
        settings.physics.breakingScale = 0.98F;
        return settings;
    }

    std::vector<ForestTexel> read(ForestChannels channels) const {
        ForestField field(sim, {channels, VisualForm::Buffer});
        field.update(sim);
        return field.read();
    }

    static void expectTexel(const ForestTexel& texel, std::initializer_list<float> values) {
        std::size_t channel = 0;
        for (const float value : values)
            EXPECT_NEAR(fromHalf(texel.at(channel++)), value, 1e-3 * std::abs(value) + 2e-4);
    }

    Device device;
    ForestSim sim{device, makeSmallStand(), makeSettings()};
};

TEST_F(ForestFields, ModuleTexelsEqualTheModules) {
    const std::vector<ForestTexel> fuel = read(ForestChannels::ModuleFuel);
    const std::vector<ForestTexel> surface = read(ForestChannels::ModuleSurface);
    const std::vector<ModuleState> modules = sim.modules();
    ASSERT_GT(sim.totals().burningModules, 0U);
    ASSERT_GT(fuel.size(), modules.size());
    for (std::size_t index = 0; index < modules.size(); ++index) {
        const ModuleState& module = modules[index];
        expectTexel(fuel[index], {module.radiusScale, module.foliageLeft, module.woodTemperature,
                                  module.foliageTemperature});
        EXPECT_EQ(fromHalf(surface[index][2]), module.burning ? 1 : 0);
        EXPECT_EQ(fromHalf(surface[index][3]), module.standing ? 1 : 0);
    }
    EXPECT_EQ(fuel.back(), ForestTexel());
}

TEST_F(ForestFields, PoseTexelsEqualTheFallenModules) {
    const std::vector<ForestTexel> offsets = read(ForestChannels::ModuleOffset);
    const std::vector<ForestTexel> rotations = read(ForestChannels::ModuleRotation);
    const std::vector<FallenModule> fallen = sim.fallenModules();
    ASSERT_FALSE(fallen.empty());
    for (const auto& [module, centre, axis, angle] : fallen) {
        const ForestPoint start = sim.forest().modules()[module].centre;
        const float sine = std::sin(angle / 2);
        expectTexel(offsets[module],
                    {centre.x - start.x, centre.y - start.y, centre.z - start.z, 1});
        expectTexel(rotations[module], {sine * axis.x, 0, sine * axis.z, std::cos(angle / 2)});
    }
    ASSERT_TRUE(sim.modules().front().standing);
    expectTexel(offsets.front(), {0, 0, 0, 0});
    expectTexel(rotations.front(), {0, 0, 0, 1});
}

TEST_F(ForestFields, AirTexelsEqualTheAirAtTheirCentres) {
    const auto [size, origin, cellSize] = ForestField(sim).layout();
    ASSERT_EQ(size, (Size{8, 4, 8}));
    std::vector<ForestPoint> centres;
    for (std::uint32_t index = 0; index < Grid(size).cellCount(); ++index) {
        const auto [x, y, z] = Grid(size).position(index);
        centres.push_back({origin.x + (static_cast<float>(x) + 0.5F) * cellSize,
                           origin.y + (static_cast<float>(y) + 0.5F) * cellSize,
                           origin.z + (static_cast<float>(z) + 0.5F) * cellSize});
    }
    const std::vector<AirSample> samples = sim.air(centres);
    const std::vector<ForestTexel> air = read(ForestChannels::Air);
    const std::vector<ForestTexel> velocity = read(ForestChannels::AirVelocity);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const auto& [wind, temperature, smoke, vapour] = samples[index];
        expectTexel(air[index], {temperature, 1000 * smoke, 1000 * vapour});
        expectTexel(velocity[index], {wind.x, wind.y, wind.z, std::hypot(wind.x, wind.y, wind.z)});
    }
}

TEST_F(ForestFields, TheImageBehindTheHandlesHoldsTheTexels) {
    ForestField field(sim);
    field.update(sim);
    const VulkanVisualField handles = vulkanHandles(field);
    EXPECT_EQ(handles.buffer, VK_NULL_HANDLE);
    const std::vector<ForestTexel> texels = field.read();
    const auto samples = sampleImage(*gpu::getContext(device), handles, field.layout().size);
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const auto [red, green, blue, alpha] = samples[index];
        expectTexel(texels[index], {red, green, blue, alpha});
    }
}

TEST_F(ForestFields, HostPatchesReproduceTheFieldAfterRequests) {
    ForestField field(sim, {ForestChannels::ModuleFuel, VisualForm::Host});
    for (int frame = 0; frame < 6; ++frame) {
        sim.submit();
        field.request(sim);
    }
    std::uint64_t tick = 0;
    while (field.pending())
        tick = field.poll(sim).value_or(tick);
    EXPECT_EQ(tick, sim.tickCount());

    const Grid grid(field.layout().size);
    std::vector<ForestTexel> copy(grid.cellCount());
    const auto [patches, texels] = field.changes();
    for (const auto& [box, firstTexel] : patches) {
        for (std::uint32_t index = 0; index < Grid(box.size).cellCount(); ++index) {
            const auto [x, y, z] = Grid(box.size).position(index);
            copy[grid.index(box.origin.x + x, box.origin.y + y, box.origin.z + z)] =
                texels[firstTexel + index];
        }
    }
    EXPECT_EQ(copy, read(ForestChannels::ModuleFuel));
    field.update(sim);
    EXPECT_TRUE(field.changes().patches.empty());
}

TEST_F(ForestFields, AcceptOnlyAForestOfTheSameLayout) {
    ForestField field(sim);
    EXPECT_EQ(field.update(ForestSim(device, sim.snapshot())), sim.tickCount());
    const ForestSim other(device, makeSmallStand(), {.air = {2, 8, 6, 8}});
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"layout", "8x4x8"}, [&] { field.update(other); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"Host"}, [&] { field.changes(); }));
}

} // namespace
} // namespace wildfire::test
