#include "files.hpp"

#include <wildfire/sand/files.hpp>
#include <wildfire/sand/scenarios.hpp>

#include <algorithm>

namespace wildfire::test {
namespace {

class SandCommand : public ProgramTest {
protected:
    SandCommand() { directory.write("drop.sand", "..s..\r\n.....\r\n.....\r\n#...#\r\n\r\n"); }

    JsonValues run(const std::string& arguments) const {
        const ProcessResult result = wildfire("run " + arguments + " --json");
        EXPECT_TRUE(succeeded(result));
        return parseJsonValues(result.out);
    }

    void savePicture(const char* name, std::initializer_list<Pixel> row) const {
        Image image({static_cast<int>(row.size()), 1});
        std::ranges::copy(row, image.pixels().begin());
        const std::vector<std::byte> png = encodePng(image);
        directory.write(name, {reinterpret_cast<const char*>(png.data()), png.size()});
    }
};

TEST_F(SandCommand, OutputsShowTheFinalGrid) {
    const JsonValues json = run("drop.sand --ticks 40 --capture end.sand --image end.png "
                                "--frames film --frame-every 20 --resolution 50x40");
    EXPECT_EQ(readText(directory / "end.sand"), ".....\n.....\n.....\n#.s.#\n");
    EXPECT_EQ(json.at("/tick"), "40");
    EXPECT_EQ(json.at("/sand/width"), "5");
    EXPECT_EQ(json.at("/sand/height"), "4");
    EXPECT_EQ(json.at("/sand/counts/sand"), "1");
    EXPECT_EQ(json.at("/sand/counts/empty"), "17");
    EXPECT_EQ(json.at("/sand/counts/water"), "0");

    const Image image = loadPng(directory / "end.png");
    EXPECT_GT(image.at(25, 35).red, 150);
    EXPECT_LT(image.at(25, 5).red, 60);
    EXPECT_EQ(loadPng(directory / "film/frame-00002.png"), image);
}

TEST_F(SandCommand, StrokesApplyOnTheirTickAcrossASave) {
    directory.write("pour.jsonl", R"({"tick":2,"material":"water","from":[0,0],"to":[4,0]}
                                  {"tick":9,"material":"oil","from":[2,0]})");
    const JsonValues whole = run("drop.sand --seed 5 --changes pour.jsonl --ticks 12");
    EXPECT_EQ(whole.at("/sand/counts/oil"), "1");
    const JsonValues half =
        run("drop.sand --seed 5 --changes pour.jsonl --ticks 5 --save half.wfs");
    EXPECT_EQ(half.at("/sand/counts/water"), "5");
    EXPECT_EQ(half.at("/sand/counts/oil"), "0");
    const JsonValues rest = run("half.wfs --changes pour.jsonl --ticks 7 --record rest.wfr");
    EXPECT_EQ(rest.at("/digest"), whole.at("/digest"));
    EXPECT_EQ(parseJsonValues(wildfire("replay rest.wfr --dispatch full --json").out).at("/digest"),
              whole.at("/digest"));
    EXPECT_TRUE(containsAll(withoutVulkan("preview half.wfs").out, {"5x4", "w water"}));
    EXPECT_TRUE(failed(withoutVulkan("run half.wfs --seed 2"), 2, {"--seed"}));
}

TEST_F(SandCommand, PrintedMaterialsRoundTrip) {
    const std::string printed = withoutVulkan("materials classic").out;
    directory.write("mine.toml", printed);
    EXPECT_EQ(withoutVulkan("materials mine.toml").out, printed);
}

TEST_F(SandCommand, MaterialsFileReplacesTheStandardMaterials) {
    directory.write("mine.toml", withoutVulkan("materials classic").out);
    EXPECT_FALSE(run("drop.sand --rules mine.toml --ticks 1").contains("/sand/counts/water"));
    EXPECT_TRUE(
        failed(withoutVulkan("run --scenario volcano --rules mine.toml"), 2, {"volcano", "stone"}));
}

TEST_F(SandCommand, CaptureCannotOverwriteTheMaterialsFile) {
    directory.write("mine.toml", withoutVulkan("materials classic").out);
    EXPECT_TRUE(failed(withoutVulkan("run drop.sand --rules mine.toml --capture mine.toml"), 2,
                       {"--rules"}));
}

TEST_F(SandCommand, InvalidInputFailsBeforeTheDeviceIsOpened) {
    directory.write("bad.sand", "...\n.s?\n");
    directory.write("bad.png", "not a picture");
    directory.write("bad.toml", "[[material]\n");
    const std::initializer_list<std::pair<const char*, Arguments>> cases = {
        {"run bad.sand", {"bad.sand", "line 2, column 3", "'?'"}},
        {"run bad.png --as-sand", {"bad.png", "PNG"}},
        {"run drop.sand --rules bad.toml", {"bad.toml", "line 1"}},
        {"run drop.sand --rules outline", {"outline", "standard"}},
        {"run drop.sand --width 9", {"--width", "scenario"}},
        {"run drop.sand --wind 1,0", {"--wind", "sand"}},
        {"run drop.sand --capture drop.sand", {"--capture", "input"}}};
    for (const auto& [arguments, fragments] : cases)
        EXPECT_TRUE(failed(withoutVulkan(arguments), 2, fragments));
}

TEST_F(SandCommand, APngTakesTheNearestColoursIfItIsMeantAsSand) {
    const SandMaterials set = SandMaterials::standard();
    const auto nearly = [&](const char* name, std::uint8_t alpha = 255) {
        const auto [red, green, blue] = set.materials[set.id(name)].look.colour;
        return Pixel{static_cast<std::uint8_t>(red ^ 3U), green,
                     static_cast<std::uint8_t>(blue ^ 2U), alpha};
    };
    savePicture("art.png",
                {nearly("sand"), nearly("sand", 20), nearly("water"), {0, 0, 0}, nearly("lava")});
    ASSERT_TRUE(succeeded(withoutVulkan("preview art.png --as-sand --export-fixture art.sand")));
    EXPECT_EQ(readText(directory / "art.sand"), "s.w.l\n");
    EXPECT_TRUE(containsAll(withoutVulkan("preview art.png").err, {"heightmap", "--as-sand"}));

    savePicture("grey.png", {{0, 0, 0}, {255, 255, 255}});
    EXPECT_TRUE(containsAll(withoutVulkan("preview grey.png --as-sand").out, {"\n.n\n"}));
}

TEST_F(SandCommand, PreviewsAsPlainTextInAPipe) {
    EXPECT_TRUE(containsAll(withoutVulkan("preview drop.sand").out,
                            {"\n..s..\n.....\n.....\n#...#\n", "s sand"}));
}

TEST_F(SandCommand, PreviewFitsAColourTerminal) {
    EXPECT_TRUE(containsAll(wildfire("preview --scenario volcano", {.out = Stream::Terminal}).out,
                            {"6x6 cells a symbol", "\x1b[38;5;", "lava"}));
}

TEST(SandScenarios, AreReproducibleAtAnySize) {
    for (const ScenarioInfo& scenario : listSandScenarios()) {
        for (const Size size : {Size{1, 1}, {2, 90}, {300, 3}, {97, 61}}) {
            const SandMap map = makeSandScenario(scenario.name, {size.width, size.height});
            EXPECT_EQ(std::ssize(map.cells), size.width * size.height) << scenario.name;
            EXPECT_EQ(map, makeSandScenario(scenario.name, {size.width, size.height}));
        }
    }
}

TEST(SandScenarios, DependOnTheSeed) {
    EXPECT_NE(makeSandScenario("volcano", {.seed = 2}).cells, makeSandScenario("volcano").cells);
}

TEST_F(SandCommand, ScenariosMatchTheirDescriptions) {
    const auto countAfter = [&](const std::string& scenario, const std::string& material) {
        return std::stoi(run("--scenario " + scenario + " --width 160 --height 90 --ticks 1200")
                             .at("/sand/counts/" + material));
    };
    EXPECT_GT(countAfter("volcano", "steam"), 0);
    EXPECT_LT(countAfter("powder-keg", "gunpowder"), 20);
    EXPECT_GT(countAfter("garden", "flower"), 0);
}

} // namespace
} // namespace wildfire::test
