#pragma once

#include "render/common/raster_pipeline.hpp"
#include "render/window/display.hpp"

#include <wildfire/image.hpp>

namespace wildfire::window {

/// A window's swapchain, recreated when the window's size changes.
class Swapchain {
public:
    explicit Swapchain(const Display& display);

    /// Clears an image, and leaves it ready to present.
    VkRenderPass renderPass() const { return renderPass_.get(); }
    VkExtent2D extent() const { return extent_; }

    /// Returns the next framebuffer for a window of `size`, or nothing after a timeout, as when the
    /// window is hidden or has just been resized.
    std::optional<VkFramebuffer> acquire(Resolution size);

    /// Presents the acquired image after all submitted work completes.
    void present();

private:
    struct Target {
        gpu::UniqueHandle<VkImageView> view;
        gpu::UniqueHandle<VkFramebuffer> framebuffer;
        gpu::UniqueHandle<VkSemaphore> renderFinished;
    };

    void rebuild(Resolution size);
    Target makeTarget(VkImage image) const;

    const Display& display_;
    gpu::Context& context_;
    render::RasterFunctions rasterVk_;
    VkSurfaceFormatKHR format_;
    gpu::UniqueHandle<VkRenderPass> renderPass_;
    gpu::UniqueHandle<VkFence> acquired_;
    gpu::UniqueHandle<VkSwapchainKHR> swapchain_;
    std::vector<Target> targets_;
    VkExtent2D extent_ = {};
    std::optional<Resolution> builtSize_; ///< Nothing if the images are stale.
    std::uint32_t current_ = 0;
    bool holdsImage_ = false; ///< Acquired, and not yet presented.
};

} // namespace wildfire::window
