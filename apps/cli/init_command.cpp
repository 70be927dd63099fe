// `wildfire init`: writes a commented scene file for one input.
#include "base/checks.hpp"
#include "base/fields.hpp"
#include "base/paths.hpp"
#include "base/system.hpp"
#include "cli/fire/ignition.hpp"
#include "cli/fire/input.hpp"
#include "cli/solvers.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"
#include "formats/document.hpp"
#include "scene/fire_source.hpp"

#include <wildfire/world/scene_file.hpp>

#include <algorithm>

namespace wildfire::cli {
namespace {

using scenefile::ImportSetting;

struct InitOptions {
    InputOptions input;
    std::optional<Path> output;
};

OptionTable listInitOptions(InitOptions& options) {
    OptionTable table = {
        listInputOptions(options.input, "A level, a fixture, a .ply forest or a .scn scene"),
        {"Output",
         {{"--out FILE.toml", "The scene (default NAME.toml, in this directory)",
           store(options.output, parsePath)}}}};
    addSolverOptions(table, kForInit, options.input.rawOptions);
    return table;
}

/// Builds a scene file. A line that starts with # and no space is a valid setting, commented out.
class SceneTemplate {
public:
    explicit SceneTemplate(const Path& path)
        : directory_(std::filesystem::absolute(path).parent_path()) {}

    void addLine(std::string_view setting, std::string_view help = "") {
        constexpr int kSettingWidth = 28;
        text_ += help.empty() ? formatText("{}\n", setting)
                              : formatText("{:<{}} # {}\n", setting, kSettingWidth, help);
    }

    void addHeading(std::string_view name, std::string_view help = "") {
        text_ += "\n";
        addLine(name, help);
    }

    std::string quotePath(const Path& file) const {
        std::error_code error;
        const Path absolute = std::filesystem::absolute(file);
        const Path relative = std::filesystem::proximate(absolute, directory_, error);
        return formats::quoteJson((error ? absolute : relative).generic_string());
    }

    void addSource(const InputOptions& input) {
        addLine(input.file ? "source = " + quotePath(*input.file)
                           : "scenario = " + formats::quoteJson(input.scenario.value_or("")));
    }

