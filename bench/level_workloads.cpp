// Measures how import time scales with a level's size.
#include "workload.hpp"

#include "base/checks.hpp"
#include "base/text.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/gltf.hpp>
#include <wildfire/image.hpp>
#include <wildfire/level.hpp>

#include <cstdlib>

namespace wildfire::bench {
namespace {

constexpr int kLevelCopies = 10;
constexpr int kImports = 5;
constexpr int kMaxHillHeight = 255;
constexpr int kMaxModelSide = 256;

/// From 0 to kMaxHillHeight. Each tile is a pyramid.
int getHillHeight(Size tile, int x, int y) {
    const int east = std::abs(2 * (x % tile.width) - tile.width) * kMaxHillHeight / tile.width;
    const int north = std::abs(2 * y - tile.height) * kMaxHillHeight / tile.height;
    return kMaxHillHeight - std::max(east, north);
}

std::string encodeHillsAsAsc(Size tile, int copies) {
    Raster raster = {"hills", tile.width * copies, tile.height};
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0; x < raster.width; ++x)
            raster.values.push_back(static_cast<float>(getHillHeight(tile, x, y)) * 1.25F);
    }
    return writeAsc(raster);
}

std::string encodeHillsAsPng(Size tile, int copies) {
    Image image({tile.width * copies, tile.height});
    auto pixel = image.pixels().begin();
    for (int y = image.height() - 1; y >= 0; --y) {
        for (int x = 0; x < image.width(); ++x) {
            const auto level = static_cast<std::uint8_t>(getHillHeight(tile, x, y));
            *pixel++ = {level, level, level};
        }
    }
    const std::vector<std::byte> bytes = encodePng(image);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string encodeWords(std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int byteIndex = 0; byteIndex < 4; ++byteIndex)
            bytes += static_cast<char>(value >> (8 * byteIndex));
    }
    return bytes;
}

std::string voxChunk(const char* tag, const std::string& content) {
    return tag + encodeWords({std::ssize(content), 0}) + content;
}

std::string voxModel(Size tile) {
    constexpr int kGrey = 250; // These two are of the editor's own palette.
    constexpr int kGreen = 228;
    std::string voxels;
    for (int y = 0; y < tile.height; ++y) {
        for (int x = 0; x < tile.width; ++x) {
            const int top = getHillHeight(tile, x, y) * (tile.depth - 1) / kMaxHillHeight;
            for (int z = 0; z <= top; ++z)
                voxels += {static_cast<char>(x), static_cast<char>(y), static_cast<char>(z),
                           static_cast<char>(z < top ? kGrey : kGreen)};
        }
    }
    return voxChunk("SIZE", encodeWords({tile.width, tile.height, tile.depth})) +
           voxChunk("XYZI", encodeWords({std::ssize(voxels) / 4}) + voxels);
}

/// A model for each copy, in a row along x.
std::string encodeHillsAsVox(Size tile, int copies) {
    requireRange("a model's side", std::max({tile.width, tile.height, tile.depth}), 1,
                 kMaxModelSide);
    std::string chunks;
    std::string group = encodeWords({0, 0, copies});
    for (int copy = 0; copy < copies; ++copy) {
        const int node = 1 + 2 * copy;
        const std::string shift = formatText("{} 0 0", copy * tile.width);
        const std::string frame =
            encodeWords({1, 2}) + "_t" + encodeWords({std::ssize(shift)}) + shift;
        chunks += voxModel(tile);
        chunks += voxChunk("nTRN", encodeWords({node, 0, node + 1, -1, 0, 1}) + frame);
        chunks += voxChunk("nSHP", encodeWords({node + 1, 0, 1, copy, 0}));
        group += encodeWords({node});
    }
    chunks += voxChunk("nGRP", group);
    return "VOX " + encodeWords({150}) + "MAIN" + encodeWords({0, std::ssize(chunks)}) + chunks;
}

