// A designer's own files as the input, and the burn maps of `sweep`.
#include "files.hpp"

#include "support/sources.hpp"

#include <wildfire/raster.hpp>

#include <algorithm>

namespace wildfire::test {
namespace {

/// 12 by 8 squares, each given by its column and by its row from the north.
template <typename Value>
std::string ascGrid(const Value& valueAt) {
    std::string text = "ncols 12\nnrows 8\nxllcorner 500\nyllcorner 7000\ncellsize 30\n";
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 12; ++column)
            text += std::to_string(valueAt(column, row)) + (column < 11 ? " " : "\n");
    }
    return text;
}

class LevelCommand : public ProgramTest {
protected:
    LevelCommand() {
        directory.write("hill.asc", ascGrid([](int column, int) { return 100 + 10 * column; }));
        // Grass, with a river along the third row from the north.
        directory.write("fuels.asc", ascGrid([](int, int row) { return row == 2 ? 98 : 102; }));
    }

    std::string exportFixture(const std::string& input) const {
        EXPECT_TRUE(succeeded(withoutVulkan("preview --export-fixture out.json " + input)));
        return readText(directory / "out.json");
    }

    /// Removes the ignition that `init` writes, which an exported fixture would hold.
    std::string exportWithoutEvents(const std::string& sceneName,
                                    const std::string& options = "") const {
        const std::string scene = readText(directory / sceneName);
        directory.write(sceneName, scene.substr(0, scene.find("\n[[event")));
        return exportFixture(options + sceneName);
    }
};

TEST_F(LevelCommand, IgnitesAtAReportedPositionByDefault) {
    const ProcessResult lit = wildfire("run hill.asc --ticks 30 --json");
    ASSERT_TRUE(succeeded(lit));
    EXPECT_TRUE(containsAll(lit.err, {"100 to 210", "the fire starts at", "--ignite"}));
    const JsonValues json = parseJsonValues(lit.out);
    EXPECT_LT(std::stoi(json.at("/fire/fuelLeft")), std::stoi(json.at("/fire/fuelStart")));
}

TEST_F(LevelCommand, InitKeepsFireMaterialsAndTheRulesThatNameThem) {
    directory.write("mine.toml", "[fireMaterials.tar]\nfuel = 3\n[fireMaterials.GR2]\nsmoke = 7");
    const std::string input =
        "hill.asc --fuels fuels.asc --fire-materials mine.toml --material 98=tar";
    EXPECT_TRUE(containsAll(withoutVulkan("init " + input).err, {"it adds", "98  tar"}));
    const std::string fixture = exportFixture("--layer 0 " + input);
    EXPECT_TRUE(containsAll(fixture, {"\"tar\"", "\"GR2\""}));
    EXPECT_EQ(exportWithoutEvents("hill.toml", "--layer 0 "), fixture);
}

TEST_F(LevelCommand, UnlitLevelKeepsItsFuel) {
    const JsonValues cold = parseJsonValues(wildfire("run hill.asc --ticks 30 --unlit --json").out);
    EXPECT_EQ(cold.at("/fire/fuelLeft"), cold.at("/fire/fuelStart"));
}

TEST_F(LevelCommand, TheThreeKindsOfHeightsGiveOneMap) {
    Image picture({12, 8});
    std::string raw;
    for (int square = 0; square < 12 * 8; ++square) {
        const auto level = static_cast<std::uint8_t>(100 + square % 12 * 10);
        picture.pixels()[square] = {level, level, level};
        raw += {static_cast<char>(level), '\0'};
    }
    const std::vector<std::byte> png = encodePng(picture);
    directory.write("hill.PNG", {reinterpret_cast<const char*>(png.data()), png.size()});
    directory.write("hill.r16", raw);
    const std::string options = " --square-size 30 --relief 5 --water-level 120";
    const std::string expected = exportFixture("hill.asc" + options);
    EXPECT_EQ(exportFixture("hill.PNG" + options), expected);
    EXPECT_EQ(exportFixture("hill.r16 --width 12" + options), expected);
    directory.write("hill.raw", raw);
    EXPECT_EQ(exportFixture("hill.raw --width 12" + options), expected);
    EXPECT_NE(exportFixture("hill.asc --relief 5"), expected);
}

