#include "forest.hpp"

#include "fields.hpp"
#include "replay.hpp"

#include <wildfire/forest/files.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/forest/replay.hpp>

namespace wildfire {

// clang-format off
WILDFIRE_FIELDS(ForestMemory, WILDFIRE_FIELD(state), WILDFIRE_FIELD(changes))
// clang-format on

} // namespace wildfire

namespace wildfire::c {
namespace {

constexpr int kManualForestFields = 2; ///< `air` and `wind`, which the C struct flattens.
constexpr int kManualStandFields =
    3; ///< `clearings`, `litterMoisture`, and `counts`, which C lacks.

constexpr std::size_t kVersion1ForestSettingsSize = offsetof(WfForestSettings, physics);
constexpr std::size_t kVersion1StandSize = offsetof(WfStandSettings, litterMoisture);

/// Copies `*given`, which may have `oldSize`, over `value`.
template <typename Struct>
Struct readStructPrefix(const Struct* given, std::size_t oldSize, const char* name,
                        Struct value = {}) {
    std::memcpy(&value, given,
                requireKnownSize<Struct>(required(given, name).structSize, oldSize, name));
    return value;
}

ForestSettings toForestSettings(const WfForestSettings* given) {
    if (given == nullptr)
        return {};
    const auto inC = readStructPrefix(given, kVersion1ForestSettingsSize, "settings");
    auto settings = copyFromC<ForestSettings, kManualForestFields>(inC);
    settings.air = copyFromC<ForestAir>(inC);
    settings.wind = {inC.windX, inC.windZ};
    if (settings.physics == copyFromC<ForestPhysics>(WfForestPhysics()))
        settings.physics = {};
    return settings;
}

void writeForestSettings(WfForestSettings* target, std::size_t size,
                         const ForestSettings& settings) {
    auto inC = copyToC<WfForestSettings, kManualForestFields>(settings);
    matching::writeC(settings.air, inC);
    inC.windX = settings.wind.x;
    inC.windZ = settings.wind.z;
    requireKnownSize<WfForestSettings>(size, kVersion1ForestSettingsSize, "the struct");
    writeStructPrefix(target, size, inC);
}

WfForestWeather toCForestWeather(const ForestWeather& weather) {
    return {weather.rain.value_or(-1), weather.humidity.value_or(-1), weather.timeLag.value_or(-1)};
}

ForestScenario readPlyBytes(const uint8_t* bytes, size_t size) {
    return readPlyScenario({std::as_bytes(toSpan(bytes, size, "bytes")), "bytes"});
}

ForestObject createForest(WfDevice device, const Forest& trees, const WfForestSettings* given) {
    return ForestObject::make(*find(device), trees, toForestSettings(given));
}

ForestObject createIgnitedForest(WfDevice device, const ForestScenario& scenario) {
    ForestObject object = ForestObject::make(*find(device), scenario.forest, scenario.settings);
    object.sim->queueAll(scenario.ignition);
    return object;
}

TreePlan toTreePlan(const WfTreePlan& tree) {
    return {.species = toEnum<Species::Shrub, WF_SPECIES_SHRUB>(tree.species, "species"),
            .moisture = tree.moisture,
            .foliageMass = tree.foliageMass < 0 ? std::nullopt : std::optional(tree.foliageMass)};
}

void queueToForest(WfForest forest, const ForestChange& change, const WfSchedule* when) {
    findMutable(forest)->sim->queue(change, toSchedule(when));
}

} // namespace

ForestArea toForestArea(const WfForestArea* given) {
    return copyFromC<ForestArea>(required(given, "area"));
}

WfForestEvent toCForestEvent(const ForestEvent& event) {
    return {fromEnum<ForestEventKind::Fell, WF_FOREST_FELL>(event.kind), event.module, event.tree};
}

const WfForestTick* ForestReport::convertTick(const ForestTick& tick) {
    tick_ = copyToC<WfForestTick>(tick.totals);
    tick_.structSize = sizeof(WfForestTick);
    tick_.tick = tick.tick;
    tick_.events = convertInto(events_, tick.events, toCForestEvent);
    tick_.eventCount = tick.events.size();
    tick_.digest = tick.digest.value_or(Digest{}).value;
    tick_.gpuMicroseconds = tick.gpuMicroseconds.value_or(0);
    return &tick_;
}

extern "C" {

WF_API WfResult wfDefaultForestSettings(WfForestSettings* settings, size_t size) {
    return guard(__func__, [&] { writeForestSettings(settings, size, {}); });
}

WF_API WfResult wfDefaultStandSettings(WfStandSettings* stand, size_t size) {
    return guard(__func__, [&] {
        auto defaults = copyToC<WfStandSettings, kManualStandFields>(StandSettings());
        defaults.litterMoisture = -1;
        requireKnownSize<WfStandSettings>(size, kVersion1StandSize, "the struct");
        writeStructPrefix(stand, size, defaults);
    });
}

WF_API WfResult wfDefaultForestWeather(WfForestWeather* weather, size_t size) {
    return guard(__func__, [&] {
        requireSize(size, sizeof(WfForestWeather), "the struct");
        required(weather, "the struct") = toCForestWeather({});
    });
}

WF_API WfResult wfForestCreate(WfDevice device, const WfTreePlan* trees, size_t treeCount,
                               const WfNodePlan* nodes, size_t nodeCount,
                               const WfForestSettings* settings, WfForest* forest) {
    return create(__func__, forest, [&] {
        const ForestPlan plan = {
            convertAll(toSpan(trees, treeCount, "trees"), toTreePlan),
            convertAll(toSpan(nodes, nodeCount, "nodes"), copyFromC<NodePlan, 0, WfNodePlan>)};
        return createForest(device, Forest(plan), settings);
    });
}

WF_API WfResult wfForestCreateStand(WfDevice device, const WfStandSettings* stand,
                                    const WfForestSettings* settings, WfForest* forest) {
    return create(__func__, forest, [&] {
        const auto inC =
            readStructPrefix(stand, kVersion1StandSize, "stand", {.litterMoisture = -1});
        auto standSettings = copyFromC<StandSettings, kManualStandFields>(inC);
        if (!(inC.litterMoisture < 0)) // A NaN is passed on, and rejected.
            standSettings.litterMoisture = inC.litterMoisture;
        standSettings.clearings = convertAll(toSpan(inC.clearings, inC.clearingCount, "clearings"),
                                             copyFromC<ForestArea, 0, WfForestArea>);
        return createForest(device, Forest(growStand(standSettings)), settings);
    });
}

WF_API WfResult wfForestCreateFromPly(WfDevice device, const char* text,
                                      const WfForestSettings* settings, WfForest* forest) {
    return create(__func__, forest, [&] {
        const std::string_view ply = toStringView(text, "text");
        if (ply.contains("\nformat binary"))
            fail(ErrorCode::BadFile, "text is a binary PLY file; use wfForestCreateFromPlyBytes");
        return createForest(device, readPly({asBytes(ply), "text"}), settings);
    });
}

WF_API WfResult wfForestCreateFromPlyBytes(WfDevice device, const uint8_t* bytes, size_t size,
                                           const WfForestSettings* settings, WfForest* forest) {
    return create(__func__, forest,
                  [&] { return createForest(device, readPlyBytes(bytes, size).forest, settings); });
}

WF_API WfResult wfForestCreateFromPlyScenario(WfDevice device, const uint8_t* bytes, size_t size,
                                              const WfForestSettings* settings, WfForest* forest) {
    return create(__func__, forest, [&] {
        ForestScenario scenario = readPlyBytes(bytes, size);
        if (settings != nullptr)
            scenario.settings = toForestSettings(settings);
        return createIgnitedForest(device, scenario);
    });
}

WF_API WfResult wfForestReadPlySettings(const uint8_t* bytes, size_t size,
                                        WfForestSettings* settings) {
    return guard(__func__, [&] {
        const std::size_t structSize = required(settings, "settings").structSize;
        writeForestSettings(settings, structSize, readPlyBytes(bytes, size).settings);
    });
}

WF_API WfResult wfForestCreateScenario(WfDevice device, const char* name,
                                       const WfScenarioSettings* scenario,
                                       const WfForestSettings* settings, WfForest* forest) {
    return create(__func__, forest, [&] {
        const ScenarioSettings changes = toScenarioSettings(scenario);
        if (changes.width || changes.height || changes.depth)
            fail(ErrorCode::InvalidArgument,
                 "a forest scenario's size is fixed; wfForestCreateStand grows any other");
        const ForestSettings given = toForestSettings(settings);
        ForestScenario created =
            makeForestScenario(toStringView(name, "name"), changes.seed.value_or(1));
        created.settings.physics = given.physics;
        created.settings.digests = given.digests;
        return createIgnitedForest(device, created);
    });
}

WF_API WfResult wfForestLoad(WfDevice device, WfSave save, WfForest* forest) {
    return loadSolver(__func__, device, save, forest, &Save::forest, "forest");
}

WF_API WfResult wfForestSave(WfForest forest, WfSave save) {
    return saveSolver(__func__, forest, save, &Save::forest);
}

WF_API WfResult wfForestDestroy(WfForest forest) {
    return destroy(__func__, forest);
}

WF_API WfResult wfForestQueueIgnition(WfForest forest, const WfForestArea* area, float height,
                                      const WfSchedule* when) {
    return guard(__func__,
                 [&] { queueToForest(forest, ForestIgnition{toForestArea(area), height}, when); });
}

WF_API WfResult wfForestQueueBurner(WfForest forest, const WfVector3* position, float watts,
                                    float seconds, const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto point = fromCVector<ForestPoint>(required(position, "position"));
        queueToForest(forest, ForestBurner{point, watts, seconds}, when);
    });
}

