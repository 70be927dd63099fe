// The engine's own Vulkan device, and its frames in flight. Nothing here is Wildfire's.
#pragma once

#include <wildfire/vulkan_interop.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace engine {

/// Throws unless the call succeeded.
void check(VkResult result);

/// Destroys Vulkan objects in reverse order of creation.
class Cleanup {
public:
    Cleanup() = default;
    ~Cleanup();
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;

    void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

    template <typename Create, typename Info, typename Handle>
    Handle make(VkDevice device, Create create, const Info& info,
                void(VKAPI_PTR* destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
        Handle handle = VK_NULL_HANDLE;
        check(create(device, &info, nullptr, &handle));
        add([=] { destroy(device, handle, nullptr); });
        return handle;
    }

private:
    std::vector<std::function<void()>> steps_;
};

class Gpu {
public:
    /// Validation includes the checks of synchronisation.
    explicit Gpu(bool validation);

    const wildfire::VulkanHandles& handles() const { return handles_; }
    const std::vector<std::string>& validationMessages() const { return messages_; }

    /// Waits for the frame before the last, and begins its command buffer again.
    VkCommandBuffer beginFrame();
    void submitFrame();
    void waitUntilIdle() const;

private:
    struct Frame {
        VkCommandPool pool = VK_NULL_HANDLE;
        VkCommandBuffer commands = VK_NULL_HANDLE;
        VkFence finished = VK_NULL_HANDLE;
    };

    void createInstance(bool validation);
    void choosePhysicalDevice();
    void createDevice();
    Frame createFrame();

    wildfire::VulkanHandles handles_ = {.getInstanceProcAddr = vkGetInstanceProcAddr};
    std::vector<std::string> messages_;
    std::array<Frame, 2> frames_ = {};
    std::size_t current_ = 0;
    Cleanup cleanup_;
};

} // namespace engine
