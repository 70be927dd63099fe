// The water's calls, on the lakes and boxes of `floaters`, and those of flowing water, on a spring
// that is the same at every size.
#include "api/api_call.hpp"
#include "floater_scene.hpp"

#include <wildfire/water/height_field.hpp>
#include <wildfire/water/replay.hpp>
#include <wildfire/water/surface_mesh.hpp>

namespace wildfire::bench {
namespace {

struct WaterSubject : ApiSubject {
    static Save makeSave(const Device& device, Size size) {
        WaterSim lakes(device, {.readback = Readback::Exact},
                       FloaterBenchmarkScene(size).content());
        while (lakes.tickCount() < 30)
            lakes.tick();
        return {.water = lakes.snapshot()};
    }

    explicit WaterSubject(const ApiStart& start)
        : ApiSubject(start), water(std::make_unique<WaterSim>(device, requirePart(save.water))) {
        if (isC) {
            checkResult(wfWaterLoad(cDevice, cSave, cWater.reset()));
            checkResult(wfSurfaceMeshCreate(cMesh.reset()));
        }
        for (const Floater& floater : water->content().floaters) {
            const auto [x, y, z] = floater.motion.position;
            moves.push_back({floater.id, floater.motion});
            cMoves.push_back({static_cast<std::uint32_t>(floater.id), {{x, y, z}, {0, 0, 0, 1}}});
        }
    }

    /// Also collects a tick that a row has submitted.
    void tick() {
        if (!isC) {
            water->ticksInFlight() > 0 ? water->wait() : water->tick();
            return;
        }
        checkResult(wfWaterInfo(cWater, getOutput<WfWaterInfo>()));
        checkResult((getOutput<WfWaterInfo>()->ticksInFlight > 0 ? wfWaterWait
                                                                 : wfWaterTick)(cWater, nullptr));
    }

    Digest digest() const { return isC ? getCDigest(wfWaterDigest, cWater) : water->digest(); }

    void tickAfterCheckpoint() {
        if (isC)
            checkResult(wfWaterCreateCheckpoint(cWater, cCheckpoint.reset()));
        else
            checkpoint = water->createCheckpoint();
        tick();
    }

    /// Adds or replaces the floater with the id 0.
    WfResult queueFloater() const {
        if (!isC) {
            water->queue(Floater());
            return WF_OK;
        }
        WfFloater floater = getCDefault(wfDefaultFloater);
        floater.hulls = &cHull;
        floater.hullCount = 1;
        return wfWaterQueueFloater(cWater, &floater, nullptr);
    }

    /// Adds or replaces the body with the index 8, beside the lakes.
    WfResult queueNewBody() const {
        if (!isC) {
            water->queueNewBody(
                8, {.transform = {.position = {0, 0, 500}}, .quality = WaterQuality::Low});
            return WF_OK;
        }
        WfWaterBody body = {};
        checkResult(wfDefaultWaterBody(false, &body, sizeof body));
        body.transform.position.z = 500;
        body.quality = WF_QUALITY_LOW;
        return wfWaterQueueNewBody(cWater, 8, &body, nullptr);
    }

    WfResult updateMesh(bool isDisplaced) {
        if (!isC) {
            mesh.update(*water, {.eye = {0, 20, 0}, .displaced = isDisplaced});
            return WF_OK;
        }
        WfSurfaceMeshSettings settings = getCDefault(wfDefaultSurfaceMeshSettings);
        settings.eye.y = 20;
        settings.displaced = isDisplaced;
        return wfSurfaceMeshUpdate(cMesh, cWater, &settings, getOutput<const WfSurfaceGeometry*>());
    }

    /// Creates the height field on first use.
    void attachField(std::uint32_t body = 0) {
        if (std::exchange(hasField, true))
            return;
        if (isC)
            checkResult(wfHeightFieldCreate(cWater, body, 0, 0, cField.reset()));
        else
            field = std::make_unique<HeightField>(
                *water, HeightFieldSettings{.body = body, .form = VisualForm::Host});
    }

