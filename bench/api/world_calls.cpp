// The calls of `lakeside`'s forest, of that world with and without its forest, and of `flood`.
#include "api/api_call.hpp"

#include <wildfire/forest/field.hpp>
#include <wildfire/forest/replay.hpp>
#include <wildfire/world.hpp>
#include <wildfire/world/replay.hpp>
#include <wildfire/world/scenarios.hpp>

namespace wildfire::bench {
namespace {

constexpr ForestArea kArea = {.radius = 2};
constexpr WfForestArea kCArea = {.radius = 2};
constexpr WfForestWeather kCWeather = {.rain = 10, .humidity = 60, .timeLag = -1};

struct ForestSubject : ApiSubject {
    static Save makeSave(const Device& device, Size size) {
        const World lakeside(device,
                             makeWorldScenario("lakeside", {size.width, size.height, size.depth}));
        return {.forest = lakeside.save().forest};
    }

    explicit ForestSubject(const ApiStart& start) : ApiSubject(start) {
        if (isC)
            checkResult(wfForestLoad(cDevice, cSave, cForest.reset()));
        else
            forest = std::make_unique<ForestSim>(device, requirePart(save.forest));
    }

    /// Also collects a tick that a row has submitted.
    void tick() {
        if (!isC) {
            forest->ticksInFlight() > 0 ? forest->wait() : forest->tick();
            return;
        }
        checkResult(wfForestInfo(cForest, getOutput<WfForestInfo>()));
        checkResult((getOutput<WfForestInfo>()->ticksInFlight > 0 ? wfForestWait : wfForestTick)(
            cForest, nullptr));
    }

    Digest digest() const { return isC ? getCDigest(wfForestDigest, cForest) : forest->digest(); }

    void attachField(ForestChannels channels) {
        if (std::exchange(hasField, true))
            return;
        if (isC)
            checkResult(wfForestFieldCreate(cForest, static_cast<WfForestChannels>(channels),
                                            WF_FIELD_FORM_TEXTURE, cField.reset()));
        else
            field = std::make_unique<ForestField>(*forest, ForestFieldSettings{channels});
    }

