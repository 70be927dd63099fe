#include <wildfire/fire.hpp>
#include <wildfire/level.hpp>

#include "fire/levels/vox_file.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace wildfire::test {
namespace {

using Coloured = std::map<Int3, int>;

Coloured colouredCells(const FireMap& map) {
    Coloured cells;
    for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
        const auto [x, y, z] = map.grid.position(index);
        if (const std::optional<int> colour = map.materials[index].colour())
            cells[{x, y, z}] = *colour;
    }
    return cells;
}

Coloured translateToOrigin(const Coloured& cells) {
    Int3 min = cells.begin()->first;
    for (const auto& [position, colour] : cells)
        std::ranges::transform(min, position, min.begin(), std::ranges::min);
    Coloured pushed;
    for (const auto& [position, colour] : cells)
        pushed[{position[0] - min[0], position[1] - min[1], position[2] - min[2]}] = colour;
    return pushed;
}

Int3 multiply(const Matrix& rows, const Int3& point) {
    Int3 result = {};
    for (int row = 0; row < 3; ++row)
        result[row] = rows[row][0] * point[0] + rows[row][1] * point[1] + rows[row][2] * point[2];
    return result;
}

/// Every rotation and reflection, by the byte that stores it.
std::map<int, Matrix> allOrientations() {
    std::map<int, Matrix> all;
    Int3 axes = {0, 1, 2};
    for (bool hasMore = true; hasMore; hasMore = std::ranges::next_permutation(axes).found) {
        for (int signs = 0; signs < 8; ++signs) {
            Matrix rows = {};
            for (int row = 0; row < 3; ++row)
                rows[row][axes[row]] = (signs >> row & 1) != 0 ? -1 : 1;
            all[axes[0] | axes[1] << 2 | signs << 4] = rows;
        }
    }
    return all;
}

TEST(Vox, AnAsymmetricModelTakesEveryRotationNestedInEveryOther) {
    const std::vector<int> colours = {0xff0000, 0x00ff00, 0x0000ff, 0xffffff, 0xffff00};
    const std::vector<Voxel> arms = {
        {{0, 0, 0}, 1}, {{1, 0, 0}, 2}, {{0, 3, 0}, 3}, {{0, 0, 4}, 4}};
    const std::string parts =
        model({2, 4, 5}, arms) + model({1, 1, 1}, {{{0, 0, 0}, 5}}) + palette(colours);
    for (const auto& [outerByte, outer] : allOrientations()) {
        for (const auto& [innerByte, inner] : allOrientations()) {
            const std::string graph =
                group(0, {1, 5}) +
                transformNode(1, 2, {{{"_r", std::to_string(outerByte)}, {"_t", "20 0 0"}}}) +
                group(2, {3}) +
                transformNode(3, 4, {{{"_r", std::to_string(innerByte)}, {"_t", "1 -2 3"}}}) +
                shape(4, {0}) + shape(5, {1});

            // In half voxels, from the pivot at 1,2,2. The single voxel stays at the origin.
            Coloured expected = {{{0, 0, 0}, colours[4]}};
            for (const auto& [position, index] : arms) {
                const Int3 rotated = multiply(
                    inner, {2 * position[0] - 1, 2 * position[1] - 3, 2 * position[2] - 3});
                const Int3 half = multiply(outer, {rotated[0] + 2, rotated[1] - 4, rotated[2] + 6});
                expected[{(half[0] - 1) / 2 + 20, (half[1] - 1) / 2, (half[2] - 1) / 2}] =
                    colours[index - 1];
            }
            ASSERT_EQ(translateToOrigin(colouredCells(readChunksAsLevel(parts + graph).map)),
                      translateToOrigin(expected))
                << outerByte << " around " << innerByte;
        }
    }
}

TEST(Vox, OldFilesUseTheEditorsPalette) {
    const std::string chunks =
        chunk("PACK", word(2)) +
        model({3, 2, 1}, {{{0, 0, 0}, 1}, {{2, 1, 0}, 36}, {{1, 0, 0}, 216}, {{2, 0, 0}, 255}}) +
        model({1, 1, 1}, {{{0, 0, 0}, 2}});
    const Level first = readChunksAsLevel(chunks);
    std::map<int, int> colours;
    for (const MaterialUse& use : first.materials)
        colours[use.number] = use.colour.value_or(-1);
    EXPECT_EQ(colours, (std::map<int, int>{
                           {1, 0xffffff}, {36, 0xff0000}, {216, 0xee0000}, {255, 0x111111}}));
    EXPECT_EQ(colouredCells(first.map).at({2, 1, 0}), 0xff0000);
}

