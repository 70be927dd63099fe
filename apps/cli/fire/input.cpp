#include "cli/fire/input.hpp"

#include "base/checks.hpp"
#include "base/paths.hpp"
#include "cli/fire/ignition.hpp"
#include "cli/value_parsers.hpp"
#include "fire/levels/fuel_grid.hpp"
#include "scene/fire_source.hpp"

#include <wildfire/consequences/files.hpp>

#include <algorithm>
#include <map>

namespace wildfire::cli {
namespace {

using scenefile::ImportSetting;

constexpr std::size_t kMaxMaterialsListed = 32;

/// The import settings on the command line.
class OptionSettingReader : public scenefile::ImportSettingReader {
public:
    explicit OptionSettingReader(Input& input) : input_(input) {}

    bool has(const ImportSetting& setting) const override {
        // Without a file, --width is the size of the scenario.
        return input_.rawOptions.has(setting.option()) && (input_.file || setting.key != "width");
    }

    std::string getName(const ImportSetting& setting) const override { return setting.option(); }

    [[noreturn]] void reject(const ImportSetting& setting, std::string_view reason) const override {
        fail(ErrorCode::InvalidArgument, "{} {}", setting.option(), reason);
    }

    double readNumber(const ImportSetting& setting) const override {
        double number = 1;
        readText(setting, [&](std::string_view text) {
            if (setting.type == ImportSetting::Type::Number)
                number = parseNumber(text, setting.range.min, setting.range.max);
            else if (setting.type == ImportSetting::Type::Integer)
                number = integerRange(static_cast<int>(setting.range.min),
                                      static_cast<int>(setting.range.max))(text);
        });
        return number;
    }

    std::size_t readChoice(const ImportSetting& setting) const override {
        const scenefile::Keys& names = setting.choices;
        std::size_t index = 0;
        readText(setting, [&](std::string_view text) {
            index = std::ranges::find(names, text) - names.begin();
            if (index == names.size())
                failUnknownName("value", text, Names(names.begin(), names.end()));
        });
        return index;
    }

    void readText(const ImportSetting& setting,
                  const std::function<void(std::string_view)>& parse) const override {
        input_.rawOptions.parse(setting.option(), parse);
    }

    void readFiles(const ImportSetting& setting,
                   const std::function<void(scenefile::InputFile)>& parse) const override {
        std::vector<Path> paths;
        input_.rawOptions.parse(setting.option(), storeEach(paths, parsePath).parse);
        for (const Path& path : paths)
            parse({input_.files.read(setting.option(), path), path.string(),
                   getLowerCaseExtension(path)});
    }

    void readMaterialRules(const ImportSetting& setting, const RuleParser& parse) const override {
        readText(setting, [&](std::string_view text) {
            const std::size_t equals = text.rfind('=');
            if (equals == std::string_view::npos)
                failExpecting("KEY=MATERIAL, such as 12=grass, 101-109=brush or #64cc00=foliage");
            parse(text.substr(0, equals), text.substr(equals + 1));
        });
    }

