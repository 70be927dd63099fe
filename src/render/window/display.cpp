#include "render/window/display.hpp"

#include "base/checks.hpp"
#include "base/device_impl.hpp"
#include "gpu/context.hpp"

#include <algorithm>

namespace wildfire::window {

Display::Display(const DeviceSettings& settings, const SurfaceFactory& factory)
    : instance_(settings, factory.instanceExtensions) {
#define WILDFIRE_LOOK_UP(name) vk_.name = instance_.find<PFN_##name>(#name);
    WILDFIRE_WINDOW_FUNCTIONS(WILDFIRE_LOOK_UP)
#undef WILDFIRE_LOOK_UP
    try {
        gpu::check(factory.make(instance_.handle(), &surface_), "attaching to the window");
        gpu::PhysicalDevice chosen = chooseDevice(settings);
        chosen.computeOnlyFamily.reset(); // A borrowed device has one queue.
        handles_ = {.getInstanceProcAddr = instance_.getProcAddr(),
                    .instance = instance_.handle(),
                    .physicalDevice = chosen.handle,
                    .device = instance_.openDevice(chosen, {VK_KHR_SWAPCHAIN_EXTENSION_NAME}),
                    .queueFamily = chosen.queueFamily};
        vk_.vkGetDeviceQueue(handles_.device, handles_.queueFamily, 0, &handles_.queue);
        DeviceSettings resolved = settings;
        resolved.backend = getRequestedBackend(settings);
        device_ = std::make_unique<Device>(borrowDevice(handles_, resolved));
    } catch (...) {
        destroy();
        throw;
    }
}

std::optional<std::uint32_t> Display::findPresentQueueFamily(VkPhysicalDevice device) const {
    constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if (!instance_.supportsExtension(device, VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        return std::nullopt;
    const std::vector<VkQueueFamilyProperties> families =
        gpu::getQueueFamilies(instance_.vk(), device);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        VkBool32 presents = VK_FALSE;
        vk_.vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface_, &presents);
        if (presents == VK_TRUE && (families[family].queueFlags & kNeeded) == kNeeded)
            return family;
    }
    return std::nullopt;
}

gpu::PhysicalDevice Display::chooseDevice(const DeviceSettings& settings) {
    const std::vector<gpu::PhysicalDevice> usable = instance_.candidates();
    std::vector<gpu::PhysicalDevice> presenting;
    for (const gpu::PhysicalDevice& candidate : usable) {
        if (const std::optional<std::uint32_t> family = findPresentQueueFamily(candidate.handle))
            presenting.push_back({candidate.handle, *family, candidate.info});
    }
    if (presenting.empty())
        fail(ErrorCode::NoDevice, "no Vulkan device can draw on this display; 'wildfire run' "
                                  "makes pictures without one");

    const auto desired =
        std::ranges::find(presenting, gpu::selectPhysicalDevice(usable, settings).handle,
                          &gpu::PhysicalDevice::handle);
    isChosenDevice_ = desired != presenting.end();
    return isChosenDevice_ ? *desired : gpu::selectPhysicalDevice(presenting, {});
}

void Display::waitUntilIdle() const {
    // A lost device is reported by the next call; this one also runs in destructors.
    const std::scoped_lock lock(*context().handles().queueMutex);
    vk_.vkQueueWaitIdle(handles_.queue);
}

void Display::destroy() {
    device_.reset();
    if (handles_.device != VK_NULL_HANDLE)
        vk_.vkDestroyDevice(handles_.device, nullptr);
    if (surface_ != VK_NULL_HANDLE)
        vk_.vkDestroySurfaceKHR(instance_.handle(), surface_, nullptr);
}

} // namespace wildfire::window