/// One mesh of a row of hills, with 4x4 quads over each cell of 1 m. Each hill is a closed solid.
std::string encodeHillsAsGlb(Size tile, int copies) {
    constexpr int kQuadsPerCell = 4;
    const Size quads = {tile.width * kQuadsPerCell, tile.height * kQuadsPerCell};
    const auto rowLength = static_cast<std::uint32_t>(quads.width + 1);
    const std::uint32_t layerSize = rowLength * (quads.height + 1);
    std::vector<Vector3> positions;
    std::vector<std::uint32_t> indices;
    // Each hill has an upper and a lower sheet, which meet at its edge.
    for (int sheet = 0; sheet < 2 * copies; ++sheet) {
        const int west = sheet / 2 * (quads.width + kQuadsPerCell);
        const bool isUpper = sheet % 2 == 0;
        for (std::uint32_t vertex = 0; vertex < layerSize; ++vertex) {
            const auto x = static_cast<int>(vertex % rowLength);
            const auto y = static_cast<int>(vertex / rowLength);
            const int height = isUpper ? getHillHeight(quads, x, y) * tile.depth : 0;
            positions.push_back({static_cast<float>(west + x) / kQuadsPerCell,
                                 static_cast<float>(height) / kMaxHillHeight,
                                 static_cast<float>(-y) / kQuadsPerCell});
            if (x == quads.width || y == quads.height)
                continue;
            const std::uint32_t first = sheet * layerSize + vertex;
            const std::uint32_t second = first + (isUpper ? 1 : rowLength);
            const std::uint32_t third = first + (isUpper ? rowLength : 1);
            indices.insert(indices.end(),
                           {first, second, third, third, second, first + rowLength + 1});
        }
    }
    const std::string_view positionBytes = asText(std::as_bytes(std::span(positions)));
    const std::string_view indexBytes = asText(std::as_bytes(std::span(indices)));
    const auto bufferSize = std::ssize(positionBytes) + std::ssize(indexBytes);
    std::string json = formatText(
        R"({{"asset":{{"version":"2.0"}},"nodes":[{{"mesh":0}}],
        "materials":[{{"pbrMetallicRoughness":{{"baseColorFactor":[0.1,0.4,0.05,1]}}}}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1,"material":0}}]}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{0}}},
          {{"bufferView":0,"byteOffset":{1},"componentType":5125,"type":"SCALAR","count":{2}}}],
        "bufferViews":[{{"buffer":0,"byteLength":{3}}}],"buffers":[{{"byteLength":{3}}}]}})",
        positions.size(), positionBytes.size(), indices.size(), bufferSize);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    constexpr int kHeaderBytes = 28;
    std::string file =
        "glTF" + encodeWords({2, kHeaderBytes + std::ssize(json) + bufferSize, std::ssize(json)}) +
        "JSON" + json + encodeWords({bufferSize}) + std::string("BIN\0", 4);
    file.append(positionBytes).append(indexBytes);
    return file;
}

/// No resampling, which would favour the larger file.
constexpr std::uint64_t kEveryCell = std::uint64_t{1} << 30U;

Level importVox(const Source& source, Size /*tile*/) {
    return readVox(source, {.maxCells = kEveryCell});
}

Level importGltf(const Source& source, Size /*tile*/) {
    return {readGltf(source, {.cellSize = 1, .maxCells = kEveryCell}).map};
}

template <Raster (*kRead)(const Source&)>
Level importHills(const Source& source, Size tile) {
    return makeLandscape(kRead(source), {.relief = tile.depth, .maxCells = kEveryCell});
}

/// The size is that of one hill. The floor is its file, imported in turn with one of ten hills.
template <std::string (*kWrite)(Size, int), Level (*kImport)(const Source&, Size)>
Result timeTenfoldImport(const Device& device, const Case& row, Pacing /*pacing*/) {
    struct Import {
        std::string file;
        Samples times = {};

        /// Keep every map; otherwise only the small one would reuse already mapped memory.
        std::vector<Level> levels = {};

        std::uint64_t bytes() const {
            const FireMap& map = levels.back().map;
            return file.size() + std::span(map.cells).size_bytes() +
                   std::span(map.materials).size_bytes();
        }
    };
    Import one = {kWrite(row.size, 1)};
    Import tenfold = {kWrite(row.size, kLevelCopies)};
    for (int repeat = 0; repeat < kImports; ++repeat) {
        for (Import* each : {&one, &tenfold}) {
            const Source source = {std::as_bytes(std::span(each->file)), "hills"};
            each->times.add(
                measureMicroseconds([&] { each->levels.push_back(kImport(source, row.size)); }));
        }
    }
    const double microseconds = tenfold.times.median().value_or(0);
    return {.row = row,
            .microseconds = microseconds,
            .floorMicroseconds = one.times.median(),
            .hostMicroseconds = microseconds,
            .digest = FireSim(device, tenfold.levels.back().map).digest(),
            .memoryBytes = tenfold.bytes(),
            .floorMemoryBytes = one.bytes()};
}

} // namespace

std::vector<Workload> levelWorkloads() {
    const std::vector<Size> hill = {{96, 96, 16}};
    return {
        {"fire", "vox-x10", hill, hill, timeTenfoldImport<encodeHillsAsVox, importVox>},
        {"fire",
         "gltf-x10",
         {{32, 32, 8}},
         {{32, 32, 8}},
         timeTenfoldImport<encodeHillsAsGlb, importGltf>},
        {"fire", "heightmap-x10", hill, hill,
         timeTenfoldImport<encodeHillsAsPng, importHills<readHeightmap>>},
        {"fire", "asc-x10", hill, hill, timeTenfoldImport<encodeHillsAsAsc, importHills<readAsc>>}};
}

} // namespace wildfire::bench
