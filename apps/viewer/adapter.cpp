#include "viewer/adapter.hpp"

#include "base/format.hpp"
#include "viewer/play/picking.hpp"
#include "viewer/ui/widgets.hpp"

namespace wildfire::viewer {
namespace {

constexpr std::size_t kMaxPendingMarks = 500;

bool hasTicks(const ReplayLog& log) {
    return log.worldTicks > 0 || !log.fireTicks.empty() || !log.forestTicks.empty() ||
           !log.sandTicks.empty() || !log.waterTicks.empty();
}

} // namespace

// A fire reports only what the plots and a recording need.
ViewerAdapter::ViewerAdapter(const LoadedScene& scene, const AdapterContext& context)
    : session_(context.device, scene.description,
               {.isRecording = context.logs != nullptr,
                .colonyCommands = scene.colonyCommands,
                .cellDeltas = context.logs != nullptr,
                .timing = true}),
      notifier_(context.notifier),
      logs_(context.logs) {
    setListeners({});
}

void ViewerAdapter::setListeners(TickListeners listeners) {
    listeners.beforeSubmit = [this, listener = std::move(listeners.beforeSubmit)] {
        queueEdits();
        if (listener)
            listener();
    };
    session_.setListeners(std::move(listeners));
}

void ViewerAdapter::submit(int tickCount) {
    session_.submit(tickCount);
    pendingMarks_.clear();
}

void ViewerAdapter::drawMarks(const ViewportState& view) {
    for (const auto& [mark, colour] : pendingMarks_)
        drawCircleMark(view, mark.centre, mark.radius, withOpacity(packColour(colour), 0.5F));
}

std::optional<Hit> ViewerAdapter::pick(Renderer& /*renderer*/, const RenderOptions& options,
                                       ScreenPoint point) {
    return makeHit(pickFacingPlane(options.camera.value_or(Camera()), options.resolution, point));
}

void ViewerAdapter::applyTool(const ToolEvent& event) {
    if (const std::optional<Mark> mark = queueTool(event))
        pendingMarks_.emplace_back(*mark, tools()[event.tool].colour);
    if (pendingMarks_.size() > kMaxPendingMarks)
        pendingMarks_.pop_front();
}

void ViewerAdapter::reset() {
    writeLog();
    session_.reset();
    pendingMarks_.clear();
    onReset();
}

void ViewerAdapter::save(const Path& path) {
    queueEdits();
    session_.writeSave(path);
}

void ViewerAdapter::writeLog() {
    const std::optional<ReplayLog> log = session_.log();
    if (log && hasTicks(*log))
        notifier_.reportSuccess(formatText("Recorded up to tick {} in {}",
                                           formatWithCommas(tickCount()),
                                           logs_->write(*log).string()));
}

std::unique_ptr<ViewerAdapter> makeAdapter(const LoadedScene& scene,
                                           const AdapterContext& context) {
    // In the order of SolverKind.
    constexpr std::array kFactories = {makeFireAdapter, makeForestAdapter, makeSandAdapter,
                                       makeWaterAdapter, makeWorldAdapter};
    return kFactories.at(static_cast<std::size_t>(scene.description->kind))(scene, context);
}

} // namespace wildfire::viewer