    std::unique_ptr<ForestSim> forest;
    std::unique_ptr<ForestField> field;
    CHandle<WfForestField, wfForestFieldDestroy> cField;
    bool hasField = false;
    std::array<ForestPoint, 100> points = {};
    CHandle<WfForest, wfForestDestroy> cForest;
    std::array<WfVector3, 100> cPoints = {};
    std::array<WfAirSample, 100> cSamples = {};
};

constexpr auto kForestCalls = std::to_array<ApiCall<ForestSubject>>({
    {"forest.queueIgnition", Timing::WithTick,
     [](ForestSubject& s) { s.forest->queue(ForestIgnition{kArea, 1000}); },
     [](ForestSubject& s) { return wfForestQueueIgnition(s.cForest, &kCArea, 1000, nullptr); }},
    {"forest.queueBurner", Timing::WithTick,
     [](ForestSubject& s) { s.forest->queue(ForestBurner{{}, 1000, 1}); },
     [](ForestSubject& s) {
         return wfForestQueueBurner(s.cForest, s.cPoints.data(), 1000, 1, nullptr);
     }},
    {"forest.queueWater", Timing::WithTick,
     [](ForestSubject& s) { s.forest->queue(ForestWater{kArea, 5}); },
     [](ForestSubject& s) { return wfForestQueueWater(s.cForest, &kCArea, 5, nullptr); }},
    {"forest.queueFelling", Timing::WithTick,
     [](ForestSubject& s) { s.forest->queue(ForestFelling{kArea, true}); },
     [](ForestSubject& s) { return wfForestQueueFelling(s.cForest, &kCArea, true, nullptr); }},
    {"forest.queueWind", Timing::WithTick,
     [](ForestSubject& s) { s.forest->queue(ForestWind{2, 0}); },
     [](ForestSubject& s) { return wfForestQueueWind(s.cForest, 2, 0, nullptr); }},
    {"forest.queueWeather", Timing::WithTick,
     [](ForestSubject& s) { s.forest->queue(ForestWeather{.rain = 10, .humidity = 60}); },
     [](ForestSubject& s) { return wfForestQueueWeather(s.cForest, &kCWeather, nullptr); }},
    {"forest.weather", Timing::Alone, [](ForestSubject& s) { s.forest->weather(); },
     [](ForestSubject& s) {
         return wfForestGetWeather(s.cForest, s.getOutput<WfForestWeather>());
     }},
    {"forest.firebrands", Timing::Alone, [](ForestSubject& s) { s.forest->firebrands(); },
     [](ForestSubject& s) { return s.readList<WfVector3>(wfForestGetFirebrands, s.cForest); }},
    {"forest.fallenModules", Timing::Alone, [](ForestSubject& s) { s.forest->fallenModules(); },
     [](ForestSubject& s) {
         return s.readList<WfFallenModule>(wfForestGetFallenModules, s.cForest);
     }},
    {"forest.airField", Timing::Alone, [](ForestSubject& s) { s.field->update(*s.forest); },
     [](ForestSubject& s) { return wfForestFieldUpdate(s.cField); },
     [](ForestSubject& s) { s.attachField(ForestChannels::Air); }},
    {"forest.moduleField", Timing::Alone, [](ForestSubject& s) { s.field->update(*s.forest); },
     [](ForestSubject& s) { return wfForestFieldUpdate(s.cField); },
     [](ForestSubject& s) { s.attachField(ForestChannels::ModuleFuel); }},
    {"forest.requestField", Timing::WithTick,
     [](ForestSubject& s) {
         s.field->request(*s.forest);
         s.field->poll(*s.forest);
     },
     [](ForestSubject& s) {
         checkResult(wfForestFieldRequest(s.cField));
         return wfForestFieldPoll(s.cField, s.getOutput<WfFieldProgress>());
     },
     [](ForestSubject& s) { s.attachField(ForestChannels::Air); }},
    {"forest.readField", Timing::Alone, [](ForestSubject& s) { s.field->read(); },
     [](ForestSubject& s) { return s.readList<WfForestTexel>(wfForestFieldRead, s.cField); },
     [](ForestSubject& s) { s.attachField(ForestChannels::Air); }},
    {"forest.modules", Timing::Alone, [](ForestSubject& s) { s.forest->modules(); },
     [](ForestSubject& s) { return s.readList<WfModuleState>(wfForestModules, s.cForest); }},
    {"forest.air", Timing::Alone, [](ForestSubject& s) { s.forest->air(s.points); },
     [](ForestSubject& s) {
         return wfForestAir(s.cForest, s.cPoints.data(), s.cPoints.size(), s.cSamples.data(),
                            s.cSamples.size());
     }},
    {"forest.litter", Timing::Alone, [](ForestSubject& s) { s.forest->litter(s.points); }},
    {"forest.poll", Timing::Alone, [](ForestSubject& s) { s.forest->poll(); },
     [](ForestSubject& s) { return wfForestPoll(s.cForest, s.getOutput<const WfForestTick*>()); },
     [](ForestSubject& s) {
         s.isC ? checkResult(wfForestSubmit(s.cForest, 1)) : s.forest->submit();
     }},
    {"forest.memory", Timing::Alone, [](ForestSubject& s) { s.forest->memory(); },
     [](ForestSubject& s) { return wfForestGetMemory(s.cForest, s.getOutput<WfForestMemory>()); }},
    {"forest.load", Timing::Alone,
     [](ForestSubject& s) { const ForestSim loaded(s.device, requirePart(s.save.forest)); },
     [](ForestSubject& s) {
         return createAndDestroy(wfForestDestroy, wfForestLoad, s.cDevice, s.cSave);
     }},
    {"forest.createRecorder", Timing::Alone,
     [](ForestSubject& s) { const ForestRecorder recorder(*s.forest); },
     [](ForestSubject& s) {
         return createAndDestroy(wfRecorderDestroy, wfForestCreateRecorder, s.cForest, "");
     }},
    {"forest.branches", Timing::Alone, [](ForestSubject& s) { s.forest->forest(); },
     [](ForestSubject& s) { return s.readList<WfBranch>(wfForestBranches, s.cForest); }},
    {"forest.submit", Timing::Alone, [](ForestSubject& s) { s.forest->submit(); },
     [](ForestSubject& s) { return wfForestSubmit(s.cForest, 1); }},
    {"forest.digest", Timing::Alone, [](ForestSubject& s) { s.forest->digest(); },
     [](ForestSubject& s) { return wfForestDigest(s.cForest, s.getOutput<std::uint64_t>()); }},
    {"forest.snapshot", Timing::Alone, [](ForestSubject& s) { s.forest->snapshot(); },
     [](ForestSubject& s) { return wfForestSave(s.cForest, s.cSave); }},
});

/// Its grid ticks with each of its ticks, so that they are all alike.
struct WorldSubject : ApiSubject {
    static Save makeSave(const Device& device, Size size) {
        WorldPlan plan = makeWorldScenario("lakeside", {size.width, size.height, size.depth});
        plan.forest.reset();
        plan.events.clear();
        plan.settings.fireRate = kWaterTicksPerSecond;
        World lakeside(device, plan);
        while (lakeside.tickCount() < 30)
            lakeside.tick();
        return lakeside.save();
    }

