#pragma once

#include "viewer/play/scene_loop.hpp"

#include <functional>
#include <string>

namespace wildfire::test {

/// An ImGui context without a window, for reading the text of the viewer's panels.
class HeadlessUi {
public:
    HeadlessUi();
    ~HeadlessUi();
    HeadlessUi(const HeadlessUi&) = delete;
    HeadlessUi& operator=(const HeadlessUi&) = delete;

    /// Runs one frame, and returns the text that `show` draws.
    std::string captureText(const std::function<void()>& show);

    std::string readTab(viewer::ViewerAdapter& adapter, const char* title);

    /// Drags the wind dial at the top of a tab to its rim, in the direction (`east`, `north`).
    void dragWindDial(viewer::ViewerAdapter& adapter, const char* title, float east, float north);
};

/// Advances a paused scene until its frame and its readings are up to date.
void advanceUntilIdle(viewer::SceneLoop& scene);

void runTicks(viewer::SceneLoop& scene, int tickCount);

/// The viewport pixel that shows `point`, which is in camera space.
ScreenPoint projectToViewport(viewer::SceneLoop& scene, Vector3 point);

} // namespace wildfire::test
