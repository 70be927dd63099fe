#include "gpu/buffer.hpp"

#include "base/checks.hpp"
#include "gpu/command_submitter.hpp"
#include "gpu/context.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

namespace wildfire::gpu {
namespace {

constexpr VkMemoryPropertyFlags kMapped =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

double toMebibytes(std::uint64_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

/// In order of preference. Vulkan guarantees a memory type with the last flags.
std::array<VkMemoryPropertyFlags, 3> getPreferredMemoryFlags(Memory memory) {
    constexpr VkMemoryPropertyFlags kCached =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    switch (memory) {
    case Memory::Upload:
        return {kMapped, kMapped, kMapped};
    case Memory::Readback:
        // Reading uncached memory is many times slower than invalidating a cache.
        return {kMapped | kCached, kCached, kMapped};
    case Memory::Coherent:
        return {kMapped | kCached, kMapped, kMapped};
    default:
        return {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, 0};
    }
}

VkMappedMemoryRange getWholeRange(const Allocation& allocation) {
    return {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
            .memory = allocation.get(),
            .size = VK_WHOLE_SIZE};
}

std::uint32_t findMemoryType(const Context& context, std::uint32_t allowedTypes, Memory memory) {
    const VkPhysicalDeviceMemoryProperties& available = context.memory();
    for (const VkMemoryPropertyFlags flags : getPreferredMemoryFlags(memory)) {
        for (std::uint32_t type = 0; type < available.memoryTypeCount; ++type) {
            const bool allowed = (allowedTypes >> type & 1U) != 0;
            if (allowed && (available.memoryTypes[type].propertyFlags & flags) == flags)
                return type;
        }
    }
    fail(ErrorCode::DeviceFailure, "{} has no compatible memory type", context.info().name);
}

UniqueHandle<VkBufferView> makeView(const Context& context, const Buffer& buffer, VkFormat format,
                                    std::uint64_t texelBytes) {
    const std::uint64_t limit = context.limits().maxTexelBufferElements * texelBytes;
    if (buffer.size() > limit)
        fail(ErrorCode::LimitExceeded,
             "a buffer has {:.1f} MiB, and {} reads at most {:.0f} MiB as texels "
             "(maxTexelBufferElements)",
             toMebibytes(buffer.size()), context.info().name, toMebibytes(limit));
    const VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                         .buffer = buffer.handle(),
                                         .format = format,
                                         .range = VK_WHOLE_SIZE};
    return context.createObject(context.vk().vkCreateBufferView, info,
                                context.vk().vkDestroyBufferView, "creating a buffer view");
}

} // namespace

Allocation::Allocation(const Context& context, const VkMemoryRequirements& requirements,
                       Memory memory) {
    const std::uint32_t type = findMemoryType(context, requirements.memoryTypeBits, memory);
    const VkMemoryType& properties = context.memory().memoryTypes[type];
    isCoherent_ = (properties.propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0;
    const VkMemoryHeap& heap = context.memory().memoryHeaps[properties.heapIndex];
    const std::uint64_t limit = std::min<std::uint64_t>(heap.size, context.maxAllocationBytes());
    if (requirements.size > limit)
        fail(ErrorCode::OutOfMemory, "{} cannot allocate {:.1f} MiB at once; its limit is {:.0f}",
             context.info().name, toMebibytes(requirements.size), toMebibytes(limit));

    countGuard_.reset(&context.allocationCount());
    const std::uint32_t maxAllocations = context.limits().maxMemoryAllocationCount;
    if (++*countGuard_ > maxAllocations)
        fail(ErrorCode::LimitExceeded,
             "{} allows {} allocations (maxMemoryAllocationCount); keep fewer solvers, or fewer "
             "ticks in flight",
             context.info().name, maxAllocations);

    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = requirements.size,
                                       .memoryTypeIndex = type};
    const std::string operation =
        formatText("allocating {:.1f} MiB", toMebibytes(requirements.size));
    memory_ = context.createObject(context.vk().vkAllocateMemory, info, context.vk().vkFreeMemory,
                                   operation.c_str());
}

Buffer::Buffer(const Context& context, std::uint64_t bytes, Memory memory) : size_(bytes) {
    const DeviceFunctions& vk = context.vk();
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    context.shareBetweenQueues(info);
    buffer_ =
        context.createObject(vk.vkCreateBuffer, info, vk.vkDestroyBuffer, "creating a buffer");

    VkMemoryRequirements requirements = {};
    vk.vkGetBufferMemoryRequirements(context.device(), handle(), &requirements);
    memory_ = Allocation(context, requirements, memory);
    context.check(vk.vkBindBufferMemory(context.device(), handle(), memory_.get(), 0),
                  "creating a buffer");
    if (memory == Memory::Device)
        return;
    context.check(vk.vkMapMemory(context.device(), memory_.get(), 0, VK_WHOLE_SIZE, 0, &mapped_),
                  "mapping a buffer");
    if (!memory_.isCoherent())
        hostCache_ = std::make_unique<HostCache>(context, context.completionCount());
}

void Buffer::invalidateHostCache() const {
    const Context& context = hostCache_->context;
    const std::uint64_t completionCount = context.completionCount();
    if (hostCache_->validCompletionCount == completionCount)
        return;
    const VkMappedMemoryRange range = getWholeRange(memory_);
    checkOrMarkLost(context,
                    context.vk().vkInvalidateMappedMemoryRanges(context.device(), 1, &range),
                    "invalidating mapped memory");
    hostCache_->validCompletionCount = completionCount;
}

void Buffer::flush() const {
    if (!hostCache_)
        return;
    const Context& context = hostCache_->context;
    const VkMappedMemoryRange range = getWholeRange(memory_);
    context.check(context.vk().vkFlushMappedMemoryRanges(context.device(), 1, &range),
                  "flushing mapped memory");
}

UniqueHandle<VkBufferView> makeTexelView(const Context& context, const Buffer& buffer) {
    return makeView(context, buffer, VK_FORMAT_R32G32B32A32_UINT, 16);
}

UniqueHandle<VkBufferView> makeWordView(const Context& context, const Buffer& buffer) {
    return makeView(context, buffer, VK_FORMAT_R32_UINT, 4);
}

void reserve(const Context& context, Buffer& buffer, std::uint64_t bytes, Memory memory) {
    constexpr std::uint64_t kMinBytes = 256;
    if (buffer.size() < std::max(bytes, kMinBytes))
        buffer = Buffer(context, std::bit_ceil(std::max(bytes, kMinBytes)), memory);
}

void requireBindable(const Context& context, std::uint64_t bytes, std::string_view subject) {
    const std::uint64_t limit = context.limits().maxStorageBufferRange;
    if (bytes > limit)
        fail(ErrorCode::LimitExceeded,
             "{} needs a buffer of {:.1f} MiB, and {} binds at most {:.0f} MiB "
             "(maxStorageBufferRange)",
             subject, toMebibytes(bytes), context.info().name, toMebibytes(limit));
}

} // namespace wildfire::gpu
