#include "checkpoint.hpp"
#include "consequences.hpp"
#include "forest.hpp"
#include "render_subjects.hpp"
#include "replay.hpp"
#include "water.hpp"

#include <wildfire/world.hpp>
#include <wildfire/world/replay.hpp>
#include <wildfire/world/scenarios.hpp>
#include <wildfire/world/scene_file.hpp>

namespace wildfire::c {

class WorldReport {
public:
    const WfWorldTick* convertTick(const WorldTick& tick);
    const FireReport& fire() const { return fire_; }

    /// The handles to the world's water share it, since only the world's ticks advance it.
    std::shared_ptr<Staging<FloaterMove>> waterStaging = std::make_shared<Staging<FloaterMove>>();

private:
    FireReport fire_;
    ConsequenceReport consequences_;
    WaterReport water_;
    std::vector<WfForestEvent> forest_;
    std::vector<WfDebris> debris_;
    WfWorldTick tick_ = {};
};

using WorldObject = SolverObject<World, WorldReport>;

template <>
struct Kind<WfWorld> {
    using Object = WorldObject;
    static constexpr const char* kName = "WfWorld";
};

namespace {

WfDebris toCDebris(const Debris& debris) {
    return {debris.cell, toCVector(debris.size), toCMotion(debris.motion), debris.density};
}

/// One of a world's solvers, which keeps the whole world alive.
template <typename Sim>
std::shared_ptr<Sim> getWorldSolver(WfWorld world, Sim* (World::*part)(), const char* name) {
    const std::shared_ptr<World> owner = find(world)->sim;
    Sim* sim = (*owner.*part)();
    if (sim == nullptr)
        fail(ErrorCode::InvalidState, "the world has no {}", name);
    return {owner, sim};
}

FireObject getWorldFire(WfWorld world) {
    const auto owner = find(world);
    FireObject object = {.sim = getWorldSolver<FireSim>(world, &World::fire, "fire"),
                         .parent = Parent::of(world)};
    object.report.shareLastTick(owner->report.fire());
    return object;
}

/// Keeps its world alive, so that the log can be read after the world's handle is destroyed.
struct OwningWorldRecorder {
    explicit OwningWorldRecorder(std::shared_ptr<World> recorded)
        : world(std::move(recorded)), recorder(*world) {}

    ReplayLog log() const { return recorder.log(); }

