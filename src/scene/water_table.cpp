// [water]: a .scn file, a scenario, or a lake over the grid's own water.
#include "formats/fields.hpp"
#include "scene/reader.hpp"

#include <wildfire/water/files.hpp>
#include <wildfire/water/scenarios.hpp>

namespace wildfire::scenefile {
namespace {

WaterScene readWaterScene(Value table, Value origin, SceneReader& reader) {
    if (table.find("scenario")) {
        const ScenarioSettings settings = readScenarioSettings(table, reader);
        const std::string_view name = readScenarioName(origin);
        return callWithLocation(origin, [&] { return makeWaterScenario(name, settings); });
    }
    const InputFile file = reader.open(origin, {".scn"});
    ScnFile read = callWithLocation(
        origin, [&] { return readScn(file.source(), {reader.settings.readFile}); });
    std::vector<std::string>& notices = reader.scene.notices;
    notices.insert(notices.end(), read.removedFields.begin(), read.removedFields.end());
    notices.insert(notices.end(), read.warnings.begin(), read.warnings.end());
    return std::move(read.scene);
}

void addWater(Value table, SceneReader& reader) {
    WorldPlan& plan = reader.scene.plan;
    if (!table.find("scenario"))
        rejectKeys(table, {"size"}, "is for a scenario");
    if (const std::optional<Value> origin = findExclusiveKey(table, {"source", "scenario"}))
        plan.water = {readWaterScene(table, *origin, reader)};
    else if (!plan.fire)
        table.fail("needs a source or a scenario, or a [fire] whose grid has water");
    else if (!addLake(plan))
        table.fail("makes a lake of the grid's open water, and there is none; flood the grid with "
                   "waterLevel, name a material \"water\", or give a source");
    if (plan.fire)
        callWithLocation(table, [&] { addShore(plan); });
}

} // namespace

void readWaterTable(Value table, SceneReader& reader) {
    table.rejectOtherKeys(Keys{"source", "scenario", "size", "quality", "waves", "waveScale",
                               "waveLength", "floaterDrag"});
    WorldPlan& plan = reader.scene.plan;
    if (plan.water)
        rejectKeys(table, {"source", "scenario", "size"},
                   "cannot change the water of the scene's scenario");
    else
        addWater(table, reader);
    if (!plan.water)
        table.fail("made no water");

    for (WaterBody& body : plan.water->scene.content.bodies) {
        if (const std::optional<Value> quality = table.find("quality"))
            readValue(*quality, body.quality);
        if (const std::optional<Value> waves = table.find("waves"))
            readValue(*waves, body.idleMode);
        readFloat(table, "waveScale", 0, 100, body.waveScale);
        readFloat(table, "waveLength", 0.1, 10'000, body.waveLength);
        callWithLocation(table, [&] { validate(body); });
    }
    if (const std::optional<Value> value = table.find("floaterDrag")) {
        Vector3 drag;
        readValue(*value, drag, water_limits::kDrag);
        for (Floater& floater : plan.water->scene.content.floaters)
            floater.drag = drag;
    }
}

} // namespace wildfire::scenefile
