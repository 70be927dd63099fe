// Selects a Device's back end.
#include "base/checks.hpp"
#include "base/device_impl.hpp"
#include "base/system.hpp"
#include "cpu/context.hpp"
#include "gpu/device_setup.hpp"

namespace wildfire {

Backend getRequestedBackend(const DeviceSettings& settings) {
    if (settings.backend != Backend::Auto)
        return settings.backend;
    if (settings.index || !settings.adapterId.empty())
        return Backend::Vulkan;
    const std::string name = system::getEnvironmentVariable("WILDFIRE_BACKEND").value_or("auto");
    for (const Backend backend : {Backend::Auto, Backend::Cpu, Backend::Vulkan}) {
        if (name == toString(backend))
            return backend;
    }
    fail(ErrorCode::InvalidArgument, "WILDFIRE_BACKEND is '{}'; expected auto, cpu or vulkan",
         name);
}

namespace {

std::optional<DeviceInfo> openGpuIfPresent(Device::Impl& device) {
    try {
        return gpu::mayHaveGpu(device.settings) ? gpu::openVulkan(device, false) : std::nullopt;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NoLoader && error.code() != ErrorCode::NoDevice)
            throw;
        return std::nullopt;
    }
}

} // namespace

Device::Device(const DeviceSettings& settings) : impl_(std::make_shared<Impl>()) {
    impl_->settings = settings;
    impl_->cpuContext = std::make_shared<cpu::Context>(settings);
    const Backend backend = getRequestedBackend(settings);
    std::optional<DeviceInfo> vulkanInfo;
    if (backend == Backend::Vulkan)
        vulkanInfo = gpu::openVulkan(*impl_, true);
    else if (backend == Backend::Auto)
        vulkanInfo = openGpuIfPresent(*impl_);
    impl_->info = vulkanInfo.value_or(impl_->cpuContext->getInfo());
}

} // namespace wildfire