    const std::string& text() const { return text_; }

private:
    Path directory_;
    std::string text_;
};

void writeHeader(SceneTemplate& output, std::uint32_t seed, std::optional<Wind> wind) {
    output.addLine(
        "# A Wildfire scene: an input of wildfire run, view, preview, sweep and doctor.");
    output.addLine(
        "# Paths are relative to this file. To use a line such as #seconds, delete its #.");
    output.addLine(formatText("formatVersion = {}", kSceneFormatVersion));
    output.addLine(formatText("seed = {}", seed));
    output.addLine("#seconds = 30", "How long a run lasts.");
    const float fullWind = WorldTuning().fullWind;
    output.addLine(
        wind ? formatText("wind = [{:.6g}, {:.6g}]", wind->x * fullWind, wind->y * fullWind)
             : "#wind = [4, 0]",
        formatText("Metres a second to the east and the north; {:g} is a gale.", fullWind));
}

/// The TOML value for the option's values on the command line.
std::string formatSettingValue(const ImportSetting& setting, const RawOptions& options,
                               const SceneTemplate& output) {
    using enum ImportSetting::Type;
    Names values;
    options.parse(setting.option(), [&](const std::string& text) {
        const Path path = pathFromUtf8(text);
        if (setting.type == Flag)
            values.emplace_back("true");
        else if (setting.type == Integer || setting.type == Number)
            values.push_back(formatText("{}", formats::parseNumber(text).value_or(0)));
        else if (setting.type == Name || (setting.type == NameOrFile && !path.has_extension()))
            values.push_back(formats::quoteJson(text));
        else
            values.push_back(output.quotePath(path));
    });
    return values.size() == 1 ? values.front() : formatText("[{}]", formatJoined(values, ", "));
}

void writeImportSettings(SceneTemplate& output, const Input& input, const SceneDescription& scene) {
    const RawOptions& options = input.rawOptions;
    const Size size = scene.fire().map.grid.size();
    if (input.scenario)
        output.addLine(formatText("size = [{}, {}, {}]", size.width, size.height, size.depth));
    else if (const std::optional<int> width = input.options.scenario.width)
        output.addLine(formatText("width = {}", *width));
    // A grid that has materials without --fuels was detected to be a fuel grid.
    if (input.file && scenefile::isGridExtension(input.extension()) &&
        !scene.levelMaterials.empty() && !options.has("--fuels"))
        output.addLine("fuels = " + output.quotePath(*input.file), "The source is the fuel grid.");

    const bool isPlainLandscape = scene.isLevel && scene.levelMaterials.empty() &&
                                  scene.meshSurfaces.empty() && !options.has("--vertical-scale");
    for (const ImportSetting& setting : scenefile::listImportSettings()) {
        if (setting.key == "width" || setting.key == "cellSize" ||
            setting.type == ImportSetting::Type::MaterialRules)
            continue; // Written separately.
        if (options.has(setting.option()))
            output.addLine(
                formatText("{} = {}", setting.key, formatSettingValue(setting, options, output)),
                setting.comment);
        else if (isPlainLandscape && setting.example != nullptr)
            output.addLine(formatText("#{} = {}", setting.key, setting.example), setting.comment);
    }
}

void writeMaterials(SceneTemplate& output, std::span<const MaterialUse> uses) {
    if (uses.empty())
        return;
    output.addHeading(
        "# Each is air, soil, rock, water, grass, brush, crop, trunk, foliage, building, "
        "goods or path,");
    output.addLine("# or a fire material such as thatch.");
    output.addLine("[fire.materials]");
    // Rules for all codes would hide which table, and so which fuel models, they belong to.
    const bool hasModels =
        std::ranges::any_of(uses, [](const MaterialUse& use) { return !use.fuelModel.empty(); });
    for (const MaterialUse& use : uses) {
        output.addLine(formatText("{}{} = {}", hasModels && use.isGuess ? "#" : "", use.number,
                                  formats::quoteJson(getMaterialName(use))),
                       use.colour
                           ? formatText("#{:06x}, {}", *use.colour, formatCount(use.count, "voxel"))
                           : formatCount(use.count, "square"));
    }
}

/// The inferred materials are commented out, so that the mesh's later edits take effect.
void writeMeshSettings(SceneTemplate& output, const RawOptions& options,
                       const SceneDescription& scene) {
    output.addLine(formatText("cellSize = {}", scene.plan.settings.placement.cellSize),
                   "Metres. The positions below count cells.");
    if (!options.has("--entities"))
        output.addLine("#entities = \"House*,Tree*\"", "Nodes that take damage.");
    std::vector<SurfaceRule> rules;
    options.parse("--material", [&](const std::string& text) {
        const std::size_t equals = text.rfind('=');
        const SurfaceRule rule = {text.substr(0, equals), text.substr(equals + 1)};
        std::erase_if(rules, [&](const SurfaceRule& earlier) { return earlier.key == rule.key; });
        rules.push_back(rule);
    });
    const auto formatRule = [](const SurfaceRule& rule) {
        return formatText("{} = {}", formats::quoteJson(rule.key),
                          formats::quoteJson(rule.material));
    };
    output.addHeading("[fire.materials]", "Fire materials or kinds. The last match wins.");
    for (const SurfaceUse& use : scene.meshSurfaces) {
        if (!std::ranges::contains(rules, use.rule.key, &SurfaceRule::key))
            output.addLine(
                "#" + formatRule(use.rule),
                formatText("#{:06x}, {}", use.colour, formatCount(use.cellCount, "cell")));
    }
    for (const SurfaceRule& rule : rules)
        output.addLine(formatRule(rule));
}

/// A landscape is lit on its ground, whose layer changes with the relief.
void writeFireEvents(SceneTemplate& output, const WorldFire& fire, bool isLandscape) {
    const FireMap& map = fire.map;
    const std::vector<std::uint32_t> ignitionCells = findKindling(map);
    if (!ignitionCells.empty()) {
        const auto [x, y, z] = map.grid.position(ignitionCells.front());
        const char* prefix = hasBurningCells(fire) ? "#" : "";
        output.addHeading(formatText("{}[[event]]", prefix));
        if (isLandscape)
            output.addLine(formatText("{}ignite = [{}, {}]", prefix, x, y), "The ground there.");
        else
            output.addLine(formatText("{}ignite = [{}, {}, {}]", prefix, x, y, z),
                           "A cell; without z, the top of the ground there.");
    }
    output.addHeading("#[[event]]");
    output.addLine("#time = 15", "Seconds.");
    output.addLine(formatText("#douse = [{}, {}]", map.grid.width() / 2, map.grid.height() / 2));
    output.addLine("#radius = 6");
}

void writeRuleSettings(SceneTemplate& output, const SolverOptions& options,
                       const SceneDescription& scene) {
    const FireRules& rules = scene.fire().rules;
    const std::string name = options.rules.value_or(scene.isLevel ? "natural" : "wildfire");
    // Without the key, a fixture's own rules apply.
    if (options.rules || scene.isLevel || rules == FireRules())
        output.addLine("rules = " + (FireRules::preset(name)
                                         ? formats::quoteJson(name)
                                         : output.quotePath(pathFromUtf8(name))),
                       "natural, wildfire, classic, outline, or a file from 'wildfire rules'.");
    if (const std::optional<Path>& path = options.fire.materials)
        output.addLine("fireMaterials = " + output.quotePath(*path), "How fuels burn.");
    if (!rules.materialSpread)
        return;
    forEachField(options.fire.conditions, [&](const FieldInfo& field, std::optional<int> value) {
        output.addLine(formatText("{}{} = {}", value ? "" : "#", field.name, value.value_or(0)),
                       formatText("{}.", field.help));
    });
}

void writeFlowSettings(SceneTemplate& output, const WorldFire& fire, bool isEnabled) {
    const char* prefix = isEnabled ? "" : "#";
    output.addHeading(formatText("{}[flow]", prefix),
                      "Makes the grid's water flow over its ground.");
    output.addLine(formatText("#openBorders = {}", fire.hydrology.hasOpenBorders),
                   "Whether water leaves at the edges.");
    output.addHeading("#[[flow.inflow]]");
    output.addLine(
        formatText("#at = [{}, {}]", fire.map.grid.width() / 2, fire.map.grid.height() / 2));
    output.addLine("#rate = 2", "Cubic metres a second; below 0 it drains.");
}

void writeFireScene(SceneTemplate& output, Input& input) {
    const SolverOptions& options = input.options;
    const SceneDescription scene = input.loadScene();
    const WorldFire& fire = scene.fire();
    writeHeader(output, fire.map.seed, options.fire.wind);

    output.addHeading("[fire]", formatText("{} cells: x runs east, y north and z up.",
                                           toString(fire.map.grid.size())));
    output.addSource(input);
    writeImportSettings(output, input, scene);
    writeRuleSettings(output, options, scene);
    const bool isMesh = scenefile::isMeshExtension(input.extension());
    if (isMesh)
        writeMeshSettings(output, input.rawOptions, scene);
    else
        output.addLine("#cellSize = 1", "Metres, for trees and water.");
    writeMaterials(output, scene.levelMaterials);

    if (std::ranges::count(fire.map.materials, MaterialKind::Water, &Material::kind) > 0) {
        output.addHeading("#[water]", "Makes the grid's water a lake with waves.");
        output.addLine("#waves = \"chop\"", "Or calm, sine, storm or river.");
    }
    writeFlowSettings(output, fire, options.fire.hasFlow);
    output.addHeading("#[forest]", "Grows trees that burn branch by branch.");
    output.addLine("#cover = 0.3", "The share of their plot that is under crowns.");
    writeFireEvents(output, fire, scene.isLevel && !isMesh && input.extension() != ".vox");
}

void writeOtherScene(SceneTemplate& output, const Input& input) {
    if (!input.rawOptions.values.empty())
        fail(ErrorCode::InvalidArgument, "init takes {} only for a fire grid; set it in the scene",
             input.rawOptions.values.begin()->first);
    writeHeader(output, input.seed.value_or(1), std::nullopt);
    if (input.kind != SolverKind::World)
        output.addHeading(formatText("[{}]", toString(input.kind)));
    output.addSource(input);
    if (input.kind == SolverKind::Forest) {
        const char* prefix = input.file ? "" : "#";
        output.addLine("#speed = 1", "Seconds of its fire in one of the scene's.");
        output.addHeading(formatText("{}[[event]]", prefix));
        output.addLine(formatText("{}ignite = [0, 0]", prefix),
                       "Metres east and north of the middle.");
    } else if (input.scenario == "dam-break") {
        output.addHeading("#[flow]");
        output.addLine("#roughness = 0.03", "Manning's n.");
        output.addHeading("#[[event]]");
        output.addLine("#dig = [0, 0]", "Metres east and north.");
        output.addLine("#depth = 2", "Below 0 it raises the ground.");
    } else if (input.kind == SolverKind::Water) {
        output.addLine("#waves = \"storm\"", "Or calm, sine, chop or river.");
        output.addHeading("#[[event]]");
        output.addLine("#splash = [0, 0]", "Metres east and north.");
    } else {
        output.addHeading("[links]");
        for (const WorldLinkField& field : worldLinkFields())
            output.addLine(formatText("{} = true", field.name), field.meaning);
    }
}

void writeFooter(SceneTemplate& output) {
    const Viewpoint viewpoint;
    output.addHeading("#[[event]]");
    output.addLine("#time = 10");
    output.addLine("#wind = [-6, 3]");
    output.addLine("#over = 4", "Seconds that it takes to turn.");
    output.addHeading("#[camera]", "It follows the action.");
    output.addLine(formatText("#azimuth = {:g}", viewpoint.azimuth),
                   "Its compass bearing from there: 180 looks north.");
    output.addLine(formatText("#elevation = {:g}", viewpoint.elevation));
    output.addLine(formatText("#zoom = {:g}", viewpoint.zoom));
}

void executeInit(const InitOptions& options, Console& console) {
    Input input(options.input, console);
    if (input.isSave || input.extension() == ".toml")
        fail(ErrorCode::InvalidArgument, "{} is a whole world already; run it as it is",
             input.source);
    if (input.kind == SolverKind::Sand)
        fail(ErrorCode::InvalidArgument,
             "{} is sand, a 2D world that no scene holds; run it as it is", input.source);
    const Path path = options.output.value_or(input.name + ".toml");
    std::error_code ignored;
    if (getLowerCaseExtension(path) != ".toml")
        fail(ErrorCode::InvalidArgument, "--out {}: a scene's name must end in .toml",
             path.string());
    if (std::filesystem::exists(path, ignored))
        fail(ErrorCode::InvalidArgument,
             "{} exists already, and is left alone; name another with --out", path.string());

    SceneTemplate output(path);
    if (input.kind == SolverKind::Fire)
        writeFireScene(output, input);
    else
        writeOtherScene(output, input);
    writeFooter(output);
    input.files.addOutput("--out", path);
    input.files.prepareOutputs();

    // Loads the scene first, so that a source that cannot be read leaves no file.
    const std::span<const std::byte> bytes = std::as_bytes(std::span(output.text()));
    readScene({bytes, path.string()});
    system::writeFile(path, bytes);
    console.print(formatText("Wrote {}. Edit it, or try:\n  wildfire run {} --image picture.png\n",
                             escapeUnprintable(path.string()), quoteForShell(path)));
}

} // namespace

Subcommand makeInitCommand() {
    constexpr const char* kExamples = R"(Examples:
  wildfire init village.vox
  wildfire init hills.png --water-level 40 --out lake.toml
  wildfire init --scenario lakeside)";
    return makeSubcommand({"init", "Write a scene file around an input, to edit", kExamples},
                          listInitOptions, executeInit);
}

} // namespace wildfire::cli
