#include "viewer/play/scene_loop.hpp"

#include "base/system.hpp"
#include "gpu/context.hpp"

#include <thread>
#include <utility>

namespace wildfire::viewer {
namespace {

constexpr double kRefinementDelaySeconds = 0.6;

RenderOptions makeRenderOptions(const SceneLoop::FrameState& state) {
    return {.resolution = state.detail.resolution,
            .quality = state.detail.quality,
            .camera = state.viewSettings.camera,
            .sun = state.viewSettings.sun,
            .exposure = state.viewSettings.exposure,
            .blend = state.blend,
            .overlay = state.viewSettings.overlay,
            .layer = state.viewSettings.layer,
            .legend = false,
            .amortizesUpdate = state.isAmortized};
}

Camera makeInitialCamera(const ViewerAdapter& adapter, Resolution viewport) {
    return frame(adapter.getFocusBounds(), viewport, adapter.traits().viewpoint);
}

} // namespace

SceneLoop::SceneLoop(const Device& device, Notifier& notifier,
                     std::unique_ptr<ViewerAdapter> adapter, Resolution viewport)
    : notifier_(notifier),
      resolutionController_(gpu::getContext(device)->info().kind),
      isSoftware_(gpu::getContext(device)->info().kind == DeviceKind::Cpu),
      viewSettings_{.viewport = viewport, .camera = makeInitialCamera(*adapter, viewport)},
      adapter_(std::move(adapter)),
      renderer_(device) {
    applyTraits();
}

void SceneLoop::applyTraits() {
    const ViewTraits traits = adapter_->traits();
    playback_.setNearestSpeed(traits.ticksPerSecond);
    viewSettings_.isFullResolution = traits.isCheapToDraw;
}

bool SceneLoop::advance() {
    if (phase_ == Phase::Drawing)
        return renderer_.finished() && finishFrame();
    if (phase_ == Phase::Idle)
        runIdlePhase();
    if (adapter_->poll())
        startFrame();
    return false;
}

void SceneLoop::startNextFrameEarly() {
    if (isSoftware_ && !playback_.isPaused() && deferredActions_.empty())
        advance();
}

bool SceneLoop::isBusy() const {
    const bool needsFrame = !isHidden_ && (isOutOfDate() || nextRefinement_);
    return phase_ != Phase::Idle || !playback_.isStopped() || !deferredActions_.empty() ||
           needsFrame;
}

void SceneLoop::finish() {
    playback_.setPaused(true);
    isHidden_ = true;
    pointer_.reset();
    while (isBusy()) {
        advance();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void SceneLoop::runIdlePhase() {
    for (; !deferredActions_.empty(); deferredActions_.pop_front()) {
        notifier_.runReportingErrors(deferredActions_.front());
        isInspectionStale_ = true;
    }
    notifier_.runReportingErrors([this] { isImageStale_ = adapter_->refresh() || isImageStale_; });
    inspect();

    const double seconds = secondsSince(std::exchange(lastIdleTime_, Clock::now()));
    const int ticks = holdsTicks() ? 0 : playback_.advance(seconds);
    if (ticks > 0) {
        adapter_->submit(ticks);
        phase_ = Phase::Ticking;
    }
}

bool SceneLoop::holdsTicks() const {
    // A new world is first drawn at its initial state. A software driver draws an unchanged world
    // several times faster, so ticks are also held while the camera moves.
    const bool isSteering = displayed_ && displayed_->viewSettings.camera != viewSettings_.camera;
    return !isHidden_ && (isWorldNew_ || (isSoftware_ && isSteering));
}

bool SceneLoop::isOutOfDate() const {
    return isWorldNew_ || isImageStale_ || !displayed_ ||
           displayed_->viewSettings != viewSettings_ || displayed_->tick != adapter_->tickCount() ||
           displayed_->blend != playback_.blend() ||
           (displayed_->isAmortized && playback_.isPaused());
}

void SceneLoop::startFrame() {
    phase_ = Phase::Idle;
    FrameState state = {viewSettings_,
                        resolutionController_.getMotionDetail(viewSettings_.viewport),
                        adapter_->tickCount(), playback_.blend()};
    if (std::exchange(isScreenshotRequested_, false)) {
        state.detail = {viewSettings_.viewport, isSoftware_ ? Quality::Normal : Quality::Best};
        notifier_.runReportingErrors([&] { startFrame(state, Purpose::Screenshot); });
    } else if (isHidden_) {
        return;
    } else if (viewSettings_.isFullResolution && isOutOfDate()) {
        state.detail = {viewSettings_.viewport, Quality::Normal};
        startFrame(state, Purpose::Refinement);
    } else if (isOutOfDate()) {
        state.isAmortized = isSoftware_ && !playback_.isPaused();
        startFrame(state, Purpose::Motion);
    } else if (nextRefinement_ && playback_.isPaused() &&
               secondsSince(frameStart_) > frameSeconds_ + kRefinementDelaySeconds) {
        state.detail = *nextRefinement_;
        startFrame(state, Purpose::Refinement);
    }
}

void SceneLoop::startFrame(const FrameState& state, Purpose purpose) {
    RenderOptions options = makeRenderOptions(state);
    options.legend = purpose == Purpose::Screenshot;
    frameStart_ = Clock::now();
    adapter_->draw(renderer_, options);
    isImageStale_ = isImageStale_ && purpose == Purpose::Screenshot;
    drawing_ = state;
    purpose_ = purpose;
    phase_ = Phase::Drawing;
}

bool SceneLoop::finishFrame() {
    phase_ = Phase::Idle;
    if (purpose_ == Purpose::Screenshot) {
        notifier_.runReportingErrors([&] {
            const Path path = makeOutputPath(adapter_->name(), ".png");
            system::writeFile(path, encodePng(renderer_.read()));
            notifier_.reportSuccess("Screenshot saved as " + path.string());
        });
        return false;
    }
    frameSeconds_ = renderer_.gpuMicroseconds().value_or(secondsSince(frameStart_) * 1e6) / 1e6;
    nextRefinement_ = resolutionController_.getNextRefinement(drawing_.viewSettings.viewport,
                                                              drawing_.detail, frameSeconds_);
    // A world's first frame also builds the render caches, so its time is not representative.
    if (purpose_ == Purpose::Motion && !isWorldNew_)
        resolutionController_.addFrameTime(drawing_.viewSettings.viewport, frameSeconds_);
    if (std::exchange(isWorldNew_, false))
        lastIdleTime_ = Clock::now();
    displayed_ = drawing_;
    isInspectionStale_ = true;
    return true;
}

std::optional<Hit> SceneLoop::pick(ScreenPoint point) {
    // Pick in the displayed frame, whose camera may lag behind the current one.
    FrameState state =
        displayed_ && !isWorldNew_ ? *displayed_ : FrameState{.viewSettings = viewSettings_};
    state.detail.resolution = state.viewSettings.viewport;
    return adapter_->pick(renderer_, makeRenderOptions(state), point);
}

void SceneLoop::hover(std::optional<ScreenPoint> point) {
    pointer_ = point;
    isInspectionStale_ = true;
}

void SceneLoop::inspect() {
    if (isWorldNew_ || !std::exchange(isInspectionStale_, false))
        return;
    hovered_ = pointer_ ? pick(*pointer_) : std::nullopt;
    if (hovered_)
        lastHovered_ = hovered_;
    if (std::optional<Hit>& target = pinned_ ? pinned_ : lastHovered_)
        adapter_->inspect(*target);
}

void SceneLoop::applyTool(ScreenPoint point, const ToolEvent& event) {
    deferredActions_.emplace_back([this, point, resolved = event]() mutable {
        const std::optional<Hit> hit = pick(point);
        const std::optional<Vector3> before = std::exchange(lastToolPoint_, std::nullopt);
        if (!hit)
            return;
        lastToolPoint_ = hit->point;
        resolved.continues = resolved.continues && before;
        resolved.point = hit->point;
        resolved.from = resolved.continues ? before.value_or(hit->point) : hit->point;
        resolved.reach = adapter_->traits().brush.reach(resolved.radius);
        resolved.cell = hit->cell;
        resolved.face = hit->face;
        resolved.objectId = hit->objectId;
        resolved.layer = viewSettings_.layer;
        if (resolved.tool < std::ssize(adapter_->tools()))
            adapter_->applyTool(resolved);
    });
}

void SceneLoop::togglePin(ScreenPoint point) {
    deferredActions_.emplace_back([this, point] {
        const std::optional<Hit> hit = pick(point);
        const bool isPinned =
            hit && pinned_ &&
            (hit->cell == pinned_->cell || (hit->objectId && hit->objectId == pinned_->objectId));
        pinned_ = isPinned ? std::nullopt : hit;
    });
}

void SceneLoop::frameFocusBounds() {
    deferredActions_.emplace_back([this] {
        viewSettings_.camera = frame(
            adapter_->getFocusBounds(), viewSettings_.viewport,
            {.azimuth = viewSettings_.camera.azimuth, .elevation = viewSettings_.camera.elevation});
    });
}

void SceneLoop::reset() {
    deferredActions_.emplace_back([this] {
        adapter_->reset();
        ++runIndex_;
        isWorldNew_ = true;
    });
}

void SceneLoop::save() {
    notifier_.showProgress("Saving...");
    deferredActions_.emplace_back([this] {
        const Path path = makeOutputPath(adapter_->name(), ".wfs");
        adapter_->save(path);
        notifier_.reportSuccess("Saved as " + path.string());
    });
}

void SceneLoop::takeScreenshot() {
    notifier_.showProgress("Taking a screenshot...");
    deferredActions_.emplace_back([this] { isScreenshotRequested_ = true; });
}

void SceneLoop::replace(std::function<std::unique_ptr<ViewerAdapter>()> make) {
    deferredActions_.emplace_back([this, make = std::move(make)] {
        std::unique_ptr<ViewerAdapter> next = make();
        if (!next)
            return;
        const Camera camera = makeInitialCamera(*next, viewSettings_.viewport);
        // The pick throws if the new world is too large to draw, while the old one is still intact.
        next->pick(renderer_, {.camera = camera, .sun = viewSettings_.sun}, {});
        adapter_->writeLog();
        notifier_.reportSuccess("Opened " + next->name());

        adapter_ = std::move(next);
        ++generation_;
        ++runIndex_;
        applyTraits();
        viewSettings_.camera = camera;
        viewSettings_.layer.reset();
        viewSettings_.overlay = Overlay::None;
        hovered_.reset();
        lastHovered_.reset();
        pinned_.reset();
        isWorldNew_ = true;
    });
}

} // namespace wildfire::viewer
