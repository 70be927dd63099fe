#include "cli/run_plan.hpp"

#include "base/checks.hpp"
#include "cli/fire/ignition.hpp"
#include "cli/frame_renderer.hpp"
#include "forest/substeps.hpp"

#include <wildfire/forest/growth.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire::cli {
namespace {

constexpr std::uint32_t kDefaultFireTicks = 300;
constexpr std::uint32_t kDefaultSandTicks = 1000;
constexpr double kDefaultWaterSeconds = 5;
constexpr double kDefaultSeconds = 30;

std::shared_ptr<const SceneDescription> loadSceneToRun(Input& input, bool hasTicks) {
    input.ignitesLevel = hasTicks;
    return std::make_shared<const SceneDescription>(input.loadScene());
}

std::uint32_t convertToTicks(double seconds, double secondsPerTick) {
    constexpr double kMaxTicks = std::numeric_limits<std::uint32_t>::max();
    return static_cast<std::uint32_t>(std::min(std::round(seconds / secondsPerTick), kMaxTicks));
}

std::uint32_t chooseForestTicks(const Input& input, const RunPlan& plan) {
    double seconds = kDefaultSeconds;
    for (const ForestScenarioInfo& info : listForestScenarios())
        seconds = input.scenario == info.name ? info.seconds : seconds;
    if (const std::optional<LossCurve>& measured = plan.solverOutputs.measuredCurve())
        seconds = std::max(seconds, std::min(measured->points.back().time, 1e6));
    seconds = input.options.seconds ? *input.options.seconds : seconds;

    // Rounding to whole ticks of a long time step could change the duration unnoticed.
    constexpr double kTolerance = 0.03;
    const ForestSettings& settings = plan.scene->forest().settings;
    const std::uint32_t tickCount = convertToTicks(seconds, settings.timeStep);
    if (forest::countSubsteps(settings) > 1 &&
        std::abs(tickCount * double{settings.timeStep} - seconds) > kTolerance * seconds)
        fail(ErrorCode::InvalidArgument,
             "a run of {:g} s is no whole number of ticks of {:g} s; give --seconds a multiple of "
             "the time step, or give --ticks",
             seconds, settings.timeStep);
    return tickCount;
}

/// For a run without --ticks.
std::uint32_t chooseTickCount(const Input& input, const RunPlan& plan) {
    const SceneDescription& scene = *plan.scene;
    const std::optional<double> seconds = input.options.seconds;
    switch (scene.kind) {
    case SolverKind::Fire:
        return kDefaultFireTicks;
    case SolverKind::Forest:
        return chooseForestTicks(input, plan);
    case SolverKind::Sand:
        return kDefaultSandTicks;
    case SolverKind::Water:
        return convertToTicks(seconds.value_or(kDefaultWaterSeconds), 1.0 / kWaterTicksPerSecond);
    default:
        if (!seconds && scene.plan.show.ticks)
            return *scene.plan.show.ticks;
        return convertToTicks(seconds.value_or(kDefaultSeconds), 1.0 / scene.worldTickRate);
    }
}

template <typename Scheduled>
void warnOfLateChanges(const std::vector<Scheduled>& changes, std::uint64_t lastTick,
                       Console& console) {
    std::uint64_t lateCount = 0;
    std::uint64_t latestTick = 0;
    for (const Scheduled& scheduled : changes) {
        lateCount += scheduled.when.tick > lastTick ? 1 : 0;
        latestTick = std::max(latestTick, scheduled.when.tick);
    }
    if (lateCount > 0)
        console.warn(formatText(
            "the run ends at tick {}, which leaves {} unapplied; the last one is due at tick {}",
            lastTick, formatCount(lateCount, "change"), latestTick));
}

bool isForestIgnition(const ForestChange& change) {
    return std::holds_alternative<ForestIgnition>(change) ||
           std::holds_alternative<ForestBurner>(change);
}

bool isWorldIgnition(const WorldChange& change) {
    if (const auto* cellChange = std::get_if<FireChange>(&change))
        return cellChange->addHeat > 0 || cellChange->setHeat.value_or(0) > 0 ||
               cellChange->setCell.has_value();
    const auto* forestChange = std::get_if<ForestChange>(&change);
    return std::holds_alternative<WorldIgnition>(change) ||
           (forestChange != nullptr && isForestIgnition(*forestChange));
}

/// Whether a world has fuel but no fire, no change that starts one, and no flowing water.
bool isWorldUnlit(const SceneDescription& scene) {
    const WorldPlan& plan = scene.plan;
    const bool hasFlow = plan.water && !plan.water->scene.content.flows.empty();
    return (plan.fire || plan.forest) && !hasFlow && scene.fireChanges.empty() &&
           std::ranges::none_of(plan.events, isWorldIgnition, &WorldEvent::change) &&
           std::ranges::none_of(scene.worldChanges, isWorldIgnition) &&
           !(plan.fire && hasBurningCells(*plan.fire));
}

void warnIfUnlit(const SceneDescription& scene, std::uint32_t tickCount, Console& console) {
    if (scene.kind == SolverKind::Fire && tickCount > 0)
        warnIfGridIsUnlit(scene, console);
    if (scene.kind == SolverKind::Forest && tickCount > 0 &&
        std::ranges::none_of(scene.forestChanges, isForestIgnition, &ScheduledForestChange::change))
        console.warn("nothing lights this forest; try --ignite 0,0");
    if (scene.kind == SolverKind::World && isWorldUnlit(scene))
        console.warn("nothing is lit; add an [[event]] with ignite = [X, Y], or try --ignite X,Y");
}

} // namespace

