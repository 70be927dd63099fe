// Vulkan's functions, looked up at run time and kept per device: a global table would clash with
// a host that links the loader itself.
#pragma once

#include <vulkan/vulkan_core.h>

#include <utility>

namespace wildfire::gpu {

#define WILDFIRE_INSTANCE_FUNCTIONS(X)                                                             \
    X(vkCreateDevice)                                                                              \
    X(vkDestroyInstance)                                                                           \
    X(vkEnumerateDeviceExtensionProperties)                                                        \
    X(vkEnumeratePhysicalDevices)                                                                  \
    X(vkGetDeviceProcAddr)                                                                         \
    X(vkGetPhysicalDeviceMemoryProperties)                                                         \
    X(vkGetPhysicalDeviceProperties)                                                               \
    X(vkGetPhysicalDeviceProperties2)                                                              \
    X(vkGetPhysicalDeviceQueueFamilyProperties)

#define WILDFIRE_DEVICE_FUNCTIONS(X)                                                               \
    X(vkAllocateCommandBuffers)                                                                    \
    X(vkAllocateDescriptorSets)                                                                    \
    X(vkAllocateMemory)                                                                            \
    X(vkBeginCommandBuffer)                                                                        \
    X(vkBindBufferMemory)                                                                          \
    X(vkBindImageMemory)                                                                           \
    X(vkCmdBindDescriptorSets)                                                                     \
    X(vkCmdBindPipeline)                                                                           \
    X(vkCmdClearColorImage)                                                                        \
    X(vkCmdCopyBuffer)                                                                             \
    X(vkCmdDispatch)                                                                               \
    X(vkCmdDispatchIndirect)                                                                       \
    X(vkCmdExecuteCommands)                                                                        \
    X(vkCmdFillBuffer)                                                                             \
    X(vkCmdPipelineBarrier)                                                                        \
    X(vkCmdPushConstants)                                                                          \
    X(vkCmdResetQueryPool)                                                                         \
    X(vkCmdWriteTimestamp)                                                                         \
    X(vkCreateBuffer)                                                                              \
    X(vkCreateBufferView)                                                                          \
    X(vkCreateCommandPool)                                                                         \
    X(vkCreateComputePipelines)                                                                    \
    X(vkCreateDescriptorPool)                                                                      \
    X(vkCreateDescriptorSetLayout)                                                                 \
    X(vkCreateFence)                                                                               \
    X(vkCreateImage)                                                                               \
    X(vkCreateImageView)                                                                           \
    X(vkCreatePipelineCache)                                                                       \
    X(vkCreatePipelineLayout)                                                                      \
    X(vkCreateQueryPool)                                                                           \
    X(vkCreateSampler)                                                                             \
    X(vkCreateSemaphore)                                                                           \
    X(vkCreateShaderModule)                                                                        \
    X(vkDestroyBuffer)                                                                             \
    X(vkDestroyBufferView)                                                                         \
    X(vkDestroyCommandPool)                                                                        \
    X(vkDestroyDescriptorPool)                                                                     \
    X(vkDestroyDescriptorSetLayout)                                                                \
    X(vkDestroyDevice)                                                                             \
    X(vkDestroyFence)                                                                              \
    X(vkDestroyImage)                                                                              \
    X(vkDestroyImageView)                                                                          \
    X(vkDestroyPipeline)                                                                           \
    X(vkDestroyPipelineCache)                                                                      \
    X(vkDestroyPipelineLayout)                                                                     \
    X(vkDestroyQueryPool)                                                                          \
    X(vkDestroySampler)                                                                            \
    X(vkDestroySemaphore)                                                                          \
    X(vkDestroyShaderModule)                                                                       \
    X(vkDeviceWaitIdle)                                                                            \
    X(vkEndCommandBuffer)                                                                          \
    X(vkFlushMappedMemoryRanges)                                                                   \
    X(vkFreeMemory)                                                                                \
    X(vkGetBufferMemoryRequirements)                                                               \
    X(vkGetDeviceQueue)                                                                            \
    X(vkGetFenceStatus)                                                                            \
    X(vkGetImageMemoryRequirements)                                                                \
    X(vkGetPipelineCacheData)                                                                      \
    X(vkGetQueryPoolResults)                                                                       \
    X(vkInvalidateMappedMemoryRanges)                                                              \
    X(vkMapMemory)                                                                                 \
    X(vkMergePipelineCaches)                                                                       \
    X(vkQueueSubmit)                                                                               \
    X(vkResetCommandPool)                                                                          \
    X(vkResetDescriptorPool)                                                                       \
    X(vkResetFences)                                                                               \
    X(vkUpdateDescriptorSets)                                                                      \
    X(vkWaitForFences)

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name being declared.
#define WILDFIRE_DECLARE_FUNCTION(name) PFN_##name name = nullptr;

struct InstanceFunctions {
    InstanceFunctions() = default;
    InstanceFunctions(PFN_vkGetInstanceProcAddr getProcAddr, VkInstance instance);

    WILDFIRE_INSTANCE_FUNCTIONS(WILDFIRE_DECLARE_FUNCTION)
};

struct DeviceFunctions {
    DeviceFunctions() = default;
    DeviceFunctions(PFN_vkGetDeviceProcAddr getProcAddr, VkDevice device);

    WILDFIRE_DEVICE_FUNCTIONS(WILDFIRE_DECLARE_FUNCTION)
};

/// Throws the Error that fits a failed result. `operation` completes "while ...".
void check(VkResult result, const char* operation);

/// One side of a memory barrier.
struct AccessScope {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
};

/// Every write by a kernel or a copy.
inline constexpr AccessScope kWriteScope = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                                                VK_PIPELINE_STAGE_TRANSFER_BIT,
                                            VK_ACCESS_MEMORY_WRITE_BIT};

void recordMemoryBarrier(const DeviceFunctions& vk, VkCommandBuffer commands, AccessScope source,
                         AccessScope destination);

/// An RAII handle to an object of a VkDevice.
template <typename Handle>
class UniqueHandle {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    UniqueHandle() = default;
    UniqueHandle(VkDevice device, Handle handle, Destroy destroy)
        : device_(device), handle_(handle), destroy_(destroy) {}

    UniqueHandle(UniqueHandle&& other) noexcept { swap(other); }

    UniqueHandle& operator=(UniqueHandle&& other) noexcept {
        UniqueHandle(std::move(other)).swap(*this);
        return *this;
    }

    ~UniqueHandle() {
        if (handle_ != VK_NULL_HANDLE)
            destroy_(device_, handle_, nullptr);
    }

    Handle get() const { return handle_; }
    const Handle* address() const { return &handle_; }

private:
    void swap(UniqueHandle& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
    }

    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

} // namespace wildfire::gpu