TEST_F(LevelCommand, GuessedMaterialsAreListed) {
    const std::string preview = "preview hill.asc --fuels fuels.asc --layer top";
    const ProcessResult guessed = withoutVulkan(preview);
    EXPECT_TRUE(containsAll(guessed.err, {"102  grass", "84 squares", "98  water", "--material"}));
    EXPECT_TRUE(containsAll(guessed.out, {"\n5 ~~~~~~~~~~~~\n"}));
}

TEST_F(LevelCommand, MaterialOptionOverridesAGuess) {
    const std::string preview = "preview hill.asc --fuels fuels.asc --layer top";
    const ProcessResult explicitResult = withoutVulkan(preview + " --material 98=rock");
    EXPECT_TRUE(containsAll(explicitResult.err, {"98  rock", "as asked"}));
    EXPECT_FALSE(containsAll(explicitResult.out, {"~~"}));
}

TEST_F(LevelCommand, AFuelGridWithoutElevationIsLevelGround) {
    directory.write("flat.asc", ascGrid([](int, int) { return 7; }));
    directory.write("map.asc", readText(directory / "fuels.asc"));
    const std::string expected =
        replaced(exportFixture("flat.asc --fuels map.asc"), "\"flat\"", "\"map\"");
    for (const char* input : {"map.asc", "--fuels map.asc", "./map.asc --fuels map.asc",
                              "map.asc --fuel-table scott-burgan"})
        EXPECT_EQ(exportFixture(input), expected) << input;

    ASSERT_TRUE(succeeded(withoutVulkan("init map.asc")));
    const std::string sceneValues = exportWithoutEvents("map.toml");
    EXPECT_EQ(parseJsonValues(sceneValues).at("/grid/depth"),
              parseJsonValues(expected).at("/grid/depth"));
    for (const std::string key : {"source", "fuels"}) {
        directory.write("map.toml", "formatVersion = 2\n[fire]\n" + key + " = \"map.asc\"\n");
        EXPECT_EQ(exportFixture("map.toml"), sceneValues) << key;
    }
}

TEST_F(LevelCommand, AGridOfEitherHeightsOrCodesNeedsAnOption) {
    directory.write("map.asc",
                    ascGrid([](int column, int) { return std::array{1, 8, 4}[column / 4]; }));
    EXPECT_TRUE(failed(withoutVulkan("preview map.asc"), 2, {"--relief", "--fuels map.asc"}));
    EXPECT_TRUE(containsAll(withoutVulkan("preview map.asc --relief 7").err, {"heights, 1 to 8"}));
    EXPECT_TRUE(containsAll(withoutVulkan("preview --fuels map.asc").err, {"8  foliage"}));
}

TEST_F(LevelCommand, AmbiguousFuelCodesNeedATable) {
    directory.write("canada.asc", ascGrid([](int, int row) { return row == 2 ? 102 : 2; }));
    directory.write("table.csv", "grid_value,fuel_type\n2,C-2\n102,water\n");
    const std::string input = "hill.asc --fuels canada.asc";
    EXPECT_TRUE(failed(withoutVulkan("preview " + input), 2, {"canada.asc", "--fuel-table"}));
    EXPECT_TRUE(containsAll(withoutVulkan("preview --fuel-table fbp " + input).err,
                            {"2  foliage", "102  water"}));
    EXPECT_EQ(exportFixture(input + " --fuel-table table.csv"),
              exportFixture(input + " --fuel-table fbp"));
}

TEST_F(LevelCommand, StoredSceneOpensWithOrWithoutAFuelTable) {
    directory.write("canada.asc", ascGrid([](int, int row) { return row == 2 ? 102 : 2; }));
    directory.write("table.csv", "grid_value,fuel_type\n2,C-2\n102,water\n");
    const std::string input = "hill.asc --fuels canada.asc";
    ASSERT_TRUE(succeeded(withoutVulkan("init --rules wildfire --fuel-table table.csv " + input)));
    EXPECT_TRUE(containsAll(readText(directory / "hill.toml"), {"fuelTable = \"table.csv\""}));
    const std::string expected = exportWithoutEvents("hill.toml");
    const std::string scene = "[fire]\nsource = \"hill.asc\"\nfuels = \"canada.asc\"\n";
    for (const char* key : {"fuelTable = \"fbp\"", "fuelTable = \"table.csv\"", ""}) {
        directory.write("hill.toml", scene + key);
        EXPECT_EQ(exportFixture("hill.toml"), expected) << key;
    }
}

