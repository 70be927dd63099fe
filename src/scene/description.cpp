#include "scene/description.hpp"

#include "base/checks.hpp"

#include <wildfire/sand.hpp>

#include <algorithm>
#include <array>

namespace wildfire {
namespace {

void inspectSnapshots(const Save& save, SceneDescription& scene) {
    WorldPlan& plan = scene.plan;
    if (const std::optional<FireSnapshot>& fire = save.fire) {
        plan.fire = {toFireMap(*fire), fire->settings.rules, fire->settings.dispatch};
        if (save.collapse || fire->settings.rules.burnThrough)
            plan.fire->collapse = save.collapse.has_value();
        scene.startTick = fire->tick;
    }
    if (save.forest) {
        SavedForest forest = inspect(*save.forest);
        plan.forest = {std::move(forest.forest), forest.settings};
        scene.startTick = forest.tick;
    }
    if (save.water) {
        SavedWater water = inspect(*save.water);
        plan.water = {{save.name, std::move(water.content)}, water.settings};
        scene.startTick = water.tick;
    }
    if (save.world) {
        const SavedWorld world = inspect(*save.world);
        plan.settings = world.settings;
        scene.worldTickRate = world.tickRate;
        scene.startTick = world.tick;
    } else if (save.sand) {
        SavedSand sand = inspect(*save.sand);
        scene.sandMap = std::move(sand.map);
        scene.startTick = sand.tick;
    }
}

} // namespace

const char* toString(SolverKind kind) {
    constexpr std::array kNames = {"fire", "forest", "sand", "water", "world"};
    return kNames.at(static_cast<std::size_t>(kind));
}

SolverKind findSolverKind(const Save& save, const std::string& source) {
    if (save.world)
        return SolverKind::World;
    std::vector<const char*> names;
    SolverKind found = SolverKind::World;
    for (const auto& [kind, isPresent] : {std::pair(SolverKind::Fire, save.fire.has_value()),
                                          {SolverKind::Forest, save.forest.has_value()},
                                          {SolverKind::Sand, save.sand.has_value()},
                                          {SolverKind::Water, save.water.has_value()}}) {
        if (isPresent) {
            names.push_back(toString(kind));
            found = kind;
        }
    }
    if (names.empty())
        fail(ErrorCode::BadFile, "{}: it holds no fire, nor any other solver", source);
    if (names.size() > 1)
        fail(ErrorCode::BadFile, "{}: it holds several solvers without a world to run them: {}",
             source, formatJoined(names, ", "));
    return found;
}

SceneDescription::SceneDescription(WorldFire fire) : kind(SolverKind::Fire) {
    plan.name = fire.map.name;
    plan.fire = std::move(fire);
}

SceneDescription::SceneDescription(WorldForest forest)
    : kind(SolverKind::Forest), plan{.forest = std::move(forest)} {}

SceneDescription::SceneDescription(SandMap map) : kind(SolverKind::Sand), sandMap(std::move(map)) {}

SceneDescription::SceneDescription(WaterScene scene) : kind(SolverKind::Water) {
    plan.name = scene.name;
    plan.settings.seed = 0;
    plan.water = WorldWater{std::move(scene)};
}

SceneDescription::SceneDescription(WorldPlan world)
    : kind(SolverKind::World), plan(std::move(world)), worldTickRate(tickRate(plan)) {}

SceneDescription::SceneDescription(Save snapshots, std::string sourceName)
    : kind(findSolverKind(snapshots, sourceName)), source(std::move(sourceName)) {
    plan.name = snapshots.name;
    plan.settings.seed = 0;
    callWithContext(source, [&] { inspectSnapshots(snapshots, *this); });
    save = std::move(snapshots);
}

std::uint32_t SceneDescription::seed() const {
    switch (kind) {
    case SolverKind::Fire:
        return fire().map.seed;
    case SolverKind::Forest:
        return forest().settings.seed;
    case SolverKind::Sand:
        return sand().settings.seed;
    default:
        return plan.settings.seed;
    }
}

bool SceneDescription::hasColony() const {
    return plan.fire &&
           (save ? save->consequences.has_value() : plan.fire->consequences.has_value());
}

void SceneDescription::removeColony() {
    fire().consequences.reset();
    if (save)
        save->consequences.reset();
}

bool SceneDescription::hasCollapse() const {
    return plan.fire && plan.fire->collapse.value_or(plan.fire->rules.burnThrough);
}

FireMap toFireMap(const FireSnapshot& snapshot) {
    FireMap map(snapshot.settings.size);
    map.windField = snapshot.settings.windField;
    map.seed = snapshot.settings.seed;
    map.wind = snapshot.settings.wind;
    map.transport = snapshot.transport;
    map.fireMaterials = snapshot.settings.fireMaterials;
    std::ranges::copy(snapshot.cells, map.cells.begin());
    if (std::ranges::any_of(snapshot.materials, &Material::bits))
        map.materials = snapshot.materials;
    else
        std::ranges::transform(map.cells, map.materials.begin(),
                               [](Cell cell) { return Material({.kind = guessKind(cell)}); });
    return map;
}

} // namespace wildfire
