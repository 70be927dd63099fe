#include "support/faulty_device.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

namespace wildfire::test {
namespace {

Faults currentFaults;
VulkanHandles realHandles;
std::map<VkFence, std::optional<int>> submittedInFrame;

/// A kernel's code, and its constants.
using PipelineKey = std::pair<const void*, std::vector<std::byte>>;
std::map<VkShaderModule, const void*> moduleCode;
std::map<PipelineKey, VkPipeline> cachedPipelines;
std::vector<VkPipelineLayout> cachedLayouts;

template <typename Function>
Function findReal(const char* name) {
    const auto lookUp = reinterpret_cast<PFN_vkGetDeviceProcAddr>(
        realHandles.getInstanceProcAddr(realHandles.instance, "vkGetDeviceProcAddr"));
    return reinterpret_cast<Function>(lookUp(realHandles.device, name));
}

#define REAL(name) findReal<PFN_##name>(#name)

VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                                        const VkAllocationCallbacks* callbacks,
                                        VkDeviceMemory* memory) {
    if (currentFaults.allocationsLeft == 0)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    --currentFaults.allocationsLeft;
    return REAL(vkAllocateMemory)(device, info, callbacks, memory);
}

VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* infos,
                                      VkFence fence) {
    if (currentFaults.lost)
        return VK_ERROR_DEVICE_LOST;
    ++currentFaults.submissions;
    submittedInFrame[fence] = currentFaults.frame;
    return REAL(vkQueueSubmit)(queue, count, infos, fence);
}

VKAPI_ATTR VkResult VKAPI_CALL fenceStatus(VkDevice device, VkFence fence) {
    if (currentFaults.stallsFences)
        return VK_NOT_READY;
    if (!currentFaults.frame)
        return REAL(vkGetFenceStatus)(device, fence);
    if (submittedInFrame[fence] == currentFaults.frame)
        return VK_NOT_READY;
    return REAL(vkWaitForFences)(device, 1, &fence, VK_TRUE, UINT64_MAX);
}

VKAPI_ATTR VkResult VKAPI_CALL waitForFences(VkDevice device, std::uint32_t count,
                                             const VkFence* fences, VkBool32 all,
                                             std::uint64_t timeout) {
    ++currentFaults.waits;
    return REAL(vkWaitForFences)(device, count, fences, all, timeout);
}

VKAPI_ATTR void VKAPI_CALL writeDescriptors(VkDevice device, std::uint32_t count,
                                            const VkWriteDescriptorSet* writes,
                                            std::uint32_t copyCount,
                                            const VkCopyDescriptorSet* copies) {
    ++currentFaults.descriptorWrites;
    REAL(vkUpdateDescriptorSets)(device, count, writes, copyCount, copies);
}