TEST_F(LevelCommand, StoredSceneWarnsOfUnlistedFuelCodes) {
    directory.write("hill.toml", "[fire]\nsource = \"hill.asc\"\nfuels = \"canada.asc\"\n");
    directory.write("canada.asc", ascGrid([](int, int row) { return row == 2 ? 5000 : 2; }));
    const ProcessResult unlisted = withoutVulkan("preview hill.toml");
    EXPECT_TRUE(succeeded(unlisted));
    EXPECT_TRUE(containsAll(unlisted.err, {"fuelTable"}));
}

TEST_F(LevelCommand, ColourImageNeedsAnEncodingExceptInAStoredScene) {
    Image picture({2, 1});
    picture.pixels()[0] = {128, 10, 0};
    picture.pixels()[1] = {200, 0, 0};
    const std::vector<std::byte> png = encodePng(picture);
    directory.write("tile.png", {reinterpret_cast<const char*>(png.data()), png.size()});
    EXPECT_TRUE(failed(withoutVulkan("preview tile.png"), 2, {"tile.png", "--height-encoding"}));
    ASSERT_TRUE(succeeded(withoutVulkan("init tile.png --height-encoding terrarium")));
    EXPECT_TRUE(containsAll(withoutVulkan("preview tile.toml").err, {"10 to 18432"}));

    directory.write("tile.toml", "[fire]\nsource = \"tile.png\"\n");
    const ProcessResult stored = withoutVulkan("preview tile.toml");
    EXPECT_TRUE(succeeded(stored));
    EXPECT_TRUE(containsAll(stored.err, {"brightness", "heightEncoding"}));
}

TEST_F(LevelCommand, InvalidOptionsFailBeforeTheDeviceIsOpened) {
    directory.write("bad.vox", "VOX ");
    const std::initializer_list<std::pair<const char*, Arguments>> cases = {
        {"run bad.vox", {"bad.vox", "cut short"}},
        {"run bad.vox --relief 4", {"--relief", ".vox"}},
        {"run hill.asc --vox-frame 1", {"--vox-frame", ".vox"}},
        {"run hill.asc --material 1=rock", {"--fuels"}},
        {"run hill.asc --fuels fuels.asc --material 1=wood", {"wood", "trunk"}},
        {"run hill.asc --relief 3 --vertical-scale 1", {"not both"}},
        {"run --scenario valley --water-level 3", {"--water-level", ".asc"}},
        {"sweep hill.asc --ignite 40,1", {"outside", "cells from the south-west corner"}},
        {"run hill.asc --height-encoding mapbox", {"--height-encoding", ".png"}},
        {"run hill.asc --fuels fuels.asc --fuel-table fpb", {"fpb", "fbp"}},
        {"sweep --scenario volcano", {"needs a fire", "sand"}},
        {"sweep --merge hill.asc", {"hill.asc", "not a Wildfire sweep"}},
        {"sweep --merge a --runs 3", {"--merge runs nothing"}}};
    for (const auto& [arguments, fragments] : cases)
        EXPECT_TRUE(failed(withoutVulkan(arguments), 2, fragments));
}

TEST_F(LevelCommand, SweepOutputsAreGeoreferenced) {
    const std::string sweep = "sweep hill.asc --fuels fuels.asc --ticks 60 --ignite 5,1 ";
    const ProcessResult whole = wildfire(sweep + "--runs 5 --out whole --json");
    ASSERT_TRUE(succeeded(whole));
    EXPECT_EQ(parseJsonValues(whole.out).at("/runs"), "5");
    EXPECT_EQ(split(readText(directory / "whole/runs.csv"), '\n').size(), 6U);
    const Raster chance = readAsc(makeSource(readText(directory / "whole/probability.asc")));
    EXPECT_EQ(chance.georeference, (Georeference{500, 7000, 30, 30}));
    EXPECT_EQ(chance.at(5, 1), 1);
    EXPECT_EQ(chance.at(5, 7), 0) << "north of the river";

    const Image map = loadPng(directory / "whole/probability.png");
    const auto pixelAt = [&](int x, int y) {
        constexpr int kSquare = 1024 / 12;
        return map.at(x * kSquare + kSquare / 2, (7 - y) * kSquare + kSquare / 2);
    };
    EXPECT_GT(pixelAt(5, 5).blue, pixelAt(5, 5).red + 50) << "the river";
    EXPECT_LT(pixelAt(5, 1).green + 100, pixelAt(5, 7).green);
}