WF_API WfResult wfForestQueueWater(WfForest forest, const WfForestArea* area, float litres,
                                   const WfSchedule* when) {
    return guard(__func__,
                 [&] { queueToForest(forest, ForestWater{toForestArea(area), litres}, when); });
}

WF_API WfResult wfForestQueueFelling(WfForest forest, const WfForestArea* area, bool clearsLitter,
                                     const WfSchedule* when) {
    return guard(__func__, [&] {
        queueToForest(forest, ForestFelling{toForestArea(area), clearsLitter}, when);
    });
}

WF_API WfResult wfForestQueueWind(WfForest forest, float x, float z, const WfSchedule* when) {
    return guard(__func__, [&] { queueToForest(forest, ForestWind{x, z}, when); });
}

WF_API WfResult wfForestQueueWeather(WfForest forest, const WfForestWeather* weather,
                                     const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto toOptional = [](float value) {
            return value < 0 ? std::nullopt : std::optional(value);
        };
        const auto [rain, humidity, timeLag] = required(weather, "weather");
        queueToForest(forest,
                      ForestWeather{toOptional(rain), toOptional(humidity), toOptional(timeLag)},
                      when);
    });
}

WF_API WfResult wfForestGetWeather(WfForest forest, WfForestWeather* weather) {
    return guard(__func__, [&] {
        required(weather, "weather") = toCForestWeather(find(forest)->sim->weather());
    });
}

