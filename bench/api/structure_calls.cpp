// The calls of a collapse and of flammable objects, on the grassland of `front` under the natural
// rules, with a crate for every 100 columns. A tick is the fire's and theirs.
#include "api/api_call.hpp"
#include "front.hpp"

#include <wildfire/collapse.hpp>
#include <wildfire/flammable_objects.hpp>

#include <cmath>

namespace wildfire::bench {
namespace {

struct StructureSubject : ApiSubject {
    static ObjectPose getCratePose(Size size, int index) {
        const auto [x, y, z] = Grid(size).position(100 * index);
        return {x + 0.5, y + 0.5, std::floor(size.depth / 4.0) + 1.5};
    }

    static Save makeSave(const Device& device, Size size) {
        FireSim grassland(device, {.size = size, .seed = kFireSeed, .rules = FireRules::natural()},
                          makeFrontCells(Grid(size)));
        Collapse support(grassland);
        FlammableObjects crates(grassland);
        for (int index = 0; index < size.width * size.height / 100; ++index)
            crates.add({.pose = getCratePose(size, index)});
        while (grassland.tickCount() < 30) {
            const FireTick tick = grassland.tick();
            support.tick(tick);
            crates.tick(tick);
        }
        return {.fire = grassland.snapshot(),
                .collapse = support.snapshot(),
                .flammableObjects = crates.snapshot()};
    }

    explicit StructureSubject(const ApiStart& start)
        : ApiSubject(start),
          fire(device, requirePart(save.fire)),
          collapse(fire, requirePart(save.collapse)),
          objects(fire, requirePart(save.flammableObjects)) {
        for (const ObjectId crate : objects.listObjects()) {
            const ObjectPose pose =
                getCratePose(fire.grid().size(), static_cast<int>(moves.size()));
            moves.push_back({crate, pose});
            cMoves.push_back(
                {{crate.index, crate.generation}, {pose.x, pose.y, pose.z, {0, 0, 0, 1}}});
        }
        if (!isC)
            return;
        checkResult(wfFireLoad(cDevice, cSave, cFire.reset()));
        checkResult(wfCollapseLoad(cFire, cSave, cCollapse.reset()));
        checkResult(wfObjectsLoad(cFire, cSave, cObjects.reset()));
    }

    void tick() {
        if (isC) {
            checkResult(wfFireTick(cFire, nullptr));
            checkResult(wfCollapseTick(cCollapse, getOutput<const WfCollapseTick*>()));
            checkResult(wfObjectsTick(cObjects, getOutput<const WfObjectTick*>()));
        } else {
            const FireTick tick = fire.tick();
            collapse.tick(tick);
            objects.tick(tick);
        }
    }

    Digest digest() const { return isC ? getCDigest(wfObjectsDigest, cObjects) : objects.digest(); }

    WfResult createCheckpoints() {
        if (isC) {
            checkResult(wfFireCreateCheckpoint(cFire, cCheckpoint.reset()));
            checkResult(wfCollapseCreateCheckpoint(cCollapse, cCollapseCheckpoint.reset()));
            return wfObjectsCreateCheckpoint(cObjects, cObjectCheckpoint.reset());
        }
        fireCheckpoint = fire.createCheckpoint();
        collapseCheckpoint = collapse.createCheckpoint();
        objectCheckpoint = objects.createCheckpoint();
        return WF_OK;
    }