TEST_F(LevelCommand, MergedRangesMatchTheWholeSweep) {
    const std::string sweep = "sweep hill.asc --fuels fuels.asc --ticks 60 --ignite 5,1 ";
    ASSERT_TRUE(succeeded(wildfire(sweep + "--runs 5 --out whole")));
    ASSERT_TRUE(succeeded(wildfire(sweep + "--runs 2 --out a")));
    ASSERT_TRUE(succeeded(wildfire(sweep + "--runs 3 --first-run 2 --out b")));
    ASSERT_TRUE(succeeded(withoutVulkan("sweep --merge b --merge a/sweep.wfm --out both")));
    for (const std::string name : {"sweep.wfm", "runs.csv", "probability.asc", "arrival.asc",
                                   "probability.png", "arrival.png"})
        EXPECT_TRUE(readText(directory / ("both/" + name)) ==
                    readText(directory / ("whole/" + name)))
            << name;
    EXPECT_TRUE(
        failed(withoutVulkan("sweep --merge a --merge whole"), 2, {"whole", "run 0", "twice"}));
    EXPECT_TRUE(
        failed(withoutVulkan("sweep --merge a --merge b --out a"), 2, {"--out", "--merge"}));
}

std::string exampleScene(const std::string& name) {
    return readText(std::filesystem::path(WILDFIRE_SOURCE) / "examples/scenes" / name);
}

TEST_F(LevelCommand, InitWritesASceneThatBurnsAsItsInputDoes) {
    std::filesystem::create_directory(directory / "scenes");
    const std::string input =
        "hill.asc --fuels fuels.asc --material 98=brush --relief 6 --wind 0.5,0 --seed 3";
    ASSERT_TRUE(succeeded(withoutVulkan("init --out scenes/hill.toml " + input)));
    const std::string scene = readText(directory / "scenes/hill.toml");
    EXPECT_TRUE(
        containsAll(scene, {"source = \"../hill.asc\"", "98 = \"brush\"", "wind = [6, 0]"}));

    EXPECT_NE(parseJsonValues(wildfire("run scenes/hill.toml --ticks 5 --json").out)
                  .at("/fire/burningCells"),
              "0");

    const JsonValues direct =
        parseJsonValues(wildfire("run --ticks 12 --json --ignite 5,1 " + input).out);
    directory.write("scenes/spark.toml", scene.substr(0, scene.find("[[event]]")) +
                                             "[[event]]\nignite = [5, 1]\nradius = 0.4");
    const JsonValues composed =
        parseJsonValues(wildfire("run scenes/spark.toml --ticks 12 --json").out);
    for (const char* key : {"/seed", "/fire/fuelLeft", "/fire/burningCells", "/fire/smoke"})
        EXPECT_EQ(composed.at(key), direct.at(key)) << key;
    const std::string sweep = "sweep --runs 2 --ticks 20 ";
    ASSERT_TRUE(succeeded(wildfire(sweep + "--out a " + input)));
    ASSERT_TRUE(succeeded(wildfire(sweep + "--out b scenes/hill.toml")));
    EXPECT_EQ(readText(directory / "b/arrival.asc"), readText(directory / "a/arrival.asc"));

    EXPECT_TRUE(failed(withoutVulkan("init hill.asc --out scenes/hill.toml"), 2, {"exists"}));
    EXPECT_EQ(readText(directory / "scenes/hill.toml"), scene);
    EXPECT_TRUE(containsAll(withoutVulkan("init hill.asc --out l'eau.toml").out,
                            {R"(run 'l'\''eau.toml' )"}));
    EXPECT_TRUE(failed(withoutVulkan("init --scenario volcano"), 2, {"sand"}));
    EXPECT_TRUE(failed(withoutVulkan("preview scenes/hill.toml --export-fixture hill.asc"), 2,
                       {"a file of the scene"}));
}

TEST_F(LevelCommand, BurnsByTheNaturalRulesByDefault) {
    const std::string fixture = exportFixture("hill.asc");
    EXPECT_EQ(fixture, exportFixture("hill.asc --rules natural"));
    EXPECT_NE(fixture, exportFixture("hill.asc --rules wildfire"));
}