WF_API WfResult wfForestTick(WfForest forest, const WfForestTick** tick) {
    return tickSolver(__func__, forest, tick);
}

WF_API WfResult wfForestSubmit(WfForest forest, int32_t ticks) {
    return submitSolver(__func__, forest, ticks);
}

WF_API WfResult wfForestPoll(WfForest forest, const WfForestTick** tick) {
    return pollSolver(__func__, forest, tick);
}

WF_API WfResult wfForestWait(WfForest forest, const WfForestTick** tick) {
    return waitForSolver(__func__, forest, tick);
}

WF_API WfResult wfForestInfo(WfForest forest, WfForestInfo* info) {
    return guard(__func__, [&] {
        const auto sim = find(forest)->sim;
        const Forest& model = sim->forest();
        requireSized(info, "info") = {.structSize = sizeof(WfForestInfo),
                                      .trees = static_cast<uint32_t>(model.trees().size()),
                                      .modules = static_cast<uint32_t>(model.modules().size()),
                                      .branches = static_cast<uint32_t>(model.edges().size()),
                                      .tickCount = sim->tickCount(),
                                      .ticksInFlight = sim->ticksInFlight(),
                                      .timeStep = sim->settings().timeStep};
    });
}

WF_API WfResult wfForestBranches(WfForest forest, WfBranch* branches, size_t capacity,
                                 size_t* count) {
    return guard(__func__, [&] {
        const Forest model = find(forest)->sim->forest();
        fill(branches, capacity, count, model.edges(), [&](const ForestEdge& edge) {
            const ForestNode& from = model.nodes()[edge.from];
            const ForestNode& to = model.nodes()[edge.to];
            return WfBranch{.from = toCVector(from.position),
                            .to = toCVector(to.position),
                            .fromRadius = from.radius,
                            .toRadius = to.radius,
                            .module = edge.module,
                            .tree = model.modules()[edge.module].tree,
                            .leaves = edge.leaves};
        });
    });
}

