#include <wildfire/water/replay.hpp>

#include "runtime/archive.hpp"
#include "runtime/checksum.hpp"
#include "runtime/recorder.hpp"
#include "water/solver.hpp"

namespace wildfire {
namespace {

TickOutcome computeWaterOutcome(const WaterTick& tick) {
    return {.deltas = {binary::checksum(water::encodeResults(tick))}, .state = tick.digest};
}

} // namespace

class WaterRecorder::Recording : public Recorder<WaterSim> {
    using Recorder::Recorder;
};

WaterRecorder::WaterRecorder(WaterSim& water, std::string name) {
    if (water.settings().readback != Readback::Exact)
        fail(ErrorCode::InvalidArgument, "recording requires WaterSettings::readback to be Exact");
    water::Solver& solver = WaterSim::Impl::get(water);
    const auto appendTick = [&solver](ReplayLog& log, const WaterTick& tick) {
        log.waterTicks.push_back(
            {encodeTickChanges(solver.getCollectedChanges()), computeWaterOutcome(tick)});
    };
    // The start omits queued changes, which are recorded with the ticks that apply them.
    const auto makeStart = [&solver] {
        return Save{.water = encodeState(solver.simulation().state())};
    };
    recording_ = std::make_unique<Recording>(water, makeStart(), appendTick);
    recording_->getLog().start.name = std::move(name);
    recording_->followRestores(water, makeStart, [](ReplayLog& log, std::size_t tickCount) {
        log.waterTicks.resize(tickCount);
    });
}

WaterRecorder::~WaterRecorder() = default;
WaterRecorder::WaterRecorder(WaterRecorder&&) noexcept = default;
WaterRecorder& WaterRecorder::operator=(WaterRecorder&&) noexcept = default;

const ReplayLog& WaterRecorder::log() const {
    return recording_->getLog();
}

ReplayResult replayWater(const Device& device, const ReplayLog& log,
                         const WaterReplaySettings& settings) {
    if (!log.start.water)
        fail(ErrorCode::InvalidArgument, "the log holds no water");
    WaterSim sim(device, *log.start.water);
    if (settings.onStart)
        settings.onStart(sim);
    water::InputQueue& inputs = WaterSim::Impl::get(sim).inputs();
    const auto queueCalls = [&](std::span<const std::byte> calls) {
        const water::TickChanges changes = water::decodeTickChanges(calls);
        rethrowAsBadFile([&] {
            for (const auto& entry : changes.changes)
                inputs.queue(entry.change, {});
            for (const auto& entry : changes.moves)
                inputs.queue({&entry.change, 1}, {});
        });
    };
    return rerunRecords(sim, log.waterTicks, settings.listener, queueCalls, computeWaterOutcome);
}

} // namespace wildfire
