// `preview`, and through it the loading of inputs, which `run` shares.
#include "files.hpp"

#include <wildfire/fire/scenarios.hpp>

#include <algorithm>

namespace wildfire::test {
namespace {

class Preview : public ProgramTest {
protected:
    /// The grid that the arguments load.
    FireMap loaded(const std::string& arguments) const {
        EXPECT_TRUE(succeeded(withoutVulkan("preview --export-fixture out.json " + arguments)));
        return loadFixture(directory / "out.json");
    }
};

TEST_F(Preview, PipeGetsAPlainNorthUpMap) {
    saveFixture(directory / "grid.json", parseMapRows({"*\"x.", "#~,."}));
    const ProcessResult result = withoutVulkan("preview grid.json");
    EXPECT_TRUE(succeeded(result));
    EXPECT_EQ(result.out, "drawn, 4x2x1, seed 1\n"
                          "Layer 0 of 0 to 0; north (y) is up, east (x) is right\n"
                          "\n"
                          "1 *\"x.\n"
                          "0 #~,.\n"
                          "  0\n"
                          "\n"
                          ". air   # no fuel   x burnt   ~ water   , wet fuel   \" grass\n"
                          "* burning\n");
    EXPECT_EQ(result.err, "");
}

TEST_F(Preview, ShowsTheLayerWithTheFireOrElseTheFuel) {
    FireMap map({3, 1, 4});
    map.set({0, 0, 1}, cells::kGrass, {MaterialKind::Grass});
    map.set({1, 0, 1}, cells::kGrass, {MaterialKind::Grass});
    map.set({1, 0, 2}, cells::kTimber, {MaterialKind::Trunk});
    saveFixture(directory / "cold.json", map);
    map.set({2, 0, 3}, cells::kGrass.withHeat(15), {MaterialKind::Grass});
    saveFixture(directory / "lit.json", map);

    EXPECT_TRUE(containsAll(withoutVulkan("preview cold.json").out, {"Layer 1 ", "0 \"\".\n"}));
    EXPECT_TRUE(containsAll(withoutVulkan("preview lit.json").out, {"Layer 3 ", "0 ..*\n"}));
    EXPECT_TRUE(
        containsAll(withoutVulkan("preview lit.json --layer=2").out, {"Layer 2 ", "0 .T.\n"}));
    EXPECT_TRUE(containsAll(withoutVulkan("preview lit.json --layer top").out, {"0 \"T*\n"}));
}

TEST_F(Preview, AScaledViewKeepsTheFire) {
    saveFixture(directory / "grid.json", parseMapRows({"#####", "###~~", "#*~~#"}));
    EXPECT_TRUE(containsAll(withoutVulkan("preview grid.json --scale 2").out,
                            {"2x2 cells", "2 ###\n0 *~~\n"}));
}

TEST_F(Preview, AWideGridShrinksToFitTheTerminal) {
    const ProcessResult result =
        wildfire("preview --scenario single-ignition --width 300 --height 120",
                 {.environment = {"NO_COLOR=1"}, .out = Stream::Terminal, .terminalWidth = 74});
    EXPECT_TRUE(containsAll(result.out, {"9x9 cells", "\"**\""}));
    for (const std::string& line : split(result.out, '\n'))
        EXPECT_LE(line.find('\r'), 74U) << line;
}

TEST_F(Preview, ColourNeedsATerminalThatSupportsIt) {
    const auto hasColour = [&](const Arguments& environment) {
        const ProcessResult result =
            wildfire("preview --scenario line-of-fuel",
                     {.environment = environment, .out = Stream::Terminal});
        EXPECT_TRUE(containsAll(result.out, {"burning"}));
        return result.out.find('\x1b') != std::string::npos;
    };
    EXPECT_TRUE(hasColour({}));
    EXPECT_FALSE(hasColour({"NO_COLOR=1"}));
    EXPECT_FALSE(hasColour({"TERM=dumb"}));
}

TEST_F(Preview, ExportsTheScenarioWithItsOverrides) {
    const FireMap map = loaded("--scenario=sparse-forest --width=20 --height 13 --depth=9 "
                               "--seed=4294967295 --wind -1,0");
    EXPECT_EQ(map.grid.size(), (Size{20, 13, 9}));
    EXPECT_EQ(map.seed, 4294967295U);
    EXPECT_EQ(map.wind, (Wind{-1, 0}));
    EXPECT_EQ(map.cells, makeFireScenario("sparse-forest", {20, 13, 9, 4294967295U}).cells);
}

TEST_F(Preview, TheWindOptionOverridesASavedWind) {
    saveTimberborn(directory / "SAVE.Timber",
                   {.savedWind = R"({"WindStrength":0.5,"WindDirection":{"X":0,"Y":1}})"});
    EXPECT_EQ(loaded("SAVE.Timber").wind, (Wind{0, 0.5F}));
    EXPECT_EQ(loaded("SAVE.Timber --wind -.25,-0.5").wind, (Wind{-0.25F, -0.5F}));
    EXPECT_EQ(loaded("SAVE.Timber --wind=0,0").wind, Wind());
}

TEST_F(Preview, TimberbornOptionsReachTheImporter) {
    saveTimberborn(directory / "map.timber", {.moisture = 5, .hasCliff = true});
    const auto cover = [&](const std::string& options) {
        const FireMap map = loaded("map.timber " + options);
        return map.cells[map.grid.index(4, 4, map.findTopBurnableLayer(4, 4).value_or(0))];
    };
    EXPECT_EQ(cover(""), cells::kGrass);
    EXPECT_EQ(cover("--ground-cover brush"), cells::kBrush);
    EXPECT_FALSE(cover("--ground-cover bare").canBurn());
    EXPECT_EQ(cover("--damp-moisture 5").water(), 1);
    EXPECT_EQ(cover("--damp-moisture 2 --wet-moisture 5").water(), 2);

    const auto burnable = [&](const std::string& options) {
        return std::ranges::count_if(loaded("map.timber " + options).cells, &Cell::canBurn);
    };
    EXPECT_LT(burnable("--covered-step 2"), burnable("--covered-step 3"));
}

TEST_F(Preview, UnknownTemplatesAreReportedUntilACatalogueListsThem) {
    saveTimberborn(directory / "map.timber", {.entity = "Baobab"});
    const ProcessResult unknown = withoutVulkan("preview map.timber");
    EXPECT_TRUE(succeeded(unknown));
    EXPECT_TRUE(containsAll(unknown.err, {"map.timber", "Baobab (1)", "--catalogue"}));

    directory.write("mod.toml", "Baobab = { class = 'tree' }");
    const ProcessResult known =
        withoutVulkan("preview map.timber --catalogue mod.toml --layer top");
    EXPECT_TRUE(containsAll(known.out, {"T tree"}));
    EXPECT_EQ(known.err, "");
}

} // namespace
} // namespace wildfire::test
