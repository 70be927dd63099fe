// The targets for users' files and options. What a reader accepts must also survive its writer.
#include "fuzz/targets.hpp"

#include "base/format.hpp"
#include "cli/forest/mass_loss.hpp"
#include "cli/solvers.hpp"
#include "cli/value_parsers.hpp"
#include "consequences/io/timberborn/catalogue.hpp"
#include "formats/document.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/fire/capture.hpp>
#include <wildfire/fire/fixture.hpp>
#include <wildfire/forest/files.hpp>
#include <wildfire/gltf.hpp>
#include <wildfire/level.hpp>
#include <wildfire/sand/files.hpp>
#include <wildfire/sand/material_file.hpp>
#include <wildfire/timberborn.hpp>
#include <wildfire/water/files.hpp>
#include <wildfire/world/scene_file.hpp>

#include "base/system.hpp"
#include "fire/levels/grid_content.hpp"
#include "runtime/bytes.hpp"
#include "scene/ignition.hpp"

#include <zlib.h>

#include <algorithm>

namespace wildfire::fuzz {
namespace {

/// Larger maps take longer to make, and run no other code.
constexpr std::uint64_t kMaxCells = 8192;

/// Calls a reader, whose errors must name the file.
template <typename Read, typename... Arguments>
auto readFrom(Input input, const Read& read, const Arguments&... arguments) {
    try {
        return read(makeSource(input), arguments...);
    } catch (const Error& error) {
        expect(std::string_view(error.what()).starts_with(kFileName),
               formatText("an error names its file: {}", error.what()));
        throw;
    }
}

/// Reads, writes and reads again. Writing that must give the same text.
template <typename Read, typename Write>
void roundTrip(Input input, const Read& read, const Write& write) {
    const auto value = readFrom(input, read);
    try {
        const std::string text = write(value);
        expect(write(read(makeSource(toInput(text)))) == text,
               "what is written reads back the same");
    } catch (const Error& error) {
        expect(false, formatText("what was read can be written and read back: {}", error.what()));
    }
}

bool isPng(Input input) {
    return toText(input).starts_with("\x89PNG");
}

/// Whether a table of a scene, or one within it, would take seconds to generate.
bool isSlowToGenerate(formats::Value table) {
    constexpr double kMaxSide = 40;
    if (table.kind() != formats::ValueKind::Object)
        return false;
    const std::optional<formats::Value> size = table.find("size");
    bool costs = !size && table.find("scenario");
    if (size && size->kind() == formats::ValueKind::List)
        size->forEachItem([&](formats::Value side) { costs |= side.number() > kMaxSide; });
    table.forEachMember([&](formats::Value member) { costs |= isSlowToGenerate(member); });
    return costs;
}

/// A scene may name the other targets' seeds, and nothing else on the disk.
std::vector<std::byte> readSeed(const std::filesystem::path& path) {
    const std::filesystem::path seeds = WILDFIRE_FUZZ_SEEDS;
    for (const auto& seed : std::filesystem::recursive_directory_iterator(seeds)) {
        if (seed.path().filename() == path)
            return system::readFile(seed.path());
    }
    throw Error(ErrorCode::BadFile, "there is no such seed");
}

void fuzzScene(Input input) {
    if (!isSlowToGenerate(readFrom(input, formats::parseToml).root()))
        readFrom(input, readScene, SceneSettings{.readFile = readSeed});
}

/// An archive that holds `content` as world.json, uncompressed.
binary::Bytes makeZipArchive(Input content) {
    const Input name = toInput("world.json");
    const auto size = static_cast<std::uint32_t>(content.size());
    binary::Writer entry;
    entry.raw(std::array<std::byte, 10>{std::byte{10}}); // Its version, flags, method and time.
    entry.fixed(
        static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(content.data()), size)));
    entry.fixed(size);
    entry.fixed(size);
    entry.fixed(static_cast<std::uint32_t>(name.size()));

