#include "fire/levels/gltf_file.hpp"
#include "support/expect_error.hpp"
#include "support/require_value.hpp"
#include "support/test_files.hpp"

#include <wildfire/gltf.hpp>

#include <gmock/gmock.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb/stb_image_write.h>

#include <algorithm>

namespace wildfire::test {
namespace {

constexpr const char* kLinearGreen = "0.1,0.4,0.05";
constexpr const char* kLinearBrown = "0.2,0.08,0.02";

GltfLevel readGltfText(const std::string& bytes, GltfSettings settings = {}) {
    settings.cellSize = settings.cellSize.value_or(1);
    return readGltf({std::as_bytes(std::span(bytes)), "levels/test.glb"}, settings);
}

/// The cell at a point of the file's space.
std::uint32_t findCellAt(const GltfLevel& level, Vector3 point) {
    const Vector3 cell = level.placement.toGrid(point);
    return level.map.grid.index(static_cast<int>(cell.x), static_cast<int>(cell.y),
                                static_cast<int>(cell.z));
}

MaterialKind getKindAt(const GltfLevel& level, Vector3 point) {
    return level.map.materials[findCellAt(level, point)].kind();
}

std::ptrdiff_t countCellsOfKind(const GltfLevel& level, MaterialKind kind) {
    return std::ranges::count(level.map.materials, kind, &Material::kind);
}

std::ptrdiff_t countTerrainCells(const GltfLevel& level) {
    return std::ranges::count_if(level.map.cells, &Cell::terrain);
}

std::vector<std::string> listSurfaces(const GltfLevel& level) {
    std::vector<std::string> surfaces;
    surfaces.reserve(level.surfaces.size());
    for (const SurfaceUse& use : level.surfaces)
        surfaces.push_back(use.rule.key + "=" + use.rule.material);
    return surfaces;
}

class Gltf : public testing::Test {
protected:
    int addCubeMesh(int material = -1) {
        return file.addMesh(makeBoxShape({0, 0, 0}, {4, 4, 4}), material);
    }
    GltfLevel read(const GltfSettings& settings = {}) const {
        return readGltfText(file.encodeGlb(), settings);
    }

    testing::AssertionResult isRejected(std::string_view fragment) const {
        return failsWith(ErrorCode::BadFile, {"levels/test.glb", fragment}, [&] { read(); });
    }

    /// A sheet of 8x8 m whose image has a green and a grey half, from west to east.
    void addTexturedSheet(const std::string& image, const std::string& textureMembers = "") {
        file.addItem("images", image);
        file.addItem("textures", R"({"source":0})");
        file.addItem("materials",
                     R"({"name":"atlas","pbrMetallicRoughness":{"baseColorTexture":{"index":0)" +
                         textureMembers + "}}}");
        const int texCoords =
            file.addAccessor<std::array<float, 2>>({{0, 0}, {0, 1}, {1, 1}, {1, 0}}, "VEC2");
        file.addNode("a", file.addMesh(MeshShape().addSheet({0, 0, 0}, {8, 0, 8}), 0,
                                       formatText(R"(,"TEXCOORD_0":{})", texCoords)));
    }

    std::string embedImage(bool isJpeg) {
        constexpr int kSide = 32;
        std::vector<std::array<std::uint8_t, 3>> pixels(std::size_t{kSide} * kSide,
                                                        {128, 128, 128});
        for (std::size_t row = 0; row < kSide; ++row)
            std::fill_n(&pixels[row * kSide], kSide / 2, std::array<std::uint8_t, 3>{40, 160, 40});
        std::vector<char> bytes;
        const auto append = [](void* output, void* data, int size) {
            std::copy_n(static_cast<char*>(data), size,
                        std::back_inserter(*static_cast<std::vector<char>*>(output)));
        };
        if (isJpeg)
            stbi_write_jpg_to_func(append, &bytes, kSide, kSide, 3, pixels.data(), 95);
        else
            stbi_write_png_to_func(append, &bytes, kSide, kSide, 3, pixels.data(), 0);
        return formatText(R"({{"bufferView":{}}})", file.addView(bytes));
    }

