#pragma once

#include "gpu/vulkan.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace wildfire::gpu {

class Context;

enum class Memory {
    Device,   ///< Device-local; not host-visible.
    Upload,   ///< Mapped; the host writes it and kernels read it.
    Readback, ///< Mapped and cached; kernels write it and the host reads it. See Buffer::flush.
    Coherent, ///< Mapped; both sides write it. It is uncached on some devices, so keep it small.
};

/// A VkDeviceMemory, counted against maxMemoryAllocationCount.
class Allocation {
public:
    Allocation() = default;
    Allocation(const Context& context, const VkMemoryRequirements& requirements, Memory memory);

    VkDeviceMemory get() const { return memory_.get(); }
    bool isCoherent() const { return isCoherent_; }

private:
    struct DecrementCount {
        void operator()(std::atomic<std::uint32_t>* count) const { --*count; }
    };

    std::unique_ptr<std::atomic<std::uint32_t>, DecrementCount> countGuard_;
    UniqueHandle<VkDeviceMemory> memory_;
    bool isCoherent_ = false;
};

/// A range of a buffer, for a descriptor.
using BufferRange = VkDescriptorBufferInfo;

/// A buffer with a dedicated allocation. Its initial contents are undefined.
class Buffer {
public:
    Buffer() = default;
    Buffer(const Context& context, std::uint64_t bytes, Memory memory);

    VkBuffer handle() const { return buffer_.get(); }
    std::uint64_t size() const { return size_; }

    BufferRange whole() const { return {handle(), 0, size_}; }
    BufferRange range(std::uint64_t offset, std::uint64_t bytes) const {
        return {handle(), offset, bytes};
    }

    /// The contents of any memory but Device. The span shows the writes of the submissions that
    /// had finished before this call, so do not keep it across a wait.
    template <typename T>
    std::span<T> mapped() const {
        if (hostCache_)
            invalidateHostCache();
        return {static_cast<T*>(mapped_), static_cast<std::size_t>(size_ / sizeof(T))};
    }

    /// Makes the host's writes to Readback memory visible to the device.
    void flush() const;

private:
    /// The state of a non-coherent mapping.
    struct HostCache {
        const Context& context;
        std::atomic<std::uint64_t> validCompletionCount; ///< Context::completionCount() when valid.
    };

    void invalidateHostCache() const;

    Allocation memory_;
    UniqueHandle<VkBuffer> buffer_;
    std::uint64_t size_ = 0;
    void* mapped_ = nullptr;
    std::unique_ptr<HostCache> hostCache_; ///< Null unless the mapping is non-coherent.
};

/// A buffer as a `usamplerBuffer` of four words a texel. On lavapipe, texelFetch is many times
/// faster than a load from a storage buffer, which goes one word of one thread at a time.
UniqueHandle<VkBufferView> makeTexelView(const Context& context, const Buffer& buffer);

/// A view with one word per texel, for lookup tables.
UniqueHandle<VkBufferView> makeWordView(const Context& context, const Buffer& buffer);

/// If `buffer` is smaller than `bytes`, reallocates it to a power of two and discards its contents.
void reserve(const Context& context, Buffer& buffer, std::uint64_t bytes, Memory memory);

/// Throws LimitExceeded if `bytes` exceeds maxStorageBufferRange. `subject` starts the message.
void requireBindable(const Context& context, std::uint64_t bytes, std::string_view subject);

} // namespace wildfire::gpu
