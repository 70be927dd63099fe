// Helpers for the workloads that use the C API.
#pragma once

#include "cpu/context.hpp"

#include <wildfire/fire/settings.hpp>
#include <wildfire/vulkan_interop.hpp>
#include <wildfire/wildfire.h>

namespace wildfire::bench {

inline void checkResult(WfResult result) {
    if (result != WF_OK)
        throw Error(static_cast<ErrorCode>(result), wfLastError());
}

inline WfDevice createEquivalentDevice(const Device& device) {
    WfDevice created = {};
    if (device.info().backend == Backend::Cpu) {
        WfDeviceSettings settings = {};
        checkResult(wfDefaultDeviceSettings(&settings, sizeof settings));
        settings.backend = WF_BACKEND_CPU;
        settings.threadCount =
            static_cast<int>(cpu::getContext(device)->threadPool().threadCount());
        checkResult(wfDeviceCreate(&settings, &created));
        return created;
    }
    const VulkanHandles& hostHandles = vulkanHandles(device);
    const WfVulkanHandles handles = {sizeof handles,
                                     hostHandles.queueFamily,
                                     reinterpret_cast<void*>(hostHandles.getInstanceProcAddr),
                                     hostHandles.instance,
                                     hostHandles.physicalDevice,
                                     hostHandles.device,
                                     hostHandles.queue};
    checkResult(wfDeviceBorrow(&handles, &created));
    return created;
}

/// Uses the cells and materials of `content`.
inline WfFire createCFire(const Device& device, WfFireSettings settings, Size size,
                          const FireContent& content) {
    settings.size = {size.width, size.height, size.depth};
    settings.cells = reinterpret_cast<const std::uint16_t*>(content.cells.data());
    settings.materials = reinterpret_cast<const std::uint32_t*>(content.materials.data());
    settings.cellCount = content.cells.size();

    const WfDevice cDevice = createEquivalentDevice(device);
    WfFire fire = {};
    const WfResult result = wfFireCreate(cDevice, &settings, &fire);
    wfDeviceDestroy(cDevice);
    checkResult(result);
    return fire;
}

} // namespace wildfire::bench