    GltfFile file;
};

TEST_F(Gltf, AppliesNestedTransforms) {
    const int child =
        file.addNode("a", addCubeMesh(), R"(,"scale":[2,1,-0.5],"translation":[1,0,0])");
    // A quarter turn about y takes +x to -z.
    const int parent = file.addItem(
        "nodes",
        formatText(R"({{"children":[{}],"rotation":[0,0.70710678,0,0.70710678]}})", child));
    file.addItem(
        "nodes",
        formatText(R"({{"children":[{}],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,100,20,-30,1]}})",
                   parent));
    const GltfLevel level = read();
    EXPECT_EQ(level.map.grid.size(), (Size{2, 8, 4 + 8}));
    EXPECT_EQ(level.placement, (GridPlacement{1, {98, 20, -31}}));
    EXPECT_EQ(countTerrainCells(level), 64);
    EXPECT_EQ(level.map.name, "test");
}

TEST_F(Gltf, ReadsOnlyTheDefaultSceneWithItsInstances) {
    const int mesh = addCubeMesh();
    const int offsets = file.addAccessor<Vector3>({{0, 0, 0}, {5, 0, 0}, {10, 0, 0}}, "VEC3");
    file.addNode(
        "a", mesh,
        formatText(
            R"(,"scale":[2,1,1],"extensions":{{"EXT_mesh_gpu_instancing":{{"attributes":{{"TRANSLATION":{}}}}}}})",
            offsets));
    file.addNode("b", mesh, R"(,"translation":[0,0,10])");
    file.addNode("unused", mesh, R"(,"translation":[0,0,50])");
    file.addItem("scenes", R"({"nodes":[0,1]})");
    const GltfLevel level = read();
    EXPECT_EQ(level.map.grid.size(), (Size{28, 14, 12}));
    EXPECT_EQ(countTerrainCells(level), 3 * 128 + 64);
}

TEST_F(Gltf, ReadsStripsFansAndQuantisedSparsePositions) {
    const int view = file.addView<std::array<std::int16_t, 4>>(
        {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}, {0, 0, 0}}, R"(,"byteStride":8)");
    const int sparseIndices = file.addView<std::uint8_t>({3});
    file.addItem(
        "accessors",
        formatText(
            R"({{"bufferView":{},"type":"VEC3","componentType":5122,"count":4,"sparse":{{"count":1,
            "indices":{{"bufferView":{},"componentType":5121}},"values":{{"bufferView":{}}}}}}})",
            view, sparseIndices, file.addView<std::int16_t>({4, 0, 4})));
    file.addAccessor<std::uint8_t>({0, 1, 3, 2}, "SCALAR", 5121);
    file.addItem("meshes", R"({"primitives":[{"attributes":{"POSITION":0},"mode":5}]})");
    file.addItem("meshes", R"({"primitives":[{"attributes":{"POSITION":0},"mode":6,"indices":1},
                                              {"attributes":{"POSITION":0},"mode":1}]})");
    file.addNode("a", 0);
    file.addNode("b", 1, R"(,"translation":[4,0,0])");
    const GltfLevel level = read();
    EXPECT_EQ(level.map.grid.size(), (Size{8, 4, 1 + 8}));
    EXPECT_EQ(countTerrainCells(level), 32);
}

TEST_F(Gltf, ExternalBufferGivesTheSameMapAsGlb) {
    file.addNode("a", addCubeMesh());
    GltfSettings settings;
    settings.readFile = [&](const std::filesystem::path& path) {
        EXPECT_EQ(path, "levels/my data/a+b.bin");
        const std::string padded = file.buffer() + "padding";
        const auto bytes = std::as_bytes(std::span(padded));
        return std::vector(bytes.begin(), bytes.end());
    };
    const std::string json = "\xEF\xBB\xBF" + file.encodeJson(R"(,"uri":"my%20data\\a+b.bin")");
    EXPECT_EQ(readGltfText(json, settings).map.materials, read().map.materials);
}

TEST_F(Gltf, IntegersMayBeWrittenAsDecimals) {
    addCubeMesh();
    file.addItem("nodes", R"({"mesh":0.0,"scale":[2e0,1,1]})");
    EXPECT_EQ(countTerrainCells(read()), 128);
}

TEST_F(Gltf, SamplesAPngTexture) {
    addTexturedSheet(embedImage(false));
    const GltfLevel level = read();
    EXPECT_THAT(listSurfaces(level), testing::UnorderedElementsAre("atlas:green-ground=grass",
                                                                   "atlas:grey-ground=path"));
    EXPECT_EQ(level.map.materials[findCellAt(level, {3.5F, -0.5F, 1})].colour(), 0x28a228);
    EXPECT_EQ(getKindAt(level, {4.5F, -0.5F, 1}), MaterialKind::Path);
}

