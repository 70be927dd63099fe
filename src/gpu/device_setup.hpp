// What Device needs of the Vulkan back end. It includes no Vulkan header, because a build without
// Vulkan implements it too.
#pragma once

#include <wildfire/device.hpp>

namespace wildfire::gpu {

/// Returns false if no Vulkan device can be a GPU. It loads no driver, which takes far longer than
/// starting the CPU back end.
bool mayHaveGpu(const DeviceSettings& settings);

/// Opens Vulkan for `device`, and describes the physical device. If `acceptsSoftware` is false and
/// the best device is a software driver, opens nothing and returns nullopt.
std::optional<DeviceInfo> openVulkan(Device::Impl& device, bool acceptsSoftware);

} // namespace wildfire::gpu