    binary::Writer zip;
    for (const Input part : {toInput("PK\3\4"), Input(entry.bytes()), name, content})
        zip.raw(part);
    const auto directoryStart = static_cast<std::uint32_t>(zip.bytes().size());
    const std::array<std::byte, 14> noCommentOrAttributes = {};
    for (const Input part :
         {toInput("PK\1\2\n\3"), Input(entry.bytes()), Input(noCommentOrAttributes), name})
        zip.raw(part);
    const auto directoryEnd = static_cast<std::uint32_t>(zip.bytes().size());
    zip.raw(toInput("PK\5\6"));
    for (const std::uint16_t count : std::array<std::uint16_t, 4>{0, 0, 1, 1})
        zip.fixed(count);
    zip.fixed(directoryEnd - directoryStart);
    zip.fixed(directoryStart);
    zip.fixed(std::uint16_t{0});
    return std::move(zip).bytes();
}

Raster readAnyRaster(Input input) {
    constexpr std::string_view kRawMark = "r16\n";
    constexpr std::string_view kTerrainMark = "rgb\n";
    if (isPng(input))
        return readFrom(input, readHeightmap);
    if (toText(input).starts_with(kTerrainMark))
        return readFrom(input.subspan(kTerrainMark.size()), decodeHeightmap,
                        input.size() % 2 == 0 ? HeightEncoding::Terrarium : HeightEncoding::Mapbox);
    if (toText(input).starts_with("II") || toText(input).starts_with("MM"))
        return readFrom(input, readGeoTiff, std::nullopt);
    if (toText(input).starts_with(kRawMark))
        return readFrom(input.subspan(kRawMark.size()), readRawHeightmap,
                        RawHeightmapSettings{.allows8Bit = true});
    if (toText(input).starts_with("PROJ") || toText(input).starts_with("GEOG"))
        return {kFileName, 2, 2, {0, 1, 2, 3}, Georeference{.wkt = readFrom(input, readPrj)}};
    return readFrom(input, readAsc);
}

/// An error from one parser must not skip the others.
template <typename Parse>
void attempt(const Parse& parse) {
    try {
        parse();
    } catch (const Error& error) {
        expect(error.code() == ErrorCode::InvalidArgument ||
                   error.code() == ErrorCode::LimitExceeded,
               "a bad option is bad usage");
    }
}

/// The text is an option's name, a space and a value.
void fuzzOption(std::string_view text) {
    using namespace cli;
    const std::string_view name = text.substr(0, text.find(' '));
    const std::string_view value = text.substr(std::min(name.size() + 1, text.size()));
    const RawOptions given = {{{std::string(name), {std::string(value)}}}};
    SolverOptions options;
    for (const auto listOptions : {listFireOptions, listForestOptions, listWaterOptions}) {
        for (const OptionGroup& group : listOptions(options)) {
            for (const Option& option : group.options) {
                if (option.binding.parse)
                    attempt([&] { given.parse(option.name(), option.binding.parse); });
            }
        }
    }
    attempt([&] { given.parse("--resolution", parseResolution); });
    attempt([&] { given.parse("--size", parseSize); });
    attempt([&] { given.parse("--camera", parseViewpoint); });
    attempt([&] { given.parse("--look-at", parsePoint); });
    attempt([&] { given.parse("--sun", parseSun); });
    attempt([&] { given.parse("--video", parseVideoPath); });
    if (const std::size_t equals = value.find('='); equals != std::string_view::npos)
        attempt([&] { parseMaterialRule(value.substr(0, equals), value.substr(equals + 1)); });
    expect(escapeUnprintable(value).find_first_of("\x1b\n") == std::string::npos,
           "a name stays text");
}

} // namespace

