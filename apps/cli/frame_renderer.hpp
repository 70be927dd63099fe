#pragma once

#include "cli/camera_controller.hpp"
#include "cli/solver_options.hpp"
#include "session/session.hpp"

#include <wildfire/renderer.hpp>

namespace wildfire::cli {

/// Throws InvalidArgument if the image options conflict with each other or with the scene.
void validateImageOptions(const SceneDescription& scene, const ImageOptions& images,
                          const FireOptions& fire);

/// Draws a session, in 3D or as a map.
class FrameRenderer {
public:
    /// The arguments must outlive it. Throws if the device cannot draw the scene.
    FrameRenderer(const Session& session, const ImageOptions& images, const SolverOptions& options);

    Image draw(const FrameTime& time);

private:
    Image drawFire(const FrameTime& time);
    Image drawWater(const FrameTime& time);
    Image drawWorld(const FrameTime& time);
    RenderOptions updateCamera(const FrameTime& time, std::uint64_t tick,
                               const std::function<Bounds()>& findSubject);

    const Session& session_;
    const ImageOptions& images_;
    const WaterPicture& waterPicture_;
    CameraController camera_;
    RenderOptions renderOptions_;
    std::unique_ptr<Renderer> renderer_; ///< Null for a map that is drawn on the CPU.
};

} // namespace wildfire::cli
