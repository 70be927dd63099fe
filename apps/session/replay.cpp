#include "session/replay.hpp"

#include "rigid/rigid_world.hpp"
#include "session/save_file.hpp"

#include <wildfire/forest/replay.hpp>
#include <wildfire/sand/replay.hpp>
#include <wildfire/water/replay.hpp>
#include <wildfire/world/replay.hpp>

#include <algorithm>

namespace wildfire {
namespace {

/// For the kinds other than Fire and World.
const std::vector<TickRecord>& getTickRecords(const ReplayLog& log, SolverKind kind) {
    if (kind == SolverKind::Forest)
        return log.forestTicks;
    return kind == SolverKind::Sand ? log.sandTicks : log.waterTicks;
}

} // namespace

SessionReplay::SessionReplay(ReplayLog log, const std::string& source)
    : log_(std::move(log)), kind_(findSolverKind(log_.start, source)) {
    if (const std::optional<WorldSnapshot>& world = log_.start.world) {
        callWithContext(source, [&] { inspect(*world); });
    } else if (kind_ == SolverKind::Fire) {
        journal_ = colony::decodeCommandLog(log_, source);
    } else if (kind_ == SolverKind::Water) {
        const SceneDescription scene(log_.start, source);
        rigidState_ = session::decodeRigidState(scene);
    }
}

std::uint64_t SessionReplay::tickCount() const {
    if (kind_ == SolverKind::World)
        return log_.worldTicks;
    return kind_ == SolverKind::Fire ? log_.fireTicks.size() : getTickRecords(log_, kind_).size();
}

bool SessionReplay::hasStateDigests() const {
    if (kind_ == SolverKind::Fire || kind_ == SolverKind::World)
        return log_.fireTicks.empty() || log_.fireTicks.front().state;
    const std::vector<TickRecord>& records = getTickRecords(log_, kind_);
    return records.empty() || records.front().outcome.state;
}

ReplayResult SessionReplay::run(const Device& device, std::optional<Dispatch> dispatch,
                                const std::function<void()>& afterTick) const {
    const auto listener = [&](const auto& /*tick*/) {
        afterTick();
    };
    switch (kind_) {
    case SolverKind::Fire: {
        const FireReplaySettings settings = {dispatch.value_or(Dispatch::Frontier), listener};
        return journal_ ? colony::replay(device, log_, *journal_, settings)
                        : replayFire(device, log_, settings);
    }
    case SolverKind::Forest:
        return replayForest(device, log_, {listener});
    case SolverKind::Sand: {
        const auto allowsSleep = [](Dispatch mode) {
            return mode == Dispatch::Frontier;
        };
        return replaySand(device, log_, {dispatch.transform(allowsSleep), listener});
    }
    case SolverKind::Water:
        return runWater(device, afterTick);
    default:
        return runWorld(device, afterTick);
    }
}

ReplayResult SessionReplay::runWater(const Device& device,
                                     const std::function<void()>& afterTick) const {
    std::optional<rigid::RigidWorld> rigidWorld;
    const auto onStart = [&](const WaterSim& water) {
        if (rigidState_)
            rigidWorld.emplace(water, *rigidState_);
    };
    const auto listener = [&](const WaterTick& tick) {
        if (rigidWorld) {
            rigidWorld->admit(tick.tick);
            rigidWorld->step(tick.forces);
        }
        afterTick();
    };
    ReplayResult result = replayWater(device, log_, {listener, onStart});
    if (rigidWorld)
        result.digest = combine(result.digest, rigidWorld->digest());
    return result;
}

/// The solvers replay one after another, so their total tick count is scaled to the world's.
ReplayResult SessionReplay::runWorld(const Device& device,
                                     const std::function<void()>& afterTick) const {
    const std::uint64_t solverTickCount =
        log_.fireTicks.size() + log_.forestTicks.size() + log_.waterTicks.size();
    std::uint64_t accumulator = 0;
    const auto afterSolverTick = [&] {
        accumulator += std::min(log_.worldTicks, solverTickCount);
        for (; accumulator >= solverTickCount; accumulator -= solverTickCount)
            afterTick();
    };
    return ReplayResult(replayWorld(device, log_, {.afterTick = afterSolverTick}));
}

} // namespace wildfire
