// The sand's calls, on `volcano` after 400 ticks, in a window.
#include "api/api_call.hpp"

#include <wildfire/sand.hpp>
#include <wildfire/sand/bodies.hpp>
#include <wildfire/sand/replay.hpp>
#include <wildfire/sand/scenarios.hpp>

namespace wildfire::bench {
namespace {

constexpr SandRect kSandRect = {0, 0, 32, 32};
constexpr WfSandRect kCSandRect = {0, 0, 32, 32};
constexpr std::array<SandId, 1024> kEmptyCells = {};
constexpr std::array<SandWord, 1024> kEmptyWords = {};

struct SandSubject : ApiSubject {
    static Save makeSave(const Device& device, Size size) {
        SandMap map = makeSandScenario("volcano", {.width = size.width, .height = size.height});
        map.settings.worldOrigin = SandPoint{};
        SandSim volcano(device, map);
        while (volcano.tickCount() < 400)
            volcano.tick();
        return {.sand = volcano.snapshot()};
    }

    explicit SandSubject(const ApiStart& start) : ApiSubject(start) {
        if (isC)
            checkResult(wfSandLoad(cDevice, cSave, cSand.reset()));
        else
            sand = std::make_unique<SandSim>(device, requirePart(save.sand));
    }

    /// Also collects a tick that a row has submitted.
    void tick() {
        if (!isC) {
            sand->ticksInFlight() > 0 ? sand->wait() : sand->tick();
            return;
        }
        checkResult(wfSandInfo(cSand, getOutput<WfSandInfo>()));
        checkResult(
            (getOutput<WfSandInfo>()->ticksInFlight > 0 ? wfSandWait : wfSandTick)(cSand, nullptr));
    }

    Digest digest() const { return isC ? getCDigest(wfSandDigest, cSand) : sand->digest(); }

    void tickAfterCheckpoint() {
        if (isC)
            checkResult(wfSandCreateCheckpoint(cSand, cCheckpoint.reset()));
        else
            checkpoint = sand->createCheckpoint();
        tick();
    }

    /// Alternates between two windows that are one tile apart. Only sky departs.
    int getNextOriginY() { return originY = SandTiles::kSide - originY; }

