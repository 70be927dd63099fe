#pragma once

#include "gpu/vulkan.hpp"

#include <wildfire/device.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace wildfire::gpu {

/// A physical device that can run the kernels.
struct PhysicalDevice {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    std::uint32_t queueFamily = 0;
    DeviceInfo info;

    /// A family with compute but no graphics, if `queueFamily` has graphics.
    std::optional<std::uint32_t> computeOnlyFamily = {};
};

DeviceInfo queryDeviceInfo(const InstanceFunctions& vk, VkPhysicalDevice device);

std::vector<VkQueueFamilyProperties> getQueueFamilies(const InstanceFunctions& vk,
                                                      VkPhysicalDevice device);

/// The device at `settings.index`, or else the fastest.
const PhysicalDevice& selectPhysicalDevice(const std::vector<PhysicalDevice>& candidates,
                                           const DeviceSettings& settings);

/// Wildfire's own Vulkan instance, opened through the loader at run time.
class Instance {
public:
    explicit Instance(const DeviceSettings& settings, std::vector<const char*> extensions = {});
    Instance(PFN_vkGetInstanceProcAddr loader, const DeviceSettings& settings,
             std::vector<const char*> extensions = {});
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    /// Never empty: it throws NoDevice instead.
    std::vector<PhysicalDevice> candidates() const;

    VkInstance handle() const { return handle_; }
    PFN_vkGetInstanceProcAddr getProcAddr() const { return getProcAddr_; }
    const InstanceFunctions& vk() const { return vk_; }

    template <typename Function>
    Function find(const char* name) const {
        return reinterpret_cast<Function>(getProcAddr_(handle_, name));
    }

    bool supportsExtension(VkPhysicalDevice device, std::string_view extension) const;

    /// A device with one queue of each of the candidate's families. The caller destroys it.
    VkDevice openDevice(const PhysicalDevice& candidate,
                        std::vector<const char*> extensions = {}) const;

private:
    void create(std::vector<const char*> extensions, bool validation);
    void destroy();

    PFN_vkGetInstanceProcAddr getProcAddr_ = nullptr;
    VkInstance handle_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    InstanceFunctions vk_;
};

} // namespace wildfire::gpu
