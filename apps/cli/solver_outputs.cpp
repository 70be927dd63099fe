#include "cli/solver_outputs.hpp"

#include "base/checks.hpp"
#include "base/system.hpp"
#include "cli/forest/mass_loss.hpp"
#include "cli/solvers.hpp"
#include "cli/world/grid_rasterizer.hpp"

#include <utility>

namespace wildfire::cli {
namespace {

/// One row for each rigid body.
std::string formatTraceRows(std::uint64_t tick, const rigid::State& state) {
    const double seconds = static_cast<double>(tick) / kWaterTicksPerSecond;
    std::string rows;
    for (std::size_t index = 0; index < state.bodies.size(); ++index) {
        const Vector3 position = state.motions[index].position;
        const Quaternion rotation = state.motions[index].rotation;
        rows += formatText("{},{:.6f},{},{:.6f},{:.6f},{:.6f},{:.6f},{:.6f},{:.6f},{:.6f}\n", tick,
                           seconds, escapeCsvField(state.bodies[index].name), position.x,
                           position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w);
    }
    return rows;
}

} // namespace

SolverOutputs::SolverOutputs(Input& input, const SceneDescription& scene)
    : options_(input.options),
      report_(input.report),
      sandExport_(input, scene.plan.fire ? scene.plan.fire->map.grid : Grid()),
      // A world's grid does not report every transport delta, so its capture has only cells.
      capture_(options_.capture, scene.kind == SolverKind::Fire, report_) {
    if (!scene.plan.water)
        input.rejectOptions({"--trace"}, "needs water, and this world has none");
    const ForestOptions& forest = options_.forest;
    if (const std::optional<Path>& path = forest.measured)
        measuredCurve_ = readMeasuredCurve({input.files.read("--measured", *path), path->string()},
                                           forest.measuredCase);
    input.files.addOutput("--trace", options_.water.trace);
    input.files.addOutput("--capture", options_.capture);
    input.files.addOutput("--mass-loss", forest.massLoss);
    input.files.addOutput("--plot", forest.plot);
}

void SolverOutputs::start(Session& session) {
    if (const FireSim* fire = session.fire())
        capture_.start(session.scene().name(), *fire);
    if (const std::optional<Path>& path = options_.water.trace)
        startTrace(*path, session.water()->tickCount(), session.rigidState());
    if (const std::optional<Path>& path = options_.forest.massLoss) {
        report_.tryWrite("--mass-loss", [&] {
            massLoss_ = std::make_unique<MassLossTable>(*path, session.forest()->totals());
        });
    }
    const auto addTraceRows = [&](const WaterTick& tick) {
        report_.tryWrite("--trace", trace_,
                         [&] { trace_->append(formatTraceRows(tick.tick, session.rigidState())); });
    };
    session.setListeners(
        {.fire = [this](const FireTick& tick) { capture_.add(tick); }, .water = addTraceRows});
}

void SolverOutputs::startTrace(const Path& path, std::uint64_t tick, const rigid::State& state) {
    trace_ = std::make_unique<TableWriter>(path, "tick,time,body,x,y,z,qx,qy,qz,qw");
    const auto matchesSave = [&](std::string_view row) {
        return formatTraceRows(tick, state).ends_with(formatText("{}\n", row));
    };
    if (tick > 0)
        report_.tryWrite("--trace", trace_, [&] {
            trace_->keepEarlierRows("--trace", static_cast<double>(tick), matchesSave);
        });
}

void SolverOutputs::finish(const Session& session, const TotalsHistory& forestHistory) {
    report_.writeFile("--trace", "Trace", options_.water.trace,
                      [&](const Path& /*path*/) { std::exchange(trace_, nullptr)->commit(); });
    if (const FireSim* fire = session.fire()) {
        capture_.finish(*fire);
        if (options_.fire.exportSand)
            sandExport_.write(readGridWithWater(session), fire->rules());
    }
    if (const SandSim* sand = session.sand()) {
        report_.writeFile("--capture", "Capture", options_.capture, [&](const Path& path) {
            system::writeText(path, writeSand({sand->settings(), sand->cells()}));
        });
    }
    report_.writeFile("--mass-loss", "Table", options_.forest.massLoss, [&](const Path& /*path*/) {
        std::exchange(massLoss_, nullptr)->write(forestHistory);
    });
    report_.writeFile("--plot", "Plot", options_.forest.plot, [&](const Path& path) {
        system::writeText(path, plotMassLoss(describeScene(session.scene()),
                                             computeLossCurve(forestHistory), measuredCurve_));
    });
}

} // namespace wildfire::cli
