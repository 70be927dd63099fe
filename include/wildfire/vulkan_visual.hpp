// For hosts whose own Vulkan renderer draws from a visual field, height field or forest field.
#pragma once

#include <wildfire/fire/visual_field.hpp>
#include <wildfire/vulkan_interop.hpp>

namespace wildfire {

class ForestField;
class HeightField;

/// The objects behind a field. They never change, and those of the other form are null.
///
/// Compute shaders write them, on the device's queue. Before you read them on that queue,
/// record a memory barrier from SHADER_WRITE in COMPUTE_SHADER to your access, as
/// CommandRecorder::record does. The next update waits for your reads by itself.
///
/// Another queue of the same family may read them while the field's pending() is false, after that
/// barrier; let its reads finish before the next request. On any queue, let them
/// finish before the field is destroyed.
struct VulkanVisualField {
    /// For sampling and storage. Keep it in the GENERAL layout. A visual field's is 3D and
    /// R8G8B8A8_UNORM; the others are R16G16B16A16_SFLOAT, 2D for heights and 3D for a forest.
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE; ///< Linear, and clamped to the edges.

    /// For storage, uniform texels and transfer. A visual field's texel is a word for
    /// unpackUnorm4x8; that of the others is two, for unpackHalf2x16.
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize bufferBytes = 0;
};

/// On the CPU back end, the first call creates the objects and waits for their upload. It throws
/// if Vulkan is missing or cannot hold the field.
VulkanVisualField vulkanHandles(const VisualField& field);
VulkanVisualField vulkanHandles(const HeightField& field);

VulkanVisualField vulkanHandles(const ForestField& field);

} // namespace wildfire
