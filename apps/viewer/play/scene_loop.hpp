#pragma once

#include "viewer/adapter.hpp"
#include "viewer/play/dynamic_resolution.hpp"
#include "viewer/play/playback.hpp"

#include <deque>
#include <functional>
#include <memory>

namespace wildfire::viewer {

/// The user's view settings.
struct ViewSettings {
    Resolution viewport;
    Camera camera = {};
    Sun sun = {};
    float exposure = 0;
    Overlay overlay = Overlay::None;
    std::optional<int> layer = {};
    bool isFullResolution = false; ///< Disables dynamic resolution.

    bool operator==(const ViewSettings&) const = default;
};

/// Alternates between ticking and drawing an adapter, without blocking on either. Actions that read
/// the device are deferred to the idle phase between a frame and the next ticks. It needs no
/// window.
class SceneLoop {
public:
    SceneLoop(const Device& device, Notifier& notifier, std::unique_ptr<ViewerAdapter> adapter,
              Resolution viewport);

    /// Never blocks. Returns true if renderer() has a new frame, valid until the next call.
    bool advance();

    /// False once there is nothing to do until the user acts.
    bool isBusy() const;

    /// A software driver presents mostly on one core, so its next frame should run meanwhile. Call
    /// the first of these after advance() returns true, and present once the second is false.
    void startNextFrameEarly();
    bool isAboutToDraw() const { return isSoftware_ && phase_ == Phase::Ticking; }

    /// Pauses, and waits for all requested ticks and deferred actions.
    void finish();

    /// While hidden, the world keeps ticking but is not drawn.
    void setHidden(bool isHidden) { isHidden_ = isHidden; }

    // These are deferred to the next idle phase, in call order. Points are in viewport pixels.

    void applyTool(ScreenPoint point, const ToolEvent& event);
    void hover(std::optional<ScreenPoint> point);
    void togglePin(ScreenPoint point);
    void frameFocusBounds();
    void reset();
    void save();
    void takeScreenshot();

    /// The current adapter is kept if `make` returns null or throws.
    void replace(std::function<std::unique_ptr<ViewerAdapter>()> make);

    ViewerAdapter& adapter() { return *adapter_; }

    /// How many times the adapter has been replaced.
    int generation() const { return generation_; }

    /// How many times the world has been reset or replaced.
    int runIndex() const { return runIndex_; }

    Renderer& renderer() { return renderer_; }
    Playback& playback() { return playback_; }
    ViewSettings& viewSettings() { return viewSettings_; }

    /// The parameters that a frame was drawn with.
    struct FrameState {
        ViewSettings viewSettings;
        RenderDetail detail;
        std::uint64_t tick = 0;
        float blend = 1;
        bool isAmortized = false; ///< If so, the picture may be of an earlier tick.
    };

    const std::optional<FrameState>& displayed() const { return displayed_; }
    const std::optional<Hit>& hovered() const { return hovered_; }
    const std::optional<Hit>& pinned() const { return pinned_; }
    double frameSeconds() const { return frameSeconds_; }

private:
    enum class Phase { Idle, Ticking, Drawing };
    enum class Purpose { Motion, Refinement, Screenshot };

    void applyTraits();
    void runIdlePhase();
    void startFrame();
    void startFrame(const FrameState& state, Purpose purpose);
    bool finishFrame();
    bool holdsTicks() const;
    bool isOutOfDate() const;
    std::optional<Hit> pick(ScreenPoint point);
    void inspect();

    Notifier& notifier_;
    DynamicResolutionController resolutionController_;
    bool isSoftware_;
    Playback playback_;
    ViewSettings viewSettings_;
    std::unique_ptr<ViewerAdapter> adapter_;
    Renderer renderer_;
    std::deque<std::function<void()>> deferredActions_;

    Phase phase_ = Phase::Idle;
    Purpose purpose_ = Purpose::Motion;
    FrameState drawing_;
    std::optional<FrameState> displayed_;
    std::optional<RenderDetail> nextRefinement_; ///< The detail for redrawing a static image.
    Clock::time_point lastIdleTime_ = Clock::now();
    Clock::time_point frameStart_ = Clock::now();
    double frameSeconds_ = 0;
    bool isHidden_ = false;
    int generation_ = 0;
    int runIndex_ = 0;
    bool isWorldNew_ = true;
    bool isImageStale_ = false;
    bool isScreenshotRequested_ = false;

    std::optional<ScreenPoint> pointer_;
    std::optional<Hit> hovered_;
    std::optional<Hit> lastHovered_; ///< Inspected while nothing is pinned.
    std::optional<Hit> pinned_;
    bool isInspectionStale_ = true;
    std::optional<Vector3> lastToolPoint_;
};

} // namespace wildfire::viewer
