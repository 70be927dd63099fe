#include "scene/reader.hpp"

#include "base/format.hpp"
#include "formats/input_file.hpp"

#include <wildfire/fire/scenarios.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/water/scenarios.hpp>
#include <wildfire/world/scenarios.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire::scenefile {
namespace {

struct ListedScenario {
    std::string_view name;
    std::string_view heading; ///< Of the table that takes it; empty for the top of the file.
};

std::optional<ListedScenario> findListedScenario(std::string_view name) {
    std::optional<ListedScenario> found;
    const auto search = [&](const auto& infos, std::string_view heading) {
        for (const auto& info : infos) {
            if (formats::namesMatch(name, info.name))
                found = {info.name, heading};
        }
    };
    search(listWorldScenarios(), "");
    search(listFireScenarios(), "[fire]");
    search(listForestScenarios(), "[forest]");
    search(listWaterScenarios(), "[water]");
    return found;
}

} // namespace

std::vector<std::byte> SceneReader::readFile(const std::filesystem::path& path) const {
    return settings.readFile ? settings.readFile(path) : readInputFile(path);
}

InputFile SceneReader::open(Value path, const Keys& extensions) const {
    // A scene that was written on Windows works everywhere.
    std::u8string text(path.string().begin(), path.string().end());
    std::ranges::replace(text, u8'\\', u8'/');
    const std::filesystem::path fullPath = directory / text;

    const std::string extension = formats::foldName(fullPath.extension().string());
    if (text.empty())
        path.failExpecting("the path of a file");
    if (std::ranges::any_of(text, [](char8_t character) { return character < u8' '; }))
        path.fail("holds an escape, such as \\t; put a path with backslashes in single quotes");
    if (!extensions.empty() && std::ranges::count(extensions, extension) == 0)
        path.failExpecting(formatText("a {} file", formats::formatAlternatives(extensions)));
    return {callWithLocation(path, [&] { return readFile(fullPath); }), fullPath.string(),
            extension};
}

WorldArea SceneReader::readArea(Value position, float radius) const {
    const WorldPlan& plan = scene.plan;
    const std::vector<float> parts = readNumberList(position, 2, 2, "[x, y]");
    if (!plan.fire)
        return {parts[0], -parts[1], radius};
    const Grid& grid = plan.fire->map.grid;
    if (!grid.contains(static_cast<int>(std::lround(parts[0])),
                       static_cast<int>(std::lround(parts[1])), 0))
        position.fail(formatText("is outside the grid, where x is 0 to {} and y is 0 to {}",
                                 grid.width() - 1, grid.height() - 1));
    const GridPlacement& placement = plan.settings.placement;
    const Vector3 centre = placement.toWorld({parts[0] + 0.5F, parts[1] + 0.5F, 0});
    return {centre.x, centre.z, radius * placement.cellSize};
}

std::optional<double> findNumber(Value table, std::string_view key, double min, double max) {
    const std::optional<Value> value = table.find(key);
    if (!value)
        return std::nullopt;
    // Compares as floats, because a limit that was a float differs slightly from its documented
    // value.
    const auto rounded = static_cast<float>(std::clamp(value->number(), -1e30, 1e30));
    if (!(rounded >= static_cast<float>(min) && rounded <= static_cast<float>(max)))
        value->failExpecting(formatText("{:g} to {:g}", min, max));
    return value->number();
}

std::optional<int> findInteger(Value table, std::string_view key, int min, int max) {
    const std::optional<Value> value = table.find(key);
    return value ? std::optional(value->smallInteger(min, max)) : std::nullopt;
}

std::optional<bool> findFlag(Value table, std::string_view key) {
    const std::optional<Value> value = table.find(key);
    return value ? std::optional(value->boolean()) : std::nullopt;
}

std::optional<std::uint32_t> findSeed(Value table) {
    const std::optional<Value> seed = table.find("seed");
    if (!seed)
        return std::nullopt;
    return static_cast<std::uint32_t>(seed->integer(0, std::numeric_limits<std::uint32_t>::max()));
}

void readFloat(Value table, std::string_view key, double min, double max, float& target) {
    target = static_cast<float>(findNumber(table, key, min, max).value_or(target));
}

std::vector<float> readNumberList(Value list, std::size_t minCount, std::size_t maxCount,
                                  const char* shape) {
    if (list.kind() != formats::ValueKind::List)
        list.failExpecting(shape);
    if (list.size() < minCount || list.size() > maxCount)
        list.fail(formatText("has {} values, but must be {}", list.size(), shape));
    std::vector<float> numbers;
    list.forEachItem([&](Value item) {
        if (!(std::abs(item.number()) <= kMaxCoordinate))
            item.failExpecting(formatText("within {:.0f}", kMaxCoordinate));
        numbers.push_back(static_cast<float>(item.number()));
    });
    return numbers;
}

void forEachValue(Value table, std::string_view key, const Value::Visitor& visit) {
    const std::optional<Value> value = table.find(key);
    if (value && value->kind() == formats::ValueKind::List)
        value->forEachItem(visit);
    else if (value)
        visit(*value);
}

void rejectKeys(Value table, const Keys& keys, std::string_view reason) {
    for (const std::string_view key : keys) {
        if (const std::optional<Value> value = table.find(key))
            value->fail(reason);
    }
}

std::optional<Value> findExclusiveKey(Value table, const Keys& keys) {
    std::optional<Value> found;
    for (const std::string_view key : keys) {
        const std::optional<Value> value = table.find(key);
        if (value && found)
            value->fail(formatText("cannot go with {}", found->key()));
        if (value)
            found = value;
    }
    return found;
}

std::string_view readScenarioName(Value scenario) {
    return findListedScenario(scenario.string())
        .value_or(ListedScenario{scenario.string(), ""})
        .name;
}

void rejectMisplacedScenario(Value table, std::string_view heading) {
    const std::optional<Value> scenario =
        table.kind() == formats::ValueKind::Object ? table.find("scenario") : std::nullopt;
    if (!scenario)
        return;
    const std::optional<ListedScenario> listed = findListedScenario(scenario->string());
    if (!listed || listed->heading == heading)
        return;
    scenario->fail(formatText(
        "is \"{}\", which belongs {}{}", listed->name,
        listed->heading.empty() ? "at the top of the file, above the first [table]" : "under ",
        listed->heading));
}

ScenarioSettings readScenarioSettings(Value table, const SceneReader& reader) {
    ScenarioSettings settings = {.seed = reader.seed};
    if (const std::optional<Value> size = table.find("size")) {
        size->requireSize(3, "the width, the height and the depth");
        std::vector<int> sides;
        size->forEachItem(
            [&](Value side) { sides.push_back(side.smallInteger(1, Grid::kMaxSide)); });
        settings = {sides[0], sides[1], sides[2], reader.seed};
    }
    return settings;
}

WorldWind readWind(Value list) {
    const std::vector<float> parts =
        readNumberList(list, 2, 2, "[east, north], in metres a second");
    const WorldWind wind = {parts[0], parts[1]};
    callWithLocation(list, [&] { validate(WorldSettings{.wind = wind}); });
    return wind;
}

} // namespace wildfire::scenefile
