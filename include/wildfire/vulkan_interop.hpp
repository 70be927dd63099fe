// For hosts that have a Vulkan device of their own. Only the vulkan_ headers include Vulkan's.
#pragma once

#include <wildfire/device.hpp>

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <mutex>

namespace wildfire {

/// A Vulkan 1.2 device and one of its compute queues. No feature or extension is needed.
struct VulkanHandles {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    std::uint32_t queueFamily = 0;

    /// Locked around each vkQueueSubmit. Provide one if other threads use the queue.
    std::mutex* queueMutex = nullptr;
};

/// Runs Wildfire on the host's device. The host keeps ownership of the handles, which must outlive
/// the returned Device and its solvers. `settings` gives the threads, scheduler and instruction
/// set. With Backend::Cpu, only forests, renderers and GPU-side fields use the host's device.
Device borrowDevice(const VulkanHandles& handles, const DeviceSettings& settings = {});

/// The handles behind a device, valid while it lives. Lock `queueMutex` to use the queue. On the
/// CPU back end it opens Vulkan.
const VulkanHandles& vulkanHandles(const Device& device);

} // namespace wildfire