    std::unique_ptr<SandSim> sand;
    SandCheckpoint checkpoint;
    std::vector<SandRect> restoredTiles;
    CHandle<WfSand, wfSandDestroy> cSand;
    int originY = 0;
};

constexpr auto kSandCalls = std::to_array<ApiCall<SandSubject>>({
    {"sand.queue", Timing::WithTick,
     [](SandSubject& s) { s.sand->queue({.material = 2, .from = {20, 20}, .radius = 8}); },
     [](SandSubject& s) {
         const WfSandStroke stroke = {20, 20, 20, 20, 8, WF_BRUSH_ROUND, 100, 2};
         return wfSandQueue(s.cSand, &stroke, 1, nullptr);
     }},
    {"sand.queueFiltered", Timing::WithTick,
     [](SandSubject& s) {
         s.sand->queue({.material = 2, .from = {20, 20}, .radius = 8, .excluded = {1}});
     },
     [](SandSubject& s) {
         const WfSandStroke stroke = {20, 20, 20, 20, 8, WF_BRUSH_ROUND, 100, 2};
         const WfSandIdSet excluded = {{1U << 1U}};
         return wfSandQueueFiltered(s.cSand, &stroke, 1, &excluded, nullptr);
     }},
    {"sand.queueRect", Timing::WithTick,
     [](SandSubject& s) { s.sand->queueRect(kSandRect, kEmptyCells); },
     [](SandSubject& s) {
         return wfSandQueueRect(s.cSand, &kCSandRect, kEmptyCells.data(), kEmptyCells.size(),
                                nullptr);
     }},
    {"sand.queueWords", Timing::WithTick,
     [](SandSubject& s) { s.sand->queueWords(kSandRect, kEmptyWords); },
     [](SandSubject& s) {
         return wfSandQueueWords(s.cSand, &kCSandRect, kEmptyWords.data(), kEmptyWords.size(),
                                 nullptr);
     }},
    {"sand.queueEffect", Timing::WithTick,
     [](SandSubject& s) { s.sand->queueEffect({.from = {20, 20}, .radius = 8, .temperature = 0}); },
     [](SandSubject& s) {
         const WfSandEffect effect = {WF_EFFECT_TEMPERATURE, 20, 20, 20, 20, 8};
         return wfSandQueueEffect(s.cSand, &effect, nullptr);
     }},
    {"sand.queueWindowMove", Timing::WithTick,
     [](SandSubject& s) { s.sand->queueWindowMove({0, s.getNextOriginY()}); },
     [](SandSubject& s) {
         const WfSandPoint origin = {0, s.getNextOriginY()};
         return wfSandQueueWindowMove(s.cSand, &origin, nullptr);
     }},
    {"sand.queueMaterials", Timing::WithTick,
     [](SandSubject& s) { s.sand->queueMaterials(SandMaterials::standard()); },
     [](SandSubject& s) {
         return wfSandQueueMaterials(s.cSand, R"(base = "standard-2")", nullptr);
     }},
    {"sand.cells", Timing::Alone, [](SandSubject& s) { s.sand->cells(kSandRect); },
     [](SandSubject& s) { return s.readList<SandId>(wfSandCells, s.cSand, &kCSandRect); }},
    {"sand.words", Timing::Alone, [](SandSubject& s) { s.sand->words(kSandRect); },
     [](SandSubject& s) { return s.readList<SandWord>(wfSandWords, s.cSand, &kCSandRect); }},
    {"sand.temperatures", Timing::Alone, [](SandSubject& s) { s.sand->temperatures(kSandRect); },
     [](SandSubject& s) { return s.readList<float>(wfSandTemperatures, s.cSand, &kCSandRect); }},
    {"sand.velocities", Timing::Alone, [](SandSubject& s) { s.sand->velocities(kSandRect); },
     [](SandSubject& s) {
         return s.readList<WfSandVelocity>(wfSandVelocities, s.cSand, &kCSandRect);
     }},
    {"sand.readRects", Timing::Alone, [](SandSubject& s) { s.sand->readRects({&kSandRect, 1}); },
     [](SandSubject& s) {
         return wfSandReadRects(s.cSand, &kCSandRect, 1, s.getOutput<const WfSandRectCells*>());
     }},
    {"sand.readTiles", Timing::Alone,
     [](SandSubject& s) { s.sand->readTiles(s.sand->tick().changed); },
     [](SandSubject& s) {
         const WfSandTick* tick = nullptr;
         checkResult(wfSandTick(s.cSand, &tick));
         return wfSandReadTiles(s.cSand, tick->changedTiles, tick->changedTileWords,
                                s.getOutput<const WfSandRectCells*>(), s.getOutput<std::size_t>());
     }},
    {"sand.counts", Timing::Alone, [](SandSubject& s) { s.sand->counts(); },
     [](SandSubject& s) { return s.readList<std::uint64_t>(wfSandCounts, s.cSand); }},
    {"sand.computeTileDigests", Timing::Alone, [](SandSubject& s) { s.sand->computeTileDigests(); },
     [](SandSubject& s) {
         return s.readList<WfSandTileDigest>(wfSandComputeTileDigests, s.cSand);
     }},
    {"sand.poll", Timing::Alone, [](SandSubject& s) { s.sand->poll(); },
     [](SandSubject& s) { return wfSandPoll(s.cSand, s.getOutput<const WfSandTick*>()); },
     [](SandSubject& s) { s.isC ? checkResult(wfSandSubmit(s.cSand, 1)) : s.sand->submit(); }},
    {"sand.memory", Timing::Alone, [](SandSubject& s) { s.sand->memory(); },
     [](SandSubject& s) { return wfSandGetMemory(s.cSand, s.getOutput<WfSandMemory>()); }},
    {"sand.load", Timing::Alone,
     [](SandSubject& s) { const SandSim loaded(s.device, requirePart(s.save.sand)); },
     [](SandSubject& s) {
         return createAndDestroy(wfSandDestroy, wfSandLoad, s.cDevice, s.cSave);
     }},
    {"sand.createRecorder", Timing::Alone,
     [](SandSubject& s) { const SandRecorder recorder(*s.sand); },
     [](SandSubject& s) {
         return createAndDestroy(wfRecorderDestroy, wfSandCreateRecorder, s.cSand, "");
     }},
    {"sand.subscribe", Timing::Alone, [](SandSubject& s) { subscribeAndCancel(*s.sand); },
     [](SandSubject& s) { return subscribeAndCancel(wfSandSubscribeToRestores, s.cSand); }},
    {"sand.getProperties", Timing::Alone,
     [](SandSubject& s) {
         s.sand->tickCount();
         s.sand->settings();
     },
     [](SandSubject& s) {
         checkResult(wfSandInfo(s.cSand, s.getOutput<WfSandInfo>()));
         checkResult(wfSandWorldOrigin(s.cSand, s.getOutput<WfSandPoint>()));
         checkResult(wfSandFindMaterial(s.cSand, "sand", s.getOutput<std::uint8_t>()));
         checkResult(wfSandMaterial(s.cSand, 2, s.getOutput<WfSandMaterial>()));
         checkResult(wfSandGetTickFilters(s.cSand, s.getOutput<const WfSandIdSet*>(),
                                          s.getOutput<std::size_t>()));
         return wfSandGetTickStrokes(s.cSand, s.getOutput<const WfSandStroke*>(),
                                     s.getOutput<std::size_t>());
     }},
    {"sand.restoreWithChanges", Timing::Alone,
     [](SandSubject& s) { s.sand->restoreCheckpoint(s.checkpoint, s.restoredTiles); },
     [](SandSubject& s) {
         return wfSandRestoreCheckpointWithChanges(
             s.cSand, s.cCheckpoint, s.getOutput<const WfSandRect*>(), s.getOutput<std::size_t>());
     },
     [](SandSubject& s) { s.tickAfterCheckpoint(); }},
    {"sand.submit", Timing::Alone, [](SandSubject& s) { s.sand->submit(); },
     [](SandSubject& s) { return wfSandSubmit(s.cSand, 1); }},
    {"sand.digest", Timing::Alone, [](SandSubject& s) { s.sand->digest(); },
     [](SandSubject& s) { return wfSandDigest(s.cSand, s.getOutput<std::uint64_t>()); }},
    {"sand.snapshot", Timing::Alone, [](SandSubject& s) { s.sand->snapshot(); },
     [](SandSubject& s) { return wfSandSave(s.cSand, s.cSave); }},
    {"sand.createCheckpoint", Timing::WithTick,
     [](SandSubject& s) { s.checkpoint = s.sand->createCheckpoint(); },
     [](SandSubject& s) { return wfSandCreateCheckpoint(s.cSand, s.cCheckpoint.reset()); }},
    {"sand.restoreCheckpoint", Timing::Alone,
     [](SandSubject& s) { s.sand->restoreCheckpoint(s.checkpoint); },
     [](SandSubject& s) { return wfSandRestoreCheckpoint(s.cSand, s.cCheckpoint); },
     [](SandSubject& s) { s.tickAfterCheckpoint(); }},
    {"sand.restoreSnapshot", Timing::Alone,
     [](SandSubject& s) { s.sand->restoreSnapshot(requirePart(s.save.sand)); },
     [](SandSubject& s) { return wfSandRestoreSave(s.cSand, s.cSave); }},
});

constexpr std::array<WfSandVector, 4> kCrateCorners = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr WfSandShape kCCrate = {kCrateCorners.data(), kCrateCorners.size(), 0, kSandWall};

/// Has 20 crates of 20x20 cells. Its floor is a tick without their update.
struct SandBodySubject : SandSubject {
    explicit SandBodySubject(const ApiStart& start) : SandSubject(start) {
        if (!isC)
            bodies = std::make_unique<SandBodies>(*sand);
        for (int index = 0; index < 20; ++index) {
            const SandBodyId id = addCrate();
            const float x = 3 * static_cast<float>(index + 1);
            motions.push_back({.id = id, .position = {x, 3}, .mass = 1, .inertia = 1});
            cMotions.push_back({.id = id, .position = {x, 3}, .mass = 1, .inertia = 1});
        }
    }

