#pragma once

#include "gpu/context.hpp"
#include "gpu/instance.hpp"
#include "render/window/functions.hpp"

#include <wildfire/vulkan_interop.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace wildfire::window {

/// Supplied by the window system.
struct SurfaceFactory {
    std::vector<const char*> instanceExtensions;
    std::function<VkResult(VkInstance, VkSurfaceKHR*)> make;
};

/// A Vulkan instance, a window surface, and a device that can present to it: the device that the
/// settings select if it can, and otherwise the fastest that can.
class Display {
public:
    Display(const DeviceSettings& settings, const SurfaceFactory& factory);
    ~Display() { destroy(); }
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    /// Borrowed: its copies must not outlive the display.
    Device device() const { return *device_; }
    gpu::Context& context() const { return *gpu::getContext(*device_); }
    bool isChosenDevice() const { return isChosenDevice_; }

    const Functions& vk() const { return vk_; }
    VkSurfaceKHR surface() const { return surface_; }

    /// Waits for all submitted and presented work.
    void waitUntilIdle() const;

private:
    std::optional<std::uint32_t> findPresentQueueFamily(VkPhysicalDevice device) const;
    gpu::PhysicalDevice chooseDevice(const DeviceSettings& settings);
    void destroy();

    gpu::Instance instance_;
    VulkanHandles handles_;
    Functions vk_;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    std::unique_ptr<Device> device_;
    bool isChosenDevice_ = false;
};

} // namespace wildfire::window
