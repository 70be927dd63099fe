#include "gpu/context.hpp"

#include "base/checks.hpp"
#include "gpu/command_submitter.hpp"
#include "gpu/pipeline_cache.hpp"

#include <algorithm>

namespace wildfire::gpu {
namespace {

/// At this cache size, unreferenced kernels are evicted.
constexpr std::size_t kMaxCachedKernels = 64;

void requireHandle(bool present, const char* name) {
    if (!present)
        fail(ErrorCode::InvalidArgument, "cannot borrow a device whose {} is null", name);
}

void requireUsable(const InstanceFunctions& vk, const VulkanHandles& handles) {
    VkPhysicalDeviceProperties properties = {};
    vk.vkGetPhysicalDeviceProperties(handles.physicalDevice, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_2)
        fail(ErrorCode::NoDevice, "{} does not offer Vulkan 1.2", properties.deviceName);

    const std::vector<VkQueueFamilyProperties> families =
        getQueueFamilies(vk, handles.physicalDevice);
    requireRange("queueFamily", handles.queueFamily, 0, std::ssize(families) - 1);
    if ((families[handles.queueFamily].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0)
        fail(ErrorCode::InvalidArgument, "queue family {} cannot run compute kernels",
             handles.queueFamily);
}

} // namespace

Context::Context(std::unique_ptr<Instance> instance, const PhysicalDevice& selected)
    : instance_(std::move(instance)), info_(selected.info) {
    handles_ = {.getInstanceProcAddr = instance_->getProcAddr(),
                .instance = instance_->handle(),
                .physicalDevice = selected.handle,
                .queueFamily = selected.queueFamily,
                .queueMutex = &queueMutex_};
    families_ = {selected.queueFamily, selected.computeOnlyFamily.value_or(selected.queueFamily)};
    const auto destroy = instance_->find<PFN_vkDestroyDevice>("vkDestroyDevice");
    handles_.device = instance_->openDevice(selected);
    try {
        initialize(instance_->vk());
    } catch (...) {
        destroy(device(), nullptr);
        throw;
    }
    vk_.vkGetDeviceQueue(device(), handles_.queueFamily, 0, &handles_.queue);
    if (selected.computeOnlyFamily)
        vk_.vkGetDeviceQueue(device(), *selected.computeOnlyFamily, 0, &computeOnlyQueue_);
}

Context::Context(const VulkanHandles& borrowed) : handles_(borrowed) {
    requireHandle(borrowed.getInstanceProcAddr != nullptr, "getInstanceProcAddr");
    requireHandle(borrowed.instance != VK_NULL_HANDLE, "instance");
    requireHandle(borrowed.physicalDevice != VK_NULL_HANDLE, "physicalDevice");
    requireHandle(borrowed.device != VK_NULL_HANDLE, "device");
    requireHandle(borrowed.queue != VK_NULL_HANDLE, "queue");
    if (handles_.queueMutex == nullptr)
        handles_.queueMutex = &queueMutex_;

    const InstanceFunctions instanceVk(borrowed.getInstanceProcAddr, borrowed.instance);
    requireUsable(instanceVk, borrowed);
    info_ = queryDeviceInfo(instanceVk, borrowed.physicalDevice);
    families_.fill(borrowed.queueFamily);
    initialize(instanceVk);
}

Context::~Context() {
    kernels_.clear();
    pipelineCache_.reset();
    if (instance_)
        vk_.vkDestroyDevice(device(), nullptr);
}

void Context::initialize(const InstanceFunctions& instanceVk) {
    VkPhysicalDeviceMaintenance3Properties allocation = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &allocation};
    instanceVk.vkGetPhysicalDeviceProperties2(handles_.physicalDevice, &all);
    instanceVk.vkGetPhysicalDeviceMemoryProperties(handles_.physicalDevice, &memory_);
    limits_ = all.properties.limits;
    maxAllocationBytes_ = allocation.maxMemoryAllocationSize;
    const std::vector<VkQueueFamilyProperties> families =
        getQueueFamilies(instanceVk, handles_.physicalDevice);
    timestampBits_ = std::min(families[families_[0]].timestampValidBits,
                              families[families_[1]].timestampValidBits);
    activeFamily_ = families_[1];

