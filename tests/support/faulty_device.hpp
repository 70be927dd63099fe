#pragma once

#include "support/vulkan_device.hpp"

#include <wildfire/vulkan_interop.hpp>

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>

namespace wildfire::test {

struct Faults {
    int allocationsLeft = std::numeric_limits<int>::max();
    bool lost = false;         ///< Submissions report a lost device.
    bool stallsFences = false; ///< vkGetFenceStatus always reports VK_NOT_READY.

    /// If set, vkGetFenceStatus reports completion exactly one frame after the submission.
    std::optional<int> frame;

    /// Called with the function's name before each fallible call. An error result replaces the
    /// call.
    std::function<VkResult(std::string_view function)> injectFault;

    int submissions = 0;
    int waits = 0;
    int descriptorWrites = 0;
    int liveObjects = 0; ///< Created or allocated, and not yet destroyed.
};

/// A real device, borrowed as a game's would be, through functions that can be made to fail.
/// Vulkan's functions carry no state, so there may be only one at a time.
class FaultyDevice {
public:
    FaultyDevice();
    ~FaultyDevice();
    FaultyDevice(const FaultyDevice&) = delete;
    FaultyDevice& operator=(const FaultyDevice&) = delete;

    /// Borrows the device again, as after a loss. Pipelines are cached, so a test may call it
    /// often.
    Device borrow() const;

    const Device& device() const { return *borrowed_; }
    Faults& faults() const;

private:
    Device real_ = createVulkanDevice();
    std::unique_ptr<Device> borrowed_;
};

} // namespace wildfire::test
