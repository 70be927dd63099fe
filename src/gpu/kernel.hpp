#pragma once

#include "gpu/vulkan.hpp"

#include <cstdint>
#include <span>

namespace wildfire::gpu {

class Context;

/// Vulkan's guaranteed minimum. Every kernel declares this size, so that layouts are compatible.
inline constexpr std::uint32_t kPushConstantBytes = 128;

/// The storage buffer limit per kernel; MoltenVK allows 31.
inline constexpr std::uint32_t kMaxKernelBuffers = 24;

/// The binding ranges of textures. The counts are within Vulkan's and MoltenVK's guarantees.
inline constexpr std::uint32_t kFirstSampledBinding = 32;
inline constexpr std::uint32_t kMaxKernelSampled = 16;
inline constexpr std::uint32_t kFirstStoredBinding = 48;
inline constexpr std::uint32_t kMaxKernelStored = 4;

/// The binding range of texel buffer views, which count towards the 16 sampled textures.
inline constexpr std::uint32_t kFirstTexelBinding = 56;
inline constexpr std::uint32_t kMaxKernelTexelViews = 8;

/// Embedded SPIR-V, and the binding counts of its descriptor set.
struct KernelCode {
    const char* name = "";
    std::span<const std::uint32_t> words;
    std::uint32_t bufferCount = 0;  ///< Storage buffers, from binding 0.
    std::uint32_t sampledCount = 0; ///< Combined image samplers.
    std::uint32_t storedCount = 0;  ///< Storage images.
    std::uint32_t texelViewCount = 0;
};

/// The descriptor set layout and pipeline layout for `code`, visible to `stages`.
class Layout {
public:
    /// Throws LimitExceeded if `code` exceeds the device's per-stage descriptor limits.
    Layout(const Context& context, const KernelCode& code, VkShaderStageFlags stages);

    VkDescriptorSetLayout set() const { return set_.get(); }
    VkPipelineLayout handle() const { return layout_.get(); }

private:
    UniqueHandle<VkDescriptorSetLayout> set_;
    UniqueHandle<VkPipelineLayout> layout_;
};

UniqueHandle<VkShaderModule> makeShaderModule(const Context& context,
                                              std::span<const std::uint32_t> words);

/// A compute pipeline. Get one from Context::kernel.
class Kernel {
public:
    Kernel(const Context& context, const KernelCode& code,
           std::span<const std::uint32_t> constants);

    const char* name() const { return name_; }
    const Layout& layout() const { return layout_; }
    VkPipeline pipeline() const { return pipeline_.get(); }

private:
    const char* name_;
    Layout layout_;
    UniqueHandle<VkPipeline> pipeline_;
};

} // namespace wildfire::gpu