    explicit WorldSubject(const ApiStart& start) : ApiSubject(start) { load(); }

    void load() {
        if (isC)
            checkResult(wfWorldLoad(cDevice, cSave, cWorld.reset()));
        else
            world = std::make_unique<World>(device, save);
    }

    void tick() const {
        if (isC)
            checkResult(wfWorldTick(cWorld, nullptr));
        else
            world->tick();
    }

    Digest digest() const { return isC ? getCDigest(wfWorldDigest, cWorld) : world->digest(); }

    void tickAfterCheckpoint() {
        if (isC)
            checkResult(wfWorldCreateCheckpoint(cWorld, cCheckpoint.reset()));
        else
            checkpoint = world->createCheckpoint();
        tick();
    }

    std::unique_ptr<World> world;
    WorldCheckpoint checkpoint;
    CHandle<WfWorld, wfWorldDestroy> cWorld;
};

constexpr auto kWorldCalls = std::to_array<ApiCall<WorldSubject>>({
    {"world.queueWind", Timing::WithTick, [](WorldSubject& s) { s.world->queue(WorldWind{2, 1}); },
     [](WorldSubject& s) { return wfWorldQueueWind(s.cWorld, 2, 1, nullptr); }},
    {"world.queueIgnition", Timing::WithTick,
     [](WorldSubject& s) { s.world->queue(WorldIgnition{kArea}); },
     [](WorldSubject& s) { return wfWorldQueueIgnition(s.cWorld, &kCArea, nullptr); }},
    {"world.queueDousing", Timing::WithTick,
     [](WorldSubject& s) { s.world->queue(WorldDousing{kArea}); },
     [](WorldSubject& s) { return wfWorldQueueDousing(s.cWorld, &kCArea, nullptr); }},
    {"world.queueConditions", Timing::WithTick,
     [](WorldSubject& s) { s.world->queue(FireConditions{.humidity = 0}); },
     [](WorldSubject& s) { return wfWorldQueueConditions(s.cWorld, -1, 0, -1, nullptr); }},
    {"world.getProperties", Timing::Alone,
     [](WorldSubject& s) {
         s.world->counters();
         s.world->ensemble();
     },
     [](WorldSubject& s) {
         checkResult(wfWorldInfo(s.cWorld, s.getOutput<WfWorldInfo>()));
         checkResult(createAndDestroy(wfFireDestroy, wfWorldFire, s.cWorld));
         return createAndDestroy(wfWaterDestroy, wfWorldWater, s.cWorld);
     }},
    {"world.load", Timing::Alone, [](WorldSubject& s) { const World loaded(s.device, s.save); },
     [](WorldSubject& s) {
         return createAndDestroy(wfWorldDestroy, wfWorldLoad, s.cDevice, s.cSave);
     }},
    {"world.createRecorder", Timing::Alone,
     [](WorldSubject& s) { const WorldRecorder recorder(*s.world); },
     [](WorldSubject& s) {
         return createAndDestroy(wfRecorderDestroy, wfWorldCreateRecorder, s.cWorld);
     }},
    {"world.subscribe", Timing::Alone, [](WorldSubject& s) { subscribeAndCancel(*s.world); },
     [](WorldSubject& s) { return subscribeAndCancel(wfWorldSubscribeToRestores, s.cWorld); }},
    {"world.save", Timing::Alone, [](WorldSubject& s) { s.world->save(); },
     [](WorldSubject& s) { return wfWorldSave(s.cWorld, s.cSave); }},
    {"world.restoreSave", Timing::Alone, [](WorldSubject& s) { s.world->restoreSave(s.save); },
     [](WorldSubject& s) { return wfWorldRestoreSave(s.cWorld, s.cSave); }},
    {"world.digest", Timing::Alone, [](WorldSubject& s) { s.world->digest(); },
     [](WorldSubject& s) { return wfWorldDigest(s.cWorld, s.getOutput<std::uint64_t>()); }},
    {"world.createCheckpoint", Timing::WithTick,
     [](WorldSubject& s) { s.checkpoint = s.world->createCheckpoint(); },
     [](WorldSubject& s) { return wfWorldCreateCheckpoint(s.cWorld, s.cCheckpoint.reset()); }},
    {"world.restoreCheckpoint", Timing::Alone,
     [](WorldSubject& s) { s.world->restoreCheckpoint(s.checkpoint); },
     [](WorldSubject& s) { return wfWorldRestoreCheckpoint(s.cWorld, s.cCheckpoint); },
     [](WorldSubject& s) { s.tickAfterCheckpoint(); }},
});

/// `lakeside` without its lake, so that the grid and the forest tick with each of its ticks.
struct WoodSubject : WorldSubject {
    using WorldSubject::WorldSubject;