TEST_F(Gltf, SamplesAJpegTextureThroughItsTransform) {
    addTexturedSheet(
        embedImage(true),
        R"(,"extensions":{"KHR_texture_transform":{"rotation":1.5707963,"scale":[1,2]}})");
    const GltfLevel level = read();
    EXPECT_EQ(getKindAt(level, {6, -0.5F, 0.5F}), MaterialKind::Grass);
    EXPECT_EQ(getKindAt(level, {6, -0.5F, 2.5F}), MaterialKind::Path);
    EXPECT_EQ(getKindAt(level, {6, -0.5F, 4.5F}), MaterialKind::Grass);
}

TEST_F(Gltf, RejectsAJpegWithAnOversizedHuffmanTable) {
    std::vector<std::uint8_t> jpeg = {0xff, 0xd8, 0xff, 0xc4, 0x10, 0x03, 0};
    jpeg.resize(5000, 0xfe);
    addTexturedSheet(formatText(R"({{"bufferView":{}}})", file.addView(jpeg)));
    EXPECT_TRUE(isRejected("JPEG segment at byte 2"));
}

TEST_F(Gltf, MissingTextureIsAnErrorOnlyIfItsColourDecides) {
    addTexturedSheet(R"({"uri":"absent.png"})");
    EXPECT_TRUE(isRejected("absent.png"));
    EXPECT_THAT(read({.materials = {{"atlas", "grass"}}}).notices,
                testing::ElementsAre(testing::HasSubstr("absent.png")));
}

TEST_F(Gltf, MultipliesByVertexColours) {
    const std::vector<std::array<std::uint8_t, 4>> green(4, {10, 100, 10, 255});
    const int colours = file.addAccessor(green, "VEC4", 5121, R"(,"normalized":true)");
    file.addNode("a", file.addMesh(MeshShape().addSheet({0, 0, 0}, {8, 0, 8}), -1,
                                   formatText(R"(,"COLOR_0":{})", colours)));
    EXPECT_THAT(listSurfaces(read()), testing::ElementsAre("default:green-ground=grass"));
}

TEST_F(Gltf, EvidenceHasAPrecedence) {
    const auto infer = [](const char* material, const char* node, const char* extras,
                          std::vector<SurfaceRule> rules = {}) {
        GltfFile cube;
        cube.addNode(node, cube.addMesh(makeBoxShape({0, 0, 0}, {4, 4, 4}),
                                        cube.addMaterial(material, kLinearGreen, extras)));
        return listSurfaces(readGltfText(cube.encodeGlb(), {.materials = std::move(rules)})).at(0);
    };
    const char* extras = R"(,"extras":{"fire_material":"Cloth"})";
    EXPECT_EQ(infer("Paint", "Cube", ""), "Paint:green=leaves");
    EXPECT_EQ(infer("Paint", "Haystack.004", ""), "Haystack*=thatch");
    EXPECT_EQ(infer("M_StoneWall01", "Haystack", ""), "M_StoneWall01=rock");
    EXPECT_EQ(infer("Roof", "THATCHED_HUT", ""), "THATCHED_HUT=thatch");
    EXPECT_EQ(infer("Paint", "WaterBarrel", ""), "WaterBarrel=planks");
    EXPECT_EQ(infer("Street", "Installation", ""), "Street:green=leaves");
    EXPECT_EQ(infer("Stone", "Haystack", extras), "Stone=cloth");
    EXPECT_EQ(infer("Stone", "Haystack", extras,
                    {{"*", "coal"}, {"hay*:green", "logs"}, {"*:grey", "oil"}}),
              "hay*:green=logs");
}

TEST_F(Gltf, ReportsUnknownMaterialsAndUnusedRules) {
    file.addNode("a", addCubeMesh());
    EXPECT_THAT(read({.materials = {{"roof", "thatch"}}}).notices,
                testing::ElementsAre(testing::HasSubstr("no surface matches roof")));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"\"tatch\"", "thatch"},
                          [&] { read({.materials = {{"a", "tatch"}}}); }));
    file.addNode("b", 0, R"(,"extras":{"fireMaterial":"tatch"})");
    EXPECT_TRUE(isRejected("the extras of \"b\""));
}

