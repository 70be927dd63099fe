#include <wildfire/sand/replay.hpp>

#include "runtime/archive.hpp"
#include "runtime/recorder.hpp"
#include "sand/archive.hpp"
#include "sand/solver.hpp"

namespace wildfire {
namespace {

TickOutcome computeOutcome(const SandTick& tick) {
    TickOutcome outcome = {.state = tick.digest};
    for (const std::uint32_t word : tick.changed.bits)
        outcome.deltas = combine(outcome.deltas, {word});
    return outcome;
}

void appendTick(ReplayLog& log, const SandTick& tick) {
    log.sandTicks.push_back({sand::encodeCalls(tick), computeOutcome(tick)});
}

/// Queued changes are left out, since they are recorded in the tick that applies them.
SandSnapshot snapshotWithoutQueue(const sand::Solver& solver) {
    sand::State state = solver.state();
    state.effects.clear();
    state.paints.clear();
    state.sets.clear();
    state.bodies.reset(); // Their writes are recorded as the ticks' inputs.
    return sand::encodeState(state);
}

} // namespace

class SandRecorder::Recording : public Recorder<SandSim> {
    using Recorder::Recorder;
};

SandRecorder::SandRecorder(SandSim& sand, std::string name)
    : recording_(std::make_unique<Recording>(
          sand, Save{.name = std::move(name), .sand = snapshotWithoutQueue(getImpl(sand))},
          appendTick)) {
    recording_->followRestores(
        sand, [&solver = getImpl(sand)] { return Save{.sand = snapshotWithoutQueue(solver)}; },
        [](ReplayLog& log, std::size_t tickCount) { log.sandTicks.resize(tickCount); });
}

SandRecorder::~SandRecorder() = default;
SandRecorder::SandRecorder(SandRecorder&&) noexcept = default;
SandRecorder& SandRecorder::operator=(SandRecorder&&) noexcept = default;

const ReplayLog& SandRecorder::log() const {
    return recording_->getLog();
}

ReplayResult replaySand(const Device& device, const ReplayLog& log,
                        const SandReplaySettings& settings) {
    if (!log.start.sand)
        fail(ErrorCode::InvalidArgument, "the log holds no sand");
    const bool digests = std::ranges::any_of(
        log.sandTicks, [](const TickRecord& record) { return record.outcome.state.has_value(); });
    SandSim sim(device, *log.start.sand, {.sleep = settings.sleep, .digests = digests});

    const auto queueCalls = [&](std::span<const std::byte> bytes) {
        const sand::TickCalls calls = sand::decodeCalls(bytes);
        if (calls.newMaterials)
            sim.queueMaterials(*calls.newMaterials);
        rethrowAsBadFile([&] {
            for (const sand::Paint& paint : calls.paints) {
                if (paint.kind == sand::PaintKind::WindowMove)
                    sand::validateWindowMove(paint.worldOrigin,
                                             sim.settings().worldOrigin.has_value());
            }
        });
        getImpl(sim).queueUnchecked(calls.paints, {});
        for (const SandEffect& effect : calls.effects)
            sim.queueEffect(effect);
    };
    return rerunRecords(sim, log.sandTicks, settings.listener, queueCalls, computeOutcome);
}

} // namespace wildfire
