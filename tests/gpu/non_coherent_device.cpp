#include "gpu/non_coherent_device.hpp"

#include "gpu/context.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace wildfire::test {
namespace non_coherent {

constexpr VkMemoryPropertyFlags kCoherent =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

struct Mapping {
    std::vector<std::byte> hostCopy;
    std::byte* real = nullptr;
};

struct State {
    const gpu::Context* real = nullptr;
    std::uint32_t realType = 0; ///< A coherent type, which backs mockType.
    std::uint32_t mockType = 0; ///< Cached and non-coherent; it follows the real types.
    std::map<VkDeviceMemory, Mapping> mappings;
    int invalidationCount = 0;
} state;

VKAPI_ATTR void VKAPI_CALL getMemoryProperties(VkPhysicalDevice /*device*/,
                                               VkPhysicalDeviceMemoryProperties* properties) {
    *properties = state.real->memory();
    for (VkMemoryType& type : properties->memoryTypes)
        type.propertyFlags &= ~VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    properties->memoryTypes[properties->memoryTypeCount++] = {
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
        properties->memoryTypes[state.realType].heapIndex};
}

VKAPI_ATTR void VKAPI_CALL getRequirements(VkDevice device, VkBuffer buffer,
                                           VkMemoryRequirements* requirements) {
    state.real->vk().vkGetBufferMemoryRequirements(device, buffer, requirements);
    requirements->memoryTypeBits |= 1U << state.mockType;
}

VKAPI_ATTR VkResult VKAPI_CALL allocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                                              const VkAllocationCallbacks* allocator,
                                              VkDeviceMemory* memory) {
    VkMemoryAllocateInfo realInfo = *info;
    const bool isMock = info->memoryTypeIndex == state.mockType;
    if (isMock)
        realInfo.memoryTypeIndex = state.realType;
    const VkResult result = state.real->vk().vkAllocateMemory(device, &realInfo, allocator, memory);
    state.mappings.erase(*memory); // Handles are reused.
    if (isMock)
        state.mappings[*memory].hostCopy.assign(info->allocationSize, std::byte{0xcd});
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL mapMemory(VkDevice device, VkDeviceMemory memory,
                                         VkDeviceSize offset, VkDeviceSize size,
                                         VkMemoryMapFlags flags, void** data) {
    const VkResult result = state.real->vk().vkMapMemory(device, memory, offset, size, flags, data);
    if (const auto found = state.mappings.find(memory); found != state.mappings.end()) {
        found->second.real = static_cast<std::byte*>(*data);
        *data = found->second.hostCopy.data();
    }
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL flushRanges(VkDevice /*device*/, std::uint32_t count,
                                           const VkMappedMemoryRange* ranges) {
    for (const VkMappedMemoryRange& range : std::span(ranges, count)) {
        const Mapping& mapping = state.mappings.at(range.memory);
        std::ranges::copy(mapping.hostCopy, mapping.real);
    }
    return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL invalidateRanges(VkDevice /*device*/, std::uint32_t count,
                                                const VkMappedMemoryRange* ranges) {
    for (const VkMappedMemoryRange& range : std::span(ranges, count)) {
        Mapping& mapping = state.mappings.at(range.memory);
        std::copy_n(mapping.real, mapping.hostCopy.size(), mapping.hostCopy.begin());
        ++state.invalidationCount;
    }
    return VK_SUCCESS;
}

template <typename Function>
PFN_vkVoidFunction eraseType(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getDeviceFunction(VkDevice device, const char* name) {
    const std::map<std::string_view, PFN_vkVoidFunction> mocks = {
        {"vkAllocateMemory", eraseType(allocateMemory)},
        {"vkFlushMappedMemoryRanges", eraseType(flushRanges)},
        {"vkGetBufferMemoryRequirements", eraseType(getRequirements)},
        {"vkInvalidateMappedMemoryRanges", eraseType(invalidateRanges)},
        {"vkMapMemory", eraseType(mapMemory)}};
    if (mocks.contains(name))
        return mocks.at(name);
    const VulkanHandles& real = state.real->handles();
    return reinterpret_cast<PFN_vkGetDeviceProcAddr>(
        real.getInstanceProcAddr(real.instance, "vkGetDeviceProcAddr"))(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getInstanceFunction(VkInstance instance,
                                                             const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr")
        return eraseType(getDeviceFunction);
    if (std::string_view(name) == "vkGetPhysicalDeviceMemoryProperties")
        return eraseType(getMemoryProperties);
    return state.real->handles().getInstanceProcAddr(instance, name);
}

Device borrow(const Device& real) {
    state = {.real = gpu::getContext(real).get()};
    const VkPhysicalDeviceMemoryProperties& memory = state.real->memory();
    while ((memory.memoryTypes[state.realType].propertyFlags & kCoherent) != kCoherent)
        ++state.realType;
    state.mockType = memory.memoryTypeCount;

    VulkanHandles handles = vulkanHandles(real);
    handles.getInstanceProcAddr = getInstanceFunction;
    return borrowDevice(handles);
}

} // namespace non_coherent

NonCoherentDevice::NonCoherentDevice() : borrowed_(non_coherent::borrow(real_)) {}

int NonCoherentDevice::getInvalidationCount() const {
    return non_coherent::state.invalidationCount;
}

} // namespace wildfire::test
