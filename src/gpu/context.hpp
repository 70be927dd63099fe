#pragma once

#include "gpu/instance.hpp"
#include "gpu/kernel.hpp"

#include <wildfire/vulkan_interop.hpp>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace wildfire::gpu {

class PipelineCache;
struct HostFrame;

/// An open Vulkan device: handles, function table and compiled kernels. Every other object
/// of this module references one and must not outlive it. Thread-safe.
///
/// Work goes to one queue at a time. If Wildfire opened the device and it has a compute-only
/// family, that is a queue of this family until useMainQueue(). Otherwise it is handles().queue.
class Context {
public:
    Context(std::unique_ptr<Instance> instance, const PhysicalDevice& selected);
    explicit Context(const VulkanHandles& borrowed);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const DeviceFunctions& vk() const { return vk_; }
    const VulkanHandles& handles() const { return handles_; }
    VkDevice device() const { return handles_.device; }
    const DeviceInfo& info() const { return info_; }
    const VkPhysicalDeviceLimits& limits() const { return limits_; }
    const VkPhysicalDeviceMemoryProperties& memory() const { return memory_; }
    std::uint64_t maxAllocationBytes() const { return maxAllocationBytes_; }
    std::uint32_t timestampBits() const { return timestampBits_; }

    bool isBorrowed() const { return instance_ == nullptr; }
    PipelineCache& pipelineCache() const { return *pipelineCache_; }
    HostFrame& hostFrame() const { return *hostFrame_; }

    /// The number of live Allocation objects.
    std::atomic<std::uint32_t>& allocationCount() const { return allocationCount_; }

    /// The number of calls to create(). While it is unchanged, equal handles are the same object.
    std::uint64_t createdObjectCount() const { return createdObjectCount_; }

    /// Counts the fences that the host has seen signalled. Non-coherent mappings are stale once
    /// it changes.
    std::uint64_t completionCount() const { return completionCount_; }
    void countCompletion() const { ++completionCount_; }

    /// The kernel with these values for constant_id 0, 1 and so on, compiled on first use.
    std::shared_ptr<const Kernel> kernel(const KernelCode& code,
                                         std::span<const std::uint32_t> constants = {});

    /// The family for which new commands are recorded.
    std::uint32_t getActiveFamily() const { return activeFamily_; }

    /// Moves all later work to handles().queue, for graphics or for a host's own commands. The
    /// first call on a compute-only queue waits for the work that was submitted to it.
    void useMainQueue();

    /// Makes a VkBufferCreateInfo or a VkImageCreateInfo valid on both queues.
    template <typename CreateInfo>
    void shareBetweenQueues(CreateInfo& info) const {
        if (computeOnlyQueue_ == VK_NULL_HANDLE)
            return;
        info.sharingMode = VK_SHARING_MODE_CONCURRENT;
        info.queueFamilyIndexCount = static_cast<std::uint32_t>(families_.size());
        info.pQueueFamilyIndices = families_.data();
    }

    /// `commands` were recorded for `family`, and run after all earlier submissions. If they are
    /// null, it only signals `fence`.
    void submit(VkCommandBuffer commands, VkFence fence, std::uint32_t family) const;

    /// Like gpu::check, but also records VK_ERROR_DEVICE_LOST.
    void check(VkResult result, const char* operation) const;

    /// Throws DeviceLost if any earlier call did: a lost device may go on to report success.
    void requireAlive() const;

    /// For a failure that cannot be rolled back: marks the device as lost, and throws DeviceLost
    /// with `cause`.
    [[noreturn]] void abandon(const char* cause) const;

    /// Calls a vkCreate function and returns the owning handle.
    template <typename Create, typename Info, typename Handle>
    UniqueHandle<Handle> createObject(Create create, const Info& info,
                                      void(VKAPI_PTR* destroy)(VkDevice, Handle,
                                                               const VkAllocationCallbacks*),
                                      const char* operation) const {
        Handle handle = VK_NULL_HANDLE;
        check(create(device(), &info, nullptr, &handle), operation);
        ++createdObjectCount_;
        return {device(), handle, destroy};
    }

private:
    struct CachedKernel {
        const std::uint32_t* code = nullptr;
        std::vector<std::uint32_t> constants;
        std::shared_ptr<const Kernel> kernel;
    };

    void initialize(const InstanceFunctions& instanceVk);

    /// Later work on `destination` follows earlier work on `source`, and sees its writes. It waits
    /// for both queues. The caller has locked the queue mutex.
    void synchronizeQueues(VkQueue source, VkQueue destination) const;

    std::unique_ptr<Instance> instance_; ///< Null when the handles are borrowed.
    VulkanHandles handles_;
    DeviceFunctions vk_;
    DeviceInfo info_;
    VkPhysicalDeviceLimits limits_ = {};
    VkPhysicalDeviceMemoryProperties memory_ = {};
    std::uint64_t maxAllocationBytes_ = 0;
    std::uint32_t timestampBits_ = 0;

    VkQueue computeOnlyQueue_ = VK_NULL_HANDLE;
    std::array<std::uint32_t, 2> families_ = {}; ///< Of the main and the compute-only queue.
    std::atomic<std::uint32_t> activeFamily_ = 0;

    std::mutex queueMutex_; ///< For both queues.
    mutable std::atomic<bool> isLost_ = false;
    mutable std::atomic<std::uint32_t> allocationCount_ = 0;
    mutable std::atomic<std::uint64_t> createdObjectCount_ = 0;
    mutable std::atomic<std::uint64_t> completionCount_ = 0;
    std::unique_ptr<HostFrame> hostFrame_;
    std::unique_ptr<PipelineCache> pipelineCache_;
    std::mutex kernelsMutex_;
    std::vector<CachedKernel> kernels_;
};

/// On the CPU back end, the first call opens Vulkan, and throws NoLoader or NoDevice if it cannot.
std::shared_ptr<Context> getContext(const Device& device);

} // namespace wildfire::gpu
