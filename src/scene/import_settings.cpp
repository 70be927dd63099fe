#include "scene/import_settings.hpp"

#include "base/format.hpp"
#include "formats/names.hpp"
#include "scene/field_range.hpp"

#include <wildfire/gltf.hpp>
#include <wildfire/level.hpp>
#include <wildfire/timberborn.hpp>

#include <algorithm>

namespace wildfire::scenefile {
namespace {

std::vector<ImportSetting> makeLevelSettings() {
    using enum ImportSetting::Type;
    const Keys meshes = {".gltf", ".glb"};
    const Keys levels = {".vox", ".gltf", ".glb", ".png", ".r16", ".raw", ".asc", ".tif", ".tiff"};
    const Keys landscapes = {".png", ".r16", ".raw", ".asc", ".tif", ".tiff"};
    constexpr int kMaxBand = 65535;
    const Keys raw = {".r16", ".raw"};
    // clang-format off
    return {
        {"materials", "--material KEY=KIND", MaterialRules, levels,
         "Of a palette entry, #colour, code or name"},
        {"cellSize", "--cell-size M", Number, meshes, "Of a mesh, in metres (default suits its size)",
         getFieldRange<GltfSettings>("cellSize")},
        {"entities", "--entities NAMES", Name, meshes, "Nodes that take damage, such as 'House*,Tree*'"},
        {"frame", "--vox-frame N", Integer, {".vox"}, "Of a .vox animation (default 0)",
         getFieldRange<VoxSettings>("frame")},
        {"relief", "--relief N", Integer, landscapes,
         "Layers from the lowest ground to the highest",
         getFieldRange<LandscapeSettings>("relief"),
         "20", "Layers from the lowest ground to the highest."},
        {"verticalScale", "--vertical-scale F", Number, landscapes,
         "Or layers for each unit of height",
         getFieldRange<LandscapeSettings>("verticalScale")},
        {"waterLevel", "--water-level H", Number, landscapes,
         "Flood the ground below it, in the file's units",
         getFieldRange<LandscapeSettings>("waterLevel"),
         "0", "Floods the ground below it, in the file's units."},
        {"cover", "--cover KIND", Name, landscapes,
         "Of the ground: grass (default), brush, crop, rock...", {},
         "\"grass\"", "Or brush, crop, soil or rock."},
        {"woods", "--woods PERCENT", Integer, landscapes,
         "How much of the cover has trees (default 35)",
         getFieldRange<LandscapeSettings>("woods"),
         "35", "The percentage of the cover that has trees."},
        {"fuels", "--fuels FILE", File, landscapes,
         "Fuel codes as .tif or .asc, instead of those two"},
        {"fuelTable", "--fuel-table TABLE", NameOrFile, landscapes,
         "anderson, scott-burgan, fbp, kitral or FILE.csv"},
        {"band", "--band N", Integer, {".tif", ".tiff"},
         "Of a GeoTIFF input with several (default 1)", {1, kMaxBand}},
        {"fuelBand", "--fuel-band N", Integer, landscapes, "The same for --fuels", {1, kMaxBand}},
        {"squareSize", "--square-size F", Number, landscapes,
         "A square's side in the heights' unit, for slopes",
         getFieldRange<LandscapeSettings>("squareSize")},
        {"windSpeed", "--wind-speed FILE", File, landscapes, "Local winds in m/s, as .tif or .asc"},
        {"windDirection", "--wind-direction FILE", File, landscapes,
         "Where they come from, in degrees from north"},
        {"heightEncoding", "--height-encoding NAME", Name, {".png"},
         "Of a PNG: gray, terrarium or mapbox"},
        {"width", "--width N", Integer, raw,
         "Of an .r16 or .raw file that is not square",
         getFieldRange<RawHeightmapSettings>("width")},
        {"bigEndian", "--big-endian", Flag, raw, "An .r16 or .raw file has its high bytes first"},
        {"maxCells", "--max-cells N", Integer, levels,
         formatText("Resample anything larger (default {})", kDefaultMaxCells),
         getFieldRange<LandscapeSettings>("maxCells")},
    };
    // clang-format on
}

std::vector<ImportSetting> makeTimberbornSettings() {
    using enum ImportSetting::Type;
    constexpr int kUnreachableMoisture = 17;
    const Keys timber = {".timber"};
    const TimberbornSettings defaults;
    // clang-format off
    return {
        {"groundCover", "--ground-cover KIND", Name, timber,
         "On exposed soil: grass (default), brush or bare",
         {}, nullptr, "", {"grass", "brush", "bare"}},
        {"dampMoisture", "--damp-moisture N", Integer, timber,
         formatText("Soil moisture that damps the cover (default {})", defaults.dampMoisture),
         {1, kUnreachableMoisture}},
        {"wetMoisture", "--wet-moisture N", Integer, timber,
         formatText("Soil moisture that soaks it; 17 is never (default {})", defaults.wetMoisture),
         {1, kUnreachableMoisture}},
        {"coveredStep", "--covered-step N", Integer, timber,
         formatText("Tallest step that the cover climbs (default {})", defaults.tallestCoveredStep),
         {0, Grid::kMaxSide}},
        {"catalogue", "--catalogue FILE", FileList, timber, "Templates to add or replace"},
    };
    // clang-format on
}

std::vector<ImportSetting> makeImportSettings() {
    std::vector<ImportSetting> settings = makeLevelSettings();
    std::ranges::move(makeTimberbornSettings(), std::back_inserter(settings));
    return settings;
}

} // namespace

std::span<const ImportSetting> listImportSettings() {
    static const std::vector<ImportSetting> kSettings = makeImportSettings();
    return kSettings;
}

const ImportSetting& getImportSetting(std::string_view key) {
    return *std::ranges::find(listImportSettings(), key, &ImportSetting::key);
}

bool isMeshExtension(std::string_view extension) {
    return std::ranges::contains(getImportSetting("cellSize").extensions, extension);
}

void rejectInapplicableSettings(const ImportSettingReader& reader, std::string_view extension) {
    for (const ImportSetting& setting : listImportSettings()) {
        if (!reader.has(setting) || reader.isAlwaysApplicable(setting) ||
            std::ranges::contains(setting.extensions, extension))
            continue;
        // An invalid value is reported first.
        if (setting.range.isBounded())
            reader.readNumber(setting);
        if (!setting.choices.empty())
            reader.readChoice(setting);
        reader.reject(setting, formatText("is for a {} source{}{}",
                                          formats::formatAlternatives(setting.extensions),
                                          extension.empty() ? "" : ", not for ", extension));
    }
}

} // namespace wildfire::scenefile
