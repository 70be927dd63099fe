#include <wildfire/fire/replay.hpp>

#include "base/checks.hpp"
#include "consequences/coordinator.hpp"
#include "fire/save/delta_digest.hpp"
#include "runtime/recorder.hpp"

namespace wildfire {
namespace {

TickOutcome computeOutcome(const FireTick& tick) {
    return {.deltas = binary::hashDeltas(tick.cells), .state = tick.digest};
}

FireSim createReplayFire(const Device& device, const ReplayLog& log,
                         const FireReplaySettings& settings) {
    if (!log.start.fire)
        fail(ErrorCode::InvalidArgument, "the log holds no fire");
    FireSnapshot start = *log.start.fire;
    start.settings.dispatch = settings.dispatch.value_or(start.settings.dispatch);
    for (const TickOutcome& outcome : log.fireTicks)
        start.settings.digests |= outcome.state.has_value();
    return {device, start};
}

template <typename Value>
std::vector<Value> toVector(std::span<const Value> values) {
    return {values.begin(), values.end()};
}

/// A fire's log stores its inputs in the queue of its start snapshot, with the ticks that applied
/// them. The window move comes first, since a tick lists its other inputs in the new window.
void appendFireTick(ReplayLog& log, const FireTick& tick) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the recorder starts with a fire.
    FireSnapshot& start = log.start.fire.value();
    const Schedule when = {.tick = tick.tick};
    if (tick.worldOrigin && tick.worldOrigin != tick.previousWorldOrigin)
        start.bulkInputs.push_back({WindowMove{*tick.worldOrigin}, when, start.changes.size()});
    for (const auto& [box, content, deltas, precedingChangeCount] : tick.boxes) {
        FireBox values = {box, toVector(content.cells), toVector(content.materials),
                          toVector(content.transport)};
        start.bulkInputs.push_back({QueuedFireBox{std::move(values), deltas}, when,
                                    start.changes.size() + precedingChangeCount});
    }
    for (const FireChange& change : tick.changes)
        start.changes.push_back({change, when});
    if (tick.wind != (start.winds.empty() ? start.settings.wind : start.winds.back().wind))
        start.winds.push_back({tick.wind, when});
    if (tick.windField !=
        (start.windFields.empty() ? start.settings.windField : start.windFields.back().windField))
        start.windFields.push_back({tick.windField, when});
    if (tick.rules != (start.rules.empty() ? start.settings.rules : start.rules.back().rules))
        start.rules.push_back({tick.rules, when});
    log.fireTicks.push_back(computeOutcome(tick));
}

void eraseInputsAfter(FireSnapshot& snapshot, std::uint64_t tick) {
    const auto erase = [&](auto& inputs) {
        while (!inputs.empty() && inputs.back().when.tick > tick)
            inputs.pop_back();
    };
    erase(snapshot.changes);
    erase(snapshot.winds);
    erase(snapshot.windFields);
    erase(snapshot.rules);
    erase(snapshot.bulkInputs);
}

void truncateFireLog(ReplayLog& log, std::size_t tickCount) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the recorder starts with a fire.
    FireSnapshot& start = log.start.fire.value();
    eraseInputsAfter(start, start.tick + tickCount);
    log.fireTicks.resize(tickCount);
}

/// Inputs that are queued now are recorded when they apply, like all later ones.
Save makeFireStart(FireSnapshot snapshot, std::string name = {}) {
    eraseInputsAfter(snapshot, 0);
    return {.name = std::move(name), .fire = std::move(snapshot)};
}

} // namespace

class FireRecorder::Recording : public Recorder<FireSim> {
public:
    Recording(FireSim& fire, std::string name)
        : Recorder(fire, makeFireStart(fire.snapshot(), std::move(name)), appendFireTick),
          fire_(fire) {
        followRestores(fire, [this] { return makeRestart(); }, truncateFireLog);
    }

    void recordConsequences(Consequences& consequences) {
        getLog().start.consequences = consequences.snapshot();
        consequences::Coordinator& coordinator = getImpl(consequences);
        journal_ = coordinator.startRecording(getLog().consequenceTicks, [this, &coordinator] {
            Save start = makeRestart();
            start.consequences = ConsequenceSnapshot{encodeWorld(coordinator.world())};
            restart(std::move(start), fire_.tickCount());
        });
    }

private:
    /// The consequences are restored after the fire, and then restart the log with both.
    Save makeRestart() {
        if (journal_)
            journal_->clear();
        return makeFireStart(fire_.snapshot());
    }

    fire::SolverReference fire_;
    std::shared_ptr<consequences::Journal> journal_;
};

FireRecorder::FireRecorder(FireSim& fire, std::string name) {
    if (!fire.settings().cellDeltas && !fire.settings().digests)
        fail(ErrorCode::InvalidArgument,
             "a replay would have nothing to compare: turn on FireSettings::cellDeltas or digests");
    recording_ = std::make_unique<Recording>(fire, std::move(name));
}

FireRecorder::FireRecorder(FireSim& fire, Consequences& consequences, std::string name)
    : FireRecorder(fire, std::move(name)) {
    recording_->recordConsequences(consequences);
}

FireRecorder::~FireRecorder() = default;
FireRecorder::FireRecorder(FireRecorder&&) noexcept = default;
FireRecorder& FireRecorder::operator=(FireRecorder&&) noexcept = default;

const ReplayLog& FireRecorder::log() const {
    return recording_->getLog();
}

ReplayResult replayFire(const Device& device, const ReplayLog& log,
                        const FireReplaySettings& settings) {
    FireSim fire = createReplayFire(device, log, settings);
    std::optional<Consequences> world;
    if (log.start.consequences)
        getImpl(world.emplace(fire, *log.start.consequences)).stopSendingChanges();

    bool inConsequences = false;
    ReplayResult result = rerunTicks(fire, log.fireTicks.size(), [&](std::size_t index) {
        const FireTick tick = fire.tick();
        if (settings.listener)
            settings.listener(tick);
        auto difference = compareOutcomes(log.fireTicks[index], computeOutcome(tick));
        if (!difference && world && index < log.consequenceTicks.size()) {
            const TickRecord& record = log.consequenceTicks[index];
            difference = compareOutcomes(record.outcome, getImpl(*world).rerun(record, tick));
            inConsequences = difference.has_value();
        }
        return difference;
    });
    if (!world)
        return result;

    // A world's log ends with the calls that followed the fire's last tick.
    if (!result.difference && log.start.world && log.consequenceTicks.size() > log.fireTicks.size())
        getImpl(*world).replayCalls(log.consequenceTicks.back());
    result.digest = combine(result.digest, world->digest());
    result.inConsequences = inConsequences;
    return result;
}

} // namespace wildfire
