#pragma once

#include "cli/output_options.hpp"

#include <wildfire/camera.hpp>

namespace wildfire::cli {

/// The time of a frame.
struct FrameTime {
    float blend = 1; ///< As in RenderOptions.
    /// For an animation, the ticks since the previous frame. The camera motion is then smoothed.
    std::optional<float> elapsedTicks = {};
};

/// Frames --look-at, or else follows the activity.
class CameraController {
public:
    /// At zoom 1, the image covers `targetRadius` around `options.target`.
    CameraController(const ImageOptions& options, float targetRadius)
        : viewpoint_(options.viewpoint.value_or(Viewpoint())),
          isFixed_(options.target.has_value()) {
        const auto [x, y, z] = options.target.value_or(Vector3());
        subject_ = {{x - targetRadius, y - targetRadius, z},
                    {x + targetRadius, y + targetRadius, z}};
    }

    /// Calls `findSubject` at most once for each `tick`, and never with --look-at.
    Camera update(const FrameTime& time, std::uint64_t tick, Resolution resolution,
                  const std::function<Bounds()>& findSubject) {
        if (!isFixed_ && subjectTick_ != tick) {
            subject_ = findSubject();
            subjectTick_ = tick;
        }
        return frame(time.elapsedTicks ? framing_.follow(subject_, *time.elapsedTicks) : subject_,
                     resolution, viewpoint_);
    }

private:
    Viewpoint viewpoint_;
    bool isFixed_;
    SteadyFraming framing_;
    Bounds subject_;
    std::optional<std::uint64_t> subjectTick_;
};

} // namespace wildfire::cli
