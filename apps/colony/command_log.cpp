#include "colony/command_log.hpp"

#include "base/checks.hpp"
#include "fire/save/delta_digest.hpp"
#include "runtime/recorder.hpp"

#include <wildfire/collapse.hpp>
#include <wildfire/flammable_objects.hpp>

namespace wildfire::colony {
namespace {

FireSnapshot makeStartSnapshot(FireSnapshot start, const ReplayLog& log,
                               const CommandLog& commandLog, const FireReplaySettings& settings) {
    start.changes = commandLog.queued;
    start.settings = withColonyDeltas(start.settings);
    start.settings.dispatch = settings.dispatch.value_or(start.settings.dispatch);
    start.settings.digests = !log.fireTicks.empty() && log.fireTicks.front().state;
    return start;
}

} // namespace

ReplayResult replay(const Device& device, const ReplayLog& log, const CommandLog& commandLog,
                    const FireReplaySettings& settings) {
    if (!log.start.fire)
        fail(ErrorCode::BadFile, "{}: it has a colony but no fire", commandLog.start.name);
    if (commandLog.digests.size() != log.fireTicks.size())
        fail(ErrorCode::BadFile, "{}: its colony has {} ticks, expected the fire's {}",
             commandLog.start.name, commandLog.digests.size(), log.fireTicks.size());

    FireSim fire(device, makeStartSnapshot(*log.start.fire, log, commandLog, settings));
    Colony colony(fire, {commandLog.start});
    // The command log replaces the fire's recorded changes, so these must queue theirs again.
    std::optional<Collapse> collapse;
    std::optional<FlammableObjects> objects;
    if (log.start.collapse)
        collapse.emplace(fire, *log.start.collapse);
    if (log.start.flammableObjects)
        objects.emplace(fire, *log.start.flammableObjects);

    auto entry = commandLog.entries.begin();
    return rerunTicks(colony, log.fireTicks.size(), [&](std::size_t index) {
        for (; entry != commandLog.entries.end() && entry->afterTick <= fire.tickCount(); ++entry)
            colony.apply(entry->command);
        const FireTick tick = fire.tick();
        if (collapse)
            collapse->tick(tick);
        if (objects)
            objects->tick(tick);
        colony.tick(tick);
        if (settings.listener)
            settings.listener(tick);

        const TickOutcome& logged = log.fireTicks[index];
        return compareOutcomes(
            {logged.deltas, combine(logged.state.value_or(Digest()), commandLog.digests[index])},
            {binary::hashDeltas(tick.cells),
             combine(tick.digest.value_or(Digest()), colony.digestWithoutFire())});
    });
}

} // namespace wildfire::colony
