#include <wildfire/fire/fixture.hpp>

#include "fire/io/grid_file.hpp"
#include "fire/io/rules.hpp"
#include "formats/fields.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace wildfire {
namespace {

using namespace formats;

constexpr std::string_view kValueType = "uint16";
constexpr std::string_view kIndexOrder = "x + y * width + z * width * height";
constexpr std::array<std::string_view, 10> kFixtureKeys = {
    "formatVersion",    "scenario", "seed",           "grid",
    "packedCellValues", "wind",     "materialValues", "sourceContamination",
    "transportValues",  "rules"};

/// The material of a cell for which the file gives no whole word.
Material getImpliedMaterial(Cell cell, int sourceContamination) {
    return Material({.kind = guessKind(cell), .sourceContamination = sourceContamination});
}

void requireIfGiven(Value object, std::string_view key, std::string_view expected) {
    const std::optional<Value> value = object.find(key);
    if (value && !namesMatch(value->string(), expected))
        value->failExpecting(formatText("\"{}\"", expected));
}

Wind readFixtureWind(Value value) {
    // Clamped first, because a double beyond the range of float does not convert.
    const auto readComponent = [&](std::string_view key) {
        constexpr double kMaxFloat = std::numeric_limits<float>::max();
        return static_cast<float>(std::clamp(value.at(key).number(), -kMaxFloat, kMaxFloat));
    };
    const Wind wind = {readComponent("x"), readComponent("y")};
    callWithLocation(value, [&] { validate(wind); });
    return wind;
}

std::vector<Material> readMaterials(Value root, const FireMap& map) {
    std::vector<Material> materials;
    if (const std::optional<Value> words = root.find("materialValues")) {
        materials = readCellList<Material>(*words, map.grid);
    } else {
        materials.reserve(map.cells.size());
        for (const Cell cell : map.cells)
            materials.push_back(getImpliedMaterial(cell, 0));
    }

    if (const std::optional<Value> levels = root.find("sourceContamination")) {
        requireOnePerCell(*levels, map.grid);
        auto material = materials.begin();
        levels->forEachItem([&](Value level) {
            MaterialFields fields = material->fields();
            fields.sourceContamination = level.smallInteger(0, shared::kContaminationMax);
            *material++ = Material(fields);
        });
    }
    return materials;
}

void appendMaterials(std::string& text, const FireMap& map) {
    if (std::ranges::any_of(map.materials, &Material::sourceContamination)) {
        text += ",\n  \"sourceContamination\": ";
        appendCellList(text, map.grid, "  ",
                       std::views::transform(map.materials, &Material::sourceContamination));
    }
    const auto isImplied = [](Cell cell, Material material) {
        return material == getImpliedMaterial(cell, material.sourceContamination());
    };
    if (!std::ranges::equal(map.cells, map.materials, isImplied)) {
        text += ",\n  \"materialValues\": ";
        appendCellList(text, map.grid, "  ", map.materials);
    }
}

void appendTransport(std::string& text, const FireMap& map) {
    if (map.transport.empty())
        return;
    fire::requireOnePerCell("transport", map.transport.size(), map.grid);
    text += ",\n  \"transportValues\": ";
    appendCellList(text, map.grid, "  ", map.transport);
}

void appendRules(std::string& text, const FireRules& rules) {
    if (rules == FireRules())
        return;
    validate(rules);
    std::vector<std::string> members;
    forEachField(rules, [&](const FieldInfo& field, const auto& value) {
        members.push_back(
            formatText("    \"{}\": {}", field.name, formatValue(value, TextSyntax::Json)));
    });
    text += formatText("  \"rules\": {{\n{}\n  }},\n", formatJoined(members, ",\n"));
}

/// The tables that only the natural rule reads, unless they are the default ones.
void appendNaturalTables(std::string& text, const FireMap& map) {
    if (map.fireMaterials != FireMaterials())
        text += formatText("  \"fireMaterials\": {},\n",
                           formatValue(map.fireMaterials.entries(), TextSyntax::Json));
    if (map.windField != WindField())
        text += formatText("  \"windField\": {{\"layout\": {}, \"winds\": {}}},\n",
                           formatValue(map.windField.layout(), TextSyntax::Json),
                           formatValue(map.windField.winds(), TextSyntax::Json));
}

void readNaturalTables(Value root, FireMap& map) {
    if (const std::optional<Value> list = root.find("fireMaterials")) {
        if (list->size() > FireMaterials::kMaxCount)
            list->fail(formatText("has more than the limit of {} items", FireMaterials::kMaxCount));
        std::vector<FireMaterial> materials;
        readValue(*list, materials);
        map.fireMaterials = callWithLocation(*list, [&] { return FireMaterials(materials); });
    }
    if (const std::optional<Value> field = root.find("windField")) {
        WindFieldLayout layout;
        std::vector<Wind> winds;
        readValue(field->at("layout"), layout);
        readValue(field->at("winds"), winds);
        map.windField = callWithLocation(*field, [&] { return WindField(layout, winds); });
    }
}

} // namespace

