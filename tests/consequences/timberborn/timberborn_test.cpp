#include "consequences/timberborn/timber_file.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <algorithm>

namespace wildfire::test {
namespace {

using Picture = std::vector<std::string>;

TimberbornWorld readDefault(const Source& source) {
    return readTimberborn(source);
}

/// A letter for each MaterialKind.
char letterAt(const FireMap& map, int x, int y, int z) {
    constexpr std::string_view kLetters = ".#R~gbcT*BGp";
    return kLetters[static_cast<int>(map.materials[map.grid.index(x, y, z)].kind())];
}

/// The bottom layers of a row, top first.
Picture sideView(const FireMap& map, int layers, int y = 0) {
    Picture picture(layers);
    for (int z = 0; z < layers; ++z) {
        for (int x = 0; x < map.grid.width(); ++x)
            picture[layers - 1 - z] += letterAt(map, x, y, z);
    }
    return picture;
}

/// A layer, north first.
Picture topView(const FireMap& map, int z) {
    Picture picture(map.grid.height());
    for (int y = 0; y < map.grid.height(); ++y) {
        for (int x = 0; x < map.grid.width(); ++x)
            picture[map.grid.height() - 1 - y] += letterAt(map, x, y, z);
    }
    return picture;
}

TEST(TimberbornSettlement, MatchesTheEntitiesOfTheFile) {
    const TimberbornWorld world =
        TimberFile(6, 6)
            .addSingleton("FactionService", R"("Id":"IronTeeth")")
            .addEntity("MiniLodge.IronTeeth", {1, 1, 1}, R"("Orientation":"Cw90")", R"(
                "Inventory:ConstructionSite":{"Storage":{"Goods":[{"Good":"Log","Amount":5}]}},
                "Inventory:Stockpile":{"Storage":{"Goods":[{"Good":{"Id":"Gear"},"Amount":2}]}},
                "Inventory:Manufactory":{"Storage":{"Goods":[{"Good":"Gear","Amount":1e9}]}})")
            .addEntity("Carrot", {4, 4, 1}, "",
                       R"("Yielder:Cuttable":{"Yield":{"Good":"Carrot","Amount":3}})")
            .addEntity("BeaverChild", {}, "",
                       R"("Child":{},"Character":{"Position":{"X":2.7,"Y":0.99,"Z":1e9}})")
            .read();
    const Grid& grid = world.map.grid;
    const Settlement expected = {.faction = "IronTeeth",
                                 .entities = {{.name = "MiniLodge.IronTeeth",
                                               .position = {1, 1, 1},
                                               .quarterTurns = 1,
                                               .cells = {grid.index(1, 1, 1), grid.index(2, 1, 1)},
                                               .goods = Goods{{"Log", 5}},
                                               .stored = {{"Gear", kMaxGoods}}},
                                              {.name = "Carrot",
                                               .kind = Settlement::Kind::Crop,
                                               .position = {4, 4, 1},
                                               .cells = {grid.index(4, 4, 1)},
                                               .goods = Goods{{"Carrot", 3}}}},
                                 .creatures = {{"BeaverChild", {2, 5, 1}, true}}};
    EXPECT_TRUE(world.settlement == expected);
}

TEST(TimberbornGround, CoverJoinsStepsThroughTheirBuriedCorners) {
    const TimberbornWorld world = TimberFile::fromSide({"....###.", //
                                                        "....###.", //
                                                        "..#####.", //
                                                        "########", //
                                                        "########"})
                                      .read();
    EXPECT_EQ(sideView(world.map, 5), (Picture{"....ggg.", //
                                               "....g#g.", //
                                               "..ggg#g.", //
                                               "ggg###gg", //
                                               "########"}));
    EXPECT_EQ(world.report.solidVoxels, 27U);
    EXPECT_EQ(world.map.grid.size(), (Size{8, 1, 32}));
    EXPECT_EQ(world.map.name, "small");
    EXPECT_EQ(world.map.cells[world.map.grid.index(0, 0, 1)], cells::kGrass);
}

TEST(TimberbornGround, GrassGrowsOnlyUnderOpenSky) {
    const FireMap map = TimberFile::fromSide({".###", ".###", "...#", "####"}).read().map;
    EXPECT_EQ(sideView(map, 4), (Picture{".ggg", ".###", "...#", "ggg#"}));
}

TEST(TimberbornGround, SettingsLeaveCliffsOrAllSoilBare) {
    const TimberFile file = TimberFile::fromSide({"..#", "..#", ".##", "###"});
    EXPECT_EQ(sideView(file.read({.tallestCoveredStep = 1}).map, 4),
              (Picture{"..g", "..#", ".g#", "gg#"}));
    EXPECT_EQ(sideView(file.read({.groundCover = cells::kBare}).map, 4),
              (Picture{"..#", "..#", ".##", "###"}));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"groundCover"},
                          [&] { file.read({.groundCover = cells::kAir}); }));
}

