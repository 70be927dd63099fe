#pragma once

#include "gpu/buffer.hpp"
#include "gpu/kernel.hpp"
#include "gpu/texture.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wildfire::gpu {

/// A shader's resources, each kind in binding order.
struct Resources {
    std::span<const BufferRange> buffers = {};
    std::span<const Texture* const> sampled = {};
    std::span<const Texture* const> stored = {};
    std::span<const VkBufferView> texelViews = {};
};

/// The descriptor set cache of one Commands. Sets persist across recordings, so a steady tick
/// writes none.
class DescriptorSets {
public:
    explicit DescriptorSets(const Context& context) : context_(context) {}

    /// A set that holds these resources, valid until recycle().
    VkDescriptorSet find(const Layout& layout, const Resources& resources);

    /// Call between recordings, when no set is in use.
    void recycle();

private:
    struct CachedSet {
        VkDescriptorSet set = VK_NULL_HANDLE;
        std::size_t firstWord = 0; ///< Of its key, in `keys_`.
        std::size_t wordCount = 0;
    };

    void makeKey(const Layout& layout, const Resources& resources);
    VkDescriptorSet allocateSet(const Layout& layout);

    const Context& context_;
    std::vector<UniqueHandle<VkDescriptorPool>> pools_;
    std::size_t allocatedCount_ = 0;
    std::vector<CachedSet> cache_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> key_;
    std::uint64_t createdObjectCount_ = 0; ///< The context's value when `cache_` was filled.
    std::size_t lookupCount_ = 0;          ///< In this recording.
    std::size_t maxLookupCount_ = 0;       ///< Over all recordings.
};

} // namespace wildfire::gpu
