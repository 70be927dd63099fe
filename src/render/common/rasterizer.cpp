#include "render/common/rasterizer.hpp"

#include "render/common/frame_resources.hpp"

#include <array>

namespace wildfire::render {
namespace {

constexpr gpu::TextureFormat kGBufferFormat = gpu::TextureFormat::Rgba16ui;

constexpr VkPipelineStageFlags kCompute =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkPipelineStageFlags kGraphics = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
constexpr VkAccessFlags kAnyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

/// Vulkan guarantees support for at least one of the two formats.
VkFormat chooseDepthFormat(const RasterFunctions& vk, const gpu::Context& context) {
    VkFormatProperties floats = {};
    vk.vkGetPhysicalDeviceFormatProperties(context.handles().physicalDevice, VK_FORMAT_D32_SFLOAT,
                                           &floats);
    return (floats.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

gpu::UniqueHandle<VkRenderPass> makeGBufferPass(const gpu::Context& context,
                                                const RasterFunctions& vk, VkFormat depthFormat) {
    constexpr VkSubpassDependency kAfterEarlierCommands = {
        VK_SUBPASS_EXTERNAL, 0, kCompute | kGraphics, kGraphics, kAnyAccess, kAnyAccess};
    return makeRenderPass(context, vk, static_cast<VkFormat>(kGBufferFormat),
                          VK_IMAGE_LAYOUT_GENERAL, depthFormat, {&kAfterEarlierCommands, 1},
                          VK_ATTACHMENT_LOAD_OP_LOAD);
}

gpu::Resources getResources(const Draw& draw) {
    return {.buffers = draw.bindings.buffers,
            .sampled = draw.bindings.sampled,
            .texelViews = draw.bindings.texelViews};
}

} // namespace

struct Rasterizer::GBuffer {
    Resolution resolution;
    gpu::Texture colour;
    gpu::DeviceImage depth;
    gpu::UniqueHandle<VkFramebuffer> framebuffer = {};
};

Rasterizer::Rasterizer(gpu::Context& context)
    : context_(context),
      vk_(context),
      clear_(context, spirv::clear_gbuffer_comp),
      depthFormat_(chooseDepthFormat(vk_, context)),
      renderPass_(makeGBufferPass(context, vk_, depthFormat_)) {}

Rasterizer::~Rasterizer() = default;

void Rasterizer::resize(Resolution resolution) {
    if (target_ && target_->resolution == resolution)
        return;
    target_.reset();
    gpu::Texture texture = makeImageTexture(context_, resolution, kGBufferFormat);
    clearTexturesAndWait(context_, {&texture});
    const VkExtent3D size = texture.size();
    gpu::DeviceImage depth(context_, size, /*isVolume=*/false, depthFormat_,
                           VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_ASPECT_DEPTH_BIT);
    auto created =
        std::make_unique<GBuffer>(GBuffer{resolution, std::move(texture), std::move(depth)});
    const std::array views = {created->colour.descriptor().imageView, created->depth.view()};
    created->framebuffer =
        makeFramebuffer(context_, vk_, renderPass_.get(), views, {size.width, size.height});
    target_ = std::move(created);
}

const RasterPipeline& Rasterizer::getPipeline(const Draw& draw) {
    for (const RasterPipeline& pipeline : pipelines_) {
        if (pipeline.usesShaders(draw.shaders))
            return pipeline;
    }
    return pipelines_.emplace_back(context_, vk_, renderPass_.get(), draw.shaders,
                                   getResources(draw), BlendMode::DepthTested);
}

void Rasterizer::clear(gpu::Commands& commands) {
    clear_.start(commands, {.stored = {&colour()}}, 0U, colour().size());
}

void Rasterizer::draw(gpu::Commands& commands, std::span<const Draw> draws) {
    const VkExtent3D size = colour().size();
    const std::array<VkClearValue, 2> zeros = {};
    beginPass(vk_, commands, renderPass_.get(), target_->framebuffer.get(),
              {size.width, size.height}, zeros);
    for (const Draw& draw : draws) {
        getPipeline(draw).bind(commands, getResources(draw), draw.constants);
        vk_.vkCmdDraw(commands.handle(), draw.vertexCount, draw.instanceCount, 0, 0);
    }
    vk_.vkCmdEndRenderPass(commands.handle());
}

void Rasterizer::waitForDraws(gpu::Commands& commands) const {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = kAnyAccess,
                                     .dstAccessMask = kAnyAccess};
    context_.vk().vkCmdPipelineBarrier(commands.handle(), kGraphics, kCompute, 0, 1, &barrier, 0,
                                       nullptr, 0, nullptr);
}

const gpu::Texture& Rasterizer::colour() const {
    return target_->colour;
}

} // namespace wildfire::render