TEST(TimberbornGround, WaterFillsItsColumnsAboveABareBed) {
    TimberFile file = TimberFile::fromSide({"#..#.", "#...#", "#####"});
    file.addSingleton("WaterMapNew", R"("WaterColumns":{"Array":)"
                                     R"("0 1.6:0:0:1 0.3:1:0:1:0.3 9:0:0:1 0.01:0:0:2 )"
                                     R"(0 0 0 0.5:0:0 0"})");
    const FireMap map = file.read().map;
    EXPECT_EQ(sideView(map, 4), (Picture{"...~.", "g~.#.", "#~~~g", "#####"}));
    EXPECT_EQ(map.cells[map.grid.index(1, 0, 1)], cells::kWater);
    EXPECT_EQ(map.materials[map.grid.index(1, 0, 1)].sourceContamination(), 0);
    EXPECT_EQ(map.materials[map.grid.index(2, 0, 1)].sourceContamination(), 7);
}

TEST(TimberbornGround, MoistureThresholdsSetTheGroundWater) {
    TimberFile file(4, 1);
    file.addSingleton("SoilMoistureSimulator", R"("MoistureLevels":{"Array":"7.9 8 15.5 16"})");
    const auto wetness = [](const FireMap& map) {
        return std::vector{map.cells[0].water(), map.cells[1].water(), map.cells[2].water(),
                           map.cells[3].water()};
    };
    const FireMap map = file.read().map;
    EXPECT_EQ(wetness(map), (std::vector{0, 1, 1, 2}));
    EXPECT_EQ(wetness(file.read({.dampMoisture = 1, .wetMoisture = 17}).map), std::vector(4, 1));
}

TEST(TimberbornGround, MoistureDoesNotWetPlants) {
    TimberFile file(4, 1);
    file.addSingleton("SoilMoistureSimulator", R"("MoistureLevels":{"Array":"7.9 8 15.5 16"})");
    file.addEntity("BlueberryBush", {3, 0, 1});
    const FireMap map = file.read().map;
    EXPECT_EQ(map.cells[map.grid.index(3, 0, 1)], cells::kBrush);
}

TEST(TimberbornGround, EachFloorOfAColumnHasItsOwnSoil) {
    TimberFile file = TimberFile::fromSide({"#", ".", "#"});
    file.addSingleton("SoilContaminationSimulator", R"("ContaminationLevels":{"Array":"0.1 1"})");
    file.addEntity("Carrot", {0, 0, 3});
    const FireMap map = file.read().map;
    EXPECT_EQ(map.materials[0].soilContamination(), 1);
    EXPECT_EQ(map.materials[2].soilContamination(), 7);
    EXPECT_EQ(map.materials[3].soilContamination(), 7);
}

TEST(TimberbornGround, HeightsOfOldVersionsBecomeTerrain) {
    const char* old = R"({"GameVersion":"0.4.9","Singletons":{"MapSize":{"Size":{"X":3,"Y":1}},
        "TerrainMap":{"Heights":{"Array":"1 2 2"}},"WaterMap":{"WaterDepths":{"Array":"0.8 0 0"}}},
        "Entities":[{"TemplateName":"MiniLodge.Folktails","Components":{"BlockObject":
        {"Coordinates":{"X":1,"Y":0,"Z":2},"Orientation":{"Value":"Cw90"}}}}]})";
    EXPECT_EQ(sideView(readDefault(makeSource(makeZip(old))).map, 3),
              (Picture{".BB", "~gg", "###"}));
}