    FireSim fire;
    Collapse collapse;
    FlammableObjects objects;
    std::vector<ObjectMove> moves; ///< One for each crate.
    FireCheckpoint fireCheckpoint;
    CollapseCheckpoint collapseCheckpoint;
    ObjectCheckpoint objectCheckpoint;
    CHandle<WfFire, wfFireDestroy> cFire;
    CHandle<WfCollapse, wfCollapseDestroy> cCollapse;
    CHandle<WfObjects, wfObjectsDestroy> cObjects;
    std::vector<WfObjectMove> cMoves;
    CHandle<WfCheckpoint, wfCheckpointDestroy> cCollapseCheckpoint;
    CHandle<WfCheckpoint, wfCheckpointDestroy> cObjectCheckpoint;
};

constexpr auto kStructureCalls = std::to_array<ApiCall<StructureSubject>>({
    {"objects.addAndRemove", Timing::Alone,
     [](StructureSubject& s) { s.objects.remove(s.objects.add({})); },
     [](StructureSubject& s) {
         const WfObjectDefinition crate = getCDefault(wfDefaultObjectDefinition);
         checkResult(wfObjectsAdd(s.cObjects, &crate, s.getOutput<WfObjectId>()));
         return wfObjectsRemove(s.cObjects, *s.getOutput<WfObjectId>());
     }},
    {"objects.setPoses", Timing::WithTick, [](StructureSubject& s) { s.objects.setPoses(s.moves); },
     [](StructureSubject& s) {
         return wfObjectsSetPoses(s.cObjects, s.cMoves.data(), s.cMoves.size());
     }},
    {"objects.setBurning", Timing::WithTick,
     [](StructureSubject& s) { s.objects.setBurning(s.moves[0].object, true); },
     [](StructureSubject& s) { return wfObjectsSetBurning(s.cObjects, s.cMoves[0].id, true); }},
    {"objects.getState", Timing::Alone,
     [](StructureSubject& s) {
         s.objects.contains(s.moves[0].object);
         s.objects.getState(s.moves[0].object);
     },
     [](StructureSubject& s) {
         checkResult(wfObjectsContains(s.cObjects, s.cMoves[0].id, s.getOutput<bool>()));
         return wfObjectsGetState(s.cObjects, s.cMoves[0].id, s.getOutput<WfObjectState>());
     }},
    {"objects.list", Timing::Alone, [](StructureSubject& s) { s.objects.listObjects(); },
     [](StructureSubject& s) { return s.readList<WfObjectId>(wfObjectsList, s.cObjects); }},
    {"objects.digest", Timing::Alone, [](StructureSubject& s) { s.objects.digest(); },
     [](StructureSubject& s) { return wfObjectsDigest(s.cObjects, s.getOutput<std::uint64_t>()); }},
    {"objects.snapshot", Timing::Alone, [](StructureSubject& s) { s.objects.snapshot(); },
     [](StructureSubject& s) { return wfObjectsSave(s.cObjects, s.cSave); }},
    {"collapse.snapshot", Timing::Alone, [](StructureSubject& s) { s.collapse.snapshot(); },
     [](StructureSubject& s) { return wfCollapseSave(s.cCollapse, s.cSave); }},
    {"structures.createCheckpoint", Timing::WithTick,
     [](StructureSubject& s) { s.createCheckpoints(); },
     [](StructureSubject& s) { return s.createCheckpoints(); }},
    {"structures.restoreCheckpoint", Timing::Alone,
     [](StructureSubject& s) {
         s.fire.restoreCheckpoint(s.fireCheckpoint);
         s.collapse.restoreCheckpoint(s.collapseCheckpoint);
         s.objects.restoreCheckpoint(s.objectCheckpoint);
     },
     [](StructureSubject& s) {
         checkResult(wfFireRestoreCheckpoint(s.cFire, s.cCheckpoint));
         checkResult(wfCollapseRestoreCheckpoint(s.cCollapse, s.cCollapseCheckpoint));
         return wfObjectsRestoreCheckpoint(s.cObjects, s.cObjectCheckpoint);
     },
     [](StructureSubject& s) {
         checkResult(s.createCheckpoints());
         s.tick();
     }},
    {"structures.restoreSnapshot", Timing::Alone,
     [](StructureSubject& s) {
         s.fire.restoreSnapshot(requirePart(s.save.fire));
         s.collapse.restoreSnapshot(requirePart(s.save.collapse));
         s.objects.restoreSnapshot(requirePart(s.save.flammableObjects));
     },
     [](StructureSubject& s) {
         checkResult(wfFireRestoreSave(s.cFire, s.cSave));
         checkResult(wfCollapseRestoreSave(s.cCollapse, s.cSave));
         return wfObjectsRestoreSave(s.cObjects, s.cSave);
     }},
});

} // namespace

void addStructureApiWorkloads(std::vector<Workload>& workloads) {
    addApiWorkloads<StructureSubject, kStructureCalls>(workloads, {{256, 256, 8}, {1024, 1024, 8}});
}

} // namespace wildfire::bench
