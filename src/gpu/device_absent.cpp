// Replaces this module when WILDFIRE_WITH_VULKAN is off.
#include "gpu/absent.hpp"
#include "gpu/device_setup.hpp"

namespace wildfire {

bool gpu::mayHaveGpu(const DeviceSettings& /*settings*/) {
    return false;
}

std::optional<DeviceInfo> gpu::openVulkan(Device::Impl& /*device*/, bool /*acceptsSoftware*/) {
    failWithoutVulkan("the vulkan back end");
}

std::vector<DeviceInfo> listDevices(const DeviceSettings& /*settings*/) {
    gpu::failWithoutVulkan("listDevices");
}

std::vector<std::byte> Device::savePipelineCache() const {
    return {};
}

bool Device::loadPipelineCache(std::span<const std::byte> bytes) const {
    return bytes.empty();
}

} // namespace wildfire