    static Save makeSave(const Device& device, Size size) {
        WorldPlan plan = makeWorldScenario("lakeside", {size.width, size.height, size.depth});
        plan.water.reset();
        plan.events.clear();
        plan.settings.forestSpeed = 0.5F;
        return World(device, plan).save();
    }

    WfResult addTreeEntitiesInC() { return wfWorldAddTreeEntities(cWorld, nullptr, nullptr); }

    void requireTreeEntities() {
        if (std::exchange(hasTreeEntities, true))
            return;
        isC ? checkResult(addTreeEntitiesInC()) : world->addTreeEntities();
    }

    bool hasTreeEntities = false;
};

constexpr auto kWoodCalls = std::to_array<ApiCall<WoodSubject>>({
    {"world.addTreeEntities", Timing::Alone, [](WoodSubject& s) { s.world->addTreeEntities(); },
     [](WoodSubject& s) { return s.addTreeEntitiesInC(); }, [](WoodSubject& s) { s.load(); }},
    {"world.treeEntities", Timing::Alone, [](WoodSubject& s) { s.world->treeEntities(); },
     [](WoodSubject& s) { return s.readList<WfEntityId>(wfWorldGetTreeEntities, s.cWorld); },
     [](WoodSubject& s) { s.requireTreeEntities(); }},
});

/// `flood` without its fire. Its grid ticks with each of its ticks, and so do the links.
struct FloodSubject : WorldSubject {
    static Save makeSave(const Device& device, Size size) {
        WorldPlan plan = makeWorldScenario("flood", {size.width, size.height, size.depth});
        plan.events.clear();
        plan.settings.fireRate = kWaterTicksPerSecond;
        World flood(device, plan);
        while (flood.tickCount() < 30)
            flood.tick();
        return flood.save();
    }