    std::unique_ptr<WaterSim> water;
    WaterCheckpoint checkpoint;
    std::unique_ptr<HeightField> field;
    SurfaceMesh mesh;
    std::vector<FloaterMove> moves;
    std::array<WaterProbe, 100> probes = {};
    CHandle<WfWater, wfWaterDestroy> cWater;
    CHandle<WfHeightField, wfHeightFieldDestroy> cField;
    CHandle<WfSurfaceMesh, wfSurfaceMeshDestroy> cMesh;
    std::vector<WfFloaterMove> cMoves;
    std::array<WfWaterProbe, 100> cProbes = {};
    std::array<WfWaterSample, 100> cSamples = {};
    WfHull cHull = getCDefault(wfDefaultHull);
    bool hasField = false;
};

constexpr auto kWaterCalls = std::to_array<ApiCall<WaterSubject>>({
    {"water.queueAll", Timing::WithTick, [](WaterSubject& s) { s.water->queueAll(s.moves); },
     [](WaterSubject& s) {
         return wfWaterQueueMoves(s.cWater, s.cMoves.data(), s.cMoves.size(), nullptr);
     }},
    {"water.queueFloater", Timing::WithTick, [](WaterSubject& s) { s.queueFloater(); },
     [](WaterSubject& s) { return s.queueFloater(); }},
    {"water.queueRemoval", Timing::WithTick,
     [](WaterSubject& s) { s.water->queueRemoval(FloaterId()); },
     [](WaterSubject& s) { return wfWaterQueueRemoval(s.cWater, WF_THING_FLOATER, 0, nullptr); },
     [](WaterSubject& s) {
         checkResult(s.queueFloater());
         s.tick();
     }},
    {"water.queueSolid", Timing::WithTick, [](WaterSubject& s) { s.water->queue(WaterSolid()); },
     [](WaterSubject& s) {
         WfWaterSolid solid = getCDefault(wfDefaultWaterSolid);
         solid.hull = &s.cHull;
         return wfWaterQueueSolid(s.cWater, &solid, nullptr);
     }},
    {"water.queueEmitter", Timing::WithTick,
     [](WaterSubject& s) { s.water->queue(WaterEmitter()); },
     [](WaterSubject& s) {
         const WfWaterEmitter emitter = getCDefault(wfDefaultWaterEmitter);
         return wfWaterQueueEmitter(s.cWater, &emitter, nullptr);
     }},
    {"water.queueSplash", Timing::WithTick, [](WaterSubject& s) { s.water->queue(Splash()); },
     [](WaterSubject& s) {
         const WfSplash splash = getCDefault(wfDefaultSplash);
         return wfWaterQueueSplash(s.cWater, &splash, nullptr);
     }},
    {"water.queueCamera", Timing::WithTick,
     [](WaterSubject& s) { s.water->queueCamera(Vector3()); },
     [](WaterSubject& s) {
         return wfWaterQueueCamera(s.cWater, s.getOutput<WfVector3>(), nullptr);
     }},
    {"water.queueBody", Timing::WithTick,
     [](WaterSubject& s) { s.water->queueBody(0, s.water->content().bodies.front()); },
     [](WaterSubject& s) {
         checkResult(wfWaterBody(s.cWater, 0, s.getOutput<WfWaterBody>()));
         return wfWaterQueueBody(s.cWater, 0, s.getOutput<WfWaterBody>(), nullptr);
     }},
    {"water.queueNewBody", Timing::WithTick, [](WaterSubject& s) { s.queueNewBody(); },
     [](WaterSubject& s) { return s.queueNewBody(); }},
    {"water.queueBodyRemoval", Timing::WithTick,
     [](WaterSubject& s) { s.water->queueBodyRemoval(8); },
     [](WaterSubject& s) { return wfWaterQueueBodyRemoval(s.cWater, 8, nullptr); },
     [](WaterSubject& s) {
         checkResult(s.queueNewBody());
         s.tick();
     }},
    {"water.restMesh", Timing::Alone, [](WaterSubject& s) { s.updateMesh(false); },
     [](WaterSubject& s) { return s.updateMesh(false); }},
    {"water.displacedMesh", Timing::Alone, [](WaterSubject& s) { s.updateMesh(true); },
     [](WaterSubject& s) { return s.updateMesh(true); }},
    {"water.watch", Timing::WithTick, [](WaterSubject& s) { s.water->watch(s.probes); },
     [](WaterSubject& s) { return wfWaterWatch(s.cWater, s.cProbes.data(), s.cProbes.size()); }},
    {"water.query", Timing::Alone, [](WaterSubject& s) { s.water->query(s.probes); },
     [](WaterSubject& s) {
         return wfWaterQuery(s.cWater, s.cProbes.data(), s.cProbes.size(), s.cSamples.data(),
                             s.cSamples.size());
     }},
    {"water.idleSample", Timing::Alone, [](WaterSubject& s) { s.water->idleSample({}); }},
    {"water.field", Timing::Alone, [](WaterSubject& s) { s.water->field(0); },
     [](WaterSubject& s) {
         return s.readList<std::int32_t>(wfWaterHeights, s.cWater, 0U, s.getOutput<std::int32_t>());
     }},
    {"water.poll", Timing::Alone, [](WaterSubject& s) { s.water->poll(); },
     [](WaterSubject& s) { return wfWaterPoll(s.cWater, s.getOutput<const WfWaterTick*>()); },
     [](WaterSubject& s) { s.isC ? checkResult(wfWaterSubmit(s.cWater, 1)) : s.water->submit(); }},
    {"water.memory", Timing::Alone, [](WaterSubject& s) { s.water->memory(); },
     [](WaterSubject& s) { return wfWaterGetMemory(s.cWater, s.getOutput<WfWaterMemory>()); }},
    {"water.load", Timing::Alone,
     [](WaterSubject& s) { const WaterSim loaded(s.device, requirePart(s.save.water)); },
     [](WaterSubject& s) {
         return createAndDestroy(wfWaterDestroy, wfWaterLoad, s.cDevice, s.cSave);
     }},
    {"water.createRecorder", Timing::Alone,
     [](WaterSubject& s) { const WaterRecorder recorder(*s.water); },
     [](WaterSubject& s) {
         return createAndDestroy(wfRecorderDestroy, wfWaterCreateRecorder, s.cWater, "");
     }},
    {"water.subscribe", Timing::Alone, [](WaterSubject& s) { subscribeAndCancel(*s.water); },
     [](WaterSubject& s) { return subscribeAndCancel(wfWaterSubscribeToRestores, s.cWater); }},
    {"water.getProperties", Timing::Alone,
     [](WaterSubject& s) {
         s.water->tickCount();
         s.water->content();
     },
     [](WaterSubject& s) {
         checkResult(wfWaterInfo(s.cWater, s.getOutput<WfWaterInfo>()));
         checkResult(wfWaterBody(s.cWater, 0, s.getOutput<WfWaterBody>()));
         checkResult(wfWaterHasBody(s.cWater, 0, s.getOutput<bool>()));
         return wfWaterFloater(s.cWater, 0, s.getOutput<WfFloater>());
     }},
    {"water.heightField", Timing::Alone,
     [](WaterSubject& s) {
         s.field->update(*s.water);
         s.field->changes();
     },
     [](WaterSubject& s) {
         checkResult(wfHeightFieldUpdate(s.cField, 0));
         return wfHeightFieldChanges(s.cField, s.getOutput<const WfHeightChanges*>());
     },
     [](WaterSubject& s) { s.attachField(); }},
    {"water.pollHeightField", Timing::WithTick, [](WaterSubject& s) { s.field->poll(*s.water); },
     [](WaterSubject& s) { return wfHeightFieldPoll(s.cField, s.getOutput<WfFieldProgress>()); },
     [](WaterSubject& s) { s.attachField(); }},
    {"water.readHeightField", Timing::Alone, [](WaterSubject& s) { s.field->read(); },
     [](WaterSubject& s) { return s.readList<WfHeightTexel>(wfHeightFieldRead, s.cField); },
     [](WaterSubject& s) { s.attachField(); }},
    {"water.submit", Timing::Alone, [](WaterSubject& s) { s.water->submit(); },
     [](WaterSubject& s) { return wfWaterSubmit(s.cWater, 1); }},
    {"water.digest", Timing::Alone, [](WaterSubject& s) { s.water->digest(); },
     [](WaterSubject& s) { return wfWaterDigest(s.cWater, s.getOutput<std::uint64_t>()); }},
    {"water.snapshot", Timing::Alone, [](WaterSubject& s) { s.water->snapshot(); },
     [](WaterSubject& s) { return wfWaterSave(s.cWater, s.cSave); }},
    {"water.createCheckpoint", Timing::WithTick,
     [](WaterSubject& s) { s.checkpoint = s.water->createCheckpoint(); },
     [](WaterSubject& s) { return wfWaterCreateCheckpoint(s.cWater, s.cCheckpoint.reset()); }},
    {"water.restoreCheckpoint", Timing::Alone,
     [](WaterSubject& s) { s.water->restoreCheckpoint(s.checkpoint); },
     [](WaterSubject& s) { return wfWaterRestoreCheckpoint(s.cWater, s.cCheckpoint); },
     [](WaterSubject& s) { s.tickAfterCheckpoint(); }},
    {"water.restoreSnapshot", Timing::Alone,
     [](WaterSubject& s) { s.water->restoreSnapshot(requirePart(s.save.water)); },
     [](WaterSubject& s) { return wfWaterRestoreSave(s.cWater, s.cSave); }},
});

constexpr FlowRect kPool = {32, 32, 64, 64};
constexpr FlowRect kFlowTile = {64, 64, 32, 32};
constexpr WfFlowRect kCFlowTile = {64, 64, 32, 32};
constexpr std::array<FlowSource, 1> kSprings = {{{kFlowTile, 50}}};
constexpr WfFlowSource kCSpring = {kCFlowTile, 50};

struct FlowSubject : WaterSubject {
    using WaterSubject::WaterSubject;

