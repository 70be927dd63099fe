#pragma once

#include "viewer/ui/open_dialog.hpp"
#include "viewer/ui/viewport.hpp"

namespace wildfire::viewer {

/// The solver-independent UI: bars, tool palette, side panel and shortcuts.
class MainUi {
public:
    MainUi(SceneLoop& scene, const Notifier& notifier, const SceneCatalog& catalog,
           const DeviceInfo& device);

    /// The requests that the viewer itself must handle.
    struct Requests {
        std::optional<OpenRequest> open;
        bool quit = false;
    };

    Requests show(const Layout& layout);

    /// Call last in a frame, so that the notification is visible before any slow action starts.
    void showNotification(const Rect& viewport) const;

private:
    void handleShortcuts(Requests& requests);
    void showTopBar(float width);
    void showTransport();
    void showStatus();

    SceneLoop& scene_;
    const Notifier& notifier_;
    std::string deviceName_;
    OpenDialog openDialog_;
    Viewport viewport_;
    Palette palette_;
    bool isHelpRequested_ = false;
};

/// Fills the window while the first world is being prepared.
void showSplash();

/// The overlays, the layer, the light and the camera.
void showViewTab(SceneLoop& scene);

} // namespace wildfire::viewer
