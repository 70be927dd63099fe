#pragma once

#include "gpu/buffer.hpp"

#include <cstdint>
#include <string_view>

namespace wildfire::gpu {

/// Every device supports all of these as storage images, and linear filtering of the first two.
enum class TextureFormat {
    Rgba8 = VK_FORMAT_R8G8B8A8_UNORM,
    Rgba16f = VK_FORMAT_R16G16B16A16_SFLOAT,
    Rgba32f = VK_FORMAT_R32G32B32A32_SFLOAT,
    Rgba8ui = VK_FORMAT_R8G8B8A8_UINT,
    Rgba16ui = VK_FORMAT_R16G16B16A16_UINT,
};

struct TextureSettings {
    VkExtent3D size = {1, 1, 1};
    bool isVolume = true; ///< 3D if true, otherwise 2D.
    TextureFormat texel = TextureFormat::Rgba8;
    bool repeats = false; ///< The address mode: repeat if true, otherwise clamp to edge.
};

UniqueHandle<VkImageView> makeImageView(const Context& context, VkImage image, VkImageViewType type,
                                        VkFormat format, VkImageAspectFlags aspect);

/// An image with one mip level, its device memory, and a view of all of it.
class DeviceImage {
public:
    DeviceImage() = default;
    DeviceImage(const Context& context, VkExtent3D size, bool isVolume, VkFormat format,
                VkImageUsageFlags usage, VkImageAspectFlags aspect);

    VkImage handle() const { return image_.get(); }
    VkImageView view() const { return view_.get(); }

private:
    Allocation memory_;
    UniqueHandle<VkImage> image_;
    UniqueHandle<VkImageView> view_;
};

/// An image that kernels sample or store. Commands::clear must come before any other use.
class Texture {
public:
    Texture() = default;

    /// Throws LimitExceeded if the size exceeds the device's limits. `subject` starts the message.
    Texture(const Context& context, const TextureSettings& settings, std::string_view subject);

    VkImage handle() const { return image_.handle(); }
    VkExtent3D size() const { return size_; }

    VkDescriptorImageInfo descriptor() const {
        return {sampler_.get(), image_.view(), VK_IMAGE_LAYOUT_GENERAL};
    }

private:
    DeviceImage image_;
    UniqueHandle<VkSampler> sampler_;
    VkExtent3D size_ = {};
};

inline constexpr VkImageSubresourceRange kFullSubresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1,
                                                                  0, 1};

} // namespace wildfire::gpu