    vk_ = DeviceFunctions(instanceVk.vkGetDeviceProcAddr, device());
    hostFrame_ = std::make_unique<HostFrame>();
    pipelineCache_ = std::make_unique<PipelineCache>(*this, all.properties);
}

std::shared_ptr<const Kernel> Context::kernel(const KernelCode& code,
                                              std::span<const std::uint32_t> constants) {
    {
        const std::scoped_lock lock(kernelsMutex_);
        for (const CachedKernel& cached : kernels_) {
            if (cached.code == code.words.data() && std::ranges::equal(cached.constants, constants))
                return cached.kernel;
        }
    }
    // Compiling is slow, so other threads may look up their kernels meanwhile.
    auto compiled = std::make_shared<const Kernel>(*this, code, constants);

    const std::scoped_lock lock(kernelsMutex_);
    if (kernels_.size() >= kMaxCachedKernels)
        std::erase_if(kernels_,
                      [](const CachedKernel& old) { return old.kernel.use_count() == 1; });
    kernels_.push_back({code.words.data(), {constants.begin(), constants.end()}, compiled});
    return compiled;
}

void Context::synchronizeQueues(VkQueue source, VkQueue destination) const {
    constexpr const char* kOperation = "switching queues";
    const auto semaphore =
        createObject(vk_.vkCreateSemaphore,
                     VkSemaphoreCreateInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO},
                     vk_.vkDestroySemaphore, kOperation);
    const auto fence = createObject(vk_.vkCreateFence,
                                    VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                                    vk_.vkDestroyFence, kOperation);
    // The signal covers every earlier command of its queue, and the wait every later one of its
    // own.
    const VkSubmitInfo signal = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .signalSemaphoreCount = 1,
                                 .pSignalSemaphores = semaphore.address()};
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo wait = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = 1,
                               .pWaitSemaphores = semaphore.address(),
                               .pWaitDstStageMask = &stages};
    check(vk_.vkQueueSubmit(source, 1, &signal, VK_NULL_HANDLE), kOperation);
    VkResult result = vk_.vkQueueSubmit(destination, 1, &wait, fence.get());
    if (result == VK_SUCCESS)
        result = vk_.vkWaitForFences(device(), 1, fence.address(), VK_TRUE, UINT64_MAX);
    if (result != VK_SUCCESS) // The semaphore and the fence may still be in use.
        vk_.vkDeviceWaitIdle(device());
    check(result, kOperation);
}

void Context::useMainQueue() {
    if (activeFamily_ == handles_.queueFamily)
        return;
    const std::scoped_lock lock(*handles_.queueMutex);
    if (activeFamily_ != handles_.queueFamily)
        synchronizeQueues(computeOnlyQueue_, handles_.queue);
    activeFamily_ = handles_.queueFamily;
}

void Context::submit(VkCommandBuffer commands, VkFence fence, std::uint32_t family) const {
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    VkQueue queue = family == handles_.queueFamily ? handles_.queue : computeOnlyQueue_;
    const std::scoped_lock lock(*handles_.queueMutex);
    // Only a recording that began before useMainQueue() is for another queue than the active one.
    const bool isActive = family == activeFamily_;
    if (!isActive)
        synchronizeQueues(handles_.queue, queue);
    const std::uint32_t count = commands != VK_NULL_HANDLE ? 1 : 0;
    check(vk_.vkQueueSubmit(queue, count, &info, fence), "submitting work");
    if (isActive)
        return;
    try {
        synchronizeQueues(queue, handles_.queue);
    } catch (const Error& error) {
        vk_.vkDeviceWaitIdle(device()); // The caller is about to free what `commands` use.
        abandon(error.what());
    }
}

void Context::check(VkResult result, const char* operation) const {
    if (result == VK_ERROR_DEVICE_LOST)
        isLost_ = true;
    gpu::check(result, operation);
}

void Context::requireAlive() const {
    if (isLost_)
        gpu::check(VK_ERROR_DEVICE_LOST, "running earlier work");
}

void Context::abandon(const char* cause) const {
    isLost_ = true;
    fail(ErrorCode::DeviceLost,
         "{}, and the work cannot be rolled back; create a new device and new solvers", cause);
}

} // namespace wildfire::gpu
