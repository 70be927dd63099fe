#pragma once

#include "render/window/canvas.hpp"
#include "render/window/swapchain.hpp"

#include <wildfire/renderer.hpp>

namespace wildfire::window {

/// Presents draw lists, and a renderer's frames within them, in one window.
class Presenter {
public:
    Presenter(const DeviceSettings& settings, const SurfaceFactory& factory);
    ~Presenter() { display_.waitUntilIdle(); }

    /// The device for solvers and renderers, none of which may outlive the presenter. Use them only
    /// on the thread that calls present(), which presents without locking the queue.
    ///
    /// On a GPU it is the window's own, and images never leave it. A software driver gets a
    /// second one, so that the controls are not queued behind a slow image; so does a GPU that
    /// cannot present. WILDFIRE_SHARE_DEVICE=0 or 1 overrides the choice where both would work.
    /// Without a GPU, Backend::Auto simulates on the CPU back end and renders on that second one.
    const Device& device() const { return sceneDevice_; }

    void setGlyphs(const Image& glyphs) { upload(TextureId::Glyphs, glyphs); }

    /// Copies the renderer's last frame to TextureId::Image, so that it can start the next frame.
    void captureFrame(Renderer& renderer);

    /// Returns false if no swapchain image was available, as just after a resize.
    bool present(const DrawList& drawList);

private:
    void upload(TextureId texture, const Image& image);

    Display display_;
    Device sceneDevice_;
    Swapchain swapchain_;
    Canvas canvas_;
    gpu::Buffer staging_;
    gpu::Commands drawCommands_;
};

} // namespace wildfire::window
