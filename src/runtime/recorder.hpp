// Recording a solver's ticks into a ReplayLog, and rerunning them.
#pragma once

#include <wildfire/checkpoint.hpp>
#include <wildfire/replay_log.hpp>
#include <wildfire/subscription.hpp>

#include <functional>
#include <utility>

namespace wildfire {

/// The implementation of every solver's public recorder.
template <typename Sim>
class Recorder {
public:
    /// `start` holds a snapshot of `sim` after its last submitted tick. `appendTick(log, tick)` is
    /// called as each later tick is collected, for as long as the recorder lives.
    template <typename AppendTick>
    Recorder(Sim& sim, Save start, AppendTick appendTick)
        : log_{.start = std::move(start)},
          startTick_(sim.tickCount()),
          subscription_(
              sim.subscribe([this, appendTick = std::move(appendTick)](const auto& tick) mutable {
                  // Ticks that were in flight at the start are part of the snapshot.
                  if (tick.tick > startTick_)
                      appendTick(log_, tick);
              })) {}

    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    ReplayLog& getLog() { return log_; }

    /// Keeps the log replayable across the restores of `sim`. A rewind to a recorded tick calls
    /// `truncate(log, tickCount)`, to keep that many ticks. Any other restore restarts the log from
    /// `makeStart()`, which must stay valid if `sim` is moved.
    void followRestores(Sim& sim, std::function<Save()> makeStart,
                        std::function<void(ReplayLog&, std::size_t)> truncate) {
        restoreSubscription_ =
            sim.subscribeToRestores([this, makeStart = std::move(makeStart),
                                     truncate = std::move(truncate)](const RestoreEvent& event) {
                if (event.isRewind && event.tick >= startTick_)
                    truncate(log_, static_cast<std::size_t>(event.tick - startTick_));
                else
                    restart(makeStart(), event.tick);
            });
    }

    /// Empties the log, but keeps its name. `start` holds the state after `startTick`.
    void restart(Save start, std::uint64_t startTick) {
        start.name = std::move(log_.start.name);
        log_ = {.start = std::move(start)};
        startTick_ = startTick;
    }

private:
    ReplayLog log_;
    std::uint64_t startTick_;
    Subscription subscription_;
    Subscription restoreSubscription_;
};

/// State digests are compared only if one was recorded.
inline std::optional<ReplayDifference> compareOutcomes(const TickOutcome& recorded,
                                                       const TickOutcome& replayed) {
    if (recorded.deltas == replayed.deltas && (!recorded.state || recorded.state == replayed.state))
        return std::nullopt;
    return ReplayDifference{recorded, replayed};
}

/// Calls `rerunTick(index)`, which returns an optional ReplayDifference, for each index below
/// `tickCount`, and stops at the first difference.
template <typename Sim, typename RerunTick>
ReplayResult rerunTicks(Sim& sim, std::size_t tickCount, const RerunTick& rerunTick) {
    std::optional<ReplayDifference> difference;
    for (std::size_t index = 0; index < tickCount && !difference; ++index)
        difference = rerunTick(index);
    return {.tick = sim.tickCount(), .digest = sim.digest(), .difference = difference};
}

/// For each record: calls `queueCalls(record.calls)`, ticks, passes the tick to `listener` if that
/// is set, and compares `computeOutcome(tick)` with the recorded outcome.
template <typename Sim, typename Listener, typename QueueCalls, typename ComputeOutcome>
ReplayResult rerunRecords(Sim& sim, const std::vector<TickRecord>& records,
                          const Listener& listener, const QueueCalls& queueCalls,
                          const ComputeOutcome& computeOutcome) {
    return rerunTicks(sim, records.size(), [&](std::size_t index) {
        queueCalls(records[index].calls);
        const auto tick = sim.tick();
        if (listener)
            listener(tick);
        return compareOutcomes(records[index].outcome, computeOutcome(tick));
    });
}

} // namespace wildfire
