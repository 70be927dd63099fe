// The top of a scene file, and its tables that concern the whole world.
#include "scene/reader.hpp"

#include "base/checks.hpp"
#include "base/paths.hpp"
#include "formats/fields.hpp"
#include "formats/input_file.hpp"
#include "scene/field_range.hpp"

#include <wildfire/world/scenarios.hpp>

#include <limits>

namespace wildfire {
namespace scenefile {
namespace {

constexpr double kMaxRunSeconds = 1e6;
constexpr float kDefaultSubjectRadius = 28;

bool hasSceneKeys(Value root) {
    return root.find("formatVersion") || root.find("scenario") || root.find("fire") ||
           root.find("forest") || root.find("water") || root.find("flow");
}

/// Runs first, since a newer file's keys would only be reported as unknown.
int readVersion(Value root) {
    const std::optional<Value> version = root.find("formatVersion");
    if (version && version->integer(1, formats::kMaxExactInteger) > kSceneFormatVersion)
        version->fail(formatText("is {}, and this release reads scenes up to version {}",
                                 version->number(), kSceneFormatVersion));
    return version ? version->smallInteger(1, kSceneFormatVersion) : 1;
}

/// In TOML, a line that is added at the end of the file joins the last table.
void rejectNestedTopKeys(Value parent) {
    const auto check = [&](Value table) {
        if (table.kind() != formats::ValueKind::Object)
            return;
        if (formats::namesMatch(parent.key(), "event"))
            rejectKeys(table, {"seconds", "ticks"},
                       "belongs at the top of the file; an event has a time or tick");
        Keys keys = {"seed", "seconds", "ticks", "name"};
        if (!formats::findName(parent.key(), Keys{"event", "links"}))
            keys.emplace_back("wind");
        rejectKeys(table, keys, "belongs at the top of the file, above the first [table]");
        table.forEachMember(rejectNestedTopKeys);
    };
    if (parent.kind() == formats::ValueKind::List)
        parent.forEachItem(check);
    else
        check(parent);
}

void checkTopKeys(Value root) {
    rejectKeys(root, {"source"}, "belongs under [fire], [forest] or [water]");
    try {
        root.rejectOtherKeys(Keys{"formatVersion", "name", "seed", "scenario", "size", "seconds",
                                  "ticks", "wind", "fire", "forest", "water", "flow", "links",
                                  "tuning", "camera", "event"});
    } catch (const Error& error) {
        if (hasSceneKeys(root))
            throw;
        fail(error.code(), "{}; if this is no scene but a file of rules, it goes with --rules",
             error.what());
    }
}

void readSolvers(Value root, SceneReader& reader) {
    rejectMisplacedScenario(root, "");
    for (const char* name : {"fire", "water", "forest", "flow"}) {
        if (const std::optional<Value> table = root.find(name))
            rejectMisplacedScenario(*table, formatText("[{}]", name));
    }
    WorldPlan& plan = reader.scene.plan;
    if (const std::optional<Value> scenario = root.find("scenario")) {
        const ScenarioSettings settings = readScenarioSettings(root, reader);
        const std::string_view name = readScenarioName(*scenario);
        plan = callWithLocation(*scenario, [&] { return makeWorldScenario(name, settings); });
    } else {
        rejectKeys(root, {"size"}, "is for a scenario");
    }
    if (const std::optional<Value> table = root.find("fire"))
        readFireTable(*table, reader);
    if (const std::optional<Value> table = root.find("water"))
        readWaterTable(*table, reader);
    if (const std::optional<Value> table = root.find("forest")) {
        readForestTable(*table, reader);
        if (const std::optional<Value> fire = root.find("fire");
            fire && findFlag(*fire, "colony") == false && findFlag(*table, "entities") == true)
            table->at("entities").fail("cannot go with colony = false");
    }
    if (const std::optional<Value> table = root.find("flow"))
        readFlowTable(*table, reader);
    if (!plan.fire && !plan.forest && !plan.water)
        root.failHere("the scene is empty; give it a [fire], [forest] or [water] table");
}

void readTuning(Value table, WorldSettings& settings) {
    readFields(table, settings.tuning, {"maxDebris", "fullRain"});
    if (const std::optional<Value> rain = table.find("fullRain"))
        formats::readValue(*rain, settings.fullRain, getFieldRange<WorldSettings>("fullRain"));
    settings.maxDebris = findInteger(table, "maxDebris", 0, 1'000'000).value_or(settings.maxDebris);
}

/// A scene that names no wind keeps that of its source.
WorldWind getSourceWind(const WorldPlan& plan) {
    const float full = plan.settings.tuning.fullWind;
    if (plan.fire)
        return {plan.fire->map.wind.x * full, plan.fire->map.wind.y * full};
    if (plan.forest)
        return {plan.forest->settings.wind.x, -plan.forest->settings.wind.z};
    return {};
}

void readSettings(Value root, SceneReader& reader) {
    WorldPlan& plan = reader.scene.plan;
    WorldSettings& settings = plan.settings;
    settings.seed = reader.seed.value_or(plan.fire ? plan.fire->map.seed : settings.seed);
    if (const std::optional<Value> table = root.find("tuning"))
        readTuning(*table, settings);
    if (const std::optional<Value> table = root.find("links"))
        readFields(*table, settings.links);
    if (const std::optional<Value> wind = root.find("wind"))
        settings.wind = readWind(*wind);
    else if (!root.find("scenario"))
        settings.wind = getSourceWind(plan);
}

void readCamera(Value table, WorldPlan& plan) {
    table.rejectOtherKeys(Keys{"azimuth", "elevation", "zoom", "lookAt", "radius"});
    Viewpoint viewpoint = plan.show.viewpoint.value_or(Viewpoint());
    readFloat(table, "azimuth", -360, 360, viewpoint.azimuth);
    readFloat(table, "elevation", -90, 90, viewpoint.elevation);
    readFloat(table, "zoom", 0.01, 100, viewpoint.zoom);
    plan.show.viewpoint = viewpoint;

    const std::optional<Value> target = table.find("lookAt");
    if (!target) {
        rejectKeys(table, {"radius"}, "needs lookAt");
        return;
    }
    const std::vector<float> parts = readNumberList(*target, 3, 3, "[x, y, z]");
    const GridPlacement placement = plan.fire ? plan.settings.placement : GridPlacement();
    const Vector3 centre = placement.toWorld({parts[0], parts[1], parts[2]});
    float radius = kDefaultSubjectRadius;
    readFloat(table, "radius", 0.1, kMaxCoordinate, radius);
    radius *= placement.cellSize;
    plan.show.subject = {{centre.x - radius, centre.y, centre.z - radius},
                         {centre.x + radius, centre.y, centre.z + radius}};
}

void readPresentation(Value root, WorldPlan& plan) {
    findExclusiveKey(root, {"seconds", "ticks"});
    if (const std::optional<double> seconds = findNumber(root, "seconds", 0, kMaxRunSeconds))
        plan.show.ticks = static_cast<std::uint32_t>(tickAt(plan, *seconds) - 1);
    if (const std::optional<int> ticks =
            findInteger(root, "ticks", 0, std::numeric_limits<int>::max()))
        plan.show.ticks = *ticks;
    if (const std::optional<Value> table = root.find("camera"))
        readCamera(*table, plan);
}

} // namespace
} // namespace scenefile

SceneFile readScene(const Source& source, const SceneSettings& settings) {
    using namespace scenefile;
    const formats::Document document = formats::parseToml(source);
    const Value root = document.root();
    const int formatVersion = readVersion(root);
    checkTopKeys(root);
    root.forEachMember(rejectNestedTopKeys);

    SceneReader reader = {settings, pathFromUtf8(source.name).parent_path(), findSeed(root)};
    reader.formatVersion = formatVersion;
    if (settings.seed)
        reader.seed = settings.seed;

    readSolvers(root, reader);
    readSettings(root, reader);
    readEvents(root, reader);
    WorldPlan& plan = reader.scene.plan;
    readPresentation(root, plan);
    const std::optional<Value> name = root.find("name");
    plan.name = name ? std::string(name->string()) : formats::getFileStem(source.name);
    if (plan.fire)
        plan.fire->map.name = plan.name;
    callWithLocation(root, [&] { validate(plan); });
    return std::move(reader.scene);
}

bool isScene(const Source& source) {
    return scenefile::hasSceneKeys(formats::parseToml(source).root());
}

SceneFile loadScene(const std::filesystem::path& path, const SceneSettings& settings) {
    const std::vector<std::byte> bytes =
        settings.readFile ? settings.readFile(path) : readInputFile(path);
    return readScene({bytes, path.string()}, settings);
}

} // namespace wildfire
