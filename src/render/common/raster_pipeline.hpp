#pragma once

#include "gpu/commands.hpp"
#include "gpu/context.hpp"
#include "gpu/shader_code.hpp"

namespace wildfire::render {

#define WILDFIRE_RASTER_FUNCTIONS(X)                                                               \
    X(vkCmdBeginRenderPass)                                                                        \
    X(vkCmdDraw)                                                                                   \
    X(vkCmdEndRenderPass)                                                                          \
    X(vkCmdSetScissor)                                                                             \
    X(vkCmdSetViewport)                                                                            \
    X(vkCreateFramebuffer)                                                                         \
    X(vkCreateGraphicsPipelines)                                                                   \
    X(vkCreateRenderPass)                                                                          \
    X(vkDestroyFramebuffer)                                                                        \
    X(vkDestroyRenderPass)                                                                         \
    X(vkGetPhysicalDeviceFormatProperties)

/// The Vulkan functions that only graphics pipelines need.
struct RasterFunctions {
    /// Throws NoDevice if the context's queue cannot draw.
    explicit RasterFunctions(const gpu::Context& context);

    WILDFIRE_RASTER_FUNCTIONS(WILDFIRE_DECLARE_FUNCTION)
};

/// Creates a render pass with one subpass, which leaves a colour attachment in `finalLayout`, and
/// expects it there if it loads it. It also has a transient depth attachment, unless `depthFormat`
/// is undefined.
gpu::UniqueHandle<VkRenderPass>
makeRenderPass(const gpu::Context& context, const RasterFunctions& vk, VkFormat colourFormat,
               VkImageLayout finalLayout, VkFormat depthFormat = VK_FORMAT_UNDEFINED,
               std::span<const VkSubpassDependency> dependencies = {},
               VkAttachmentLoadOp colourLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR);

/// Throws LimitExceeded if `extent` exceeds the device's framebuffer limits.
gpu::UniqueHandle<VkFramebuffer> makeFramebuffer(const gpu::Context& context,
                                                 const RasterFunctions& vk, VkRenderPass renderPass,
                                                 std::span<const VkImageView> views,
                                                 VkExtent2D extent);

/// Begins a render pass over the whole of a framebuffer.
void beginPass(const RasterFunctions& vk, const gpu::Commands& commands, VkRenderPass renderPass,
               VkFramebuffer framebuffer, VkExtent2D extent, std::span<const VkClearValue> clears);

/// A vertex and a fragment shader. Both see every binding, read-only, and the push constants.
struct Shaders {
    gpu::ShaderCode vertex;
    gpu::ShaderCode fragment;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
};

/// How overlapping triangles combine.
enum class BlendMode {
    DepthTested,  ///< The greatest depth wins (reversed z).
    AlphaBlended, ///< Later triangles are blended over earlier ones.
};

/// A graphics pipeline and its descriptor layout.
class RasterPipeline {
public:
    /// Only the number of each kind of resource in `layoutResources` is used.
    RasterPipeline(const gpu::Context& context, const RasterFunctions& vk, VkRenderPass renderPass,
                   const Shaders& shaders, const gpu::Resources& layoutResources,
                   BlendMode blendMode);

    bool usesShaders(const Shaders& shaders) const {
        return shaders.vertex.words.data() == shaders_.vertex.words.data() &&
               shaders.fragment.words.data() == shaders_.fragment.words.data() &&
               shaders.topology == shaders_.topology;
    }

    void bind(gpu::Commands& commands, const gpu::Resources& resources,
              std::span<const std::byte> constants) const;

private:
    const gpu::Context& context_;
    Shaders shaders_;
    gpu::Layout layout_;
    gpu::UniqueHandle<VkPipeline> pipeline_;
};

} // namespace wildfire::render
