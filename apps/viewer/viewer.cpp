#include "viewer/viewer.hpp"

#include "gpu/cache_file.hpp"
#include "gpu/context.hpp"
#include "platform/signals.hpp"
#include "render/window/presenter.hpp"
#include "viewer/play/frame_rate_meter.hpp"
#include "viewer/ui/main_ui.hpp"
#include "viewer/window/gui.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildfire::viewer {
namespace {

constexpr double kBusyPollSeconds = 0.001;
constexpr double kIdlePollSeconds = 0.05;

/// The controls are redrawn with each frame, and between frames at these intervals.
constexpr double kActiveRedrawSeconds = 1.0 / 30;
constexpr double kQuietRedrawSeconds = 0.5;

/// ImGui lays out some widgets one or two frames after the input that opens them.
constexpr int kFramesToSettle = 3;

class Viewer {
public:
    Viewer(const LoadedScene& first, const ViewerSettings& settings)
        : catalog_(settings.catalog),
          window_(settings.window),
          presenter_(settings.device, window_.getSurfaceFactory()),
          cache_(presenter_.device()),
          gui_(window_),
          notifier_(settings.report),
          logs_(settings.recordPath),
          frameRateMeter_(settings.benchmarkTicks),
          scene_(openFirstScene(first)),
          mainUi_(scene_, notifier_, catalog_, gpu::getContext(presenter_.device())->info()) {
        scene_.playback().setPaused(settings.startsPaused);
    }

    void run() {
        while (!isQuitRequested_ && !window_.isClosing() && !platform::getInterruptSignal()) {
            scene_.setHidden(window_.isMinimised());
            if (scene_.advance())
                takeFrame();
            if (!window_.isMinimised() &&
                (isRedrawDue() || (hasNewFrame_ && !scene_.isAboutToDraw())))
                redraw();
            const bool isBusy = scene_.isBusy() || (pendingRedraws_ > 0 && !window_.isMinimised());
            window_.waitForEvents(isBusy ? kBusyPollSeconds : kIdlePollSeconds);
        }
    }

    /// Completes the deferred actions and writes the log. Returns the number of logs written.
    int close() {
        scene_.finish();
        scene_.adapter().writeLog();
        return logs_ ? logs_->logCount() : 0;
    }

    /// The run that led to a failure is the most useful one to replay.
    void writeLogAfterFailure() {
        notifier_.runReportingErrors([this] { scene_.adapter().writeLog(); });
    }

private:
    Layout layout() const { return {window_.size(), scale_}; }

    std::unique_ptr<ViewerAdapter> openAdapter(const LoadedScene& scene) {
        return makeAdapter(scene, {presenter_.device(), notifier_, logs_ ? &*logs_ : nullptr});
    }

    SceneLoop openFirstScene(const LoadedScene& first) {
        presenter_.setGlyphs(Gui::buildFontAtlas());
        gui_.beginFrame();
        showSplash();
        presenter_.present(gui_.endFrame());
        const Device& device = presenter_.device();
        return {device, notifier_, openAdapter(first), layout().viewport.resolution()};
    }

    void takeFrame() {
        presenter_.captureFrame(scene_.renderer());
        hasNewFrame_ = true;
        measureFrameRate();
        // The readings are updated after the frame, and no further frame follows a step.
        if (scene_.playback().isPaused())
            pendingRedraws_ = kFramesToSettle;
        scene_.startNextFrameEarly();
    }

    bool isRedrawDue() {
        for (const Path& path : window_.takeDroppedFiles())
            open(path);
        if (window_.takeDamage() || !window_.events().empty())
            pendingRedraws_ = kFramesToSettle;
        // Queued presses are processed without delay.
        const bool isBehind = std::ranges::count(window_.events(), true, &Event::isDown) > 0;
        return isBehind || secondsSince(lastRedraw_) >
                               (pendingRedraws_ > 0 ? kActiveRedrawSeconds : kQuietRedrawSeconds);
    }

    void redraw() {
        lastRedraw_ = Clock::now();
        hasNewFrame_ = false;
        gui_.beginFrame();
        const Layout panes = layout();
        const MainUi::Requests requests = mainUi_.show(panes);
        isQuitRequested_ = isQuitRequested_ || requests.quit;
        if (requests.open)
            std::visit([this](const auto& selected) { open(selected); }, *requests.open);
        mainUi_.showNotification(panes.viewport);

        const bool isShown = presenter_.present(gui_.endFrame());
        pendingRedraws_ =
            isShown && !gui_.isAnyInputDown() ? std::max(pendingRedraws_ - 1, 0) : kFramesToSettle;
        if (std::string name = scene_.adapter().name(); name != title_) {
            window_.setTitle(name + " - Wildfire");
            title_ = std::move(name);
        }
    }

    void measureFrameRate() {
        const std::optional<SceneLoop::FrameState>& shown = scene_.displayed();
        if (!frameRateMeter_ || !shown)
            return;
        if (const auto result = frameRateMeter_->addFrame(shown->tick, shown->detail.resolution)) {
            notifier_.reportSuccess(*result);
            isQuitRequested_ = true;
        }
    }

    void open(const Scenario& scenario) {
        notifier_.showProgress("Opening " + scenario.name + "...");
        scene_.replace(
            [this, name = scenario.name] { return openAdapter(catalog_.loadScenario(name)); });
    }

    void open(const Path& path) {
        notifier_.showProgress("Opening " + path.filename().string() + "...");
        scene_.replace([this, path]() -> std::unique_ptr<ViewerAdapter> {
            const bool isScene = catalog_.isSceneFile && catalog_.isSceneFile(path);
            if (!isScene && scene_.adapter().importFile(path))
                return nullptr;
            return openAdapter(catalog_.loadFile(path));
        });
    }

    const SceneCatalog& catalog_;
    Window window_;
    float scale_ = window_.scale();
    window::Presenter presenter_;
    gpu::CacheFile cache_;
    Gui gui_;
    Notifier notifier_;
    std::optional<LogWriter> logs_;
    std::optional<FrameRateMeter> frameRateMeter_;
    SceneLoop scene_;
    MainUi mainUi_;
    std::string title_;
    Clock::time_point lastRedraw_;
    int pendingRedraws_ = kFramesToSettle;
    bool hasNewFrame_ = false; ///< Captured, and not yet presented.
    bool isQuitRequested_ = false;
};

Viewer* runningViewer = nullptr;

void writeRunningViewerLog() {
    if (Viewer* viewer = std::exchange(runningViewer, nullptr))
        viewer->writeLogAfterFailure();
}

} // namespace

int runViewer(const LoadedScene& first, const ViewerSettings& settings) {
    Viewer viewer(first, settings);
    platform::installInterruptHandler();
    // Xlib calls exit() when it loses its server.
    std::atexit(writeRunningViewerLog);
    runningViewer = &viewer;
    try {
        viewer.run();
    } catch (...) {
        writeRunningViewerLog();
        throw;
    }
    runningViewer = nullptr;
    return viewer.close();
}

} // namespace wildfire::viewer