    static Save makeSave(const Device& device, Size size) {
        WaterSim plain(device, {.readback = Readback::Exact},
                       {.flows = {{.columns = size.width, .rows = size.height}}});
        plain.queue(FlowEdit{.rect = kPool, .level = {1}});
        plain.queueSources({}, kSprings);
        while (plain.tickCount() < 30)
            plain.tick();
        return {.water = plain.snapshot()};
    }

    /// Adds or replaces the flow with the id 1.
    WfResult queueFlow() const {
        if (!isC) {
            water->queue(FlowingWater{.id = FlowId{1}});
            return WF_OK;
        }
        WfFlowingWater flow = getCDefault(wfDefaultFlowingWater);
        flow.id = 1;
        return wfWaterQueueFlow(cWater, &flow, nullptr);
    }

    std::uint64_t revision = 0;
    std::vector<FlowRect> changedTiles;
    std::array<FlowCell, 1024> cells = {}; ///< These two are for kFlowTile.
    std::array<WfFlowCell, 1024> cCells = {};
};

constexpr auto kFlowCalls = std::to_array<ApiCall<FlowSubject>>({
    {"flow.queueFlow", Timing::WithTick, [](FlowSubject& s) { s.queueFlow(); },
     [](FlowSubject& s) { return s.queueFlow(); }},
    {"flow.queueRemoval", Timing::WithTick,
     [](FlowSubject& s) { s.water->queueRemoval(FlowId{1}); },
     [](FlowSubject& s) { return wfWaterQueueFlowRemoval(s.cWater, 1, nullptr); },
     [](FlowSubject& s) {
         checkResult(s.queueFlow());
         s.tick();
     }},
    {"flow.queueEdit", Timing::WithTick,
     [](FlowSubject& s) { s.water->queue(FlowEdit{.rect = kFlowTile, .ground = {-1}}); },
     [](FlowSubject& s) {
         const float ground = -1;
         const WfFlowEdit edit = {sizeof edit, 0, kCFlowTile, &ground, 1};
         return wfWaterQueueFlowEdit(s.cWater, &edit, nullptr);
     }},
    {"flow.queuePour", Timing::WithTick,
     [](FlowSubject& s) { s.water->queue(FlowPour{.rect = kFlowTile}); },
     [](FlowSubject& s) {
         const WfFlowPour pour = {sizeof pour, 0, kCFlowTile, 1};
         return wfWaterQueueFlowPour(s.cWater, &pour, nullptr);
     }},
    {"flow.queueSettings", Timing::WithTick,
     [](FlowSubject& s) { s.water->queueFlowSettings({}, {}); },
     [](FlowSubject& s) {
         const WfFlowSettings settings = getCDefault(wfDefaultFlowSettings);
         return wfWaterQueueFlowSettings(s.cWater, 0, &settings, nullptr);
     }},
    {"flow.queueRain", Timing::WithTick, [](FlowSubject& s) { s.water->queueRain({}, 10); },
     [](FlowSubject& s) { return wfWaterQueueRain(s.cWater, 0, 10, nullptr); }},
    {"flow.queueSources", Timing::WithTick,
     [](FlowSubject& s) { s.water->queueSources({}, kSprings); },
     [](FlowSubject& s) { return wfWaterQueueSources(s.cWater, 0, &kCSpring, 1, nullptr); }},
    {"flow.read", Timing::Alone, [](FlowSubject& s) { s.water->readFlow({}, kFlowTile, s.cells); },
     [](FlowSubject& s) {
         return wfWaterReadFlow(s.cWater, 0, &kCFlowTile, s.cCells.data(), s.cCells.size());
     }},
    {"flow.findChanges", Timing::Alone,
     [](FlowSubject& s) { s.revision = s.water->findFlowChanges({}, s.revision, s.changedTiles); },
     [](FlowSubject& s) {
         return s.readList<WfFlowRect>(wfWaterFindFlowChanges, s.cWater, 0U, &s.revision);
     }},
    {"flow.getTotals", Timing::Alone, [](FlowSubject& s) { s.water->getFlowTotals({}); },
     [](FlowSubject& s) { return wfWaterGetFlowTotals(s.cWater, 0, s.getOutput<WfFlowTotals>()); }},
    {"flow.getProperties", Timing::Alone,
     [](FlowSubject& s) {
         s.water->getFlow({});
         s.water->getFlowGroundRevision({});
     },
     [](FlowSubject& s) {
         checkResult(wfWaterListFlows(s.cWater, s.getOutput<WfFlowingWater>(), 1,
                                      s.getOutput<std::size_t>()));
         checkResult(wfWaterGetFlowSettings(s.cWater, 0, s.getOutput<WfFlowSettings>()));
         checkResult(s.readList<WfFlowSource>(wfWaterListFlowSources, s.cWater, 0U));
         return wfWaterGetFlowGroundRevision(s.cWater, 0, &s.revision);
     }},
    {"flow.heightField", Timing::Alone,
     [](FlowSubject& s) {
         s.field->update(*s.water);
         s.field->changes();
     },
     [](FlowSubject& s) {
         checkResult(wfHeightFieldUpdate(s.cField, 0));
         return wfHeightFieldChanges(s.cField, s.getOutput<const WfHeightChanges*>());
     },
     [](FlowSubject& s) { s.attachField(kFirstFlowBody); }},
    {"flow.createCheckpoint", Timing::Alone, [](FlowSubject& s) { s.tickAfterCheckpoint(); },
     [](FlowSubject& s) {
         s.tickAfterCheckpoint();
         return WfResult{WF_OK};
     }},
    {"flow.restoreCheckpoint", Timing::Alone,
     [](FlowSubject& s) { s.water->restoreCheckpoint(s.checkpoint); },
     [](FlowSubject& s) { return wfWaterRestoreCheckpoint(s.cWater, s.cCheckpoint); },
     [](FlowSubject& s) { s.tickAfterCheckpoint(); }},
});

} // namespace

void addWaterApiWorkloads(std::vector<Workload>& workloads) {
    addApiWorkloads<WaterSubject, kWaterCalls>(workloads, {{64, 1, 100}, {64, 4, 10000}});
    addApiWorkloads<FlowSubject, kFlowCalls>(workloads, {{256, 256}, {1024, 1024}});
}

} // namespace wildfire::bench
