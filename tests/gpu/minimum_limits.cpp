// A Vulkan layer under which a device offers only the limits that Vulkan 1.2 guarantees.
#include "gpu/kernel.hpp"

#include <vulkan/vk_layer.h>

#include <string_view>

namespace {

PFN_vkGetInstanceProcAddr nextGetProcAddr = nullptr;
PFN_vkGetPhysicalDeviceProperties nextProperties = nullptr;
PFN_vkGetPhysicalDeviceProperties2 nextProperties2 = nullptr;

void lower(VkPhysicalDeviceLimits& limits) {
    // The one exception: Vulkan guarantees 4.
    limits.maxPerStageDescriptorStorageBuffers = wildfire::gpu::kMaxKernelBuffers;

    limits.maxImageDimension2D = 4096;
    limits.maxImageDimension3D = 256;
    limits.maxTexelBufferElements = 65536;
    limits.maxStorageBufferRange = 1U << 27U;
    limits.maxPushConstantsSize = 128;
    limits.maxMemoryAllocationCount = 4096;
    limits.maxSamplerAllocationCount = 4000;
    limits.maxBoundDescriptorSets = 4;
    limits.maxPerStageDescriptorSamplers = 16;
    limits.maxPerStageDescriptorSampledImages = 16;
    limits.maxPerStageDescriptorStorageImages = 4;
    limits.maxPerStageResources = 128;
    limits.maxDescriptorSetStorageBuffers = 24;
    limits.maxVertexOutputComponents = 64;
    limits.maxFragmentInputComponents = 64;
    limits.maxComputeSharedMemorySize = 16384;
    limits.maxComputeWorkGroupInvocations = 128;
    for (int axis = 0; axis < 3; ++axis) {
        limits.maxComputeWorkGroupCount[axis] = 65535;
        limits.maxComputeWorkGroupSize[axis] = axis < 2 ? 128 : 64;
    }
    limits.minTexelBufferOffsetAlignment = 256;
    limits.minStorageBufferOffsetAlignment = 256;
    limits.minTexelOffset = -8;
    limits.maxTexelOffset = 7;
    limits.maxFramebufferWidth = 4096;
    limits.maxFramebufferHeight = 4096;
}

VKAPI_ATTR void VKAPI_CALL properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* all) {
    nextProperties(device, all);
    lower(all->limits);
}

VKAPI_ATTR void VKAPI_CALL properties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* all) {
    nextProperties2(device, all);
    lower(all->properties.limits);
}

template <typename Function>
Function findNext(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(nextGetProcAddr(instance, name));
}

VKAPI_ATTR VkResult VKAPI_CALL createInstance(const VkInstanceCreateInfo* info,
                                              const VkAllocationCallbacks* callbacks,
                                              VkInstance* instance) {
    // The loader passes the layers below as a list, from which each takes the first.
    auto* chain = static_cast<VkLayerInstanceCreateInfo*>(const_cast<void*>(info->pNext));
    while (chain->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           chain->function != VK_LAYER_LINK_INFO)
        chain = static_cast<VkLayerInstanceCreateInfo*>(const_cast<void*>(chain->pNext));
    nextGetProcAddr = chain->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;

    const VkResult result =
        findNext<PFN_vkCreateInstance>(nullptr, "vkCreateInstance")(info, callbacks, instance);
    if (result != VK_SUCCESS)
        return result;
    nextProperties =
        findNext<PFN_vkGetPhysicalDeviceProperties>(*instance, "vkGetPhysicalDeviceProperties");
    nextProperties2 =
        findNext<PFN_vkGetPhysicalDeviceProperties2>(*instance, "vkGetPhysicalDeviceProperties2");
    return result;
}

} // namespace

extern "C" VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getLayerProcAddr(VkInstance instance,
                                                                     const char* name) {
    const std::string_view requested = name;
    if (requested == "vkGetInstanceProcAddr")
        return reinterpret_cast<PFN_vkVoidFunction>(getLayerProcAddr);
    if (requested == "vkCreateInstance")
        return reinterpret_cast<PFN_vkVoidFunction>(createInstance);
    if (requested == "vkGetPhysicalDeviceProperties")
        return reinterpret_cast<PFN_vkVoidFunction>(properties);
    if (requested == "vkGetPhysicalDeviceProperties2")
        return reinterpret_cast<PFN_vkVoidFunction>(properties2);
    return nextGetProcAddr(instance, name);
}