TEST(TimberbornWind, HasTheSavedStrengthUpToLengthOne) {
    const auto readWind = [](const std::string& strength, const std::string& direction) {
        const std::string members =
            R"("WindStrength":)" + strength + R"(,"WindDirection":{)" + direction + "}";
        return TimberFile(1, 1).addSingleton("WindService", members).read().map.wind;
    };
    EXPECT_EQ(readWind("0.5", R"("X":-0.3,"Y":0.4)"), (Wind{-0.3F, 0.4F}));
    EXPECT_EQ(readWind("7", R"("X":3,"Y":-4)"), (Wind{0.6F, -0.8F}));
    EXPECT_EQ(readWind("1", R"("X":0,"Y":0)"), Wind{});
}

TEST(TimberbornEntities, TreeShapeFollowsItsGrowthState) {
    TimberFile file(13, 3);
    file.addEntity("Pine", {1, 1, 1});
    file.addEntity("Oak", {5, 1, 1});
    file.addEntity("Oak", {8, 1, 1}, "", R"("Growable":{"GrowthProgress":0.4})");
    file.addEntity("Oak", {10, 1, 1}, "", R"("Growable":{"GrowthProgress":0})");
    file.addEntity("Pine", {12, 1, 1}, "", R"("LivingNaturalResource":{"IsDead":true})");
    const TimberbornWorld world = file.read();
    EXPECT_EQ(sideView(world.map, 7, 1), (Picture{".....*.......", //
                                                  ".*..*T*......", //
                                                  "*T*.*T*.....T", //
                                                  "*T*..T......T", //
                                                  ".T...T..*...T", //
                                                  ".T...T..T.*.T", //
                                                  "ggggggggggggg"}));
    EXPECT_EQ(world.report.trees, 5U);
    EXPECT_EQ(world.map.cells[world.map.grid.index(5, 1, 1)], cells::kTimber);
    EXPECT_EQ(world.map.materials[world.map.grid.index(4, 1, 4)].owner(), 2);
}

TEST(TimberbornEntities, ACrownGivesWayToItsNeighboursTrunk) {
    const FireMap map =
        TimberFile(2, 1).addEntity("Pine", {0, 0, 1}).addEntity("Pine", {1, 0, 1}).read().map;
    EXPECT_EQ(sideView(map, 6), (Picture{"**", "TT", "TT", "TT", "TT", "gg"}));
}

TEST(TimberbornEntities, FootprintsFollowTheirOrientation) {
    const Source catalogue = makeSource("[Hook]\nclass = 'building'\nheights = [[1, 1], [1, 0]]");
    const auto placed = [&](std::string_view placement) {
        TimberFile file(3, 3);
        file.addEntity("Hook.Folktails", {1, 1, 1}, placement);
        return topView(file.read({.catalogues = {catalogue}}).map, 1);
    };
    EXPECT_EQ(placed(""), (Picture{".B.", ".BB", "..."}));
    EXPECT_EQ(placed(R"("Orientation":"Cw90")"), (Picture{"...", ".BB", ".B."}));
    EXPECT_EQ(placed(R"("Orientation":"Cw180")"), (Picture{"...", "BB.", ".B."}));
    EXPECT_EQ(placed(R"("Orientation":"Cw270")"), (Picture{".B.", "BB.", "..."}));
    EXPECT_EQ(placed(R"("Flipped":true)"), (Picture{"..B", ".BB", "..."}));
    EXPECT_EQ(placed(R"("Flipped":true,"Orientation":"Cw90")"), (Picture{"...", ".B.", ".BB"}));
}

TEST(TimberbornEntities, InertTemplatesDoNotBurn) {
    TimberFile file(2, 1);
    file.addEntity("Path", {0, 0, 1}).addEntity("RuinColumnH2", {1, 0, 1});
    const FireMap map = file.read().map;
    EXPECT_EQ(sideView(map, 3), (Picture{".R", ".R", "pg"}));
    EXPECT_EQ(map.findTopBurnableLayer(0, 0), std::nullopt);
    EXPECT_EQ(map.findTopBurnableLayer(1, 0), 0);
}

