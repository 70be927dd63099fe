#pragma once

#include "support/vulkan_device.hpp"

#include <wildfire/device.hpp>

namespace wildfire::test {

/// A real device whose only cached memory type is non-coherent, as on many Arm GPUs. A mapping of
/// that type is a separate copy, which only flushing and invalidating synchronise.
/// Vulkan's functions carry no state, so there may be only one at a time.
class NonCoherentDevice {
public:
    NonCoherentDevice();

    const Device& device() const { return borrowed_; }
    int getInvalidationCount() const;

private:
    Device real_ = createVulkanDevice();
    Device borrowed_;
};

} // namespace wildfire::test
