// The fire's calls, on `valley` after 100 ticks.
#include "api/api_call.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/fire/mesh.hpp>
#include <wildfire/fire/regions.hpp>
#include <wildfire/fire/replay.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/fire/visual_field.hpp>

namespace wildfire::bench {
namespace {

constexpr Box kReadBox = {{}, {16, 16, 8}};
constexpr WfBox kCReadBox = {{}, {16, 16, 8}};
constexpr std::array<Cell, 2048> kAirCells = {}; ///< These two fill kReadBox.
constexpr std::array<std::uint16_t, 2048> kCAirCells = {};
constexpr std::array<Wind, 256> kCalmWinds = {}; ///< These two are 16 x 16 samples.
constexpr std::array<WfVector2, 256> kCCalmWinds = {};

struct FireSubject : ApiSubject {
    static Save makeSave(const Device& device, Size size) {
        const FireMap map = makeFireScenario("valley", {size.width, size.height, size.depth});
        FireSettings settings = makeFireSettings(map);
        settings.worldOrigin = Position{};
        FireSim valley(device, settings, getFireContent(map));
        while (valley.tickCount() < 100)
            valley.tick();
        return {.fire = valley.snapshot()};
    }

    explicit FireSubject(const ApiStart& start) : ApiSubject(start) {
        const FireSnapshot& snapshot = requirePart(save.fire);
        if (isC)
            checkResult(wfFireLoad(cDevice, cSave, cFire.reset()));
        else
            fire = std::make_unique<FireSim>(device, snapshot);
        for (std::uint32_t index = 0; index < 1000; ++index)
            cells.push_back(shared::scramble(index) % Grid(snapshot.settings.size).cellCount());
    }

    /// Also collects a tick that a row has submitted.
    void tick() {
        if (!isC) {
            lastTick = fire->ticksInFlight() > 0 ? fire->wait() : fire->tick();
            return;
        }
        checkResult(wfFireInfo(cFire, getOutput<WfFireInfo>()));
        checkResult(
            (getOutput<WfFireInfo>()->ticksInFlight > 0 ? wfFireWait : wfFireTick)(cFire, nullptr));
    }

    Digest digest() const { return isC ? getCDigest(wfFireDigest, cFire) : fire->digest(); }

    void tickAfterCheckpoint() {
        if (isC)
            checkResult(wfFireCreateCheckpoint(cFire, cCheckpoint.reset()));
        else
            checkpoint = fire->createCheckpoint();
        tick();
    }

    /// One call for each of `count` changes, which cycle through `cells`.
    WfResult queueSingly(std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            const WfFireChange change = {.cell = cells[index % cells.size()], .addFuel = 1};
            if (isC)
                checkResult(wfFireQueue(cFire, &change, 1, nullptr));
            else
                fire->queue({.cell = change.cell, .addFuel = change.addFuel});
        }
        return WF_OK;
    }

    /// Creates the visual field and the region tracker on first use.
    void attachObservers() {
        if (std::exchange(hasObservers, true))
            return;
        if (isC) {
            checkResult(wfVisualFieldCreate(cFire, cField.reset()));
            checkResult(wfRegionTrackerCreate(cFire, 32, 32, cTracker.reset()));
        } else {
            field =
                std::make_unique<VisualField>(*fire, VisualFieldSettings{.form = VisualForm::Host});
            tracker = std::make_unique<RegionTracker>(*fire);
        }
    }

    /// Alternates between two windows that are `distance` cells apart.
    WfResult queueWindowMove(int distance) {
        originX = distance - originX;
        const WfPosition origin = {originX, 0, 0};
        if (isC)
            return wfFireQueueWindowMove(cFire, &origin, nullptr);
        fire->queueWindowMove({originX, 0, 0});
        return WF_OK;
    }