FireMap readFixture(const Source& source) {
    return readFixtureWithRules(source).map;
}

Fixture readFixtureWithRules(const Source& source) {
    const Document document = parseJson(source);
    const Value root = document.root();
    if (root.find("finalPackedCells") && !root.find("packedCellValues"))
        root.failHere("this is a capture, the result of a run, and not a fixture");
    root.rejectMisspeltKeys(kFixtureKeys);

    const GridHeader header = readGridHeader(root, source.name);
    const Value packed = root.at("packedCellValues");
    requireIfGiven(packed, "valueType", kValueType);
    requireIfGiven(packed, "indexOrder", kIndexOrder);

    FireMap map;
    map.name = header.name;
    map.seed = header.seed;
    map.grid = header.grid;
    map.cells = readCellList<Cell>(packed.at("values"), map.grid);
    map.materials = readMaterials(root, map);
    if (const std::optional<Value> words = root.find("transportValues"))
        map.transport = readCellList(*words, map.grid, readTransport);
    if (const std::optional<Value> wind = root.find("wind"))
        map.wind = readFixtureWind(*wind);
    readNaturalTables(root, map);
    const std::optional<Value> rules = root.find("rules");
    return {std::move(map), rules ? readRulesTable(*rules) : FireRules()};
}

std::string writeFixture(const FireMap& map, int selectedLayer) {
    return writeFixture(map, FireRules(), selectedLayer);
}

std::string writeFixture(const FireMap& map, const FireRules& rules, int selectedLayer) {
    requireRange("the selected layer", selectedLayer, 0, map.grid.depth() - 1);
    fire::requireOnePerCell("cells", map.cells.size(), map.grid);
    fire::requireOnePerCell("materials", map.materials.size(), map.grid);
    validate(map.wind);

    std::string text = writeGridHeader({map.name, map.seed, map.grid});
    if (map.wind != Wind{})
        text += formatText("  \"wind\": {{\"x\": {}, \"y\": {}}},\n", map.wind.x, map.wind.y);
    appendRules(text, rules);
    appendNaturalTables(text, map);
    text +=
        formatText("  \"selectedLayer\": {{\"index\": {}, \"offset\": {}, \"cellCount\": {}}},\n"
                   "  \"packedCellValues\": {{\n"
                   "    \"valueType\": \"{}\",\n"
                   "    \"indexOrder\": \"{}\",\n"
                   "    \"values\": ",
                   selectedLayer, map.grid.index(0, 0, selectedLayer),
                   map.grid.width() * map.grid.height(), kValueType, kIndexOrder);
    appendCellList(text, map.grid, "    ", map.cells);
    text += "\n  }";
    appendMaterials(text, map);
    appendTransport(text, map);
    text += "\n}\n";
    return text;
}

} // namespace wildfire