TEST_F(Gltf, AirIsOutsideTheBounds) {
    file.addNode("a", addCubeMesh());
    file.addNode("Skybox", file.addMesh(makeBoxShape({-900, -900, -900}, {900, 900, 900})));
    EXPECT_EQ(read().map.grid.size(), (Size{4, 4, 12}));
}

TEST_F(Gltf, ExtrasKeepASolidHollow) {
    file.addNode("a", addCubeMesh(), R"(,"extras":{"fireSolid":0})");
    EXPECT_EQ(countTerrainCells(read()), 64 - 8);
}

TEST_F(Gltf, ColourMeansOneMaterialOnTheGroundAndAnotherAboveIt) {
    const int green = file.addMaterial("a", kLinearGreen);
    const int brown = file.addMaterial("b", kLinearBrown);
    file.addNode(
        "c", file.addMesh(MeshShape().addSheet({0, 0, 0}, {20, 0, 20}).addBox({2, 3, 2}, {7, 8, 7}),
                          green));
    file.addNode(
        "d",
        file.addMesh(
            MeshShape().addSheet({10, 0.01F, 0}, {12, 0.01F, 20}).addBox({14, 0, 4}, {18, 4, 8}),
            brown));
    const GltfLevel level = read();
    EXPECT_EQ(getKindAt(level, {4, -0.5F, 4}), MaterialKind::Grass);
    EXPECT_EQ(getKindAt(level, {4, 7.5F, 4}), MaterialKind::Foliage);
    EXPECT_EQ(getKindAt(level, {16, 3.5F, 6}), MaterialKind::Building);
    EXPECT_EQ(getKindAt(level, {11, 0.5F, 6}), MaterialKind::Soil);
    // Fire must not pass under the track.
    EXPECT_EQ(getKindAt(level, {11, -0.5F, 6}), MaterialKind::Soil);
}

TEST_F(Gltf, TerrainSheetGetsSoilAndAWaterPlaneGetsDepth) {
    const MeshShape slope =
        MeshShape().addQuad({{{0, 0, 0}, {0, 0, 20}, {40, 10, 20}, {40, 10, 0}}});
    file.addNode("a", file.addMesh(slope, file.addMaterial("b", kLinearGreen)));
    file.addNode("c", file.addMesh(MeshShape().addSheet({0, 4, 0}, {40, 4, 20}),
                                   file.addMaterial("d", "0.05,0.2,0.7")));
    const GltfLevel level = read();
    EXPECT_EQ(getKindAt(level, {2.5F, 1.5F, 9}), MaterialKind::Water);
    EXPECT_EQ(getKindAt(level, {2.5F, 0.5F, 9}), MaterialKind::Soil);
    EXPECT_EQ(getKindAt(level, {34.5F, 8.5F, 9}), MaterialKind::Grass);
    EXPECT_EQ(getKindAt(level, {34.5F, 3.5F, 9}), MaterialKind::Soil);
    EXPECT_EQ(countCellsOfKind(level, MaterialKind::Foliage), 0);
}

TEST_F(Gltf, NodesBecomeEntitiesWithTheirDescendants) {
    const int wood = addCubeMesh(file.addMaterial("wood"));
    const int roof = file.addNode("roof", wood, R"(,"translation":[0,4,0])");
    file.addNode(
        "shop", wood,
        formatText(
            R"(,"children":[{}],"extras":{{"fireEntity":"Bakery","fireStored":{{"Bread":9}}}})",
            roof));
    file.addNode("Oak.001", addCubeMesh(file.addMaterial("leaves")), R"(,"translation":[9,0,0])");
    file.addNode("fence", wood, R"(,"translation":[19,0,0])");
    const Settlement settlement = requireValue(read({.entities = {"oak*"}}).settlement);
    ASSERT_EQ(settlement.entities.size(), 2);
    EXPECT_EQ(settlement.entities[0].name, "Bakery");
    EXPECT_EQ(settlement.entities[0].cells.size(), 128);
    EXPECT_EQ(settlement.entities[0].stored, (Goods{{"Bread", 9}}));
    EXPECT_EQ(settlement.entities[1].kind, Settlement::Kind::Tree);
}