    std::shared_ptr<World> world;
    WorldRecorder recorder;
};

/// `solver` is a WorldReplayResult's.
WfParts toPart(std::string_view solver) {
    if (solver == "fire")
        return WF_PART_FIRE;
    if (solver == "consequences")
        return WF_PART_CONSEQUENCES;
    return solver == "forest" ? WF_PART_FOREST : WF_PART_WATER;
}

void queueToWorld(WfWorld world, const WorldChange& change, const WfSchedule* when) {
    find(world)->sim->queue(change, toSchedule(when));
}

} // namespace

const WfWorldTick* WorldReport::convertTick(const WorldTick& tick) {
    waterStaging->advanceTicks(1);
    fire_.clearLastTick();
    tick_ = {.structSize = sizeof(WfWorldTick),
             .tick = tick.tick,
             .fire = tick.fire ? fire_.convertTick(*tick.fire) : nullptr,
             .consequences =
                 tick.consequences ? consequences_.convertTick(*tick.consequences) : nullptr,
             .water = tick.water ? water_.convertTick(*tick.water) : nullptr,
             .forestEvents = convertInto(forest_, tick.forest, toCForestEvent),
             .forestEventCount = tick.forest.size(),
             .debris = convertInto(debris_, tick.debris, toCDebris),
             .debrisCount = tick.debris.size()};
    return &tick_;
}

std::shared_ptr<const World> findWorld(WfWorld world) {
    return find(world)->sim;
}

extern "C" {

WF_API WfResult wfWorldCreateFromScene(WfDevice device, const char* path, WfWorld* world) {
    return create(__func__, world,
                  [&] { return WorldObject::make(*find(device), loadScene(toPath(path)).plan); });
}

WF_API WfResult wfWorldCreateScenario(WfDevice device, const char* name,
                                      const WfScenarioSettings* scenario, WfWorld* world) {
    return create(__func__, world, [&] {
        const WorldPlan plan =
            makeWorldScenario(toStringView(name, "name"), toScenarioSettings(scenario));
        return WorldObject::make(*find(device), plan);
    });
}

WF_API WfResult wfWorldLoad(WfDevice device, WfSave save, WfWorld* world) {
    return create(__func__, world,
                  [&] { return WorldObject::make(*find(device), find(save)->save); });
}

WF_API WfResult wfWorldSave(WfWorld world, WfSave save) {
    return guard(__func__, [&] {
        const auto object = find(save);
        Save saved = find(world)->sim->save();
        saved.host = std::move(object->save.host);
        object->save = std::move(saved);
    });
}

WF_API WfResult wfWorldCreateCheckpoint(WfWorld world, WfCheckpoint* checkpoint) {
    return createSolverCheckpoint(__func__, world, checkpoint);
}

WF_API WfResult wfWorldRestoreSave(WfWorld world, WfSave save) {
    return guard(__func__, [&] { find(world)->sim->restoreSave(find(save)->save); });
}

WF_API WfResult wfWorldSubscribeToRestores(WfWorld world, WfRestoreListener listener, void* context,
                                           WfSubscription* subscription) {
    return subscribeToSolverRestores(__func__, world, listener, context, subscription);
}

WF_API WfResult wfWorldRestoreCheckpoint(WfWorld world, WfCheckpoint checkpoint) {
    return restoreSolverCheckpoint(__func__, world, checkpoint);
}

WF_API WfResult wfWorldDestroy(WfWorld world) {
    return destroy(__func__, world);
}

WF_API WfResult wfWorldFire(WfWorld world, WfFire* fire) {
    return create(__func__, fire, [&] { return getWorldFire(world); });
}

WF_API WfResult wfWorldConsequences(WfWorld world, WfConsequences* consequences) {
    return create(__func__, consequences, [&] {
        const auto sim = getWorldSolver<Consequences>(world, &World::consequences, "consequences");
        return ConsequencesObject{std::make_shared<FireObject>(getWorldFire(world)), sim,
                                  Parent::of(world)};
    });
}

WF_API WfResult wfWorldForest(WfWorld world, WfForest* forest) {
    return create(__func__, forest, [&] {
        return ForestObject{.sim = getWorldSolver<ForestSim>(world, &World::forest, "forest"),
                            .parent = Parent::of(world)};
    });
}

WF_API WfResult wfWorldWater(WfWorld world, WfWater* water) {
    return create(__func__, water, [&] {
        return WaterObject{.sim = getWorldSolver<WaterSim>(world, &World::water, "water"),
                           .parent = Parent::of(world),
                           .staging = find(world)->report.waterStaging};
    });
}

WF_API WfResult wfWorldAddTreeEntities(WfWorld world, const char* treeTemplate,
                                       const char* shrubTemplate) {
    return guard(__func__, [&] {
        find(world)->sim->addTreeEntities(
            treeTemplate != nullptr ? treeTemplate : World::kTreeTemplate,
            shrubTemplate != nullptr ? shrubTemplate : World::kShrubTemplate);
    });
}

WF_API WfResult wfWorldGetTreeEntities(WfWorld world, WfEntityId* entities, size_t capacity,
                                       size_t* count) {
    return guard(__func__, [&] {
        fill(entities, capacity, count, find(world)->sim->treeEntities(), toCEntityId);
    });
}

WF_API WfResult wfWorldQueueWind(WfWorld world, float east, float north, const WfSchedule* when) {
    return guard(__func__, [&] { queueToWorld(world, WorldWind{east, north}, when); });
}

WF_API WfResult wfWorldQueueIgnition(WfWorld world, const WfForestArea* area,
                                     const WfSchedule* when) {
    return guard(__func__, [&] { queueToWorld(world, WorldIgnition{toForestArea(area)}, when); });
}

WF_API WfResult wfWorldQueueDousing(WfWorld world, const WfForestArea* area,
                                    const WfSchedule* when) {
    return guard(__func__, [&] { queueToWorld(world, WorldDousing{toForestArea(area)}, when); });
}

WF_API WfResult wfWorldQueueConditions(WfWorld world, int32_t rain, int32_t humidity,
                                       int32_t spreadBudget, const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto toOptional = [](int value) {
            return value == -1 ? std::nullopt : std::optional(value);
        };
        queueToWorld(
            world, FireConditions{toOptional(rain), toOptional(humidity), toOptional(spreadBudget)},
            when);
    });
}

WF_API WfResult wfWorldTick(WfWorld world, const WfWorldTick** tick) {
    return tickSolver(__func__, world, tick);
}

WF_API WfResult wfWorldInfo(WfWorld world, WfWorldInfo* info) {
    return guard(__func__, [&] {
        const auto sim = find(world)->sim;
        const WfParts parts = WF_PART_WORLD | (sim->fire() != nullptr ? WF_PART_FIRE : 0) |
                              (sim->consequences() != nullptr ? WF_PART_CONSEQUENCES : 0) |
                              (sim->forest() != nullptr ? WF_PART_FOREST : 0) |
                              (sim->water() != nullptr ? WF_PART_WATER : 0);
        requireSized(info, "info") = {.structSize = sizeof(WfWorldInfo),
                                      .parts = parts,
                                      .tickCount = sim->tickCount(),
                                      .tickRate = sim->tickRate(),
                                      .cellSize = sim->settings().placement.cellSize,
                                      .gridOrigin = toCVector(sim->settings().placement.origin)};
    });
}

WF_API WfResult wfWorldDigest(WfWorld world, uint64_t* digest) {
    return digestSolver(__func__, world, digest);
}

WF_API WfResult wfWorldCreateRecorder(WfWorld world, WfRecorder* recorder) {
    return create(__func__, recorder,
                  [&] { return makeRecorder<OwningWorldRecorder>(find(world)->sim); });
}

WF_API WfResult wfWorldReplay(WfDevice device, WfReplayLog log, WfReplayResult* result) {
    return guard(__func__, [&] {
        requireSized(result, "result");
        const WorldReplayResult replayed = replayWorld(*find(device), find(log)->log);
        *result = toCReplayResult(replayed, toPart(replayed.solver));
    });
}

} // extern "C"
} // namespace wildfire::c
