// Imports heightmaps, elevation grids and fuel grids.
#include "base/checks.hpp"
#include "base/paths.hpp"
#include "fire/levels/fuel_grid.hpp"
#include "fire/levels/grid_content.hpp"
#include "scene/import_context.hpp"

#include <algorithm>

namespace wildfire::scenefile {
namespace {

/// Nothing if exactly one table matches. Otherwise the first match under which most squares burn,
/// or else the US codes, with any other code as foliage.
std::optional<FuelTable> guessAmbiguousTable(const Raster& fuels,
                                             std::span<const MaterialRule> rules) {
    const scene::CodeCounts codes = scene::countFuelCodes(fuels);
    const std::vector<FuelTable> matches = scene::findMatchingTables(codes, rules);
    if (matches.size() == 1)
        return std::nullopt;
    for (const FuelTable& table : matches) {
        std::int64_t fuelSurplus = 0;
        for (const auto& [code, count] : codes) {
            const auto kind =
                scene::resolveFuelCode(code, table, rules).value_or(MaterialKind::Air);
            fuelSurplus +=
                static_cast<std::int64_t>(count) * (getDefaultCell(kind).canBurn() ? 1 : -1);
        }
        if (fuelSurplus > 0)
            return table;
    }
    FuelTable table = scene::makeCombinedUsTable();
    for (const auto& [code, count] : codes) {
        if (!scene::resolveFuelCode(code, table, rules))
            table.rules.push_back({.first = code, .last = code, .kind = MaterialKind::Foliage});
    }
    return table;
}

/// Adds the coordinate system of a .prj file beside an .asc. `bandKey` names a setting.
Raster readGridWithPrj(const ImportContext& context, const InputFile& file,
                       std::string_view bandKey) {
    std::optional<int> band;
    context.read(bandKey, band);
    Raster raster = readGrid(file, band);
    if (file.extension != ".asc" || !raster.georeference)
        return raster;
    std::filesystem::path path = pathFromUtf8(file.name);
    path.replace_extension(path.extension() == ".ASC" ? ".PRJ" : ".prj");
    std::vector<std::byte> bytes;
    try {
        bytes = context.reader.readSidecar(path);
        raster.georeference->wkt = readPrj({bytes, path.string()});
    } catch (const Error& error) {
        if (!bytes.empty()) // The file is optional.
            raster.notices.push_back(
                formatText("its coordinate system is ignored: {}", error.what()));
    }
    return raster;
}

LandscapeSettings readLandscapeSettings(const ImportContext& context) {
    if (!context.has("fuels"))
        context.reject({"fuelBand"}, formatText("needs {}", context.getName("fuels")));
    if (context.has("fuels"))
        context.reject({"cover", "woods"},
                       formatText("cannot go with {}, which gives each square its own cover",
                                  context.getName("fuels")));
    auto settings = context.readLevelSettings<LandscapeSettings>();
    settings.seed = context.options.seed.value_or(settings.seed);
    context.read("relief", settings.relief);
    context.read("verticalScale", settings.verticalScale);
    context.read("waterLevel", settings.waterLevel);
    context.read("woods", settings.woodsPercent);
    context.read("squareSize", settings.squareSize);
    settings.rules = context.options.levelRules;
    if (!settings.rules.materialSpread)
        context.reject({"windSpeed", "windDirection"}, "needs the rules natural");
    context.readFiles("windSpeed",
                      [&](const InputFile& file) { settings.windSpeed = readGrid(file); });
    context.readFiles("windDirection",
                      [&](const InputFile& file) { settings.windDirection = readGrid(file); });
    context.readText("cover", [&](std::string_view name) {
        settings.cover = parseMaterialRule("0", name).kind;
    });
    context.readFiles("fuels", [&](const InputFile& file) {
        settings.fuels = readGridWithPrj(context, file, "fuelBand");
    });
    context.readText("fuelTable", [&](std::string_view name) {
        settings.fuelTable = FuelTable::findPreset(name);
        if (!settings.fuelTable && !name.contains('.'))
            fail(ErrorCode::InvalidArgument,
                 "unknown fuel table \"{}\"; choose anderson, scott-burgan, fbp, kitral or a "
                 ".csv file",
                 name);
    });
    if (!settings.fuelTable)
        context.readFiles("fuelTable", [&](const InputFile& file) {
            settings.fuelTable = readFuelTable(file.source());
        });
    return settings;
}

Raster readPngHeights(const ImportContext& context) {
    try {
        return readHeightmap(context.file.source());
    } catch (const Error&) {
        if (!context.options.guessesAmbiguousInput)
            throw;
        // This throws again if the file is damaged, and succeeds if only its encoding is
        // unknown.
        Raster raster = decodeHeightmap(context.file.source(), HeightEncoding::Gray);
        raster.notices.emplace_back("its colours match no height encoding, and are read by "
                                    "brightness; set heightEncoding to choose one");
        return raster;
    }
}

Raster readSourceRaster(const ImportContext& context) {
    std::optional<HeightEncoding> encoding;
    context.readText("heightEncoding",
                     [&](std::string_view name) { encoding = parseHeightEncoding(name); });
    RawHeightmapSettings raw = {.allows8Bit = context.file.extension == ".raw"};
    context.read("width", raw.width);
    context.read("bigEndian", raw.isBigEndian);
    return context.parseSource([&] {
        if (isGridExtension(context.file.extension))
            return readGridWithPrj(context, context.file, "band");
        if (context.file.extension != ".png")
            return readRawHeightmap(context.file.source(), raw);
        return encoding ? decodeHeightmap(context.file.source(), *encoding)
                        : readPngHeights(context);
    });
}

/// For a grid source with no cover or fuel grid: sets `settings.fuels` if it holds fuel codes.
void detectFuelGrid(const ImportContext& context, Raster& raster, LandscapeSettings& settings) {
    const scene::GridContent content = scene::detectGridContent(raster, settings);
    if (content == scene::GridContent::Fuels)
        settings.fuels = raster;
    if (content != scene::GridContent::Ambiguous)
        return;
    if (!context.options.guessesAmbiguousInput)
        fail(ErrorCode::InvalidArgument,
             "{0}: its values could be heights or fuel codes; give --relief N if they are "
             "heights, or --fuels {0} if they are fuel codes",
             raster.name);
    raster.notices.emplace_back(
        "its values are read as heights; if they are fuel codes, set fuels in place of source");
}

} // namespace

Level importLandscape(const ImportContext& context, std::vector<std::string>& fuelNotices) {
    LandscapeSettings settings = readLandscapeSettings(context);
    Raster raster = readSourceRaster(context);
    if (isGridExtension(context.file.extension) && !settings.fuels && !context.has("cover") &&
        !context.has("woods"))
        detectFuelGrid(context, raster, settings);
    if (!settings.fuels) {
        // An empty table of materials names no code.
        context.reject(settings.materials.empty() ? Keys{"fuelTable"}
                                                  : Keys{"fuelTable", "materials"},
                       formatText("names codes of a fuel grid; give a .tif or .asc file as {}",
                                  context.getName("fuels")));
        return context.parseSource([&] { return makeLandscape(raster, settings); });
    }

    const Raster& fuels = *settings.fuels;
    const bool isFlat = scene::isSameGrid(fuels, raster);
    if (!context.options.guessesAmbiguousInput) {
        if (std::ranges::all_of(fuels.values, scene::isMissingCode))
            fail(ErrorCode::BadFile, "{}: none of its squares has data", fuels.name);
        if (isFlat)
            context.reject({"relief", "verticalScale", "waterLevel"},
                           "needs an elevation, and the input is the fuel grid");
    }
    return context.parseSource([&] {
        if (context.options.guessesAmbiguousInput && !settings.fuelTable) {
            settings.fuelTable = guessAmbiguousTable(fuels, settings.materials);
            if (settings.fuelTable)
                fuelNotices.push_back(formatText(
                    "{}: its fuel codes do not identify one table, and are read as {}; set "
                    "fuelTable to choose one",
                    fuels.name, settings.fuelTable->name));
        }
        return isFlat ? makeFlatLandscape(settings) : makeLandscape(raster, settings);
    });
}

} // namespace wildfire::scenefile