TEST_F(LevelCommand, ConditionsReachTheRulesAndTheSceneFile) {
    const std::string input = "hill.asc --rain 40 --humidity 20 --spread-budget 9";
    const Arguments terms = {R"("rain": 40)", R"("humidity": 20)", R"("spreadBudget": 9)"};
    EXPECT_TRUE(containsAll(exportFixture(input), terms));
    ASSERT_TRUE(succeeded(withoutVulkan("init " + input)));
    EXPECT_TRUE(containsAll(exportFixture("hill.toml --rules natural"), terms));
    EXPECT_TRUE(containsAll(exportFixture("hill.toml --rain 7"), {R"("rain": 7)"}));
    EXPECT_TRUE(failed(withoutVulkan("run --rules wildfire " + input), 2,
                       {"--rain needs --rules natural"}));
}

TEST_F(LevelCommand, SweepOfASceneMatchesASweepOfItsSource) {
    directory.write("hill.toml", "[fire]\nsource = \"hill.asc\"\n");
    const std::string sweep = "sweep --runs 2 --ticks 20 --rules classic --ignite 5,1 ";
    ASSERT_TRUE(succeeded(wildfire(sweep + "--out a hill.asc --wind 0.5,0")));
    ASSERT_TRUE(succeeded(wildfire(sweep + "--out b hill.toml --wind 6,0")));
    EXPECT_EQ(readText(directory / "b/runs.csv"), readText(directory / "a/runs.csv"));
}

TEST_F(LevelCommand, SweepOfAWorldScenarioTakesItsSize) {
    const ProcessResult small =
        wildfire("sweep --scenario lakeside --width 64 --height 48 --depth 16 "
                 "--runs 1 --ticks 2 --grid-only");
    ASSERT_TRUE(succeeded(small));
    EXPECT_TRUE(containsAll(small.out, {"64x48"}));
}

TEST_F(LevelCommand, EveryCommentedSettingOfInitIsValid) {
    directory.write("village.vox", exampleScene("village.vox"));
    for (const std::string input : {"village.vox", "hill.asc", "--scenario water-barrier",
                                    "--scenario forest-fir", "--scenario lakeside"}) {
        std::filesystem::remove(directory / "draft.toml");
        ASSERT_TRUE(succeeded(withoutVulkan("init --out draft.toml " + input)));
        std::string scene;
        for (const std::string& line : split(readText(directory / "draft.toml"), '\n'))
            scene += line.substr(line.starts_with('#') && !line.starts_with("# ") ? 1 : 0) + "\n";
        directory.write("whole.toml", scene);
        EXPECT_TRUE(succeeded(withoutVulkan("doctor whole.toml"))) << input;
    }
}

TEST_F(LevelCommand, EveryCommandReportsASceneError) {
    directory.write("slip.toml", "[fire]\nsource = \"hill.asc\"\nreleif = 3\n");
    for (const std::string command : {"run", "preview", "sweep", "doctor"})
        EXPECT_TRUE(
            failed(withoutVulkan(command + " slip.toml"), 2, {"slip.toml: line 3", "\"relief\""}));
}

TEST_F(LevelCommand, UnlitSceneWarns) {
    directory.write("cold.toml", "[fire]\nsource = \"hill.asc\"\n");
    EXPECT_TRUE(containsAll(withoutVulkan("run cold.toml").err, {"nothing is lit"}));
    EXPECT_FALSE(containsAll(withoutVulkan("run cold.toml --ignite 3,3").err, {"nothing is lit"}));
}

TEST_F(LevelCommand, TheExampleScenesBurn) {
    for (const char* name : {"village.vox", "cottage.vox", "island.asc"})
        directory.write(name, exampleScene(name));
    for (const std::string name : {"village.toml", "island.toml", "valley.toml"}) {
        directory.write(name, exampleScene(name));
        const ProcessResult result = wildfire("run --ticks 24 --json " + name);
        ASSERT_TRUE(succeeded(result));
        EXPECT_GT(std::stoi(parseJsonValues(result.out).at("/fire/burningCells")), 5) << name;
    }
}

TEST_F(LevelCommand, ImporterBenchmarksHaveEqualDigests) {
    const auto computeDigest = [&](const std::string& workload) {
        return parseJsonValues(wildfire("bench --json --size 16x16x6 --workload " + workload).out)
            .at("/results/0/digest");
    };
    const std::string hills = computeDigest("asc-x10");
    EXPECT_EQ(computeDigest("heightmap-x10"), hills);
    EXPECT_NE(computeDigest("vox-x10"), hills);
}

} // namespace
} // namespace wildfire::test
