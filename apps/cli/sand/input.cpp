#include "cli/solvers.hpp"

#include "base/checks.hpp"
#include "base/paths.hpp"
#include "cli/value_parsers.hpp"

#include <wildfire/sand/material_file.hpp>
#include <wildfire/sand/scenarios.hpp>

namespace wildfire::cli {
namespace {

SandMap loadSandMap(const Input& input, const SandMaterials& materials) {
    if (!input.file)
        return makeSandScenario(input.source, input.options.scenario, materials);
    if (input.extension() == ".png")
        return readSandPicture(input.content(), materials);
    SandFile file = readSand(input.content(), materials);
    for (const std::string& warning : file.warnings)
        input.console.warn(warning);
    return std::move(file.map);
}

/// Forbids an in-place save if `map` has cells of materials that `replacement` lacks.
void protectDroppedMaterials(const SandMap& map, const SandMaterials& replacement,
                             FilePlan& files) {
    const std::vector<SandMaterial>& materials = map.settings.materials.materials;
    std::vector<std::uint64_t> cellCounts(materials.size());
    for (const SandId id : map.cells)
        ++cellCounts.at(id);
    Names droppedNames;
    std::uint64_t droppedCells = 0;
    for (std::size_t id = kSandEmpty + 1; id < materials.size(); ++id) {
        if (cellCounts[id] > 0 && !replacement.find(materials[id].name)) {
            droppedNames.push_back(materials[id].name);
            droppedCells += cellCounts[id];
        }
    }
    if (droppedCells > 0)
        files.forbidUpdate(kSaveRole, formatText("--rules drops {}, as it has no {}",
                                                 formatCount(droppedCells, "cell"),
                                                 joinAlternatives(droppedNames)));
}

Overlay parseSandOverlay(std::string_view text) {
    return parseChoice<Overlay>("overlay", text, {{"temperature", Overlay::Temperature}});
}

} // namespace

OptionTable listSandOptions(SolverOptions& options) {
    const auto side = integerRange(1, Grid::kMaxSide);
    return {{"Sand",
             {
                 {"--width N", "The scenario's cells from left to right",
                  store(options.scenario.width, side), kForScene},
                 {"--height N", "The scenario's cells from top to bottom",
                  store(options.scenario.height, side), kForScene},
                 {"--rules NAME|FILE", "standard (default), classic or FILE.toml",
                  store(options.rules), kForScene},
                 {"--as-sand", "Take a PNG for a picture of sand, not a heightmap", {}, kForScene},
                 {"--changes FILE.jsonl", R"(Lines like {"tick":3,"material":"oil","from":[9,2]})",
                  store(options.changes, parsePath)},
                 {"--dispatch MODE", "frontier (default) or full; same results",
                  store(options.dispatch, parseDispatch), kForRun | kForReplay},
                 {"--overlay NAME", "temperature, instead of the materials",
                  store(options.fire.overlay, parseSandOverlay)},
                 {"--capture FILE", "The final grid, as .sand", store(options.capture, parsePath)},
                 makeScaleOption(options),
                 {"--export-fixture FILE", "Write the whole grid as .sand",
                  store(options.exportFixture, parsePath), kForPreview},
             }}};
}

SandMaterials loadSandRules(const std::string& rules, FilePlan& files, Console& console) {
    // The second is the name of every solver's default.
    if (rules == "standard" || rules == "wildfire")
        return SandMaterials::standard();
    if (rules == "classic")
        return SandMaterials::classic();
    if (getLowerCaseExtension(rules) != ".toml")
        fail(
            ErrorCode::InvalidArgument,
            "there are no sand rules \"{}\"; choose standard, classic or a file that ends in .toml",
            rules);
    SandMaterialFile file = readSandMaterials({files.read("--rules", pathFromUtf8(rules)), rules});
    for (const std::string& warning : file.warnings)
        console.warn(warning);
    return std::move(file.materials);
}

SceneDescription loadSand(Input& input) {
    const SolverOptions& options = input.options;
    input.rejectUnlessScenario({"--width", "--height"});
    input.rejectForSave({"--seed"});
    if (input.extension() != ".png")
        input.rejectOptions({"--as-sand"}, "is for a PNG");

    const SandMaterials materials =
        loadSandRules(options.rules.value_or("standard"), input.files, input.console);
    SceneDescription scene = input.savedScene ? std::move(*input.savedScene)
                                              : SceneDescription(loadSandMap(input, materials));
    scene.plan.name = input.name;
    SandSettings& settings = scene.sand().settings;
    settings.seed = input.seed.value_or(settings.seed);
    settings.sleep = options.dispatch != Dispatch::Full;
    if (options.rules && getLowerCaseExtension(*options.rules) == ".toml")
        scene.rulesFile = *options.rules;
    if (options.rules && scene.save) {
        protectDroppedMaterials(scene.sand(), materials, input.files);
        scene.newSandMaterials = materials;
    }

    // Strokes that a save has queued already need no skipping: painting twice in a tick leaves the
    // same materials as painting once.
    if (const std::optional<Path>& path = options.changes) {
        scene.sandStrokes = readSandStrokes({input.files.read("--changes", *path), path->string()},
                                            scene.newSandMaterials.value_or(settings.materials));
        skipPastChanges(scene.sandStrokes, scene.startTick, *path, input.console);
    }
    return scene;
}

std::string describeSand(const SceneDescription& scene) {
    const SandSettings& settings = scene.sand().settings;
    return formatText("{}, {}x{} cells, {}, seed {}", escapeUnprintable(scene.name()),
                      settings.width, settings.height,
                      formatCount(settings.materials.materials.size(), "material"), settings.seed);
}

} // namespace wildfire::cli