TEST(TimberbornEntities, FloodedWoodIsSoaked) {
    TimberFile file(3, 1);
    file.addSingleton("WaterMapNew", R"("WaterColumns":{"Array":"0 0 1:0:0:1"})");
    file.addEntity("DoublePlatform.IronTeeth", {2, 0, 1});
    const FireMap map = file.read().map;
    EXPECT_EQ(sideView(map, 3), (Picture{"..B", "..B", "gg#"}));
    EXPECT_EQ(map.cells[map.grid.index(2, 0, 1)], cells::kBuilding.withWater(3));
    EXPECT_EQ(map.cells[map.grid.index(2, 0, 2)], cells::kBuilding);
}

TEST(TimberbornEntities, UnknownTemplatesAreInferredFromComponents) {
    TimberFile file(6, 1);
    file.addEntity("Palm", {0, 0, 1}, "", R"("Yielder:Cuttable":{"Yield":{"Good":"Log"}})");
    file.addEntity("Rice", {1, 0, 1}, "", R"("Yielder:Cuttable":{"Yield":{"Good":"Rice"}})");
    file.addEntity("Hut.Mod", {2, 0, 1}).addEntity("Hut.Mod", {3, 0, 1});
    file.addEntity("Otter", {4, 0, 1}, "", R"("Character":{})").addEntity("Spawn", {5, 0, 1});
    const TimberbornWorld world = file.read();
    EXPECT_EQ(topView(world.map, 1), Picture{"TcBB.."});
    EXPECT_EQ(world.report.unknownTemplates,
              (std::map<std::string, std::uint32_t>{
                  {"Hut.Mod", 2}, {"Otter", 1}, {"Palm", 1}, {"Rice", 1}, {"Spawn", 1}}));
    EXPECT_EQ(world.report.buildings, 2U);
    EXPECT_EQ(world.report.creatures, 1U);
}

TEST(TimberbornEntities, GridGrowsUpwardToHoldAnEntity) {
    TimberFile file(1, 1);
    file.addEntity("Pine", {0, 0, 30});
    const TimberbornWorld world = file.read();
    EXPECT_EQ(world.map.grid.depth(), 35);
}

