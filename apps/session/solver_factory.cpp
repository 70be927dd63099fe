#include "session/solver_factory.hpp"

namespace wildfire::session {
namespace {

FireSim createFire(const Device& device, const SceneDescription& scene,
                   const SessionSettings& session) {
    FireSettings settings = getSavedFireSettings(scene);
    settings.dispatch = scene.fire().dispatch;
    settings.cellDeltas =
        session.cellDeltas || scene.hasCollapse() || (scene.save && scene.save->flammableObjects);
    settings.allTransportDeltas = session.allTransportDeltas;
    settings.digests = session.isRecording;
    settings.timing = session.timing;
    if (scene.hasColony())
        settings = colony::withColonyDeltas(settings);
    if (!scene.save || !scene.save->fire)
        return {device, settings, getFireContent(scene.fire().map)};
    FireSnapshot snapshot = *scene.save->fire;
    snapshot.settings = settings;
    return {device, snapshot};
}

ForestSim createForest(const Device& device, const SceneDescription& scene, bool hasDigests) {
    if (scene.save && scene.save->forest)
        return {device, *scene.save->forest};
    ForestSettings settings = scene.forest().settings;
    settings.digests = hasDigests;
    return {device, scene.forest().forest, settings};
}

SandSim createSand(const Device& device, const SceneDescription& scene, bool hasDigests) {
    SandSettings settings = scene.sand().settings;
    settings.digests = hasDigests;
    if (scene.save && scene.save->sand)
        return {device, *scene.save->sand, SandLoadSettings{settings.sleep, hasDigests}};
    return {device, settings, scene.sand().cells};
}

/// Readback::Exact makes the rigid bodies deterministic.
WaterSettings withExactReadback(WaterSettings settings, bool hasDigests) {
    settings.readback = Readback::Exact;
    settings.digests = hasDigests;
    return settings;
}

WaterSim createWater(const Device& device, const SceneDescription& scene, bool hasDigests) {
    const WaterSettings settings = withExactReadback(scene.water().settings, hasDigests);
    if (scene.save && scene.save->water)
        return {device, *scene.save->water, settings};
    WaterSim water(device, settings, scene.water().scene.content);
    for (const DelayedEmitter& delayed : scene.water().scene.delayedEmitters)
        water.queue(delayed.emitter, {.tick = delayed.tick});
    return water;
}

World createWorld(const Device& device, const SceneDescription& scene, bool hasDigests) {
    if (const std::optional<Save>& save = scene.save) {
        try {
            return {device, *save};
        } catch (const Error& error) {
            if (error.code() != ErrorCode::BadFile)
                throw;
            throw Error(error.code(), scene.source + ": " + error.what());
        }
    }
    WorldPlan plan = scene.plan;
    if (plan.fire)
        plan.fire->digests = hasDigests;
    if (plan.fire && scene.hasColony()) {
        const colony::NewColony newColony = makeNewColony(scene);
        colony::removeFireproofFuel(newColony, plan.fire->map);
        plan.fire->consequences = colony::makeConsequenceSettings(newColony);
    }
    if (plan.forest)
        plan.forest->settings.digests = hasDigests;
    if (plan.water)
        plan.water->settings = withExactReadback(plan.water->settings, hasDigests);
    return {device, plan};
}

} // namespace

AnySolver createSolver(const Device& device, const SceneDescription& scene,
                       const SessionSettings& settings) {
    switch (scene.kind) {
    case SolverKind::Fire:
        return createFire(device, scene, settings);
    case SolverKind::Forest:
        return createForest(device, scene, settings.isRecording);
    case SolverKind::Sand:
        return createSand(device, scene, settings.isRecording);
    case SolverKind::Water:
        return createWater(device, scene, settings.isRecording);
    default:
        return createWorld(device, scene, settings.isRecording);
    }
}

FireSettings getSavedFireSettings(const SceneDescription& scene) {
    const WorldFire& fire = scene.fire();
    FireSettings settings =
        scene.save && scene.save->fire ? scene.save->fire->settings : makeFireSettings(fire.map);
    settings.seed = fire.map.seed;
    settings.wind = fire.map.wind;
    settings.rules = fire.rules;
    settings.fireMaterials = fire.map.fireMaterials;
    return scene.hasColony() ? colony::withColonyDeltas(settings) : settings;
}

colony::NewColony makeNewColony(const SceneDescription& scene) {
    return {scene.fire().settlement.value_or(Settlement()),
            scene.fire().consequences.value_or(ConsequenceSettings()),
            {scene.unknownTemplates.begin(), scene.unknownTemplates.end()}};
}

} // namespace wildfire::session