TEST(Vox, OldFilesHaveOneModelPerFrame) {
    const std::string chunks =
        chunk("PACK", word(2)) +
        model({3, 2, 1}, {{{0, 0, 0}, 1}, {{2, 1, 0}, 36}, {{1, 0, 0}, 216}, {{2, 0, 0}, 255}}) +
        model({1, 1, 1}, {{{0, 0, 0}, 2}});
    EXPECT_EQ(readChunksAsLevel(chunks, {.frame = 1}).materials.at(0).colour, 0xffffcc);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"frame 2", "0 to 1"},
                          [&] { readChunksAsLevel(chunks, {.frame = 2}); }));
}

TEST(Vox, ReorderedPaletteChangesOnlyNumbers) {
    std::string order;
    for (int slot = 0; slot < 256; ++slot)
        order += static_cast<char>(255 - slot);
    const Level level = readChunksAsLevel(model({1, 1, 1}, {{{0, 0, 0}, 2}}) +
                                          palette({0xff0000, 0x00ff00}) + chunk("IMAP", order));
    EXPECT_EQ(level.map.materials[0].colour(), 0x00ff00);
    EXPECT_EQ(level.materials.at(0).number, 254);
}

TEST(Vox, OnlyVisibleNodesOfTheSelectedFrameAreRead) {
    const std::string chunks =
        model({1, 1, 1}, {{{0, 0, 0}, 1}}) + model({1, 1, 1}, {{{0, 0, 0}, 2}}) +
        palette({0xff0000, 0x0000ff}) + group(0, {1, 2, 3, 9}) +
        transformNode(1, 8, {{{"_t", "2 0 0"}}, {{"_t", "10 0 0"}, {"_f", "4"}}}) +
        transformNode(2, 9, {{{"_t", "0 5 0"}}}, 3) +
        transformNode(3, 9, {{{"_t", "0 0 5"}}}, 0, {{"_hidden", "1"}}) + shape(8, {0, 1}) +
        shape(9, {0}) + chunk("LAYR", word(3) + dictionary({{"_hidden", "1"}}) + word(-1));
    EXPECT_EQ(colouredCells(readChunksAsLevel(chunks).map),
              (Coloured{{{0, 0, 0}, 0xff0000}, {{2, 0, 0}, 0xff0000}}));
    EXPECT_EQ(colouredCells(readChunksAsLevel(chunks, {.frame = 3}).map),
              (Coloured{{{0, 0, 0}, 0xff0000}, {{8, 0, 0}, 0x0000ff}}));
}

/// Terraces of earth under grass, a pond, and a tree.
std::string garden() {
    std::vector<Voxel> voxels;
    for (int x = 0; x < 24; ++x) {
        for (int y = 0; y < 12; ++y) {
            const int top = 2 + x / 8 * 2;
            for (int z = 0; z <= top; ++z)
                voxels.push_back({{x, y, z}, z < top ? 1 : x < 3 && y < 3 ? 3 : 2});
        }
    }
    for (int z = 7; z < 16; ++z)
        voxels.push_back({{20, 6, z}, 4});
    for (int offset = 0; offset < 25; ++offset)
        voxels.push_back({{18 + offset % 5, 4 + offset / 5, 16}, 5});
    return model({24, 12, 17}, voxels) +
           palette({0x7a5230, 0x64cc30, 0x3098cc, 0x643000, 0x208020});
}

TEST(Vox, MaterialsAreInferredWithoutRules) {
    using enum MaterialKind;
    EXPECT_EQ(
        getKinds(readChunksAsLevel(garden())),
        (std::map<int, MaterialKind>{{1, Soil}, {2, Grass}, {3, Water}, {4, Trunk}, {5, Foliage}}));
}

TEST(Vox, RulesOverrideInferredMaterials) {
    using enum MaterialKind;
    const Level level =
        readChunksAsLevel(garden(), {.materials = {parseMaterialRule("1-4", "Rock"),
                                                   parseMaterialRule("#3098CC", "air"),
                                                   parseMaterialRule("77", "goods")}});
    EXPECT_EQ(getKinds(level), (std::map<int, MaterialKind>{
                                   {1, Rock}, {2, Rock}, {3, Air}, {4, Rock}, {5, Foliage}}));
    EXPECT_EQ(level.map.cells[level.map.grid.index(0, 0, 2)], cells::kAir);
    EXPECT_EQ(level.notices, std::vector<std::string>{
                                 "no palette entry in use is 77, so its rule changes nothing"});
}