TEST_F(Gltf, DefaultCellSizeSuitsTheModel) {
    const auto chooseCellSize = [](float side, std::uint64_t maxCells) {
        GltfFile sheet;
        sheet.addNode("a", sheet.addMesh(MeshShape().addSheet({0, 0, 0}, {side, 0, side})));
        const std::string bytes = sheet.encodeGlb();
        return readGltf({std::as_bytes(std::span(bytes)), "a"}, {.maxCells = maxCells})
            .placement.cellSize;
    };
    EXPECT_EQ(chooseCellSize(1, kDefaultMaxCells), 0.02F);
    EXPECT_EQ(chooseCellSize(60, kDefaultMaxCells), 0.5F);
    EXPECT_EQ(chooseCellSize(60, 20'000), 2);
}

TEST_F(Gltf, TooSmallACellSizeNamesOneThatFits) {
    file.addNode("a", addCubeMesh());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"400x400x408", "--cell-size 0.02"},
                          [&] { read({.cellSize = 0.01F}); }));
}

TEST_F(Gltf, RejectsInvalidContent) {
    const auto isRejectedWith = [&](const char* array, const char* json,
                                    std::string_view fragment) {
        file = {};
        file.addNode("a", addCubeMesh());
        file.addItem(array, json);
        if (array == std::string_view("meshes"))
            file.addNode("b", 1);
        return isRejected(fragment);
    };
    EXPECT_TRUE(isRejectedWith("nodes", R"({"mesh":7})", "mesh 7"));
    EXPECT_TRUE(isRejectedWith("nodes", R"({"children":[0,0]})", "two parents"));
    EXPECT_TRUE(isRejectedWith("nodes", R"({"mesh":0,"scale":[1]})", "scale has 1 numbers"));
    EXPECT_TRUE(isRejectedWith("nodes", R"({"mesh":0,"scale":[1e300,1,1]})", "limit"));
    EXPECT_TRUE(isRejectedWith("nodes", R"({"mesh":0,"scale":[1,null,1]})", "scale[1]"));
    EXPECT_TRUE(isRejectedWith("scenes", R"({"nodes":[]})", "no triangles"));
    EXPECT_TRUE(isRejectedWith("bufferViews", R"({"buffer":0,"byteLength":9999})", "byteLength"));
    EXPECT_TRUE(isRejectedWith("meshes", R"({"primitives":[{}]})", "attributes"));
    EXPECT_TRUE(isRejectedWith("meshes", R"({"primitives":[{"attributes":{"POSITION":1}}]})",
                               "accessor 1"));
    EXPECT_TRUE(isRejectedWith("extensionsRequired", R"("KHR_draco_mesh_compression")", "draco"));
    const std::string deepExtras =
        "{\"extras\":" + std::string(9999, '[') + std::string(9999, ']') + "}";
    EXPECT_TRUE(isRejectedWith("nodes", deepExtras.c_str(), "nest"));
}

TEST_F(Gltf, RejectsEveryTruncation) {
    file.addNode("a", addCubeMesh());
    const std::string bytes = file.encodeGlb();
    for (std::size_t size = 0; size < bytes.size(); size += 7)
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"test.glb"},
                              [&] { readGltfText(bytes.substr(0, size)); }));
}

TEST(RealGltf, ModelsGetPlausibleMaterials) {
    using enum MaterialKind;
    DATA_FILE_OR_SKIP(directory, "gltf");
    const std::map<std::string, std::vector<MaterialKind>> expectedKinds = {
        {"building-small-a.glb", {Rock, Building, Path}},
        {"building_lumbermill_red.gltf", {Rock, Building, Path}},
        {"grass-trees.glb", {Grass, Trunk, Foliage}},
        {"pavement-fountain.glb", {Rock, Water, Path}}};
    for (const auto& [name, expected] : expectedKinds) {
        const std::string bytes = readText(directory / name);
        const GltfLevel level =
            readGltf({std::as_bytes(std::span(bytes)), (directory / name).string()});
        std::vector<MaterialKind> kinds;
        for (const MaterialKind kind : {Rock, Water, Grass, Trunk, Foliage, Building, Path}) {
            if (countCellsOfKind(level, kind) >= 50)
                kinds.push_back(kind);
        }
        EXPECT_EQ(kinds, expected) << name;
        EXPECT_THAT(level.notices, testing::IsEmpty()) << name;
    }
}

} // namespace
} // namespace wildfire::test
