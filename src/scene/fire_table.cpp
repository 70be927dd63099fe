// [fire]: the grid's source, the models on it, its rules and its colony.
#include "scene/reader.hpp"

#include "base/fields.hpp"
#include "base/format.hpp"
#include "base/paths.hpp"
#include "fire/io/material_file.hpp"
#include "fire/io/rules.hpp"

#include <wildfire/consequences/files.hpp>

#include <algorithm>
#include <array>

namespace wildfire::scenefile {
namespace {

/// The import settings in [fire] or [[fire.model]].
class TableSettingReader : public ImportSettingReader {
public:
    TableSettingReader(Value table, const SceneReader& reader) : table_(table), reader_(reader) {}

    /// The table's `source`, or its `fuels` if it has only a fuel grid.
    Value getSourcePath() const {
        return table_.at(!table_.find("source") && table_.find("fuels") ? "fuels" : "source");
    }

    bool has(const ImportSetting& setting) const override {
        return table_.find(setting.key).has_value();
    }

    /// `cellSize` also places any grid among trees and water.
    bool isAlwaysApplicable(const ImportSetting& setting) const override {
        return setting.key == "cellSize";
    }

    std::string getName(const ImportSetting& setting) const override {
        return std::string(setting.key);
    }

    [[noreturn]] void reject(const ImportSetting& setting, std::string_view reason) const override {
        table_.at(setting.key).fail(reason);
    }

    double readNumber(const ImportSetting& setting) const override {
        const Value value = table_.at(setting.key);
        if (setting.type == ImportSetting::Type::Flag)
            return value.boolean() ? 1 : 0;
        if (setting.type == ImportSetting::Type::Integer)
            return value.smallInteger(static_cast<int>(setting.range.min),
                                      static_cast<int>(setting.range.max));
        return findNumber(table_, setting.key, setting.range.min, setting.range.max).value_or(0);
    }

    std::size_t readChoice(const ImportSetting& setting) const override {
        return table_.at(setting.key).choice(setting.choices);
    }

    void readText(const ImportSetting& setting,
                  const std::function<void(std::string_view)>& parse) const override {
        const Value value = table_.at(setting.key);
        const std::string_view text = value.string();
        callWithLocation(value, [&] { parse(text); });
    }

    void readFiles(const ImportSetting& setting,
                   const std::function<void(InputFile)>& parse) const override {
        const auto parseFile = [&](Value path) {
            InputFile file = reader_.open(path);
            callWithLocation(path, [&] { parse(std::move(file)); });
        };
        if (setting.type == ImportSetting::Type::FileList)
            forEachValue(table_, setting.key, parseFile);
        else
            parseFile(table_.at(setting.key));
    }

    void readMaterialRules(const ImportSetting& setting, const RuleParser& parse) const override {
        table_.at(setting.key).forEachMember([&](Value kind) {
            const std::string_view name = kind.string();
            callWithLocation(kind, [&] { parse(kind.key(), name); });
        });
    }

    std::vector<std::byte> readSidecar(const std::filesystem::path& path) const override {
        return reader_.readFile(path);
    }

    void parseSource(const std::function<void()>& parse) const override {
        callWithLocation(getSourcePath(), parse);
    }

private:
    Value table_;
    const SceneReader& reader_;
};

/// For a source that the table does not name, so its errors have no location in the table.
class DetachedSettingReader : public TableSettingReader {
public:
    using TableSettingReader::TableSettingReader;

