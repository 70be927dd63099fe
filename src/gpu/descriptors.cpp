#include "gpu/descriptors.hpp"

#include "gpu/context.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wildfire::gpu {
namespace {

constexpr const char* kBindingResources = "binding buffers and textures";
constexpr std::uint32_t kSetsPerPool = 16;

/// Solvers swap buffers between ticks, so the sets of several recordings are cached.
constexpr std::size_t kCachedRecordingCount = 4;

template <typename Handle>
std::uint64_t toKeyWord(Handle handle) {
    return std::bit_cast<std::uint64_t>(handle);
}

void writeSet(const Context& context, VkDescriptorSet set, const Resources& resources) {
    constexpr std::size_t kMaxTextures = kMaxKernelSampled + kMaxKernelStored;
    std::array<VkWriteDescriptorSet, kMaxKernelBuffers + kMaxTextures + kMaxKernelTexelViews>
        writes = {};
    std::uint32_t count = 0;
    const auto add = [&](VkDescriptorType type, std::uint32_t binding) -> VkWriteDescriptorSet& {
        return writes.at(count++) = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = type};
    };
    std::array<VkDescriptorImageInfo, kMaxTextures> images = {};
    std::size_t imageCount = 0;
    const auto addTextures = [&](VkDescriptorType type, std::uint32_t binding,
                                 std::span<const Texture* const> textures) {
        for (const Texture* texture : textures) {
            images.at(imageCount) = texture->descriptor();
            add(type, binding++).pImageInfo = &images[imageCount++];
        }
    };

    std::uint32_t binding = 0;
    for (const BufferRange& buffer : resources.buffers) {
        requireBindable(context, buffer.range, "a kernel");
        add(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, binding++).pBufferInfo = &buffer;
    }
    addTextures(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kFirstSampledBinding, resources.sampled);
    addTextures(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kFirstStoredBinding, resources.stored);
    binding = kFirstTexelBinding;
    for (const VkBufferView& view : resources.texelViews)
        add(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, binding++).pTexelBufferView = &view;
    context.vk().vkUpdateDescriptorSets(context.device(), count, writes.data(), 0, nullptr);
}

} // namespace

void DescriptorSets::makeKey(const Layout& layout, const Resources& resources) {
    key_.assign({toKeyWord(layout.set())});
    for (const BufferRange& buffer : resources.buffers)
        key_.insert(key_.end(), {toKeyWord(buffer.buffer), buffer.offset, buffer.range});
    for (const Texture* texture : resources.sampled)
        key_.push_back(toKeyWord(texture->handle()));
    for (const Texture* texture : resources.stored)
        key_.push_back(toKeyWord(texture->handle()));
    for (VkBufferView view : resources.texelViews)
        key_.push_back(toKeyWord(view));
}

VkDescriptorSet DescriptorSets::allocateSet(const Layout& layout) {
    const DeviceFunctions& vk = context_.vk();
    const std::size_t pool = allocatedCount_ / kSetsPerPool;
    if (pool == pools_.size()) {
        constexpr std::array<VkDescriptorPoolSize, 4> kSizes = {{
            {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, kSetsPerPool * kMaxKernelBuffers},
            {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kSetsPerPool * kMaxKernelSampled},
            {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kSetsPerPool * kMaxKernelStored},
            {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, kSetsPerPool * kMaxKernelTexelViews},
        }};
        const VkDescriptorPoolCreateInfo info = {.sType =
                                                     VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                 .maxSets = kSetsPerPool,
                                                 .poolSizeCount = kSizes.size(),
                                                 .pPoolSizes = kSizes.data()};
        pools_.push_back(context_.createObject(vk.vkCreateDescriptorPool, info,
                                               vk.vkDestroyDescriptorPool, kBindingResources));
    }

    VkDescriptorSetLayout setLayout = layout.set();
    const VkDescriptorSetAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = pools_[pool].get(),
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &setLayout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    context_.check(vk.vkAllocateDescriptorSets(context_.device(), &info, &set), kBindingResources);
    ++allocatedCount_;
    return set;
}

VkDescriptorSet DescriptorSets::find(const Layout& layout, const Resources& resources) {
    ++lookupCount_;
    // A new object may reuse the handle of a destroyed one.
    const std::uint64_t createdObjectCount = context_.createdObjectCount();
    if (std::exchange(createdObjectCount_, createdObjectCount) != createdObjectCount) {
        cache_.clear();
        keys_.clear();
    }
    makeKey(layout, resources);
    for (const CachedSet& cached : cache_) {
        if (std::ranges::equal(key_, std::span(keys_).subspan(cached.firstWord, cached.wordCount)))
            return cached.set;
    }
    VkDescriptorSet set = allocateSet(layout);
    writeSet(context_, set, resources);
    keys_.insert(keys_.end(), key_.begin(), key_.end());
    cache_.push_back({set, keys_.size() - key_.size(), key_.size()});
    return set;
}

void DescriptorSets::recycle() {
    maxLookupCount_ = std::max(maxLookupCount_, std::exchange(lookupCount_, 0));
    const bool isCacheValid =
        createdObjectCount_ == context_.createdObjectCount() && cache_.size() == allocatedCount_;
    if (isCacheValid && allocatedCount_ <= kCachedRecordingCount * maxLookupCount_)
        return;
    for (const UniqueHandle<VkDescriptorPool>& pool : pools_)
        context_.vk().vkResetDescriptorPool(context_.device(), pool.get(), 0);
    allocatedCount_ = 0;
    cache_.clear();
    keys_.clear();
}

} // namespace wildfire::gpu
