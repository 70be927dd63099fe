#include "render/common/raster_pipeline.hpp"

#include "base/checks.hpp"
#include "gpu/pipeline_cache.hpp"

#include <array>

namespace wildfire::render {
namespace {

constexpr VkShaderStageFlags kRasterStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

VkPipelineShaderStageCreateInfo describeShaderStage(VkShaderStageFlagBits stage,
                                                    VkShaderModule shader) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = shader,
            .pName = "main"};
}

gpu::KernelCode describeLayout(const gpu::Resources& resources) {
    return {.name = "raster",
            .bufferCount = static_cast<std::uint32_t>(resources.buffers.size()),
            .sampledCount = static_cast<std::uint32_t>(resources.sampled.size()),
            .texelViewCount = static_cast<std::uint32_t>(resources.texelViews.size())};
}

constexpr VkPipelineVertexInputStateCreateInfo kNoVertexBuffers = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
constexpr VkPipelineViewportStateCreateInfo kOneViewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
constexpr VkPipelineRasterizationStateCreateInfo kNoCulling = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
constexpr VkPipelineMultisampleStateCreateInfo kOneSample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr VkPipelineDepthStencilStateCreateInfo kReversedDepth = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .depthTestEnable = VK_TRUE,
    .depthWriteEnable = VK_TRUE,
    .depthCompareOp = VK_COMPARE_OP_GREATER};
constexpr VkColorComponentFlags kEveryChannel = VK_COLOR_COMPONENT_R_BIT |
                                                VK_COLOR_COMPONENT_G_BIT |
                                                VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
constexpr VkPipelineColorBlendAttachmentState kReplace = {.colorWriteMask = kEveryChannel};
constexpr VkPipelineColorBlendAttachmentState kAlphaBlend = {
    .blendEnable = VK_TRUE,
    .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
    .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
    .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .colorWriteMask = kEveryChannel};
constexpr std::array kDynamicStates = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo kDynamicState = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = kDynamicStates.size(),
    .pDynamicStates = kDynamicStates.data()};

} // namespace

RasterFunctions::RasterFunctions(const gpu::Context& context) {
    const VulkanHandles& handles = context.handles();
    const gpu::InstanceFunctions instanceVk(handles.getInstanceProcAddr, handles.instance);
    const VkQueueFlags queueFlags =
        gpu::getQueueFamilies(instanceVk, handles.physicalDevice)[handles.queueFamily].queueFlags;
    if ((queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0)
        fail(ErrorCode::NoDevice,
             "this image needs a graphics queue, but queue family {} of {} supports only compute",
             handles.queueFamily, context.info().name);

#define WILDFIRE_FIND_FUNCTION(name)                                                               \
    name = reinterpret_cast<PFN_##name>(handles.getInstanceProcAddr(handles.instance, #name));
    WILDFIRE_RASTER_FUNCTIONS(WILDFIRE_FIND_FUNCTION)
#undef WILDFIRE_FIND_FUNCTION
}

gpu::UniqueHandle<VkRenderPass> makeRenderPass(const gpu::Context& context,
                                               const RasterFunctions& vk, VkFormat colourFormat,
                                               VkImageLayout finalLayout, VkFormat depthFormat,
                                               std::span<const VkSubpassDependency> dependencies,
                                               VkAttachmentLoadOp colourLoadOp) {
    // An image that kernels also access stays in its layout, since a transition implies a barrier.
    const VkAttachmentReference colour = {0, finalLayout == VK_IMAGE_LAYOUT_GENERAL
                                                 ? finalLayout
                                                 : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth = {1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const auto describe = [](VkFormat format, VkAttachmentLoadOp load, VkAttachmentStoreOp store,
                             VkImageLayout layout) {
        return VkAttachmentDescription{.format = format,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .loadOp = load,
                                       .storeOp = store,
                                       .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                       .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                       .initialLayout = load == VK_ATTACHMENT_LOAD_OP_LOAD
                                                            ? layout
                                                            : VK_IMAGE_LAYOUT_UNDEFINED,
                                       .finalLayout = layout};
    };
    const std::array attachments = {
        describe(colourFormat, colourLoadOp, VK_ATTACHMENT_STORE_OP_STORE, finalLayout),
        describe(depthFormat, VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_DONT_CARE,
                 depth.layout)};
    const bool hasDepth = depthFormat != VK_FORMAT_UNDEFINED;
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &colour,
                                          .pDepthStencilAttachment = hasDepth ? &depth : nullptr};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = hasDepth ? 2U : 1U,
                                         .pAttachments = attachments.data(),
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount =
                                             static_cast<std::uint32_t>(dependencies.size()),
                                         .pDependencies = dependencies.data()};
    return context.createObject(vk.vkCreateRenderPass, info, vk.vkDestroyRenderPass,
                                "creating a render pass");
}

gpu::UniqueHandle<VkFramebuffer> makeFramebuffer(const gpu::Context& context,
                                                 const RasterFunctions& vk, VkRenderPass renderPass,
                                                 std::span<const VkImageView> views,
                                                 VkExtent2D extent) {
    const VkPhysicalDeviceLimits& limits = context.limits();
    if (extent.width > limits.maxFramebufferWidth || extent.height > limits.maxFramebufferHeight)
        fail(ErrorCode::LimitExceeded,
             "the image has {}x{} pixels, and {} draws at most {}x{} (maxFramebufferWidth)",
             extent.width, extent.height, context.info().name, limits.maxFramebufferWidth,
             limits.maxFramebufferHeight);
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = renderPass,
                                          .attachmentCount =
                                              static_cast<std::uint32_t>(views.size()),
                                          .pAttachments = views.data(),
                                          .width = extent.width,
                                          .height = extent.height,
                                          .layers = 1};
    return context.createObject(vk.vkCreateFramebuffer, info, vk.vkDestroyFramebuffer,
                                "creating a framebuffer");
}