WF_API WfResult wfForestGetModuleCentres(WfForest forest, WfVector3* centres, size_t capacity,
                                         size_t* count) {
    return guard(__func__, [&] {
        const Forest model = find(forest)->sim->forest();
        fill(centres, capacity, count, model.modules(),
             [](const ForestModule& module) { return toCVector(module.centre); });
    });
}

WF_API WfResult wfForestModules(WfForest forest, WfModuleState* modules, size_t capacity,
                                size_t* count) {
    return guard(__func__, [&] {
        fill(modules, capacity, count, find(forest)->sim->modules(),
             copyToC<WfModuleState, 0, ModuleState>);
    });
}

WF_API WfResult wfForestGetFirebrands(WfForest forest, WfVector3* positions, size_t capacity,
                                      size_t* count) {
    return guard(__func__, [&] {
        fill(positions, capacity, count, find(forest)->sim->firebrands(), toCVector<ForestPoint>);
    });
}

WF_API WfResult wfForestGetFallenModules(WfForest forest, WfFallenModule* modules, size_t capacity,
                                         size_t* count) {
    return guard(__func__, [&] {
        fill(modules, capacity, count, find(forest)->sim->fallenModules(),
             copyToC<WfFallenModule, 0, FallenModule>);
    });
}

WF_API WfResult wfForestAir(WfForest forest, const WfVector3* positions, size_t count,
                            WfAirSample* samples, size_t capacity) {
    return guard(__func__, [&] {
        const auto points =
            convertAll(toSpan(positions, count, "positions"), fromCVector<ForestPoint>);
        fill(samples, capacity, nullptr, find(forest)->sim->air(points),
             copyToC<WfAirSample, 0, AirSample>);
    });
}

WF_API WfResult wfForestGetLitter(WfForest forest, const WfVector3* positions, size_t count,
                                  WfLitterSample* samples, size_t capacity) {
    return guard(__func__, [&] {
        const auto points =
            convertAll(toSpan(positions, count, "positions"), fromCVector<ForestPoint>);
        fill(samples, capacity, nullptr, find(forest)->sim->litter(points),
             [](const LitterSample& litter) {
                 return WfLitterSample{litter.load, litter.water, litter.burning};
             });
    });
}

WF_API WfResult wfForestDigest(WfForest forest, uint64_t* digest) {
    return digestSolver(__func__, forest, digest);
}

WF_API WfResult wfForestGetMemory(WfForest forest, WfForestMemory* memory) {
    return guard(__func__, [&] { writeSized(memory, "memory", find(forest)->sim->memory()); });
}

WF_API WfResult wfForestCreateRecorder(WfForest forest, const char* name, WfRecorder* recorder) {
    return create(__func__, recorder, [&] {
        return makeRecorder<ForestRecorder>(*find(forest)->sim, toLogName(name));
    });
}

WF_API WfResult wfForestReplay(WfDevice device, WfReplayLog log, WfReplayResult* result) {
    return guard(__func__, [&] {
        requireSized(result, "result");
        *result = toCReplayResult(replayForest(*find(device), find(log)->log), WF_PART_FOREST);
    });
}

} // extern "C"
} // namespace wildfire::c