    explicit FloodSubject(const ApiStart& start) : WorldSubject(start) {
        if (isC) {
            checkResult(wfWorldFire(cWorld, cFire.reset()));
            checkResult(wfWorldWater(cWorld, cWater.reset()));
        }
    }

    /// Alternates between true and false.
    bool toggle() { return isOn = !isOn; }

    /// In the air just above the village's ground.
    std::uint32_t getBarrierCell() const {
        const Size size = requirePart(save.fire).settings.size;
        return Grid(size).index(size.width / 2 + 14, size.height / 2, 3);
    }

    /// 4x4 columns of the valley's floor, which are dry at the start.
    template <typename Rect>
    Rect getValleyRect() const {
        const Size size = requirePart(save.fire).settings.size;
        return {size.width / 2 + 10, size.height / 2 - 2, 4, 4};
    }

    CHandle<WfFire, wfFireDestroy> cFire;
    CHandle<WfWater, wfWaterDestroy> cWater;
    bool isOn = false;
};

constexpr auto kFloodCalls = std::to_array<ApiCall<FloodSubject>>({
    {"flood.pour", Timing::WithTick,
     [](FloodSubject& s) {
         s.world->queue(FlowPour{.rect = s.getValleyRect<FlowRect>(), .volume = 16});
     },
     [](FloodSubject& s) {
         const WfFlowPour pour = {sizeof pour, 0, s.getValleyRect<WfFlowRect>(), 16};
         return wfWaterQueueFlowPour(s.cWater, &pour, nullptr);
     }},
    {"flood.buildAndDig", Timing::WithTick,
     [](FloodSubject& s) {
         s.world->queue(FireChange{.cell = s.getBarrierCell(), .setTerrain = s.toggle()});
     },
     [](FloodSubject& s) {
         const WfFireChange change = {
             .cell = s.getBarrierCell(), .set = WF_SET_TERRAIN, .setTerrain = s.toggle()};
         return wfFireQueue(s.cFire, &change, 1, nullptr);
     }},
    {"flood.changeRain", Timing::WithTick,
     [](FloodSubject& s) { s.world->queue(FireConditions{.rain = s.toggle() ? 50 : 0}); },
     [](FloodSubject& s) {
         return wfWorldQueueConditions(s.cWorld, s.toggle() ? 50 : 0, -1, -1, nullptr);
     }},
    {"flood.save", Timing::Alone, [](FloodSubject& s) { s.world->save(); },
     [](FloodSubject& s) { return wfWorldSave(s.cWorld, s.cSave); }},
    {"flood.restoreCheckpoint", Timing::Alone,
     [](FloodSubject& s) { s.world->restoreCheckpoint(s.checkpoint); },
     [](FloodSubject& s) { return wfWorldRestoreCheckpoint(s.cWorld, s.cCheckpoint); },
     [](FloodSubject& s) { s.tickAfterCheckpoint(); }},
});

} // namespace

void addWorldApiWorkloads(std::vector<Workload>& workloads) {
    const std::vector<Size> sizes = {{64, 48, 16}, {192, 144, 28}};
    addApiWorkloads<ForestSubject, kForestCalls>(workloads, sizes);
    addApiWorkloads<WorldSubject, kWorldCalls>(workloads, sizes);
    addApiWorkloads<WoodSubject, kWoodCalls>(workloads, sizes);
    addApiWorkloads<FloodSubject, kFloodCalls>(workloads, {{96, 52, 22}, {384, 208, 22}});
}

} // namespace wildfire::bench