    SandBodyId addCrate() const {
        if (!isC)
            return bodies->add({SandShape::box(kSandWall, 2, 2)});
        SandBodyId id = 0;
        checkResult(wfSandAddBody(cSand, &kCCrate, 1, &id));
        return id;
    }

    /// Turns every crate.
    WfResult updateBodies() {
        for (std::size_t index = 0; index < motions.size(); ++index)
            cMotions[index].angle = motions[index].angle += 0.1F;
        if (isC)
            return wfSandUpdateBodies(cSand, cMotions.data(), cMotions.size(),
                                      getOutput<const WfSandBodyUpdate*>());
        bodies->update(motions);
        return WF_OK;
    }

    std::unique_ptr<SandBodies> bodies;
    std::vector<SandBodyMotion> motions;
    std::vector<WfSandBodyMotion> cMotions;
};

constexpr auto kSandBodyCalls = std::to_array<ApiCall<SandBodySubject>>({
    {"bodies.update", Timing::WithTick, [](SandBodySubject& s) { s.updateBodies(); },
     [](SandBodySubject& s) { return s.updateBodies(); }},
    {"bodies.addAndRemove", Timing::Alone,
     [](SandBodySubject& s) { s.bodies->remove(s.addCrate()); },
     [](SandBodySubject& s) { return wfSandRemoveBody(s.cSand, s.addCrate(), false); }},
    {"bodies.configure", Timing::Alone,
     [](SandBodySubject& s) { s.bodies->configure(s.bodies->settings()); },
     [](SandBodySubject& s) {
         checkResult(wfSandGetBodySettings(s.cSand, s.getOutput<WfSandBodySettings>()));
         return wfSandConfigureBodies(s.cSand, s.getOutput<WfSandBodySettings>());
     }},
});

} // namespace

void addSandApiWorkloads(std::vector<Workload>& workloads) {
    addApiWorkloads<SandSubject, kSandCalls>(workloads, {{1024, 1024}, {4096, 4096}});
    addApiWorkloads<SandBodySubject, kSandBodyCalls>(workloads, {{1024, 1024}, {4096, 4096}});
}

} // namespace wildfire::bench
