#pragma once

#include "viewer/play/scene_loop.hpp"
#include "viewer/ui/palette.hpp"

namespace wildfire::viewer {

/// The rendered frame, with camera controls and tool input.
class Viewport {
public:
    /// Fills the current window.
    void show(SceneLoop& scene, const ToolSelection& selection, const ViewportState& view);

private:
    void paint(SceneLoop& scene, const ToolSelection& selection, ScreenPoint pointer);

    /// The last point and tick of the stroke in progress.
    struct StrokePoint {
        ScreenPoint point;
        std::uint64_t tick = 0;
    };

    std::optional<StrokePoint> lastStrokePoint_;
    /// The run index and tick of the last stroke, while a paused world has not applied it.
    std::optional<std::pair<int, std::uint64_t>> paintedAt_;
};

} // namespace wildfire::viewer
