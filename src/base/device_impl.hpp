#pragma once

#include <wildfire/device.hpp>

#include <memory>
#include <mutex>

namespace wildfire {

namespace cpu {
class Context;
}
namespace gpu {
class Context;
}

/// The state that copies of a Device share. Use cpu::getContext and gpu::getContext to access it.
struct Device::Impl {
    static Impl& get(const Device& device) { return *device.impl_; }
    static Device wrap(std::shared_ptr<Impl> impl) { return Device(std::move(impl)); }

    DeviceSettings settings;
    DeviceInfo info;

    /// Never null: host-side work uses its threads on both back ends.
    std::shared_ptr<cpu::Context> cpuContext;

    /// On the CPU back end, null until a forest, a renderer or an interop call needs Vulkan.
    std::shared_ptr<gpu::Context> gpuContext;
    std::mutex gpuContextMutex; ///< Also guards the two members below.

    /// The last pipeline cache that was loaded while `gpuContext` was null.
    std::vector<std::byte> deferredPipelineCache;

    /// Called, with the mutex locked, when `gpuContext` is created lazily. It must not throw.
    std::function<void(gpu::Context&)> onVulkanOpened;
};

/// Null while the CPU back end has not opened Vulkan. Unlike gpu::getContext, it never opens it.
inline std::shared_ptr<gpu::Context> findGpuContext(const Device& device) {
    Device::Impl& impl = Device::Impl::get(device);
    const std::scoped_lock lock(impl.gpuContextMutex);
    return impl.gpuContext;
}

/// Resolves Auto where `settings.index` or WILDFIRE_BACKEND decides it.
Backend getRequestedBackend(const DeviceSettings& settings);

} // namespace wildfire
