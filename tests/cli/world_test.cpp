// The command on worlds, and slices of grids as sand.
#include "files.hpp"

#include "platform/subprocess.hpp"

#include <algorithm>

namespace wildfire::test {
namespace {

class WorldCommand : public ProgramTest {
protected:
    const std::string lakeside = "--scenario lakeside --width 64 --height 48 --depth 16 ";
};

TEST_F(WorldCommand, InterruptedRunMatchesAnUninterruptedRun) {
    const std::string lit = "run " + lakeside + "--ignite 20,30 --wind 4,1 --unlink debris ";
    const JsonValues whole = json(lit + "--ticks 40 --record whole.wfr");
    for (const char* key :
         {"/fire/burningCells", "/consequences/buildings", "/forest/burningModules",
          "/water/rigidBodies", "/world/cellsWetted", "/world/cellsLitByTrees"})
        EXPECT_GT(std::stod(whole.at(key)), 0) << key;
    EXPECT_EQ(json("replay whole.wfr").at("/digest"), whole.at("/digest"));

    ASSERT_TRUE(succeeded(wildfire(lit + "--ticks 17 --save half.wfs")));
    EXPECT_EQ(json("run half.wfs --ticks 23").at("/digest"), whole.at("/digest"));
    EXPECT_TRUE(containsAll(withoutVulkan("preview half.wfs").out,
                            {"wind 4,1 m/s", "without debris", "saved at tick 17"}));
}

TEST_F(WorldCommand, FramesShowEveryTick) {
    const std::string run = "run " + lakeside + "--seconds 0.1 --camera map --resolution 64x48 ";
    EXPECT_TRUE(containsAll(wildfire(run + "--frames film").out, {" 6 in film"}));
}

TEST_F(WorldCommand, DrawsTheMapOfAWorldWithoutAGrid) {
    directory.write("stand.toml", "[forest]\nsize = [12, 12]\n");
    const std::string run = "run stand.toml --ticks 0 --resolution 64x48 --quality draft ";
    ASSERT_TRUE(succeeded(wildfire(run + "--camera map --image map.png")));
    ASSERT_TRUE(succeeded(wildfire(run + "--image side.png")));
    EXPECT_NE(readText(directory / "map.png"), readText(directory / "side.png"));
}

TEST_F(WorldCommand, VideoPlaysInRealTime) {
    const std::string run = "run " + lakeside + "--seconds 0.1 --camera map --resolution 64x48 ";
    if (!platform::findProgram("ffmpeg"))
        GTEST_SKIP() << "ffmpeg is not installed";
    EXPECT_TRUE(containsAll(wildfire(run + "--video a.mp4").out, {" 3 in a.mp4"}));
}

TEST_F(WorldCommand, SolverOptionsReachTheirSolvers) {
    constexpr std::uint32_t kSkyPixel = 64 * 48 * 15;
    directory.write("fuel.jsonl", R"({"tick":2,"cellIndex":46080,"addFuel":3})");
    const JsonValues summary = json("run " + lakeside + "--ticks 24 --changes fuel.jsonl " +
                                    "--capture grid.json --trace poses.csv --record a.wfr");
    const Capture capture = loadCapture(directory / "grid.json");
    EXPECT_EQ(capture.inputCells().at(kSkyPixel).fuel(), 0);
    EXPECT_EQ(capture.finalCells.at(kSkyPixel).fuel(), 3);
    EXPECT_EQ(split(readText(directory / "poses.csv"), '\n').size(),
              1 + 24 * std::stoul(summary.at("/water/rigidBodies")));
    EXPECT_EQ(json("replay a.wfr").at("/digest"), summary.at("/digest"));
}

TEST_F(WorldCommand, PreviewNeedsNoGpu) {
    EXPECT_TRUE(containsAll(withoutVulkan("preview " + lakeside + "--unlink all --rain 50").out,
                            {"with no links", "~ water", "T tree", "B building", "* burning"}));
}

TEST_F(WorldCommand, RainReachesTheForestWhoseTreesAreEntities) {
    const std::string run = "run " + lakeside + "--ticks 1 --rain 20";
    const JsonValues summary = json(run);
    EXPECT_EQ(std::stoi(summary.at("/consequences/trees")) +
                  std::stoi(summary.at("/consequences/otherPlants")),
              std::stoi(summary.at("/forest/trees")));
    EXPECT_NE(summary.at("/digest"), json(run + " --unlink weather").at("/digest"));
}

TEST_F(WorldCommand, InvalidOptionsAreNamed) {
    const auto run = [&](const std::string& options) {
        return withoutVulkan("run " + lakeside + options);
    };
    EXPECT_TRUE(failed(run("--unlink wind,debri"), 2, {"--unlink", "debris"}));
    EXPECT_TRUE(failed(run("--unlink wind --wind 1,0"), 2, {"--wind", "off"}));
    EXPECT_TRUE(failed(run("--wind 70,0"), 2, {"--wind", "60"}));
    EXPECT_TRUE(failed(run("--ignite 64,0"), 2, {"--ignite", "64x48x16"}));
    EXPECT_TRUE(failed(run("--export-sand a.sand --slice z=16"), 2, {"--slice", "15"}));
    EXPECT_TRUE(failed(run("--export-sand a.sand --slice 3"), 2, {"--slice", "y=N"}));
    EXPECT_TRUE(failed(run("--slice x=1"), 2, {"needs --export-sand"}));
}

TEST_F(WorldCommand, ASliceOfAWorldOrOfAFireRunsAsSand) {
    ASSERT_TRUE(
        succeeded(withoutVulkan("preview " + lakeside + "--export-sand a.sand --slice x=47")));
    const JsonValues sand = json("run a.sand --ticks 1");
    EXPECT_EQ(sand.at("/sand/width"), "48");
    EXPECT_EQ(sand.at("/sand/height"), "16");
    EXPECT_GT(std::stoi(sand.at("/sand/counts/water")), 10);

    const std::string fire = "--scenario valley --width 32 --height 32 --depth 1 --export-sand ";
    ASSERT_TRUE(succeeded(withoutVulkan("preview " + fire + "before.sand")));
    ASSERT_TRUE(succeeded(wildfire("run " + fire + "after.sand --ticks 30")));
    EXPECT_GT(std::ranges::count(readText(directory / "after.sand"), 'A'),
              std::ranges::count(readText(directory / "before.sand"), 'A'));
}

} // namespace
} // namespace wildfire::test