TEST(Vox, RulesCanNameFireMaterials) {
    const FireMaterials materials(std::vector<FireMaterial>{{.name = "silk", .fuel = 1}});
    const VoxSettings settings = {.materials = {parseMaterialRule("5", "Silk", materials)},
                                  .fireMaterials = materials};
    const FireMap map = readChunksAsLevel(garden(), settings).map;
    const FireMap plain = readChunksAsLevel(garden()).map;
    ASSERT_GT(std::ranges::count(plain.materials, MaterialKind::Foliage, &Material::kind), 0);
    for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
        const bool isSilk = plain.materials[index].kind() == MaterialKind::Foliage;
        EXPECT_EQ(map.cells[index], isSilk ? materials.getCell("silk") : plain.cells[index]);
        EXPECT_EQ(map.materials[index].fireMaterial(),
                  isSilk ? materials.findIndex("silk") : std::nullopt);
    }
    EXPECT_TRUE(map.fireMaterials == materials);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"\"wool\"", "trunk", "silk"},
                          [&] { parseMaterialRule("1", "wool", materials); }));
}

TEST(MaterialRules, AnInvalidKindOrRangeIsRejected) {
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"\"wood\"", "trunk"},
                          [] { parseMaterialRule("1", "wood"); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"\"9-1\""},
                          [] { parseMaterialRule("9-1", "rock"); }));
}

TEST(Vox, YellowVoxelsAreClassifiedByShape) {
    std::vector<Voxel> voxels = {{{2, 2, 1}, 2}, {{3, 2, 1}, 2}, {{7, 7, 9}, 3}};
    for (int offset = 0; offset < 64; ++offset)
        voxels.push_back({{offset % 8, offset / 8, 0}, 1});
    const auto kinds =
        getKinds(readChunksAsLevel(model({8, 8, 10}, voxels) + palette({0xd2bc88, 0xe0b848})));
    EXPECT_EQ(kinds.at(1), MaterialKind::Path);
    EXPECT_EQ(kinds.at(2), MaterialKind::Goods);
}

TEST(Vox, FireClimbsTheTerracesToTheCrown) {
    const FireMap map = readChunksAsLevel(garden()).map;
    FireSim fire(Device(), map);
    for (int y = 4; y < 8; ++y)
        fire.queue({.cell = map.grid.index(4, y, 2), .setHeat = 15});
    while (fire.tick().awakeTiles > 0 && fire.tickCount() < 300)
        continue;
    EXPECT_EQ(fire.cell(map.grid.index(18, 4, 16)).fuel(), 0);
}

TEST(Vox, LargeSceneIsResampledKeepingItsGrass) {
    const Level level = readChunksAsLevel(garden(), {.maxCells = 4096});
    EXPECT_EQ(level.map.grid.size(), (Size{12, 6, 17}));
    EXPECT_NE(level.notices.at(0).find("resampled to 1/2"), std::string::npos);
    EXPECT_EQ(level.map.materials[level.map.grid.index(3, 3, 1)].kind(), MaterialKind::Grass);
}

TEST(Vox, ErrorsAreNamed) {
    const auto read = [](const Source& source) {
        return readVox(source);
    };
    const std::string dot = model({1, 1, 1}, {{{0, 0, 0}, 1}});
    std::string doubling = dot + shape(40, {0});
    for (int node = 0; node < 40; ++node)
        doubling += group(node, {node + 1, node + 1});
    const std::vector<std::pair<std::string, const char*>> faults = {
        {"", "empty"},
        {"PK\3\4 and more", "not a MagicaVoxel"},
        {voxFile(""), "no model"},
        {voxFile(model({2, 2, 2}, {{{0, 2, 0}, 1}})), "outside its model"},
        {voxFile(model({2'000'000, 1, 1}, {})), "limit is 256"},
        {voxFile(dot + group(0, {1}) + group(1, {0})), "its own ancestor"},
        {voxFile(dot + group(0, {7})), "node 7"},
        {voxFile(dot + shape(0, {3})), "model 3"},
        {voxFile(dot + transformNode(0, 1, {{{"_r", "0"}}}) + shape(1, {0})), "no rotation"},
        {voxFile(dot + transformNode(0, 1, {{{"_t", "1 2"}}}) + shape(1, {0})), "3 whole numbers"},
        {voxFile(doubling), "limit of 1000000 nodes"},
    };
    for (const auto& [content, cause] : faults)
        EXPECT_TRUE(rejectsInput(read, content, {"input: ", cause}));
    const std::string whole = voxFile(dot + palette({1}));
    for (std::size_t length = 4; length < whole.size(); ++length)
        ASSERT_TRUE(rejectsInput(read, whole.substr(0, length), {"cut short"})) << length;
}

TEST(Vox, RealModelsImportAsCompleteFlammableMaps) {
    for (const auto& [name, voxels] : std::map<std::string, std::size_t>{
             {"obj_house1", 69542}, {"obj_tree1", 568}, {"scene_park", 27716}}) {
        DATA_FILE_OR_SKIP(path, "vox/" + name + ".vox");
        const FireMap map = readVox(makeSource(readText(path))).map;
        EXPECT_EQ(colouredCells(map).size(), voxels) << name;
        EXPECT_GT(findKindling(map).size(), 1U) << name;
    }
}

} // namespace
} // namespace wildfire::test