TEST(TimberbornEntities, OutOfBoundsEntitiesAreSkipped) {
    TimberFile file(1, 1);
    file.addEntity("Pine", {0, 0, 30}).addEntity("Pine", {-1, 0, 1});
    file.addEntity("Pine", {0, 0, 2'147'483'647});
    const TimberbornWorld world = file.read();
    EXPECT_EQ(world.map.grid.depth(), 35);
    EXPECT_EQ(world.report.misplaced, 2U);
}

TEST(TimberbornCatalogue, EntryOverridesOnlyItsKeysForItsFaction) {
    TimberFile file(4, 2);
    file.addEntity("Lodge.Folktails", {0, 0, 1}).addEntity("Lodge.IronTeeth", {2, 0, 1});
    const FireMap map = file.read({.catalogues = {makeSource("[Lodge.IronTeeth]\nfuel = 2")}}).map;
    EXPECT_EQ(map.cells[map.grid.index(1, 1, 1)], cells::kBuilding);
    EXPECT_EQ(map.cells[map.grid.index(3, 1, 1)], cells::kBuilding.withFuel(2));
}

TEST(TimberbornCatalogue, AnErrorNamesItsLine) {
    const auto read = [](const Source& source) {
        TimberFile(1, 1).read({.catalogues = {source}});
    };
    EXPECT_TRUE(
        rejectsInput(read, "\n[Hut]\nfuel = 1", {"input: line 2", R"(Hut has no "class")"}));
    EXPECT_TRUE(rejectsInput(read, "[Hut]\nclass = 'shed'", {"line 2", "tree, bush"}));
    EXPECT_TRUE(rejectsInput(read, "[Oak]\nfootprnt = 1", {R"(nearest is "footprint")"}));
    EXPECT_TRUE(rejectsInput(read, "[Oak]\nfootprint = [1, 1, 99]", {"Oak.footprint[2] is 99"}));
    EXPECT_TRUE(rejectsInput(read, "[Dam]\nheights = [[1, 1], [1]]", {"as many as the first row"}));
}

TEST(TimberbornFile, WorldJsonIsFoundUnderAnyEquivalentPath) {
    const std::string zip = makeZip("\xEF\xBB\xBF" + TimberFile(2, 3).json(), "map/World.JSON");
    EXPECT_EQ(readDefault(makeSource(zip)).report.solidVoxels, 6U);
}

TEST(TimberbornFile, ADamagedArchiveIsNamed) {
    const std::string zip = makeZip(TimberFile(9, 9).json());
    std::string flipped = zip;
    flipped[80] = static_cast<char>(~flipped[80]);
    EXPECT_TRUE(rejectsInput(readDefault, "", {"input: the file is empty"}));
    EXPECT_TRUE(rejectsInput(readDefault, "{}", {"not a zip archive"}));
    EXPECT_TRUE(rejectsInput(readDefault, zip.substr(0, zip.size() / 2), {"cut short"}));
    EXPECT_TRUE(rejectsInput(readDefault, flipped, {"world.json is damaged"}));
    EXPECT_TRUE(rejectsInput(readDefault, makeZip("{}", "other.json"), {"holds no world.json"}));
}

TEST(TimberbornFile, AnArchiveCannotUnpackPastTheLimitOrItsStatedSize) {
    constexpr std::size_t kSizeField = 24; // In the central directory's record.
    std::string zip = makeZip(std::string(1'000'000, ' '));
    const std::size_t size = zip.rfind("PK\1\2") + kSizeField;
    EXPECT_TRUE(rejectsInput(readDefault, zip.replace(size, 4, "\0\0\0\x7F", 4), {"the limit is"}));
    EXPECT_TRUE(rejectsInput(readDefault, zip.replace(size, 4, "\x10\0\0\0", 4), {"is damaged"}));
}

TEST(TimberbornFile, ABadWorldIsReportedWithItsLocation) {
    const auto with = [](std::string_view from, std::string_view to) {
        return makeZip(replaced(TimberFile(2, 1).json(), from, to));
    };
    EXPECT_TRUE(rejectsInput(readDefault, with("Voxels", "Chunks"), {"game version 0.7.10"}));
    EXPECT_TRUE(rejectsInput(readDefault, with("1 1 ", "1 1 1"),
                             {"input: world.json: line 1", "Voxels.Array has 3 values", "2x1"}));
    EXPECT_TRUE(rejectsInput(readDefault, with("1 1 ", "1 x"), {R"("x" at index 1)", "0 or 1"}));
    EXPECT_TRUE(
        rejectsInput(readDefault, with(":2,", ":99999,"), {"Size.X is 99999", "1 to 2048"}));
}

struct RealFile {
    const char* name;
    int side;
    std::uint32_t solidVoxels;
    std::uint32_t trees;
    std::uint32_t creatures;
};

class TimberbornRealFile : public testing::TestWithParam<RealFile> {};

TEST_P(TimberbornRealFile, LoadsWithItsCounts) {
    const RealFile& file = GetParam();
    DATA_FILE_OR_SKIP(path, std::string("timberborn/") + file.name + ".timber");
    const auto [map, report, settlement] = readDefault(makeSource(readText(path)));
    EXPECT_EQ(map.grid.size(), (Size{file.side, file.side, 32}));
    EXPECT_EQ(report.solidVoxels, file.solidVoxels);
    EXPECT_EQ(report.trees, file.trees);
    EXPECT_EQ(report.creatures, file.creatures);
    EXPECT_EQ(settlement.creatures.size(), file.creatures);
    EXPECT_EQ(report.misplaced, 0U);
    EXPECT_TRUE(report.unknownTemplates.empty());

    const auto isGround = [](Material material) {
        const MaterialKind kind = material.kind();
        return kind == MaterialKind::Soil || kind == MaterialKind::Grass ||
               kind == MaterialKind::Path;
    };
    EXPECT_EQ(std::ranges::count_if(map.materials, isGround), file.solidVoxels);
}

INSTANTIATE_TEST_SUITE_P(, TimberbornRealFile,
                         testing::Values(RealFile{"colony", 256, 262'103, 78, 18},
                                         RealFile{"large-map", 128, 263'703, 4'907, 0},
                                         RealFile{"caves", 64, 63'748, 1'221, 0},
                                         RealFile{"editor-map", 8, 256, 0, 0}));

} // namespace
} // namespace wildfire::test
