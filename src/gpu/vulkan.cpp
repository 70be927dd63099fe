#include "gpu/vulkan.hpp"

#include "base/checks.hpp"

namespace wildfire::gpu {
namespace {

template <typename Function>
void require(Function& target, PFN_vkVoidFunction found, const char* name) {
    if (found == nullptr)
        fail(ErrorCode::NoDevice, "the Vulkan driver has no {}; Wildfire needs Vulkan 1.2", name);
    target = reinterpret_cast<Function>(found);
}

} // namespace

InstanceFunctions::InstanceFunctions(PFN_vkGetInstanceProcAddr getProcAddr, VkInstance instance) {
#define WILDFIRE_LOAD_FUNCTION(name) require(name, getProcAddr(instance, #name), #name);
    WILDFIRE_INSTANCE_FUNCTIONS(WILDFIRE_LOAD_FUNCTION)
#undef WILDFIRE_LOAD_FUNCTION
}

DeviceFunctions::DeviceFunctions(PFN_vkGetDeviceProcAddr getProcAddr, VkDevice device) {
#define WILDFIRE_LOAD_FUNCTION(name) require(name, getProcAddr(device, #name), #name);
    WILDFIRE_DEVICE_FUNCTIONS(WILDFIRE_LOAD_FUNCTION)
#undef WILDFIRE_LOAD_FUNCTION
}

void recordMemoryBarrier(const DeviceFunctions& vk, VkCommandBuffer commands, AccessScope source,
                         AccessScope destination) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = source.access,
                                     .dstAccessMask = destination.access};
    vk.vkCmdPipelineBarrier(commands, source.stages, destination.stages, 0, 1, &barrier, 0, nullptr,
                            0, nullptr);
}

void check(VkResult result, const char* operation) {
    if (result >= VK_SUCCESS)
        return;
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        fail(ErrorCode::OutOfMemory, "the driver ran out of host memory while {}", operation);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_MEMORY_MAP_FAILED:
        fail(ErrorCode::OutOfMemory, "the device ran out of memory while {}", operation);
    case VK_ERROR_DEVICE_LOST:
        fail(ErrorCode::DeviceLost,
             "the device was lost while {} (a driver reset or a removed GPU); "
             "create a new device and new solvers",
             operation);
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_FRAGMENTED_POOL:
    case VK_ERROR_TOO_MANY_OBJECTS:
        fail(ErrorCode::OutOfMemory, "the driver had no room for another object while {}",
             operation);
    case VK_ERROR_SURFACE_LOST_KHR:
        fail(ErrorCode::DeviceFailure, "the window or its display went away while {}", operation);
    default:
        fail(ErrorCode::DeviceFailure, "the Vulkan driver failed with VkResult {} while {}",
             static_cast<int>(result), operation);
    }
}

} // namespace wildfire::gpu