RunPlan::RunPlan(Input& input, std::optional<std::uint32_t> requestedTicks,
                 const ImageOptions& images)
    : scene(loadSceneToRun(input, requestedTicks != 0U)), solverOutputs(input, *scene) {
    validateImageOptions(*scene, images, input.options.fire);
    if (requestedTicks && input.options.seconds)
        fail(ErrorCode::InvalidArgument, "give --ticks or --seconds, not both");
    tickCount = requestedTicks ? *requestedTicks : chooseTickCount(input, *this);
}

void warnBeforeRun(const Input& input, const RunPlan& plan, const OutputOptions& outputs) {
    const SceneDescription& scene = *plan.scene;
    Console& console = input.console;
    const bool isFire = scene.kind == SolverKind::Fire;
    if (isFire && scene.fire().map.wind != Wind() && scene.fire().rules.windEffect == 0)
        console.warn(formatText("the wind moves only smoke and ash: under {}, flames ignore it",
                                input.options.rules.value_or("the save's rules")));

    // A save keeps the changes that are still queued.
    if (const std::uint64_t lastTick = scene.startTick + plan.tickCount; !outputs.save) {
        if (isFire && plan.tickCount == 0 && !input.options.fire.ignitionTexts.empty())
            console.warn(formatText(
                "--ignite applies at the start of tick {}, so --ticks 0 does not show it",
                lastTick + 1));
        const std::uint64_t lastGridTick =
            scene.kind == SolverKind::World
                ? lastTick * scene.plan.settings.fireRate / scene.worldTickRate
                : lastTick;
        warnOfLateChanges(scene.fireChanges, lastGridTick, console);
        warnOfLateChanges(scene.sandStrokes, lastTick, console);
        if (plan.tickCount > 0)
            warnOfLateChanges(scene.forestChanges, lastTick, console);
    }
    // A save resumes as it was left, lit or not.
    if (!scene.save && !input.options.isUnlit)
        warnIfUnlit(scene, plan.tickCount, console);

    const ImageOptions& images = outputs.images;
    if (scene.kind == SolverKind::Sand && outputs.hasImages() && (images.sun || images.quality))
        console.warn(formatText("{} does nothing for sand, which is drawn flat",
                                images.sun ? "--sun" : "--quality"));
}

} // namespace wildfire::cli
