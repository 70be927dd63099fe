#include "forest/archive.hpp"
#include "runtime/archive.hpp"
#include "runtime/checksum.hpp"
#include "runtime/recorder.hpp"

#include <wildfire/forest/replay.hpp>

namespace wildfire {
namespace forest {
namespace {

TickOutcome computeOutcome(const ForestTick& tick) {
    binary::Writer writer;
    Archive archive(writer);
    for (const ForestEvent& event : tick.events)
        archive.write(event.module, event.kind);
    const ForestTotals& totals = tick.totals;
    archive.write(totals.burnt, totals.evaporated, totals.fallen, totals.litterBurnt,
                  totals.burningModules, totals.burningPatches);
    return {.deltas = {binary::checksum(writer.bytes())}, .state = tick.digest};
}

void appendTick(ReplayLog& log, const ForestTick& tick) {
    binary::Writer writer;
    for (const ForestChange& change : tick.changes)
        Archive(writer).write(change);
    log.forestTicks.push_back({std::move(writer).bytes(), computeOutcome(tick)});
}

/// The records hold every applied change, including those that were queued at the start.
ForestSnapshot removeQueuedChanges(const ForestSnapshot& snapshot) {
    State saved = decode(snapshot);
    saved.outline.queued.clear();
    return encode(saved);
}

} // namespace
} // namespace forest

class ForestRecorder::Recording : public Recorder<ForestSim> {
    using Recorder::Recorder;
};

ForestRecorder::ForestRecorder(ForestSim& sim, std::string name)
    : recording_(std::make_unique<Recording>(
          sim, Save{.name = std::move(name), .forest = sim.snapshot()}, forest::appendTick)) {}

ForestRecorder::~ForestRecorder() = default;
ForestRecorder::ForestRecorder(ForestRecorder&&) noexcept = default;
ForestRecorder& ForestRecorder::operator=(ForestRecorder&&) noexcept = default;

const ReplayLog& ForestRecorder::log() const {
    return recording_->getLog();
}

ReplayResult replayForest(const Device& device, const ReplayLog& log,
                          const ForestReplaySettings& settings) {
    if (!log.start.forest)
        fail(ErrorCode::InvalidArgument, "the log holds no forest");
    ForestSim sim(device, forest::removeQueuedChanges(*log.start.forest));
    const auto queueCalls = [&](std::span<const std::byte> calls) {
        for (binary::Reader reader(calls); !reader.atEnd();)
            sim.queue(forest::readChange(reader));
    };
    return rerunRecords(sim, log.forestTicks, settings.listener, queueCalls,
                        forest::computeOutcome);
}

} // namespace wildfire
