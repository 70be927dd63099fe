#include "gpu/kernel.hpp"

#include "base/checks.hpp"
#include "gpu/context.hpp"
#include "gpu/pipeline_cache.hpp"

#include <vector>

namespace wildfire::gpu {
namespace {

constexpr const char* kCompiling = "compiling a kernel";

UniqueHandle<VkDescriptorSetLayout> makeSetLayout(const Context& context, const KernelCode& code,
                                                  VkShaderStageFlags stages) {
    const auto require = [&](std::uint32_t count, const char* kind, std::uint32_t limit,
                             const char* limitName) {
        if (count > limit)
            fail(ErrorCode::LimitExceeded, "the {} kernel binds {} {}, and {} allows {} ({})",
                 code.name, count, kind, context.info().name, limit, limitName);
    };
    const VkPhysicalDeviceLimits& limits = context.limits();
    require(code.bufferCount, "buffers", limits.maxPerStageDescriptorStorageBuffers,
            "maxPerStageDescriptorStorageBuffers");
    require(code.sampledCount + code.texelViewCount, "textures and views",
            limits.maxPerStageDescriptorSampledImages, "maxPerStageDescriptorSampledImages");

    std::vector<VkDescriptorSetLayoutBinding> bindings;
    const auto add = [&](VkDescriptorType type, std::uint32_t first, std::uint32_t count) {
        for (std::uint32_t binding = first; binding < first + count; ++binding) {
            bindings.push_back({.binding = binding,
                                .descriptorType = type,
                                .descriptorCount = 1,
                                .stageFlags = stages});
        }
    };
    add(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 0, code.bufferCount);
    add(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kFirstSampledBinding, code.sampledCount);
    add(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kFirstStoredBinding, code.storedCount);
    add(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, kFirstTexelBinding, code.texelViewCount);
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<std::uint32_t>(bindings.size()),
        .pBindings = bindings.data()};
    const DeviceFunctions& vk = context.vk();
    return context.createObject(vk.vkCreateDescriptorSetLayout, info,
                                vk.vkDestroyDescriptorSetLayout, kCompiling);
}

UniqueHandle<VkPipelineLayout> makeLayout(const Context& context, VkDescriptorSetLayout setLayout,
                                          VkShaderStageFlags stages) {
    const VkPushConstantRange range = {stages, 0, kPushConstantBytes};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = 1,
                                             .pSetLayouts = &setLayout,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &range};
    const DeviceFunctions& vk = context.vk();
    return context.createObject(vk.vkCreatePipelineLayout, info, vk.vkDestroyPipelineLayout,
                                kCompiling);
}

} // namespace

Layout::Layout(const Context& context, const KernelCode& code, VkShaderStageFlags stages)
    : set_(makeSetLayout(context, code, stages)), layout_(makeLayout(context, set(), stages)) {}

UniqueHandle<VkShaderModule> makeShaderModule(const Context& context,
                                              std::span<const std::uint32_t> words) {
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = words.size_bytes(),
                                           .pCode = words.data()};
    const DeviceFunctions& vk = context.vk();
    return context.createObject(vk.vkCreateShaderModule, info, vk.vkDestroyShaderModule,
                                kCompiling);
}

Kernel::Kernel(const Context& context, const KernelCode& code,
               std::span<const std::uint32_t> constants)
    : name_(code.name), layout_(context, code, VK_SHADER_STAGE_COMPUTE_BIT) {
    const DeviceFunctions& vk = context.vk();
    const UniqueHandle<VkShaderModule> module = makeShaderModule(context, code.words);

    constexpr std::uint32_t kWordBytes = sizeof(std::uint32_t);
    std::vector<VkSpecializationMapEntry> entries(constants.size());
    for (std::uint32_t id = 0; id < entries.size(); ++id)
        entries[id] = {.constantID = id, .offset = id * kWordBytes, .size = kWordBytes};
    const VkSpecializationInfo values = {.mapEntryCount =
                                             static_cast<std::uint32_t>(entries.size()),
                                         .pMapEntries = entries.data(),
                                         .dataSize = constants.size_bytes(),
                                         .pData = constants.data()};

    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module.get(),
                  .pName = "main",
                  .pSpecializationInfo = constants.empty() ? nullptr : &values},
        .layout = layout_.handle()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    context.check(vk.vkCreateComputePipelines(context.device(), context.pipelineCache().handle(), 1,
                                              &info, nullptr, &pipeline),
                  kCompiling);
    pipeline_ = {context.device(), pipeline, vk.vkDestroyPipeline};
}

} // namespace wildfire::gpu
