// Collapse and flammable objects: the modules that follow a fire's ticks.
#include "checkpoint.hpp"
#include "fields.hpp"
#include "fire.hpp"

#include <wildfire/collapse.hpp>
#include <wildfire/flammable_objects.hpp>

#include <bit>

namespace wildfire::c {

template <typename Module>
struct FireModuleObject {
    /// `start` is the module's settings or its snapshot, if it takes either.
    template <typename... Start>
    explicit FireModuleObject(WfFire handle, const Start&... start)
        : fire(find(handle)),
          sim(std::make_unique<Module>(*fire->sim, start...)),
          parent(getTickSource(handle)) {}

    auto takeTick() const {
        const std::optional<FireTick>& collected = fire->report.last();
        if (!collected)
            fail(ErrorCode::InvalidState, "its fire has no tick that was just collected");
        return sim->tick(*collected);
    }

    std::shared_ptr<FireObject> fire; ///< First, so that it is destroyed last.
    std::unique_ptr<Module> sim;
    Parent parent; ///< Its fire, or that fire's world.
};

struct CollapseObject : FireModuleObject<Collapse> {
    using FireModuleObject::FireModuleObject;

    std::vector<WfDetachedCluster> clusters;
    WfCollapseTick tick = {};
};

struct FlammableObjectsObject : FireModuleObject<FlammableObjects> {
    using FireModuleObject::FireModuleObject;

