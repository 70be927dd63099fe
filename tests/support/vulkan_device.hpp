#pragma once

#include <wildfire/device.hpp>

namespace wildfire::test {

/// A GPU, or lavapipe where Backend::Auto would select the CPU back end.
inline Device createVulkanDevice() {
    return Device({.backend = Backend::Vulkan});
}

} // namespace wildfire::test
