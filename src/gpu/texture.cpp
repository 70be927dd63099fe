#include "gpu/texture.hpp"

#include "base/checks.hpp"
#include "gpu/context.hpp"

#include <algorithm>

namespace wildfire::gpu {
namespace {

constexpr const char* kCreating = "creating a texture";

void checkImageLimits(const Context& context, const TextureSettings& settings,
                      std::string_view subject) {
    const VkExtent3D size = settings.size;
    const std::uint32_t maxSide = std::max({size.width, size.height, size.depth});
    const std::uint32_t limit = settings.isVolume ? context.limits().maxImageDimension3D
                                                  : context.limits().maxImageDimension2D;
    if (maxSide > limit)
        fail(ErrorCode::LimitExceeded,
             "{} needs a texture {} texels long, and {} allows {} (maxImageDimension{}D)", subject,
             maxSide, context.info().name, limit, settings.isVolume ? 3 : 2);

    // Every 2D texture has colour attachment usage, so the framebuffer limits always apply.
    const std::uint32_t maxWidth = context.limits().maxFramebufferWidth;
    const std::uint32_t maxHeight = context.limits().maxFramebufferHeight;
    if (!settings.isVolume && (size.width > maxWidth || size.height > maxHeight))
        fail(ErrorCode::LimitExceeded,
             "{} needs a texture of {}x{} texels, and {} allows {}x{} (maxFramebufferWidth and "
             "maxFramebufferHeight)",
             subject, size.width, size.height, context.info().name, maxWidth, maxHeight);
}

UniqueHandle<VkSampler> makeSampler(const Context& context, const TextureSettings& settings) {
    const bool isFiltered =
        settings.texel == TextureFormat::Rgba8 || settings.texel == TextureFormat::Rgba16f;
    const VkFilter filter = isFiltered ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    const VkSamplerAddressMode edge =
        settings.repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .addressModeU = edge,
                                      .addressModeV = edge,
                                      .addressModeW = edge};
    return context.createObject(context.vk().vkCreateSampler, info, context.vk().vkDestroySampler,
                                kCreating);
}

} // namespace

UniqueHandle<VkImageView> makeImageView(const Context& context, VkImage image, VkImageViewType type,
                                        VkFormat format, VkImageAspectFlags aspect) {
    const VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = image,
                                        .viewType = type,
                                        .format = format,
                                        .subresourceRange = {aspect, 0, 1, 0, 1}};
    return context.createObject(context.vk().vkCreateImageView, info,
                                context.vk().vkDestroyImageView, "creating an image view");
}

DeviceImage::DeviceImage(const Context& context, VkExtent3D size, bool isVolume, VkFormat format,
                         VkImageUsageFlags usage, VkImageAspectFlags aspect) {
    const DeviceFunctions& vk = context.vk();
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = isVolume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = size,
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage};
    context.shareBetweenQueues(info);
    image_ = context.createObject(vk.vkCreateImage, info, vk.vkDestroyImage, kCreating);

    VkMemoryRequirements requirements = {};
    vk.vkGetImageMemoryRequirements(context.device(), handle(), &requirements);
    memory_ = Allocation(context, requirements, Memory::Device);
    context.check(vk.vkBindImageMemory(context.device(), handle(), memory_.get(), 0), kCreating);
    view_ = makeImageView(context, handle(),
                          isVolume ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D, format, aspect);
}

Texture::Texture(const Context& context, const TextureSettings& settings, std::string_view subject)
    : size_(settings.size) {
    checkImageLimits(context, settings, subject);
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
        (settings.isVolume ? 0U : VkFlags{VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    image_ = DeviceImage(context, settings.size, settings.isVolume,
                         static_cast<VkFormat>(settings.texel), usage, VK_IMAGE_ASPECT_COLOR_BIT);
    sampler_ = makeSampler(context, settings);
}

} // namespace wildfire::gpu