    std::vector<WfObjectEvent> events;
    WfObjectTick tick = {};
};

template <>
struct Kind<WfCollapse> {
    using Object = CollapseObject;
    static constexpr const char* kName = "WfCollapse";
};

template <>
struct Kind<WfObjects> {
    using Object = FlammableObjectsObject;
    static constexpr const char* kName = "WfObjects";
};

namespace {

static_assert(kEnumNames<CollapseMode>.size() == WF_COLLAPSE_REMOVE + 1);
static_assert(offsetof(WfClusterCell, cell) == offsetof(ClusterCell, cell) &&
              offsetof(WfClusterCell, material) == offsetof(ClusterCell, material));
static_assert(offsetof(WfObjectMove, pose) == offsetof(ObjectMove, pose) &&
              offsetof(WfObjectPose, rotation) == offsetof(ObjectPose, rotation));

template <typename Handle>
WfResult createModuleCheckpoint(const char* function, Handle handle,
                                WfCheckpoint* checkpoint) noexcept {
    return create(function, checkpoint,
                  [&] { return CheckpointObject(findMutable(handle)->sim->createCheckpoint()); });
}

template <typename Handle>
WfResult restoreModuleCheckpoint(const char* function, Handle handle,
                                 WfCheckpoint checkpoint) noexcept {
    return guard(function, [&] {
        const auto object = findMutable(handle);
        object->sim->restoreCheckpoint(findCheckpoint(*object->sim, checkpoint));
    });
}

CollapseSnapshot getSavedCollapse(WfSave save) {
    return requireSavedPart(find(save)->save.collapse, "collapse");
}

FlammableObjectsSnapshot getSavedObjects(WfSave save) {
    return requireSavedPart(find(save)->save.flammableObjects, "flammable objects");
}

WfDetachedCluster toCCluster(const DetachedCluster& cluster) {
    return {toCBox(cluster.bounds), reinterpretArray<WfClusterCell>(cluster.cells.data()),
            cluster.cells.size()};
}

ObjectId toObjectId(WfObjectId id) {
    return {id.index, id.generation};
}

WfObjectId toCObjectId(ObjectId id) {
    return {id.index, id.generation};
}

WfObjectEvent toCObjectEvent(const ObjectEvent& event) {
    return {fromEnum<ObjectEvent::Kind::BurntOut, WF_OBJECT_EVENT_BURNT_OUT>(event.kind),
            toCObjectId(event.object)};
}

} // namespace

extern "C" {

WF_API WfResult wfDefaultCollapseSettings(WfCollapseSettings* settings, size_t size) {
    return guard(__func__, [&] {
        writeDefault(settings, size, copyToC<WfCollapseSettings>(CollapseSettings()));
    });
}

WF_API WfResult wfCollapseCreate(WfFire fire, const WfCollapseSettings* settings,
                                 WfCollapse* collapse) {
    return create(__func__, collapse, [&] {
        return CollapseObject(fire, settings != nullptr ? copyFromC<CollapseSettings>(
                                                              requireSized(settings, "settings"))
                                                        : CollapseSettings());
    });
}

WF_API WfResult wfCollapseLoad(WfFire fire, WfSave save, WfCollapse* collapse) {
    return create(__func__, collapse, [&] { return CollapseObject(fire, getSavedCollapse(save)); });
}

WF_API WfResult wfCollapseSave(WfCollapse collapse, WfSave save) {
    return saveSolver(__func__, collapse, save, &Save::collapse);
}

WF_API WfResult wfCollapseTick(WfCollapse collapse, const WfCollapseTick** tick) {
    return guard(__func__, [&] {
        const auto object = findMutable(collapse);
        const CollapseTick result = object->takeTick();
        object->tick = {.structSize = sizeof(WfCollapseTick),
                        .tick = result.tick,
                        .clusters = convertInto(object->clusters, result.clusters, toCCluster),
                        .clusterCount = result.clusters.size(),
                        .fallingCells = result.fallingCells.data(),
                        .fallingCellCount = result.fallingCells.size(),
                        .landedCells = result.landedCells.data(),
                        .landedCellCount = result.landedCells.size()};
        if (tick != nullptr)
            *tick = &object->tick;
    });
}

WF_API WfResult wfCollapseCreateCheckpoint(WfCollapse collapse, WfCheckpoint* checkpoint) {
    return createModuleCheckpoint(__func__, collapse, checkpoint);
}

WF_API WfResult wfCollapseRestoreCheckpoint(WfCollapse collapse, WfCheckpoint checkpoint) {
    return restoreModuleCheckpoint(__func__, collapse, checkpoint);
}

WF_API WfResult wfCollapseRestoreSave(WfCollapse collapse, WfSave save) {
    return guard(__func__,
                 [&] { findMutable(collapse)->sim->restoreSnapshot(getSavedCollapse(save)); });
}

WF_API WfResult wfCollapseDestroy(WfCollapse collapse) {
    return destroy(__func__, collapse);
}

WF_API WfResult wfObjectsCreate(WfFire fire, WfObjects* objects) {
    return create(__func__, objects, [&] { return FlammableObjectsObject(fire); });
}

WF_API WfResult wfObjectsLoad(WfFire fire, WfSave save, WfObjects* objects) {
    return create(__func__, objects,
                  [&] { return FlammableObjectsObject(fire, getSavedObjects(save)); });
}

WF_API WfResult wfObjectsSave(WfObjects objects, WfSave save) {
    return saveSolver(__func__, objects, save, &Save::flammableObjects);
}

WF_API WfResult wfObjectsTick(WfObjects objects, const WfObjectTick** tick) {
    return guard(__func__, [&] {
        const auto object = findMutable(objects);
        const ObjectTick result = object->takeTick();
        object->tick = {.structSize = sizeof(WfObjectTick),
                        .burningCount = result.burningCount,
                        .tick = result.tick,
                        .events = convertInto(object->events, result.events, toCObjectEvent),
                        .eventCount = result.events.size()};
        if (tick != nullptr)
            *tick = &object->tick;
    });
}

WF_API WfResult wfDefaultObjectDefinition(WfObjectDefinition* definition, size_t size) {
    return guard(__func__, [&] {
        const ObjectDefinition defaults;
        writeDefault(definition, size,
                     {.structSize = 0,
                      .material = defaults.material,
                      .size = toCVector(defaults.size),
                      .burnTicks = defaults.burnTicks,
                      .pose = std::bit_cast<WfObjectPose>(defaults.pose)});
    });
}

WF_API WfResult wfObjectsAdd(WfObjects objects, const WfObjectDefinition* definition,
                             WfObjectId* id) {
    return guard(__func__, [&] {
        const auto object = findMutable(objects);
        const WfObjectDefinition& inC = requireSized(definition, "definition");
        WfObjectId& result = required(id, "id");
        result = toCObjectId(object->sim->add({.material = inC.material,
                                               .size = fromCVector<Vector3>(inC.size),
                                               .pose = std::bit_cast<ObjectPose>(inC.pose),
                                               .burnTicks = inC.burnTicks}));
    });
}

WF_API WfResult wfObjectsRemove(WfObjects objects, WfObjectId id) {
    return guard(__func__, [&] { findMutable(objects)->sim->remove(toObjectId(id)); });
}

WF_API WfResult wfObjectsSetPoses(WfObjects objects, const WfObjectMove* moves, size_t count) {
    return guard(__func__, [&] {
        findMutable(objects)->sim->setPoses(
            toSpan(reinterpretArray<ObjectMove>(moves), count, "moves"));
    });
}

WF_API WfResult wfObjectsSetBurning(WfObjects objects, WfObjectId id, bool isBurning) {
    return guard(__func__,
                 [&] { findMutable(objects)->sim->setBurning(toObjectId(id), isBurning); });
}

WF_API WfResult wfObjectsContains(WfObjects objects, WfObjectId id, bool* isLive) {
    return guard(__func__, [&] {
        required(isLive, "isLive") = find(objects)->sim->contains(toObjectId(id));
    });
}

WF_API WfResult wfObjectsGetState(WfObjects objects, WfObjectId id, WfObjectState* state) {
    return guard(__func__, [&] {
        const ObjectState result = find(objects)->sim->getState(toObjectId(id));
        required(state, "state") = {result.burnTicks, result.remainingTicks, result.exposure,
                                    result.isBurning};
    });
}

WF_API WfResult wfObjectsList(WfObjects objects, WfObjectId* ids, size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        fill(ids, capacity, count, find(objects)->sim->listObjects(), toCObjectId);
    });
}

WF_API WfResult wfObjectsDigest(WfObjects objects, uint64_t* digest) {
    return digestSolver(__func__, objects, digest);
}

WF_API WfResult wfObjectsCreateCheckpoint(WfObjects objects, WfCheckpoint* checkpoint) {
    return createModuleCheckpoint(__func__, objects, checkpoint);
}

WF_API WfResult wfObjectsRestoreCheckpoint(WfObjects objects, WfCheckpoint checkpoint) {
    return restoreModuleCheckpoint(__func__, objects, checkpoint);
}

WF_API WfResult wfObjectsRestoreSave(WfObjects objects, WfSave save) {
    return guard(__func__,
                 [&] { findMutable(objects)->sim->restoreSnapshot(getSavedObjects(save)); });
}

WF_API WfResult wfObjectsDestroy(WfObjects objects) {
    return destroy(__func__, objects);
}

} // extern "C"
} // namespace wildfire::c
