// The engine's renderer: one pass, whose shader samples Wildfire's two fields without a copy.
#pragma once

#include "gpu.hpp"

#include <wildfire/vulkan_visual.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace engine {

/// Red, green, blue and alpha.
using Colour = std::array<std::uint8_t, 4>;

class View {
public:
    View(Gpu& gpu, VkExtent2D size, const wildfire::VulkanVisualField& fire,
         const wildfire::VulkanVisualField& water);

    void draw(VkCommandBuffer commands) const;

    /// The last picture drawn, from its top row. It stands in for a window.
    std::vector<Colour> screenshot();

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& requirements,
                            VkMemoryPropertyFlags requiredFlags);
    void createPass();
    void createTarget();
    void bindFields(const std::array<wildfire::VulkanVisualField, 2>& fields);
    void createPipeline();

    Gpu& gpu_;
    VkDevice device_;
    VkExtent2D size_;
    VkRenderPass pass_ = VK_NULL_HANDLE;
    VkImage target_ = VK_NULL_HANDLE;
    VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
    VkDescriptorSet fields_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    Cleanup cleanup_;
};

} // namespace engine