VKAPI_ATTR VkResult VKAPI_CALL createModule(VkDevice device, const VkShaderModuleCreateInfo* info,
                                            const VkAllocationCallbacks* callbacks,
                                            VkShaderModule* module) {
    const VkResult result = REAL(vkCreateShaderModule)(device, info, callbacks, module);
    moduleCode[*module] = info->pCode;
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL createKernel(VkDevice device, VkPipelineCache cache,
                                            std::uint32_t /*count*/,
                                            const VkComputePipelineCreateInfo* info,
                                            const VkAllocationCallbacks* callbacks,
                                            VkPipeline* pipeline) {
    PipelineKey name = {moduleCode.at(info->stage.module), {}};
    if (const VkSpecializationInfo* constants = info->stage.pSpecializationInfo) {
        const auto* first = static_cast<const std::byte*>(constants->pData);
        name.second.assign(first, first + constants->dataSize);
    }
    VkPipeline& kept = cachedPipelines[name];
    VkResult result = VK_SUCCESS;
    if (kept == VK_NULL_HANDLE)
        result = REAL(vkCreateComputePipelines)(device, cache, 1, info, callbacks, &kept);
    *pipeline = kept;
    return result;
}

VKAPI_ATTR void VKAPI_CALL destroyPipeline(VkDevice device, VkPipeline pipeline,
                                           const VkAllocationCallbacks* callbacks) {
    if (std::ranges::none_of(cachedPipelines,
                             [&](const auto& kept) { return kept.second == pipeline; }))
        REAL(vkDestroyPipeline)(device, pipeline, callbacks);
}

VKAPI_ATTR void VKAPI_CALL keepLayout(VkDevice /*device*/, VkPipelineLayout layout,
                                      const VkAllocationCallbacks* /*callbacks*/) {
    cachedLayouts.push_back(layout);
}

/// Wraps one Vulkan function, to count the objects that it creates or destroys and to inject
/// failures. Each hooked function has a distinct type.
template <typename Function>
struct Hook;

template <typename Result, typename... Arguments>
struct Hook<Result(VKAPI_PTR*)(Arguments...)> {
    static inline Result(VKAPI_PTR* next)(Arguments...) = nullptr;
    static inline std::string_view name;

    static VKAPI_ATTR Result VKAPI_CALL call(Arguments... arguments) {
        if constexpr (std::is_void_v<Result>) {
            --currentFaults.liveObjects;
            next(arguments...);
        } else {
            VkResult result =
                currentFaults.injectFault ? currentFaults.injectFault(name) : VK_SUCCESS;
            // A device that is lost runs nothing any more.
            if (result == VK_ERROR_DEVICE_LOST)
                REAL(vkDeviceWaitIdle)(realHandles.device);
            if (result == VK_SUCCESS)
                result = next(arguments...);
            if (result == VK_SUCCESS &&
                (name.starts_with("vkCreate") || name == "vkAllocateMemory"))
                ++currentFaults.liveObjects;
            return result;
        }
    }
};

std::map<std::string_view, PFN_vkVoidFunction> hooks;

template <typename Function>
void hook(std::string_view name, Function next) {
    Hook<Function>::next = next;
    Hook<Function>::name = name;
    hooks[name] = reinterpret_cast<PFN_vkVoidFunction>(Hook<Function>::call);
}

#define HOOK(name) hook(#name, REAL(name))
#define HOOK_OBJECT(kind) (HOOK(vkCreate##kind), HOOK(vkDestroy##kind))

void hookFunctions() {
    HOOK_OBJECT(Buffer);
    HOOK_OBJECT(BufferView);
    HOOK_OBJECT(CommandPool);
    HOOK_OBJECT(DescriptorPool);
    HOOK_OBJECT(DescriptorSetLayout);
    HOOK_OBJECT(Fence);
    HOOK_OBJECT(Framebuffer);
    HOOK_OBJECT(Image);
    HOOK_OBJECT(ImageView);
    HOOK_OBJECT(PipelineCache);
    HOOK_OBJECT(QueryPool);
    HOOK_OBJECT(RenderPass);
    HOOK_OBJECT(Sampler);
    HOOK(vkAllocateCommandBuffers);
    HOOK(vkAllocateDescriptorSets);
    HOOK(vkBeginCommandBuffer);
    HOOK(vkBindBufferMemory);
    HOOK(vkBindImageMemory);
    HOOK(vkCreateGraphicsPipelines);
    HOOK(vkCreatePipelineLayout);
    HOOK(vkDestroyShaderModule);
    HOOK(vkEndCommandBuffer);
    HOOK(vkFreeMemory);
    HOOK(vkGetPipelineCacheData);
    HOOK(vkGetQueryPoolResults);
    HOOK(vkMapMemory);
    HOOK(vkMergePipelineCaches);
    HOOK(vkResetCommandPool);
    HOOK(vkResetFences);
    hook("vkAllocateMemory", allocate);
    hook("vkCreateComputePipelines", createKernel);
    hook("vkCreateShaderModule", createModule);
    hook("vkDestroyPipeline", destroyPipeline);
    hook("vkDestroyPipelineLayout", keepLayout);
    hook("vkGetFenceStatus", fenceStatus);
    hook("vkQueueSubmit", submit);
    hook("vkWaitForFences", waitForFences);
    hooks["vkUpdateDescriptorSets"] = reinterpret_cast<PFN_vkVoidFunction>(writeDescriptors);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL deviceFunction(VkDevice /*device*/, const char* name) {
    return hooks.contains(name) ? hooks.at(name) : findReal<PFN_vkVoidFunction>(name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instanceFunction(VkInstance instance, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr")
        return reinterpret_cast<PFN_vkVoidFunction>(deviceFunction);
    return hooks.contains(name) ? hooks.at(name) : realHandles.getInstanceProcAddr(instance, name);
}

} // namespace

FaultyDevice::FaultyDevice() {
    currentFaults = {};
    realHandles = vulkanHandles(real_);
    hookFunctions();
    borrowed_ = std::make_unique<Device>(borrow());
}

FaultyDevice::~FaultyDevice() {
    borrowed_.reset();
    for (const auto& [name, pipeline] : std::exchange(cachedPipelines, {}))
        REAL(vkDestroyPipeline)(realHandles.device, pipeline, nullptr);
    for (VkPipelineLayout layout : std::exchange(cachedLayouts, {}))
        REAL(vkDestroyPipelineLayout)(realHandles.device, layout, nullptr);
}

Device FaultyDevice::borrow() const {
    VulkanHandles wrapped = vulkanHandles(real_);
    wrapped.getInstanceProcAddr = instanceFunction;
    return borrowDevice(wrapped);
}

Faults& FaultyDevice::faults() const {
    return currentFaults;
}

} // namespace wildfire::test
