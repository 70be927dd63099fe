// [forest]: trees from a file or a scenario, or a stand grown for the scene.
#include "base/fields.hpp"
#include "formats/fields.hpp"
#include "scene/forest_adjustments.hpp"
#include "scene/reader.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/forest/files.hpp>
#include <wildfire/forest/growth.hpp>

#include <algorithm>
#include <cmath>

namespace wildfire::scenefile {
namespace {

constexpr float kMinStandSide = 4;

Keys listStandKeys() {
    return {"size",   "cover", "height", "broadleaves", "undergrowth",
            "shrubs", "slope", "hills",  "clearings"};
}

std::optional<float> findMoisture(Value table, std::string_view key) {
    return findNumber(table, key, 0, TreePlan::kMaxMoisture).transform([](double value) {
        return static_cast<float>(value);
    });
}

ForestPlan readStand(Value table, const SceneReader& reader) {
    StandSettings stand = {.seed = reader.seed.value_or(1)};
    const WorldPlan& plan = reader.scene.plan;
    if (const std::optional<Value> size = table.find("size")) {
        const std::vector<float> sides = readNumberList(*size, 2, 2, "[width, length], in metres");
        stand.width = sides[0];
        stand.length = sides[1];
    } else if (plan.fire) {
        const auto fitToGrid = [&](int cells, float maxSide) {
            return std::clamp(static_cast<float>(cells) * plan.settings.placement.cellSize,
                              kMinStandSide, maxSide);
        };
        stand.width = fitToGrid(plan.fire->map.grid.width(), stand.width);
        stand.length = fitToGrid(plan.fire->map.grid.height(), stand.length);
    }
    forEachField(stand, [&]<typename Member>(const FieldInfo& field, Member& member) {
        if constexpr (std::same_as<Member, float>) {
            if (std::ranges::contains(listStandKeys(), field.name))
                readFloat(table, field.name, field.range.min, field.range.max, member);
        }
    });
    stand.moisture = findMoisture(table, "moisture").value_or(stand.moisture);
    stand.litterMoisture = findMoisture(table, "litterMoisture");
    forEachValue(table, "clearings", [&](Value clearing) {
        const std::vector<float> parts =
            readNumberList(clearing, 5, 5, "[x1, y1, x2, y2, radius], in metres");
        const ForestArea area = {parts[0], -parts[1], parts[4], parts[2] - parts[0],
                                 parts[1] - parts[3]};
        callWithLocation(clearing, [&] { validateFields(area, "the clearing"); });
        stand.clearings.push_back(area);
    });
    if (plan.fire)
        rejectKeys(table, {"slope", "hills"},
                   "cannot go with [fire], whose ground the trees stand on");
    return callWithLocation(table.find("size").value_or(table), [&] { return growStand(stand); });
}

/// `origin` is the table's source or its scenario.
ForestScenario loadTrees(Value table, Value origin, SceneReader& reader) {
    if (!table.find("source")) {
        const std::string_view name = readScenarioName(origin);
        return callWithLocation(origin,
                                [&] { return makeForestScenario(name, reader.seed.value_or(1)); });
    }
    const InputFile file = reader.open(origin, {".ply"});
    ForestScenario scenario =
        callWithLocation(origin, [&] { return readPlyScenario(file.source()); });
    for (const std::string& warning : checkForestAxes(scenario.forest))
        reader.scene.notices.push_back(formatText("{}: {}", file.name, warning));
    scenario.settings.seed = reader.seed.value_or(scenario.settings.seed);
    return scenario;
}

WorldForest readForest(Value table, SceneReader& reader) {
    const ForestSettings defaults = {.seed = reader.seed.value_or(1)};
    const std::optional<Value> origin = findExclusiveKey(table, {"source", "scenario"});
    if (!origin)
        return {Forest(readStand(table, reader)), defaults};
    rejectKeys(table, listStandKeys(),
               "is for a stand that the scene grows, without a source or a scenario");
    const ForestScenario scenario = loadTrees(table, *origin, reader);
    // The scenario's ignition is positioned for its own plot, so it does not apply on a grid.
    if (!reader.scene.plan.fire) {
        for (const ForestChange& change : scenario.ignition)
            reader.scene.plan.events.push_back({.change = change});
    }
    return {replaceMoistures(scenario.forest, findMoisture(table, "moisture"),
                             findMoisture(table, "litterMoisture")),
            scenario.settings};
}

ForestWeather readForestWeather(Value table) {
    ForestWeather weather;
    forEachField(weather, [&](const FieldInfo& field, std::optional<float>& value) {
        if (table.find(field.name))
            readFloat(table, field.name, field.range.min, field.range.max, value.emplace());
    });
    return weather;
}

/// A plot is always centred on the origin, so it grows to hold the trees.
void moveTrees(ForestPlan& trees, float x, float z) {
    for (NodePlan& node : trees.nodes) {
        node.position.x += x;
        node.position.z += z;
    }
    trees.ground = {trees.ground.width + 2 * std::abs(x), trees.ground.length + 2 * std::abs(z)};
}

WorldForest& addForest(Value table, SceneReader& reader) {
    WorldPlan& plan = reader.scene.plan;
    WorldForest forest = readForest(table, reader);
    if (!plan.fire) {
        rejectKeys(table, {"at"}, "is a position on the grid, and the scene has no [fire]");
        return plan.forest.emplace(std::move(forest));
    }
    ForestPlan trees = forest.forest.plan();
    if (const std::optional<Value> at = table.find("at")) {
        const WorldArea centre = reader.readArea(*at, 0);
        moveTrees(trees, centre.x, centre.z);
    }
    forest.forest = callWithLocation(table, [&] { return Forest(standOnGrid(trees, plan)); });
    if (forest.forest.trees().empty())
        table.fail(
            "has no tree left: each stands off the grid, on a building or a path, or in water");
    forest.settings.air = {};
    forest.settings.timeStep = 0;
    return plan.forest.emplace(std::move(forest));
}

void readSolverSettings(Value table, WorldForest& forest) {
    ForestSettings& settings = forest.settings;
    readFloat(table, "temperature", -100, 600, settings.ambientTemperature);
    if (table.find("cellSize")) {
        settings.air = {};
        settings.timeStep = 0;
        readFloat(table, "cellSize", 0.05, 100, settings.air.cellSize);
    }
    readFloat(table, "timeStep", 0.001, 10, settings.timeStep);
    if (const std::optional<Value> physics = table.find("physics"))
        formats::readFields(*physics, settings.physics);
    if (table.find("cellSize") || table.find("timeStep") || table.find("physics"))
        callWithLocation(table, [&] { return resolve(settings, forest.forest); });
}

/// An explicit `entities = true` gives the grid consequences, if it has none.
void readEntities(Value table, WorldPlan& plan, WorldForest& forest) {
    const std::optional<bool> hasEntities = findFlag(table, "entities");
    forest.hasEntities = hasEntities.value_or(forest.hasEntities);
    if (hasEntities != true)
        return;
    if (!plan.fire)
        table.at("entities").fail("needs a [fire] table, since entities stand on a grid");
    if (!plan.fire->consequences)
        plan.fire->consequences = defaultConsequences();
}

} // namespace

void readForestTable(Value table, SceneReader& reader) {
    Keys newForestKeys = listStandKeys();
    newForestKeys.insert(newForestKeys.end(),
                         {"source", "scenario", "at", "moisture", "litterMoisture"});
    Keys keys = newForestKeys;
    keys.insert(keys.end(), {"speed", "temperature", "rain", "humidity", "timeLag", "entities",
                             "cellSize", "timeStep", "physics"});
    table.rejectOtherKeys(keys);

    WorldPlan& plan = reader.scene.plan;
    if (plan.forest)
        rejectKeys(table, newForestKeys, "cannot change the trees of the scene's scenario");
    WorldForest& forest = plan.forest ? *plan.forest : addForest(table, reader);
    readFloat(table, "speed", 0.01, 100, plan.settings.forestSpeed);
    readSolverSettings(table, forest);
    readEntities(table, plan, forest);
    if (const ForestWeather weather = readForestWeather(table); weather != ForestWeather())
        plan.events.push_back({.change = ForestChange(weather)});
}

} // namespace wildfire::scenefile
