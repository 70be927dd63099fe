#include <wildfire/world/replay.hpp>

#include "consequences/coordinator.hpp"
#include "world/scheduler.hpp"

#include <wildfire/fire/replay.hpp>
#include <wildfire/forest/replay.hpp>
#include <wildfire/water/replay.hpp>

#include <utility>

namespace wildfire {

struct WorldRecorder::Recording {
    explicit Recording(world::WorldScheduler& recorded) : scheduler(recorded.getWeakPointer()) {
        restart(recorded);
        // The solvers' recorders truncate their own logs.
        restores = recorded.subscribeToRestores([this, &recorded](const RestoreEvent& event) {
            if (!event.isRewind || event.tick < startTick || hasStaleJournal)
                restart(recorded);
        });
    }

    void restart(const world::WorldScheduler& recorded) {
        start = recorded.snapshot();
        startTick = recorded.state().tick;
        const world::Solvers& solvers = recorded.solvers();
        if (solvers.water)
            water.emplace(*solvers.water);
        if (solvers.forest)
            forest.emplace(*solvers.forest);
        if (solvers.fire)
            fire.emplace(*solvers.fire);
        if (solvers.consequences) {
            consequences = solvers.consequences->snapshot();
            consequenceTicks.clear();
            hasStaleJournal = false;
            journal = getImpl(*solvers.consequences).startRecording(consequenceTicks, [this] {
                hasStaleJournal = true;
            });
        }
    }

    std::weak_ptr<const world::WorldScheduler> scheduler;
    std::uint64_t startTick = 0;
    WorldSnapshot start;
    std::optional<FireRecorder> fire;
    std::optional<ConsequenceSnapshot> consequences;
    std::vector<TickRecord> consequenceTicks;
    std::shared_ptr<consequences::Journal> journal;
    bool hasStaleJournal = false; ///< The consequences were restored to a state that it lacks.
    std::optional<ForestRecorder> forest;
    std::optional<WaterRecorder> water;
    Subscription restores;
};

WorldRecorder::WorldRecorder(World& world)
    : recording_(std::make_unique<Recording>(getImpl(world))) {}

WorldRecorder::~WorldRecorder() = default;
WorldRecorder::WorldRecorder(WorldRecorder&&) noexcept = default;
WorldRecorder& WorldRecorder::operator=(WorldRecorder&&) noexcept = default;

ReplayLog WorldRecorder::log() const {
    const Recording& recording = *recording_;
    const std::shared_ptr<const world::WorldScheduler> scheduler = recording.scheduler.lock();
    if (!scheduler)
        fail(ErrorCode::InvalidState, "the recorder's World has been destroyed or assigned over");
    ReplayLog log = recording.fire ? recording.fire->log() : ReplayLog();
    if (recording.journal) {
        log.start.consequences = recording.consequences;
        log.consequenceTicks = recording.consequenceTicks;
        // What the host did after the fire's last tick is part of the world's final state.
        log.consequenceTicks.push_back({recording.journal->calls.bytes()});
    }
    if (recording.forest) {
        log.start.forest = recording.forest->log().start.forest;
        log.forestTicks = recording.forest->log().forestTicks;
    }
    if (recording.water) {
        log.start.water = recording.water->log().start.water;
        log.waterTicks = recording.water->log().waterTicks;
    }
    log.start.name = scheduler->name();
    log.start.world = recording.start;
    log.worldTicks = scheduler->state().tick - recording.startTick;
    return log;
}

WorldReplayResult replayWorld(const Device& device, const ReplayLog& log,
                              const WorldReplaySettings& settings) {
    if (!log.start.world)
        fail(ErrorCode::InvalidArgument, "the log holds no world");
    const world::State start = world::decodeState(*log.start.world);
    const world::Clock clock = start.clock();
    const auto listener = [&](const auto& /*tick*/) {
        if (settings.afterTick)
            settings.afterTick();
    };

    WorldReplayResult combined;
    combined.tick = start.tick + log.worldTicks;
    bool isFirst = true;
    const auto add = [&](const char* solver, const world::TickRatio& ratio,
                         const ReplayResult& part) {
        combined.digest =
            std::exchange(isFirst, false) ? part.digest : combine(combined.digest, part.digest);
        const std::uint64_t tick = ratio.toWorldTick(part.tick);
        if (!part.difference || (combined.difference && combined.tick <= tick))
            return;
        combined.tick = tick;
        combined.difference = part.difference;
        combined.inConsequences = part.inConsequences;
        combined.solver = part.inConsequences ? "consequences" : solver;
    };
    if (log.start.fire)
        add("fire", clock.fire, replayFire(device, log, {.listener = listener}));
    if (log.start.forest)
        add("forest", clock.forest, replayForest(device, log, {.listener = listener}));
    if (log.start.water)
        add("water", {}, replayWater(device, log, {.listener = listener}));
    return combined;
}

} // namespace wildfire
