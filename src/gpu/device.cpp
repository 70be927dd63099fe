// The calls on a Device that need Vulkan.
#include "base/checks.hpp"
#include "base/device_impl.hpp"
#include "base/system.hpp"
#include "cpu/context.hpp"
#include "gpu/context.hpp"
#include "gpu/device_setup.hpp"
#include "gpu/pipeline_cache.hpp"

#include <algorithm>
#include <utility>

namespace wildfire {
namespace {

/// Opens Vulkan for a device of the CPU back end. `device.gpuContextMutex` must be locked.
void openDeferredVulkan(Device::Impl& device) {
    try {
        gpu::openVulkan(device, true);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NoLoader && error.code() != ErrorCode::NoDevice)
            throw;
        fail(error.code(), "forests and rendering need Vulkan, even on the CPU back end: {}",
             error.what());
    }
    if (device.onVulkanOpened)
        device.onVulkanOpened(*device.gpuContext);
    device.gpuContext->pipelineCache().load(std::exchange(device.deferredPipelineCache, {}));
}

} // namespace

bool gpu::mayHaveGpu(const DeviceSettings& settings) {
    // A driver or loader that the user names may reach a GPU by other means.
    constexpr std::array kOverrides = {"WILDFIRE_VULKAN_LOADER", "VK_DRIVER_FILES",
                                       "VK_ADD_DRIVER_FILES", "VK_ICD_FILENAMES"};
    return !settings.loader.empty() || system::mayHaveGpuDevice() ||
           std::ranges::any_of(kOverrides, [](const char* name) {
               return system::getEnvironmentVariable(name).has_value();
           });
}

std::optional<DeviceInfo> gpu::openVulkan(Device::Impl& device, bool acceptsSoftware) {
    auto instance = std::make_unique<Instance>(device.settings);
    const PhysicalDevice selected = selectPhysicalDevice(instance->candidates(), device.settings);
    if (selected.info.kind == DeviceKind::Cpu && !acceptsSoftware)
        return std::nullopt;
    device.gpuContext = std::make_shared<Context>(std::move(instance), selected);
    return selected.info;
}

std::shared_ptr<gpu::Context> gpu::getContext(const Device& device) {
    Device::Impl& impl = Device::Impl::get(device);
    const std::scoped_lock lock(impl.gpuContextMutex);
    if (!impl.gpuContext)
        openDeferredVulkan(impl);
    return impl.gpuContext;
}

std::vector<DeviceInfo> listDevices(const DeviceSettings& settings) {
    const gpu::Instance instance(settings);
    std::vector<DeviceInfo> devices;
    for (const gpu::PhysicalDevice& candidate : instance.candidates())
        devices.push_back(candidate.info);
    return devices;
}

std::vector<std::byte> Device::savePipelineCache() const {
    const std::scoped_lock lock(impl_->gpuContextMutex);
    if (impl_->gpuContext)
        return impl_->gpuContext->pipelineCache().save();
    return impl_->deferredPipelineCache.empty() ? gpu::PipelineCache::saveEmpty()
                                                : impl_->deferredPipelineCache;
}

bool Device::loadPipelineCache(std::span<const std::byte> bytes) const {
    const std::scoped_lock lock(impl_->gpuContextMutex);
    if (impl_->gpuContext)
        return impl_->gpuContext->pipelineCache().load(bytes);
    if (!gpu::PipelineCache::isIntact(bytes))
        return false;
    impl_->deferredPipelineCache.assign(bytes.begin(), bytes.end());
    return true;
}

Device borrowDevice(const VulkanHandles& handles, const DeviceSettings& settings) {
    auto impl = std::make_shared<Device::Impl>();
    impl->settings = settings;
    impl->cpuContext = std::make_shared<cpu::Context>(settings);
    impl->gpuContext = std::make_shared<gpu::Context>(handles);
    impl->info =
        settings.backend == Backend::Cpu ? impl->cpuContext->getInfo() : impl->gpuContext->info();
    return Device::Impl::wrap(std::move(impl));
}

const VulkanHandles& vulkanHandles(const Device& device) {
    const std::shared_ptr<gpu::Context> context = gpu::getContext(device);
    context->useMainQueue();
    return context->handles();
}

} // namespace wildfire
