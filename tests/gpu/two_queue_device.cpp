#include "gpu/two_queue_device.hpp"

#include "base/device_impl.hpp"
#include "cpu/context.hpp"
#include "gpu/context.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string_view>

namespace wildfire::test {
namespace two_queues {

struct State {
    PFN_vkGetInstanceProcAddr realLoader = nullptr;
    gpu::InstanceFunctions instanceVk;
    gpu::DeviceFunctions vk;
    VkQueue realQueue = VK_NULL_HANDLE;
    std::map<VkCommandPool, std::uint32_t> poolFamilies;
    std::map<VkCommandBuffer, std::uint32_t> bufferFamilies;
    std::vector<std::string> submissions;
} state;

VKAPI_ATTR void VKAPI_CALL getFamilies(VkPhysicalDevice device, std::uint32_t* count,
                                       VkQueueFamilyProperties* families) {
    *count = 2;
    if (families == nullptr)
        return;
    families[0] = gpu::getQueueFamilies(state.instanceVk, device).front();
    families[1] = families[0];
    families[1].queueFlags = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;
}

VKAPI_ATTR VkResult VKAPI_CALL createDevice(VkPhysicalDevice physicalDevice,
                                            const VkDeviceCreateInfo* info,
                                            const VkAllocationCallbacks* allocator,
                                            VkDevice* device) {
    EXPECT_EQ(info->queueCreateInfoCount, 2U);
    VkDeviceCreateInfo realInfo = *info;
    realInfo.queueCreateInfoCount = 1;
    const VkResult result =
        state.instanceVk.vkCreateDevice(physicalDevice, &realInfo, allocator, device);
    state.vk = gpu::DeviceFunctions(state.instanceVk.vkGetDeviceProcAddr, *device);
    state.vk.vkGetDeviceQueue(*device, 0, 0, &state.realQueue);
    return result;
}

VKAPI_ATTR void VKAPI_CALL getQueue(VkDevice /*device*/, std::uint32_t family,
                                    std::uint32_t /*index*/, VkQueue* queue) {
    *queue = family == 0 ? state.realQueue : reinterpret_cast<VkQueue>(&state);
}

VKAPI_ATTR VkResult VKAPI_CALL createPool(VkDevice device, const VkCommandPoolCreateInfo* info,
                                          const VkAllocationCallbacks* allocator,
                                          VkCommandPool* pool) {
    VkCommandPoolCreateInfo realInfo = *info;
    realInfo.queueFamilyIndex = 0;
    const VkResult result = state.vk.vkCreateCommandPool(device, &realInfo, allocator, pool);
    state.poolFamilies[*pool] = info->queueFamilyIndex;
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL allocateCommands(VkDevice device,
                                                const VkCommandBufferAllocateInfo* info,
                                                VkCommandBuffer* buffer) {
    const VkResult result = state.vk.vkAllocateCommandBuffers(device, info, buffer);
    state.bufferFamilies[*buffer] = state.poolFamilies.at(info->commandPool);
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL createBuffer(VkDevice device, const VkBufferCreateInfo* info,
                                            const VkAllocationCallbacks* allocator,
                                            VkBuffer* buffer) {
    EXPECT_EQ(info->sharingMode, VK_SHARING_MODE_CONCURRENT);
    EXPECT_EQ(std::vector(info->pQueueFamilyIndices,
                          info->pQueueFamilyIndices + info->queueFamilyIndexCount),
              (std::vector{0U, 1U}));
    VkBufferCreateInfo realInfo = *info;
    realInfo.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
    return state.vk.vkCreateBuffer(device, &realInfo, allocator, buffer);
}

VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* info,
                                      VkFence fence) {
    const std::uint32_t family = queue == state.realQueue ? 0 : 1;
    std::string& text = state.submissions.emplace_back(family == 0 ? "main:" : "compute:");
    if (count > 0 && info->commandBufferCount > 0) {
        EXPECT_EQ(state.bufferFamilies.at(*info->pCommandBuffers), family);
        text += " commands";
    }
    text += count > 0 && info->signalSemaphoreCount > 0 ? " signal" : "";
    text += count > 0 && info->waitSemaphoreCount > 0 ? " wait" : "";
    return state.vk.vkQueueSubmit(state.realQueue, count, info, fence);
}

template <typename Function>
PFN_vkVoidFunction eraseType(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getDeviceFunction(VkDevice device, const char* name) {
    const std::map<std::string_view, PFN_vkVoidFunction> mocks = {
        {"vkAllocateCommandBuffers", eraseType(allocateCommands)},
        {"vkCreateBuffer", eraseType(createBuffer)},
        {"vkCreateCommandPool", eraseType(createPool)},
        {"vkGetDeviceQueue", eraseType(getQueue)},
        {"vkQueueSubmit", eraseType(submit)}};
    return mocks.contains(name) ? mocks.at(name)
                                : state.instanceVk.vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getInstanceFunction(VkInstance instance,
                                                             const char* name) {
    const std::map<std::string_view, PFN_vkVoidFunction> mocks = {
        {"vkCreateDevice", eraseType(createDevice)},
        {"vkGetDeviceProcAddr", eraseType(getDeviceFunction)},
        {"vkGetPhysicalDeviceQueueFamilyProperties", eraseType(getFamilies)}};
    return mocks.contains(name) ? mocks.at(name) : state.realLoader(instance, name);
}

} // namespace two_queues

Device createTwoQueueDevice() {
    using two_queues::state;
    const auto impl = std::make_shared<Device::Impl>();
    state = {.realLoader = gpu::Instance(impl->settings).getProcAddr()};
    auto instance =
        std::make_unique<gpu::Instance>(two_queues::getInstanceFunction, impl->settings);
    state.instanceVk = gpu::InstanceFunctions(state.realLoader, instance->handle());
    const gpu::PhysicalDevice selected =
        gpu::selectPhysicalDevice(instance->candidates(), impl->settings);
    impl->cpuContext = std::make_shared<cpu::Context>(impl->settings);
    impl->gpuContext = std::make_shared<gpu::Context>(std::move(instance), selected);
    impl->info = selected.info;
    return Device::Impl::wrap(impl);
}

std::vector<std::string> takeQueueSubmissions() {
    return std::exchange(two_queues::state.submissions, {});
}

} // namespace wildfire::test