    std::vector<std::byte> readSidecar(const Path& path) const override {
        return input_.files.read("a file of the input", path);
    }

private:
    Input& input_;
};

void reportMaterials(std::span<const MaterialUse> uses, Console& console) {
    if (uses.empty())
        return;
    const bool isPalette = uses.front().colour.has_value();
    console.note(formatText("its {} are read as follows; change one with --material {}=rock",
                            isPalette ? "palette entries" : "fuel codes", uses.front().number));
    for (const MaterialUse& use : uses.first(std::min(uses.size(), kMaxMaterialsListed))) {
        console.note(formatText(
            "{:>5} {} {:<8} {:>17}{}{}", use.number,
            use.colour ? formatText("#{:06x} ", *use.colour) : "", getMaterialName(use),
            formatCount(use.count, isPalette ? "voxel" : "square"), use.isGuess ? "" : ", as asked",
            use.fuelModel.empty() ? "" : ", fuel model " + use.fuelModel));
    }
    if (uses.size() > kMaxMaterialsListed)
        console.note(formatText("  and {} rarer ones", uses.size() - kMaxMaterialsListed));
}

void reportSurfaces(const SceneDescription& scene, Console& console) {
    constexpr std::array kEvidenceNames = {"as asked", "by extras", "by name", "by colour"};
    const std::span<const SurfaceUse> uses = scene.meshSurfaces;
    if (uses.empty())
        return;
    console.note(formatText("its cells are {} m; change that with --cell-size M",
                            scene.plan.settings.placement.cellSize));
    console.note(
        formatText("its surfaces are read as follows; change one with --material \"{}=rock\"",
                   escapeUnprintable(uses.front().rule.key)));
    for (const SurfaceUse& use : uses.first(std::min(uses.size(), kMaxMaterialsListed))) {
        console.note(formatText("  {:<30} #{:06x} {:<9} {:>15}, {}",
                                escapeUnprintable(use.rule.key), use.colour, use.rule.material,
                                formatCount(use.cellCount, "cell"),
                                kEvidenceNames[static_cast<std::size_t>(use.evidence)]));
    }
    if (uses.size() > kMaxMaterialsListed)
        console.note(formatText("  and {} rarer ones", uses.size() - kMaxMaterialsListed));
}

/// `base` with --fire-materials, if that was given.
FireMaterials loadFireMaterials(Input& input, const FireMaterials& base) {
    const std::optional<Path>& path = input.options.fire.materials;
    if (!path)
        return base;
    FireMaterials materials =
        readFireMaterials({input.files.read("--fire-materials", *path), path->string()}, base);
    Names addedNames;
    for (const FireMaterial& material : materials.entries().subspan(base.size()))
        addedNames.push_back(material.name);
    if (!addedNames.empty())
        input.console.note(formatText("{}: it adds {}: {}", path->string(),
                                      formatCount(addedNames.size(), "new material"),
                                      joinTruncated(addedNames, kMaxMaterialsListed)));
    return materials;
}

SceneDescription importFireFile(Input& input, const OptionSettingReader& settings) {
    constexpr std::size_t kMaxTemplatesListed = 12;
    scenefile::FireImport options = {.seed = input.seed};
    options.levelRules = loadNamedRules(input).value_or(FireRules::natural());
    options.addFireMaterials = [&](const FireMaterials& base) {
        return loadFireMaterials(input, base);
    };
    auto [scene, notices, fuelNotices] = scenefile::importFire(
        {std::move(input.bytes), input.source, input.extension()}, settings, options);
    for (const std::string& notice : notices) {
        const bool namesItsFile = notice.starts_with(scene::kFuelTableNoticePrefix);
        input.console.note(namesItsFile ? notice : formatText("{}: {}", input.source, notice));
    }
    reportMaterials(scene.levelMaterials, input.console);
    reportSurfaces(scene, input.console);

    Names templates;
    for (const auto& [name, count] : scene.unknownTemplates)
        templates.push_back(formatText("{} ({})", name, formatWithCommas(count)));
    if (!templates.empty())
        input.console.warn(
            formatText("{}: {}: {}; describe templates of your own with --catalogue FILE",
                       input.source, formatCount(templates.size(), "unknown template"),
                       joinTruncated(templates, kMaxTemplatesListed)));
    return std::move(scene);
}

SceneDescription loadFireSource(Input& input) {
    const bool isRawHeightmap = input.extension() == ".r16" || input.extension() == ".raw";
    input.rejectUnlessScenario(isRawHeightmap ? Names{"--height", "--depth"}
                                              : Names{"--width", "--height", "--depth"});
    const OptionSettingReader settings(input);
    if (input.file && !input.isSave)
        return importFireFile(input, settings);
    scenefile::rejectInapplicableSettings(settings, "");
    if (input.savedScene)
        return std::move(*input.savedScene);
    return scenefile::loadFireScenario(input.source, input.options.scenario);
}

/// Removes a change for each equal one in the queue, and returns how many.
std::size_t removeQueued(std::vector<ScheduledFireChange>& changes,
                         std::span<const ScheduledFireChange> queue) {
    using TickAndCell = std::pair<std::uint64_t, std::uint32_t>;
    std::multimap<TickAndCell, FireChange> unmatched;
    for (const auto& [change, when] : queue)
        unmatched.emplace(TickAndCell(when.tick, change.cell), change);

    return std::erase_if(changes, [&](const ScheduledFireChange& scheduled) {
        const TickAndCell key(scheduled.when.tick, scheduled.change.cell);
        const auto end = unmatched.upper_bound(key);
        const auto match = std::find_if(unmatched.lower_bound(key), end, [&](const auto& entry) {
            return entry.second == scheduled.change;
        });
        if (match == end)
            return false;
        unmatched.erase(match);
        return true;
    });
}

/// Makes a world of a single fire and flowing water.
void convertToFlowWorld(const Input& input, SceneDescription& scene) {
    WorldPlan& plan = scene.plan;
    WorldSettings& settings = plan.settings;
    const FireMap& map = scene.fire().map;
    settings.placement = GridPlacement::centred(map.grid.size(), settings.placement.cellSize);
    settings.seed = map.seed;
    settings.wind = {map.wind.x * settings.tuning.fullWind, map.wind.y * settings.tuning.fullWind};
    addFlowingWater(plan);
    scene.kind = SolverKind::World;
    scene.worldTickRate = tickRate(plan);
    applyWindAndLinks(input.options.world, scene);
}

SceneDescription loadSingleFire(Input& input) {
    const SolverOptions& options = input.options;
    SceneDescription scene = loadFireSource(input);
    if (!scene.isLevel)
        input.rejectOptions(
            {"--unlit"},
            "is for a level from a .vox, .gltf, .glb, .png, .r16, .raw, .asc or .tif file");
    WorldFire& fire = scene.fire();
    applyRuleOptions(input, fire);
    applyNaturalFireOptions(input, fire);
    fire.map.seed = input.seed.value_or(fire.map.seed);
    fire.map.wind = options.fire.wind.value_or(fire.map.wind);
    fire.dispatch = options.dispatch.value_or(Dispatch::Frontier);
    if (!input.startsSession())
        return scene;

    configureColony(input, scene);
    for (const scenefile::Ignition& area : resolveIgnitions(input, scene)) {
        for (const std::uint32_t cell : selectIgnitedCells(area, fire.map, fire.map.seed))
            scene.fireChanges.push_back({{.cell = cell, .setHeat = shared::kHeatMax}});
    }
    std::vector<IgnitionPoint>& ignitions = input.options.fire.ignitions;
    if (scene.isLevel && input.ignitesLevel && options.fire.ignitionTexts.empty() &&
        !options.changes && !options.isUnlit)
        ignitions = chooseDefaultIgnitions(fire.map, input.console);
    for (const std::uint32_t cell : findIgnitionCells(fire.map, ignitions, input.console))
        scene.fireChanges.push_back({{.cell = cell, .setHeat = shared::kHeatMax}});
    loadFireChanges(input, scene);
    return scene;
}

} // namespace

SceneDescription loadFire(Input& input) {
    input.rejectForSave({"--flow"});
    SceneDescription scene = loadSingleFire(input);
    if (input.options.fire.hasFlow && input.rawOptions.subcommand != kForInit)
        convertToFlowWorld(input, scene);
    return scene;
}

std::string getMaterialName(const MaterialUse& use) {
    return use.fireMaterial.empty() ? toString(use.kind) : use.fireMaterial;
}

std::string describeFire(const SceneDescription& scene) {
    const FireMap& map = scene.fire().map;
    std::string line = formatText("{}, {}, seed {}", escapeUnprintable(scene.name()),
                                  toString(map.grid.size()), map.seed);
    if (map.wind != Wind())
        line += formatText(", wind {:.2g},{:.2g}", map.wind.x, map.wind.y);
    return line;
}

FireRules loadFireRules(const std::string& name, FilePlan& files) {
    if (const std::optional<FireRules> preset = FireRules::preset(name))
        return *preset;

    std::error_code ignored;
    if (getLowerCaseExtension(name) != ".toml" &&
        !std::filesystem::exists(pathFromUtf8(name), ignored))
        failUnknownName("rules", name,
                        {"wildfire", "natural", "classic", "outline", "a .toml file"});
    return readRules({files.read("--rules", pathFromUtf8(name)), name});
}

std::optional<FireRules> loadNamedRules(Input& input) {
    if (input.options.rules && !input.namedRules)
        input.namedRules = loadFireRules(*input.options.rules, input.files);
    return input.namedRules;
}

void applyRuleOptions(Input& input, WorldFire& fire, bool hasForest) {
    FireRules rules = loadNamedRules(input).value_or(fire.rules);
    if (const std::optional<std::string>& name = input.options.rules) {
        // A preset has no weather of its own, so the input keeps its conditions.
        if (FireRules::preset(*name))
            rules = applyConditions(
                rules, {fire.rules.rain, fire.rules.humidity, fire.rules.spreadBudget});
    }
    if (!rules.materialSpread && !hasForest)
        input.rejectOptions({"--rain", "--humidity"}, "needs --rules natural");
    if (!rules.materialSpread)
        input.rejectOptions({"--spread-budget"}, "needs --rules natural");
    scenefile::replaceRules(fire, applyConditions(rules, input.options.fire.conditions));
}

void applyNaturalFireOptions(Input& input, WorldFire& fire) {
    const FireOptions& options = input.options.fire;
    if (options.collapse)
        fire.collapse = options.collapse;
    if (!options.materials)
        return;
    const bool isImported = input.kind == SolverKind::Fire && input.file && !input.isSave;
    if (!isImported)
        fire.map.fireMaterials = loadFireMaterials(input, fire.map.fireMaterials);
    if (!fire.rules.materialSpread)
        input.console.warn("--fire-materials changes how cells burn only with --rules natural");
}

ConsequenceSettings loadConsequences(std::span<const Path> paths, FilePlan& files) {
    ConsequenceSettings settings = defaultConsequences();
    for (const Path& path : paths)
        settings = readConsequences({files.read("--consequences", path), path.string()}, settings);
    return settings;
}

void loadFireChanges(Input& input, SceneDescription& scene) {
    if (!input.options.changes)
        return;
    const Path& path = *input.options.changes;
    std::vector<ScheduledFireChange> changes =
        readFireChanges({input.files.read("--changes", path), path.string()}, scene.fire().map.grid,
                        scene.fire().map.fireMaterials);
    if (scene.save && scene.save->fire) {
        const FireSnapshot& snapshot = *scene.save->fire;
        skipPastChanges(changes, snapshot.tick, path, input.console);
        if (const std::size_t queuedCount = removeQueued(changes, snapshot.changes);
            queuedCount > 0)
            input.console.warn(formatText("{}: skipping {} that the save has queued already",
                                          path.string(), formatCount(queuedCount, "change")));
    }
    scene.fireChanges.insert(scene.fireChanges.end(), changes.begin(), changes.end());
}

} // namespace wildfire::cli