    void parseSource(const std::function<void()>& parse) const override { parse(); }
};

/// `base` with the table's `fireMaterials`, if it has that key.
FireMaterials readFireMaterialsKey(Value table, const FireMaterials& base,
                                   const SceneReader& reader) {
    const std::optional<Value> materials = table.find("fireMaterials");
    if (!materials)
        return base;
    if (materials->kind() == formats::ValueKind::Object)
        return formats::readFireMaterialsTable(*materials, base);
    const InputFile file = reader.open(*materials);
    return callWithLocation(*materials, [&] { return readFireMaterials(file.source(), base); });
}

SceneDescription importWithNotices(const InputFile& file, const ImportSettingReader& settings,
                                   SceneReader& reader, FireImport options = {}) {
    options.seed = reader.seed;
    options.guessesAmbiguousInput = true;
    options.levelRules = reader.fireRules.value_or(
        reader.formatVersion >= 2 ? FireRules::natural() : FireRules::wildfire());
    ImportedFire imported = importFire(file, settings, options);
    if (reader.fireRules && !imported.scene.isLevel)
        imported.scene.fire().rules = *reader.fireRules;

    std::vector<std::string>& notices = reader.scene.notices;
    notices.insert(notices.end(), imported.fuelNotices.begin(), imported.fuelNotices.end());
    for (const std::string& notice : imported.notices)
        notices.push_back(formatText("{}: {}", file.name, notice));
    if (const auto& unknown = imported.scene.unknownTemplates; !unknown.empty())
        notices.push_back(formatText("{}: no catalogue lists {} of its templates, such as {}",
                                     file.name, unknown.size(), unknown.begin()->first));
    return std::move(imported.scene);
}

SceneDescription importSource(Value table, const Keys& extensions, SceneReader& reader) {
    const TableSettingReader settings(table, reader);
    const InputFile file = reader.open(settings.getSourcePath(), extensions);
    FireImport options;
    if (const WorldPlan& plan = reader.scene.plan; plan.fire) {
        // A model has its grid's scale and materials.
        options.defaultCellSize = plan.settings.placement.cellSize;
        options.addFireMaterials =
            [materials = plan.fire->map.fireMaterials](const FireMaterials& /*base*/) {
                return materials;
            };
    } else {
        options.addFireMaterials = [&](const FireMaterials& base) {
            return readFireMaterialsKey(table, base, reader);
        };
    }
    return importWithNotices(file, settings, reader, std::move(options));
}

WorldFire loadGrid(Value table, SceneReader& reader) {
    if (const std::optional<Value> scenario = table.find("scenario")) {
        rejectInapplicableSettings(TableSettingReader(table, reader), "");
        const ScenarioSettings settings = readScenarioSettings(table, reader);
        const std::string_view name = readScenarioName(*scenario);
        return callWithLocation(*scenario, [&] { return loadFireScenario(name, settings); });
    }
    rejectKeys(table, {"size"}, "is for a scenario source");
    findExclusiveKey(table, {"relief", "verticalScale"});
    SceneDescription imported = importSource(table, listFireExtensions(), reader);
    reader.scene.georeference = imported.georeference;
    reader.scene.plan.settings.placement.cellSize = imported.plan.settings.placement.cellSize;
    return std::move(imported.fire());
}

WorldFire& addFire(Value table, SceneReader& reader) {
    if (!findExclusiveKey(table, {"source", "scenario"}) && !table.find("fuels"))
        table.fail("needs a source or a scenario");
    WorldPlan& plan = reader.scene.plan;
    WorldFire& fire = plan.fire.emplace(loadGrid(table, reader));
    fire.map.seed = reader.seed.value_or(fire.map.seed);

    GridPlacement& placement = plan.settings.placement;
    readFloat(table, "cellSize", 0.01, 1000, placement.cellSize);
    placement = GridPlacement::centred(fire.map.grid.size(), placement.cellSize);
    if (const std::optional<Value> origin = table.find("origin")) {
        const std::vector<float> parts = readNumberList(*origin, 3, 3, "[x, y, z], in metres");
        placement.origin = {parts[0], parts[1], parts[2]};
    }
    return fire;
}

void addModel(Value table, WorldFire& fire, SceneReader& reader) {
    table.rejectOtherKeys(Keys{"source", "at", "turn", "frame", "materials", "cellSize"});
    const Value at = table.at("at");
    const std::vector<float> parts = readNumberList(at, 2, 3, "[x, y] or [x, y, z]");
    ModelPlacement placement = {static_cast<int>(parts[0]), static_cast<int>(parts[1])};
    if (parts.size() == 3)
        placement.z = static_cast<int>(parts[2]);
    const int degrees = findInteger(table, "turn", -360, 360).value_or(0);
    if (degrees % 90 != 0)
        table.at("turn").failExpecting("0, 90, 180 or 270");
    placement.quarterTurns = (degrees + 360) / 90 % 4;

    const SceneDescription model = importSource(table, {".vox", ".gltf", ".glb"}, reader);
    if (model.meshSurfaces.empty())
        rejectKeys(table, {"cellSize"}, "is for a .gltf or .glb source");
    callWithLocation(at, [&] { placeModelInFire(fire, model.fire().map, placement); });
}

FireRules readRulesValue(Value rules, const SceneReader& reader) {
    if (rules.kind() == formats::ValueKind::Object)
        return formats::readRulesTable(rules);
    if (const std::optional<FireRules> preset =
            FireRules::preset(formats::foldName(rules.string())))
        return *preset;
    if (rules.string().find('.') == std::string_view::npos)
        rules.failExpecting(
            "wildfire, natural, classic, outline, a .toml file or a table of constants");
    const InputFile file = reader.open(rules);
    return callWithLocation(rules, [&] { return readRules(file.source()); });
}

/// They are read before the grid, because the import of a landscape depends on them.
void readNamedRules(Value table, SceneReader& reader) {
    if (const std::optional<Value> rules = table.find("rules"))
        reader.fireRules = readRulesValue(*rules, reader);
    if (reader.settings.rules)
        reader.fireRules = reader.settings.rules;
}

void readColony(Value table, WorldFire& fire, const SceneReader& reader) {
    const std::optional<bool> isEnabled = findFlag(table, "colony");
    if (!fire.consequences && (isEnabled == true || table.find("consequences")))
        fire.consequences = defaultConsequences();
    if (isEnabled == false) {
        fire.settlement.reset();
        fire.consequences.reset();
    }
    forEachValue(table, "consequences", [&](Value path) {
        if (!fire.consequences)
            path.fail("cannot go with colony = false");
        const InputFile file = reader.open(path);
        fire.consequences = callWithLocation(
            path, [&] { return readConsequences(file.source(), *fire.consequences); });
    });
}

} // namespace

void placeModelInFire(WorldFire& fire, const FireMap& model, const ModelPlacement& placement) {
    const std::vector<Material> before =
        fire.settlement ? fire.map.materials : std::vector<Material>();
    placeModel(fire.map, model, placement);
    if (!fire.settlement)
        return;
    for (Settlement::Entity& entity : fire.settlement->entities)
        std::erase_if(entity.cells, [&](std::uint32_t cell) {
            // The cells of a mesh's entity have a colour instead of an owner.
            const Material material = fire.map.materials[cell];
            return material.colour() ? material != before[cell] : material.owner() == 0;
        });
}

SceneFile importLevel(const InputFile& file, const Source& settings) {
    if (!std::ranges::contains(listFireExtensions(), file.extension))
        fail(ErrorCode::InvalidArgument, "{}: a level must be a {} file", file.name,
             formats::formatAlternatives(listFireExtensions()));
    const formats::Document document = formats::parseToml(settings);
    const Value table = document.root();
    Keys keys = {"seed", "rules"};
    for (const ImportSetting& setting : listImportSettings())
        keys.push_back(setting.key);
    table.rejectOtherKeys(keys);
    findExclusiveKey(table, {"relief", "verticalScale"});

    const SceneSettings sceneSettings;
    SceneReader reader = {sceneSettings, pathFromUtf8(file.name).parent_path(), findSeed(table)};
    readNamedRules(table, reader);
    SceneDescription imported =
        importWithNotices(file, DetachedSettingReader(table, reader), reader);
    reader.scene.georeference = imported.georeference;
    reader.scene.plan.settings.placement = imported.plan.settings.placement;
    if (imported.isLevel)
        imported.fire().rules = FireRules::natural();
    FireMap& map = reader.scene.plan.fire.emplace(std::move(imported.fire())).map;
    map.seed = reader.seed.value_or(map.seed);
    return std::move(reader.scene);
}

FireConditions readConditions(Value table, const FireRules& rules, bool hasForest) {
    FireConditions conditions;
    forEachField(conditions, [&](const FieldInfo& field, std::optional<int>& value) {
        value = findInteger(table, field.name, 0, static_cast<int>(field.range.max));
        const bool reachesForest = hasForest && &value != &conditions.spreadBudget;
        if (value && !rules.materialSpread && !reachesForest)
            table.at(field.name).fail("needs rules = \"natural\" under [fire]");
    });
    return conditions;
}

void readFireTable(Value table, SceneReader& reader) {
    const Keys newGridKeys = {"source", "scenario", "cellSize", "origin", "size"};
    Keys keys = {"rules",        "ticksPerSecond", "model",   "colony",
                 "consequences", "changes",        "rain",    "humidity",
                 "spreadBudget", "fireMaterials",  "collapse"};
    keys.insert(keys.end(), newGridKeys.begin(), newGridKeys.end());
    for (const ImportSetting& setting : listImportSettings())
        keys.push_back(setting.key);
    table.rejectOtherKeys(keys);

    WorldPlan& plan = reader.scene.plan;
    if (plan.fire) {
        rejectKeys(table, newGridKeys, "cannot change the grid of the scene's scenario");
        rejectInapplicableSettings(TableSettingReader(table, reader), "");
    }
    readNamedRules(table, reader);
    const bool isImported = !plan.fire && !table.find("scenario");
    WorldFire& fire = plan.fire ? *plan.fire : addFire(table, reader);
    plan.settings.fireRate =
        findInteger(table, "ticksPerSecond", 1, 60).value_or(plan.settings.fireRate);
    if (!isImported)
        fire.map.fireMaterials = readFireMaterialsKey(table, fire.map.fireMaterials, reader);
    forEachValue(table, "model", [&](Value model) { addModel(model, fire, reader); });
    if (reader.fireRules)
        replaceRules(fire, *reader.fireRules);
    fire.rules = applyConditions(fire.rules, readConditions(table, fire.rules));
    if (const std::optional<bool> collapse = findFlag(table, "collapse"))
        fire.collapse = collapse;
    readColony(table, fire, reader);
}

} // namespace wildfire::scenefile