void beginPass(const RasterFunctions& vk, const gpu::Commands& commands, VkRenderPass renderPass,
               VkFramebuffer framebuffer, VkExtent2D extent, std::span<const VkClearValue> clears) {
    const VkRect2D whole = {.extent = extent};
    const VkViewport viewport = {.width = static_cast<float>(extent.width),
                                 .height = static_cast<float>(extent.height),
                                 .maxDepth = 1};
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = renderPass,
                                        .framebuffer = framebuffer,
                                        .renderArea = whole,
                                        .clearValueCount =
                                            static_cast<std::uint32_t>(clears.size()),
                                        .pClearValues = clears.data()};
    vk.vkCmdBeginRenderPass(commands.handle(), &info, VK_SUBPASS_CONTENTS_INLINE);
    vk.vkCmdSetViewport(commands.handle(), 0, 1, &viewport);
    vk.vkCmdSetScissor(commands.handle(), 0, 1, &whole);
}

RasterPipeline::RasterPipeline(const gpu::Context& context, const RasterFunctions& vk,
                               VkRenderPass renderPass, const Shaders& shaders,
                               const gpu::Resources& layoutResources, BlendMode blendMode)
    : context_(context),
      shaders_(shaders),
      layout_(context, describeLayout(layoutResources), kRasterStages) {
    const gpu::UniqueHandle<VkShaderModule> vertex =
        gpu::makeShaderModule(context, shaders.vertex.words);
    const gpu::UniqueHandle<VkShaderModule> fragment =
        gpu::makeShaderModule(context, shaders.fragment.words);
    const std::array stages = {describeShaderStage(VK_SHADER_STAGE_VERTEX_BIT, vertex.get()),
                               describeShaderStage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment.get())};
    const bool isBlended = blendMode == BlendMode::AlphaBlended;
    const VkPipelineColorBlendStateCreateInfo blending = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = isBlended ? &kAlphaBlend : &kReplace};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = shaders_.topology};
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = stages.size(),
        .pStages = stages.data(),
        .pVertexInputState = &kNoVertexBuffers,
        .pInputAssemblyState = &assembly,
        .pViewportState = &kOneViewport,
        .pRasterizationState = &kNoCulling,
        .pMultisampleState = &kOneSample,
        .pDepthStencilState = isBlended ? nullptr : &kReversedDepth,
        .pColorBlendState = &blending,
        .pDynamicState = &kDynamicState,
        .layout = layout_.handle(),
        .renderPass = renderPass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    context.check(vk.vkCreateGraphicsPipelines(context.device(), context.pipelineCache().handle(),
                                               1, &info, nullptr, &pipeline),
                  "compiling a shader");
    pipeline_ = {context.device(), pipeline, context.vk().vkDestroyPipeline};
}

void RasterPipeline::bind(gpu::Commands& commands, const gpu::Resources& resources,
                          std::span<const std::byte> constants) const {
    const gpu::DeviceFunctions& vk = context_.vk();
    VkDescriptorSet set = commands.getDescriptorSet(layout_, resources);
    vk.vkCmdBindPipeline(commands.handle(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
    vk.vkCmdBindDescriptorSets(commands.handle(), VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.handle(),
                               0, 1, &set, 0, nullptr);
    if (!constants.empty())
        vk.vkCmdPushConstants(commands.handle(), layout_.handle(), kRasterStages, 0,
                              static_cast<std::uint32_t>(constants.size()), constants.data());
}

} // namespace wildfire::render