void fuzzJson(Input input) {
    const std::string_view text = toText(input);
    if (text.starts_with("# capture"))
        roundTrip(input, readCapture, writeCapture);
    else if (text.starts_with("# changes"))
        readFrom(input, readFireChanges, Grid({8, 8, 4}), FireMaterials());
    else if (text.starts_with("# strokes"))
        readFrom(input, readSandStrokes, SandMaterials::classic());
    else if (text.starts_with("# forest"))
        readFrom(input, readForestChanges, 0.05F);
    else if (text.starts_with("# geojson"))
        scenefile::findCoveredColumns(readFrom(input, scenefile::readGeoJson), Grid({8, 8, 4}),
                                      Georeference{500, 7000, 30, 30});
    else
        roundTrip(input, readFixtureWithRules,
                  [](const Fixture& fixture) { return writeFixture(fixture.map, fixture.rules); });
}

void fuzzToml(Input input) {
    const auto consequences = [](const Source& source) {
        return readConsequences(source, {});
    };
    const auto fireMaterials = [](const Source& source) {
        return readFireMaterials(source);
    };
    const auto catalogue = [](const Source& source) {
        return timberborn::Catalogue({&source, 1});
    };
    const std::string_view text = toText(input);
    if (text.starts_with("# rules"))
        roundTrip(input, readRules, writeRules);
    else if (text.starts_with("# fire materials"))
        roundTrip(input, fireMaterials, writeFireMaterials);
    else if (text.starts_with("# consequences"))
        roundTrip(input, consequences, writeConsequences);
    else if (text.starts_with("# catalogue"))
        readFrom(input, catalogue);
    else
        fuzzScene(input);
}

void fuzzSand(Input input) {
    const auto materials = [](const Source& source) {
        return readSandMaterials(source).materials;
    };
    const auto grid = [](const Source& source) {
        return readSand(source, SandMaterials::classic()).map;
    };
    if (toText(input).starts_with("# materials"))
        roundTrip(input, materials, writeSandMaterials);
    else if (isPng(input))
        readFrom(input, readSandPicture, SandMaterials::classic());
    else
        roundTrip(input, grid, writeSand);
}

void fuzzTimber(Input input) {
    const binary::Bytes archive = toText(input).starts_with("PK")
                                      ? binary::Bytes(input.begin(), input.end())
                                      : makeZipArchive(input);
    const bool isBareJson = input.size() % 2 == 1 && isTimberbornJson(makeSource(input));
    readFrom(isBareJson ? input : Input(archive), readTimberborn, TimberbornSettings());
}

void fuzzRaster(Input input) {
    if (toText(input).starts_with("grid_value")) {
        readFrom(input, readFuelTable);
        return;
    }
    const Raster raster = readAnyRaster(input);
    roundTrip(toInput(writeAsc(raster)), readAsc, writeAsc);
    writeGeoTiff(raster);
    scene::detectGridContent(raster, {});
    // The two importers reject different rasters, so the input's size chooses one.
    if (input.size() % 2 == 0)
        makeLandscape(raster, {.maxCells = kMaxCells});
    else
        makeFlatLandscape({.fuels = raster, .maxCells = kMaxCells});
}

void fuzzVox(Input input) {
    if (toText(input).starts_with("glTF") || toText(input).starts_with("{")) {
        const GltfSettings settings = {.materials = {{"*roof*:brown", "thatch"}},
                                       .entities = {"house*"},
                                       .maxCells = kMaxCells,
                                       .readFile = readSeed};
        readFrom(input, readGltf, settings);
        return;
    }
    // The reader ignores the version, so that byte is free to choose a frame.
    constexpr std::size_t kLastOfVersion = 7;
    const int frame = input.size() > kLastOfVersion ? static_cast<int>(input[kLastOfVersion]) : 0;
    readFrom(input, readVox, VoxSettings{.frame = frame, .maxCells = kMaxCells});
}

void fuzzPly(Input input) {
    roundTrip(input, readPlyScenario, writePlyScenario);
}

void fuzzScn(Input input) {
    readFrom(input, readScn, ScnSettings{.readFile = readSeed});
}

void fuzzCommand(Input input) {
    if (toText(input).starts_with("--"))
        fuzzOption(toText(input));
    else
        readFrom(input, cli::readMeasuredCurves);
}

} // namespace wildfire::fuzz
