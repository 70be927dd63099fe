#include "render/window/swapchain.hpp"

#include "base/checks.hpp"
#include "gpu/context.hpp"

#include <algorithm>
#include <limits>

namespace wildfire::window {
namespace {

constexpr const char* kPreparing = "preparing the window's images";
constexpr std::uint64_t kAcquireTimeoutNanoseconds = 100'000'000;

/// The pixels are in sRGB already, so the format must store them as they are.
VkSurfaceFormatKHR chooseFormat(const Display& display) {
    const auto list = display.vk().vkGetPhysicalDeviceSurfaceFormatsKHR;
    VkPhysicalDevice device = display.context().handles().physicalDevice;
    std::uint32_t count = 0;
    gpu::check(list(device, display.surface(), &count, nullptr), kPreparing);
    std::vector<VkSurfaceFormatKHR> supported(count);
    gpu::check(list(device, display.surface(), &count, supported.data()), kPreparing);
    for (const VkFormat desired :
         {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
          VK_FORMAT_A2B10G10R10_UNORM_PACK32}) {
        for (const VkSurfaceFormatKHR format : supported) {
            if (format.format == desired && format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                return format;
        }
    }
    fail(ErrorCode::NoDevice, "the display has neither 24-bit nor 30-bit colour");
}

VkExtent2D chooseExtent(const VkSurfaceCapabilitiesKHR& surface, Resolution size) {
    const bool isUnconstrained =
        surface.currentExtent.width == std::numeric_limits<std::uint32_t>::max();
    if (!isUnconstrained)
        return surface.currentExtent;
    const VkExtent2D minExtent = surface.minImageExtent;
    const VkExtent2D maxExtent = surface.maxImageExtent;
    return {std::clamp<std::uint32_t>(size.width, minExtent.width, maxExtent.width),
            std::clamp<std::uint32_t>(size.height, minExtent.height, maxExtent.height)};
}

/// Draw lists are not pre-rotated, so a rotated display must apply its own transform.
VkSurfaceTransformFlagBitsKHR chooseTransform(const VkSurfaceCapabilitiesKHR& surface) {
    constexpr auto kIdentity = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    return (surface.supportedTransforms & kIdentity) != 0 ? kIdentity : surface.currentTransform;
}

} // namespace

Swapchain::Swapchain(const Display& display)
    : display_(display),
      context_(display.context()),
      rasterVk_(context_),
      format_(chooseFormat(display)),
      renderPass_(render::makeRenderPass(context_, rasterVk_, format_.format,
                                         VK_IMAGE_LAYOUT_PRESENT_SRC_KHR)) {
    const VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    acquired_ = context_.createObject(context_.vk().vkCreateFence, info,
                                      context_.vk().vkDestroyFence, kPreparing);
}

void Swapchain::rebuild(Resolution size) {
    const Functions& vk = display_.vk();
    display_.waitUntilIdle();
    builtSize_.reset();
    holdsImage_ = false;
    targets_.clear();

    VkSurfaceCapabilitiesKHR surface = {};
    context_.check(vk.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context_.handles().physicalDevice,
                                                                display_.surface(), &surface),
                   kPreparing);
    extent_ = chooseExtent(surface, size);
    if (extent_.width == 0 || extent_.height == 0)
        return;

    // The old swapchain is retired even if creation fails, and must not be passed again.
    const gpu::UniqueHandle<VkSwapchainKHR> old = std::move(swapchain_);
    // The least significant set bit is the opaque mode, if the surface supports it.
    const VkCompositeAlphaFlagsKHR modes = surface.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = display_.surface(),
        .minImageCount = surface.minImageCount,
        .imageFormat = format_.format,
        .imageColorSpace = format_.colorSpace,
        .imageExtent = extent_,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = chooseTransform(surface),
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(modes & ~(modes - 1)),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = old.get()};
    swapchain_ =
        context_.createObject(vk.vkCreateSwapchainKHR, info, vk.vkDestroySwapchainKHR, kPreparing);

    std::uint32_t count = 0;
    context_.check(vk.vkGetSwapchainImagesKHR(context_.device(), swapchain_.get(), &count, nullptr),
                   kPreparing);
    std::vector<VkImage> images(count);
    context_.check(
        vk.vkGetSwapchainImagesKHR(context_.device(), swapchain_.get(), &count, images.data()),
        kPreparing);
    for (VkImage image : images)
        targets_.push_back(makeTarget(image));
    builtSize_ = size;
}

Swapchain::Target Swapchain::makeTarget(VkImage image) const {
    const Functions& vk = display_.vk();
    Target target;
    target.view = gpu::makeImageView(context_, image, VK_IMAGE_VIEW_TYPE_2D, format_.format,
                                     VK_IMAGE_ASPECT_COLOR_BIT);
    target.framebuffer = render::makeFramebuffer(context_, rasterVk_, renderPass(),
                                                 {target.view.address(), 1}, extent_);
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    target.renderFinished =
        context_.createObject(vk.vkCreateSemaphore, semaphore, vk.vkDestroySemaphore, kPreparing);
    return target;
}

std::optional<VkFramebuffer> Swapchain::acquire(Resolution size) {
    constexpr const char* kAcquiring = "waiting for the window";
    // An image that was acquired but never presented is released only by a new swapchain.
    if (builtSize_ != size || holdsImage_)
        rebuild(size);
    if (!builtSize_)
        return std::nullopt;

    const VkResult result = display_.vk().vkAcquireNextImageKHR(
        context_.device(), swapchain_.get(), kAcquireTimeoutNanoseconds, VK_NULL_HANDLE,
        acquired_.get(), &current_);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) {
        builtSize_.reset();
        return std::nullopt;
    }
    context_.check(result, kAcquiring);
    if (result == VK_TIMEOUT || result == VK_NOT_READY)
        return std::nullopt;

    // Wait on the host, because a semaphore wait on the queue would also stall the solver's work.
    context_.check(context_.vk().vkWaitForFences(context_.device(), 1, acquired_.address(), VK_TRUE,
                                                 std::numeric_limits<std::uint64_t>::max()),
                   kAcquiring);
    context_.check(context_.vk().vkResetFences(context_.device(), 1, acquired_.address()),
                   kAcquiring);
    holdsImage_ = true;
    return targets_[current_].framebuffer.get();
}

void Swapchain::present() {
    constexpr const char* kPresenting = "showing a frame";
    const VkSemaphore* renderFinished = targets_[current_].renderFinished.address();
    const VkSubmitInfo signal = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .signalSemaphoreCount = 1,
                                 .pSignalSemaphores = renderFinished};
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = renderFinished,
                                   .swapchainCount = 1,
                                   .pSwapchains = swapchain_.address(),
                                   .pImageIndices = &current_};
    VkQueue queue = context_.handles().queue;
    {
        const std::scoped_lock lock(*context_.handles().queueMutex);
        context_.check(context_.vk().vkQueueSubmit(queue, 1, &signal, VK_NULL_HANDLE), kPresenting);
    }
    // queueMutex is not held here. vkQueuePresentKHR can block until a vertical blank, and on a
    // lost X connection it runs the exit handlers, which may submit. Only this thread uses the
    // queue.
    const VkResult result = display_.vk().vkQueuePresentKHR(queue, &info);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR)
        builtSize_.reset();
    else
        context_.check(result, kPresenting);
    holdsImage_ = false;
}

} // namespace wildfire::window