    std::unique_ptr<FireSim> fire;
    FireTick lastTick;
    FireCheckpoint checkpoint;
    std::unique_ptr<VisualField> field;
    std::unique_ptr<RegionTracker> tracker;
    CHandle<WfFire, wfFireDestroy> cFire;
    CHandle<WfVisualField, wfVisualFieldDestroy> cField;
    CHandle<WfRegionTracker, wfRegionTrackerDestroy> cTracker;
    std::vector<std::uint32_t> cells; ///< Scattered over the grid.
    std::vector<std::uint32_t> burntOutCells;
    std::vector<RestoredCell> restoredCells;
    std::array<VertexBinding, 1000> bindings = {};
    std::array<VertexFire, 1000> vertexFires = {};
    std::array<WfVertexBinding, 1000> cBindings = {};
    std::array<WfVertexFire, 1000> cVertexFires = {};
    bool hasObservers = false;
    int originX = 0;
};

constexpr auto kFireCalls = std::to_array<ApiCall<FireSubject>>({
    {"fire.queue", Timing::WithTick, [](FireSubject& s) { s.queueSingly(s.cells.size()); },
     [](FireSubject& s) { return s.queueSingly(s.cells.size()); }},
    {"fire.queueWind", Timing::WithTick, [](FireSubject& s) { s.fire->queueWind({0.5F, 0}); },
     [](FireSubject& s) { return wfFireQueueWind(s.cFire, 0.5F, 0, nullptr); }},
    {"fire.queueRules", Timing::WithTick,
     [](FireSubject& s) { s.fire->queueRules(FireRules::wildfire()); },
     [](FireSubject& s) {
         WfFireRules rules = {};
         checkResult(wfDefaultFireRules("wildfire", &rules, sizeof rules));
         return wfFireQueueRules(s.cFire, &rules, nullptr);
     }},
    {"fire.queueWindField", Timing::WithTick,
     [](FireSubject& s) { s.fire->queueWindField({{16, 16, 64}, kCalmWinds}); },
     [](FireSubject& s) {
         const WfWindField field = {{16, 16, 64}, kCCalmWinds.data(), kCCalmWinds.size()};
         return wfFireQueueWindField(s.cFire, &field, nullptr);
     }},
    {"fire.queueBox", Timing::WithTick,
     [](FireSubject& s) { s.fire->queueBox(kReadBox, {kAirCells}); },
     [](FireSubject& s) {
         const WfFireBox values = {kCReadBox, kCAirCells.data(), kCAirCells.size()};
         return wfFireQueueBox(s.cFire, &values, WF_BOX_DELTAS_OMIT, nullptr);
     }},
    {"fire.moveByOneCell", Timing::WithTick, [](FireSubject& s) { s.queueWindowMove(1); },
     [](FireSubject& s) { return s.queueWindowMove(1); }},
    {"fire.moveByOneTile", Timing::WithTick, [](FireSubject& s) { s.queueWindowMove(16); },
     [](FireSubject& s) { return s.queueWindowMove(16); }},
    {"fire.submit100000", Timing::Alone, [](FireSubject& s) { s.fire->submit(); },
     [](FireSubject& s) { return wfFireSubmit(s.cFire, 1); },
     [](FireSubject& s) { s.queueSingly(100'000); }},
    {"fire.watch", Timing::WithTick, [](FireSubject& s) { s.fire->watch(s.cells); },
     [](FireSubject& s) { return wfFireWatch(s.cFire, s.cells.data(), s.cells.size()); }},
    {"fire.query", Timing::Alone, [](FireSubject& s) { s.fire->query(s.cells); },
     [](FireSubject& s) {
         std::vector<WfFireSample> samples(s.cells.size());
         return wfFireQuery(s.cFire, s.cells.data(), s.cells.size(), samples.data(),
                            samples.size());
     }},
    {"fire.cells", Timing::Alone, [](FireSubject& s) { s.fire->cells(kReadBox); },
     [](FireSubject& s) { return s.readList<std::uint16_t>(wfFireCells, s.cFire, &kCReadBox); }},
    {"fire.transport", Timing::Alone, [](FireSubject& s) { s.fire->transport(kReadBox); },
     [](FireSubject& s) {
         return s.readList<std::uint16_t>(wfFireTransport, s.cFire, &kCReadBox);
     }},
    {"fire.materials", Timing::Alone, [](FireSubject& s) { s.fire->materials(kReadBox); },
     [](FireSubject& s) {
         return s.readList<std::uint32_t>(wfFireMaterials, s.cFire, &kCReadBox);
     }},
    {"fire.readBoxes", Timing::Alone, [](FireSubject& s) { s.fire->readBoxes({&kReadBox, 1}); },
     [](FireSubject& s) {
         return wfFireReadBoxes(s.cFire, &kCReadBox, 1, s.getOutput<const WfFireBox*>());
     }},
    {"fire.findBurntOutCells", Timing::Alone,
     [](FireSubject& s) { findBurntOutCells(s.lastTick, s.burntOutCells); },
     [](FireSubject& s) {
         return wfFireFindBurntOutCells(s.cFire, s.getOutput<const std::uint32_t*>(),
                                        s.getOutput<std::size_t>());
     }},
    {"fire.counts", Timing::Alone, [](FireSubject& s) { s.fire->counts(); },
     [](FireSubject& s) { return wfFireCounts(s.cFire, s.getOutput<WfFireCounts>()); }},
    {"fire.computeTileDigests", Timing::Alone, [](FireSubject& s) { s.fire->computeTileDigests(); },
     [](FireSubject& s) { return s.readList<WfTileDigest>(wfFireComputeTileDigests, s.cFire); }},
    {"fire.poll", Timing::Alone, [](FireSubject& s) { s.fire->poll(); },
     [](FireSubject& s) { return wfFirePoll(s.cFire, s.getOutput<const WfFireTick*>()); },
     [](FireSubject& s) { s.isC ? checkResult(wfFireSubmit(s.cFire, 1)) : s.fire->submit(); }},
    {"fire.memory", Timing::Alone, [](FireSubject& s) { s.fire->memory(); },
     [](FireSubject& s) { return wfFireGetMemory(s.cFire, s.getOutput<WfFireMemory>()); }},
    {"fire.load", Timing::Alone,
     [](FireSubject& s) { const FireSim loaded(s.device, requirePart(s.save.fire)); },
     [](FireSubject& s) {
         return createAndDestroy(wfFireDestroy, wfFireLoad, s.cDevice, s.cSave);
     }},
    {"fire.createRecorder", Timing::Alone,
     [](FireSubject& s) { const FireRecorder recorder(*s.fire); },
     [](FireSubject& s) {
         return createAndDestroy(wfRecorderDestroy, wfFireCreateRecorder, s.cFire, "");
     }},
    {"fire.subscribe", Timing::Alone, [](FireSubject& s) { subscribeAndCancel(*s.fire); },
     [](FireSubject& s) { return subscribeAndCancel(wfFireSubscribeToRestores, s.cFire); }},
    {"fire.getProperties", Timing::Alone,
     [](FireSubject& s) {
         s.fire->tickCount();
         s.fire->settings();
     },
     [](FireSubject& s) {
         checkResult(wfFireInfo(s.cFire, s.getOutput<WfFireInfo>()));
         checkResult(wfFireWorldOrigin(s.cFire, s.getOutput<WfPosition>()));
         checkResult(wfFireGetRules(s.cFire, s.getOutput<WfFireRules>(), sizeof(WfFireRules)));
         checkResult(wfFireGetTickChanges(s.cFire, s.getOutput<const WfFireChange*>(),
                                          s.getOutput<std::size_t>()));
         return createAndDestroy(wfFireMaterialsDestroy, wfFireGetFireMaterials, s.cFire);
     }},
    {"fire.sampleVertices", Timing::Alone,
     [](FireSubject& s) { sampleVertices(*s.fire, s.bindings, s.vertexFires); },
     [](FireSubject& s) {
         return wfFireSampleVertices(s.cFire, s.cBindings.data(), s.cBindings.size(),
                                     s.cVertexFires.data());
     }},
    {"fire.restoreWithChanges", Timing::Alone,
     [](FireSubject& s) { s.fire->restoreCheckpoint(s.checkpoint, s.restoredCells); },
     [](FireSubject& s) {
         return wfFireRestoreCheckpointWithChanges(s.cFire, s.cCheckpoint,
                                                   s.getOutput<const WfRestoredCell*>(),
                                                   s.getOutput<std::size_t>());
     },
     [](FireSubject& s) { s.tickAfterCheckpoint(); }},
    {"fire.visualField", Timing::Alone,
     [](FireSubject& s) {
         s.field->update(*s.fire);
         s.field->changes();
     },
     [](FireSubject& s) {
         checkResult(wfVisualFieldUpdate(s.cField));
         return wfVisualFieldChanges(s.cField, s.getOutput<const WfVisualChanges*>());
     },
     [](FireSubject& s) { s.attachObservers(); }},
    {"fire.regions", Timing::Alone, [](FireSubject& s) { s.tracker->update(*s.fire); },
     [](FireSubject& s) {
         return wfRegionTrackerUpdate(s.cTracker, s.getOutput<const WfRegions*>());
     },
     [](FireSubject& s) { s.attachObservers(); }},
    {"fire.pollVisualField", Timing::WithTick, [](FireSubject& s) { s.field->poll(*s.fire); },
     [](FireSubject& s) { return wfVisualFieldPoll(s.cField, s.getOutput<WfFieldProgress>()); },
     [](FireSubject& s) { s.attachObservers(); }},
    {"fire.readVisualField", Timing::Alone, [](FireSubject& s) { s.field->read(kReadBox); },
     [](FireSubject& s) {
         return s.readList<WfVisualTexel>(wfVisualFieldRead, s.cField, &kCReadBox);
     },
     [](FireSubject& s) { s.attachObservers(); }},
    {"fire.pollRegions", Timing::WithTick, [](FireSubject& s) { s.tracker->poll(*s.fire); },
     [](FireSubject& s) {
         return wfRegionTrackerPoll(s.cTracker, s.getOutput<const WfRegions*>());
     },
     [](FireSubject& s) { s.attachObservers(); }},
    {"fire.submit", Timing::Alone, [](FireSubject& s) { s.fire->submit(); },
     [](FireSubject& s) { return wfFireSubmit(s.cFire, 1); }},
    {"fire.digest", Timing::Alone, [](FireSubject& s) { s.fire->digest(); },
     [](FireSubject& s) { return wfFireDigest(s.cFire, s.getOutput<std::uint64_t>()); }},
    {"fire.snapshot", Timing::Alone, [](FireSubject& s) { s.fire->snapshot(); },
     [](FireSubject& s) { return wfFireSave(s.cFire, s.cSave); }},
    {"fire.createCheckpoint", Timing::WithTick,
     [](FireSubject& s) { s.checkpoint = s.fire->createCheckpoint(); },
     [](FireSubject& s) { return wfFireCreateCheckpoint(s.cFire, s.cCheckpoint.reset()); }},
    {"fire.restoreCheckpoint", Timing::Alone,
     [](FireSubject& s) { s.fire->restoreCheckpoint(s.checkpoint); },
     [](FireSubject& s) { return wfFireRestoreCheckpoint(s.cFire, s.cCheckpoint); },
     [](FireSubject& s) { s.tickAfterCheckpoint(); }},
    {"fire.restoreSnapshot", Timing::Alone,
     [](FireSubject& s) { s.fire->restoreSnapshot(requirePart(s.save.fire)); },
     [](FireSubject& s) { return wfFireRestoreSave(s.cFire, s.cSave); }},
});

} // namespace

void addFireApiWorkloads(std::vector<Workload>& workloads) {
    addApiWorkloads<FireSubject, kFireCalls>(workloads, {{256, 256, 32}, {1024, 1024, 32}});
}

} // namespace wildfire::bench
