#include "render/window/canvas.hpp"

#include "gpu/context.hpp"
#include "wildfire_window_spirv.hpp"

#include <algorithm>

namespace wildfire::window {
namespace {

constexpr VkClearValue kBackground = {.color = {{0.05F, 0.05F, 0.06F, 1}}};

/// What the shaders are bound with.
struct CanvasBindings {
    gpu::BufferRange vertices = {};
    const gpu::Texture* texture = nullptr;

    gpu::Resources resources() const {
        return {.buffers = {&vertices, 1}, .sampled = {&texture, 1}};
    }
};

VkRect2D getScissor(const Batch& batch, VkExtent2D extent) {
    const auto width = static_cast<int>(extent.width);
    const auto height = static_cast<int>(extent.height);
    const int left = std::clamp(batch.left, 0, width);
    const int top = std::clamp(batch.top, 0, height);
    return {{left, top},
            {static_cast<std::uint32_t>(std::clamp(batch.right, left, width) - left),
             static_cast<std::uint32_t>(std::clamp(batch.bottom, top, height) - top)}};
}

} // namespace

Canvas::Canvas(const Display& display, VkRenderPass renderPass)
    : windowVk_(display.vk()),
      context_(display.context()),
      rasterVk_(context_),
      renderPass_(renderPass),
      pipeline_(context_, rasterVk_, renderPass, {spirv::canvas_vert, spirv::canvas_frag},
                CanvasBindings().resources(), render::BlendMode::AlphaBlended),
      uploadCommands_(context_) {
    const gpu::Buffer clearPixel(context_, sizeof(Pixel), gpu::Memory::Upload);
    clearPixel.mapped<Pixel>().front() = {.alpha = 0};
    fillTexture(TextureId::Glyphs, clearPixel, {1, 1});
    fillTexture(TextureId::Image, clearPixel, {1, 1});
}

void Canvas::fillTexture(TextureId texture, const gpu::Buffer& pixels, Resolution size) {
    const VkExtent3D extent = {static_cast<std::uint32_t>(size.width),
                               static_cast<std::uint32_t>(size.height), 1};
    gpu::Texture& target = textures_[static_cast<std::size_t>(texture)];
    if (target.size().width != extent.width || target.size().height != extent.height)
        target = gpu::Texture(context_, {.size = extent, .isVolume = false}, "the window");

    uploadCommands_.begin();
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                    .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = target.handle(),
                                    .subresourceRange = gpu::kFullSubresourceRange};
    context_.vk().vkCmdPipelineBarrier(
        uploadCommands_.handle(), VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
        VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = extent};
    windowVk_.vkCmdCopyBufferToImage(uploadCommands_.handle(), pixels.handle(), target.handle(),
                                     barrier.newLayout, 1, &region);
    barrier.srcAccessMask = std::exchange(barrier.dstAccessMask, VK_ACCESS_SHADER_READ_BIT);
    barrier.oldLayout = std::exchange(barrier.newLayout, target.descriptor().imageLayout);
    context_.vk().vkCmdPipelineBarrier(uploadCommands_.handle(), VK_PIPELINE_STAGE_TRANSFER_BIT,
                                       VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, 0, nullptr, 0,
                                       nullptr, 1, &barrier);
    uploadCommands_.submitAndWait();
}

void Canvas::record(gpu::Commands& commands, const DrawList& drawList, VkFramebuffer target,
                    VkExtent2D extent) {
    gpu::reserve(context_, vertices_, std::span(drawList.vertices).size_bytes(),
                 gpu::Memory::Upload);
    std::ranges::copy(drawList.vertices, vertices_.mapped<Vertex>().begin());

    const std::array size = {static_cast<float>(extent.width), static_cast<float>(extent.height)};
    render::beginPass(rasterVk_, commands, renderPass_, target, extent, {&kBackground, 1});
    std::uint32_t first = 0;
    for (const Batch& batch : drawList.batches) {
        const CanvasBindings bindings = {vertices_.whole(),
                                         &textures_[static_cast<std::size_t>(batch.texture)]};
        pipeline_.bind(commands, bindings.resources(), std::as_bytes(std::span(size)));
        const VkRect2D scissor = getScissor(batch, extent);
        rasterVk_.vkCmdSetScissor(commands.handle(), 0, 1, &scissor);
        rasterVk_.vkCmdDraw(commands.handle(), batch.vertexCount, 1, first, 0);
        first += batch.vertexCount;
    }
    rasterVk_.vkCmdEndRenderPass(commands.handle());
}

} // namespace wildfire::window
