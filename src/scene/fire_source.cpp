#include "scene/fire_source.hpp"

#include "base/checks.hpp"
#include "scene/import_context.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/fire/fixture.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/timberborn.hpp>

#include <list>
#include <ranges>

namespace wildfire::scenefile {
namespace {

WorldFire withDefaultConsequences(WorldFire fire) {
    if (fire.settlement)
        fire.consequences = defaultConsequences();
    return fire;
}

ImportedFire importFixture(const ImportContext& context) {
    Fixture fixture =
        context.parseSource([&] { return readFixtureWithRules(context.file.source()); });
    return {WorldFire{std::move(fixture.map), fixture.rules}};
}

ImportedFire importTimberborn(const ImportContext& context) {
    constexpr std::array kCovers = {cells::kGrass, cells::kBrush, cells::kBare};
    TimberbornSettings settings;
    if (context.has("groundCover"))
        settings.groundCover =
            kCovers.at(context.reader.readChoice(getImportSetting("groundCover")));
    context.read("dampMoisture", settings.dampMoisture);
    context.read("wetMoisture", settings.wetMoisture);
    context.read("coveredStep", settings.tallestCoveredStep);
    std::list<InputFile> catalogues;
    context.readFiles("catalogue", [&](InputFile file) {
        settings.catalogues.push_back(catalogues.emplace_back(std::move(file)).source());
    });

    TimberbornWorld world =
        context.parseSource([&] { return readTimberborn(context.file.source(), settings); });
    ImportedFire imported = {
        withDefaultConsequences({.map = std::move(world.map),
                                 .settlement = std::move(world.settlement),
                                 .hydrology = std::move(world.report.hydrology)})};
    imported.scene.unknownTemplates = std::move(world.report.unknownTemplates);
    return imported;
}

ImportedFire importMesh(const ImportContext& context) {
    GltfSettings settings = {.cellSize = context.options.defaultCellSize,
                             .fireMaterials = context.options.addFireMaterials({})};
    context.read("cellSize", settings.cellSize);
    context.read("maxCells", settings.maxCells);
    context.readMaterialRules([&](std::string_view key, std::string_view material) {
        settings.materials.push_back({std::string(key), std::string(material)});
    });
    context.readText("entities", [&](std::string_view list) {
        for (const auto name : std::views::split(list, ',')) {
            std::string& pattern = settings.entities.emplace_back(name.begin(), name.end());
            pattern.erase(0, pattern.find_first_not_of(' '));
        }
    });
    settings.readFile = [&](const std::filesystem::path& path) {
        return context.reader.readSidecar(path);
    };
    GltfLevel level =
        context.parseSource([&] { return readGltf(context.file.source(), settings); });
    ImportedFire imported = {withDefaultConsequences({.map = std::move(level.map),
                                                      .rules = context.options.levelRules,
                                                      .settlement = std::move(level.settlement)}),
                             std::move(level.notices)};
    imported.scene.isLevel = true;
    imported.scene.plan.settings.placement = level.placement;
    imported.scene.meshSurfaces = std::move(level.surfaces);
    return imported;
}

Level readVoxLevel(const ImportContext& context) {
    auto settings = context.readLevelSettings<VoxSettings>();
    context.read("frame", settings.frame);
    Level level = context.parseSource([&] { return readVox(context.file.source(), settings); });
    level.rules = context.options.levelRules;
    return level;
}

ImportedFire importLevel(const ImportContext& context) {
    std::vector<std::string> fuelNotices;
    Level level = context.file.extension == ".vox" ? readVoxLevel(context)
                                                   : importLandscape(context, fuelNotices);
    ImportedFire imported = {WorldFire{std::move(level.map), level.rules}, std::move(level.notices),
                             std::move(fuelNotices)};
    imported.scene.isLevel = true;
    imported.scene.georeference = level.georeference;
    imported.scene.levelMaterials = std::move(level.materials);
    return imported;
}

} // namespace

bool isGridExtension(std::string_view extension) {
    return extension == ".asc" || extension == ".tif" || extension == ".tiff";
}

Raster readGrid(const InputFile& file, std::optional<int> band) {
    if (file.extension.starts_with(".tif"))
        return readGeoTiff(file.source(), band);
    if (band.value_or(1) != 1)
        fail(ErrorCode::BadFile, "{}: it has no band {}; only a GeoTIFF has several", file.name,
             band.value_or(1));
    return readAsc(file.source());
}

Keys listFireExtensions() {
    return {".vox", ".gltf", ".glb",  ".png",    ".r16", ".raw",
            ".asc", ".tif",  ".tiff", ".timber", ".json"};
}

ImportedFire importFire(const InputFile& file, const ImportSettingReader& reader,
                        const FireImport& options) {
    const bool isTimberborn = file.extension == ".timber" ||
                              (file.extension == ".json" && isTimberbornJson(file.source()));
    rejectInapplicableSettings(reader, isTimberborn ? ".timber" : file.extension);
    const ImportContext context = {file, reader, options};
    if (isMeshExtension(file.extension))
        return importMesh(context);
    ImportedFire imported = isTimberborn                ? importTimberborn(context)
                            : file.extension == ".json" ? importFixture(context)
                                                        : importLevel(context);
    // This comes last, so that the user's materials can change the file's and the fuel models.
    FireMaterials& materials = imported.scene.fire().map.fireMaterials;
    materials = options.addFireMaterials(materials);
    return imported;
}

void replaceRules(WorldFire& fire, const FireRules& rules) {
    const bool hasSlopeField = fire.rules.materialSpread && fire.rules.slopeEffect == 0 &&
                               !fire.map.windField.winds().empty();
    fire.rules = rules;
    if (hasSlopeField)
        fire.rules.slopeEffect = 0;
}

WorldFire loadFireScenario(std::string_view name, const ScenarioSettings& settings) {
    WorldFire fire = {makeFireScenario(name, settings)};
    fire.settlement = settlementOf(fire.map);
    return withDefaultConsequences(std::move(fire));
}

} // namespace wildfire::scenefile
