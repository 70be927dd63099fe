// An exported file runs as its input does, and the command names whatever the file cannot hold.
#include "files.hpp"

#include <algorithm>
#include <fstream>

namespace wildfire::test {
namespace {

class Exports : public ProgramTest {
protected:
    void writeInput(const char* name, const std::string& text) const {
        std::ofstream(directory.path() / name) << text;
    }

    /// Exports `input` with `preview`, and expects both to give one digest after 8 ticks.
    void expectSameRun(const std::string& input, const std::string& exported) const {
        ASSERT_TRUE(succeeded(withoutVulkan("preview " + input + " --export-fixture " + exported)));
        EXPECT_EQ(json("run " + exported + " --ticks 8").at("/digest"),
                  json("run " + input + " --ticks 8").at("/digest"))
            << input;
    }

    void saveMeadow() const {
        saveFixture(directory.path() / "meadow.json",
                    parseMapRows(Arguments(9, std::string(9, '"'))));
    }
};

TEST_F(Exports, FixtureOfASceneReproducesItsRun) {
    saveMeadow();
    writeInput("changes.jsonl", R"({"tick":1,"cellIndex":80,"addAsh":2,"setFuel":3})");
    writeInput("scene.toml", "wind = [6, 3]\nseed = 9\n"
                             "[fire]\nsource = 'meadow.json'\nchanges = 'changes.jsonl'\n"
                             "rules = { sideChance = 100 }\n"
                             "[[event]]\nignite = [2, 2]\n[[event]]\ndouse = [6, 2]\n");
    expectSameRun("scene.toml", "out.json");
    EXPECT_EQ(loadFixture(directory.path() / "out.json").wind, (Wind{0.5F, 0.25F}));
    expectSameRun("scene.toml --wind 0,-12 --seed 4 --rules classic", "out.json");

    writeInput("again.toml", "[fire]\nsource = 'out.json'\n");
    expectSameRun("again.toml", "again.json");
    EXPECT_EQ(json("run again.json --ticks 8").at("/digest"),
              json("run out.json --ticks 8").at("/digest"));
}

TEST_F(Exports, AFiresOptionsReachTheFixture) {
    expectSameRun("--scenario single-ignition --rules outline --wind 0,1 --seed 3", "out.json");
    ASSERT_TRUE(succeeded(withoutVulkan("init out.json")));
    ASSERT_TRUE(succeeded(withoutVulkan("preview out.toml --export-fixture again.json")));
    EXPECT_TRUE(containsAll(readText(directory / "again.json"), {"\"rules\""}));
}

TEST_F(Exports, FixtureOfASavedWorldHoldsOnlyItsCurrentState) {
    saveMeadow();
    writeInput("scene.toml", "wind = [6, 0]\n[fire]\nsource = 'meadow.json'\n"
                             "[[event]]\nignite = [2, 2]\n[[event]]\ntime = 9\nignite = [7, 7]\n");
    json("run scene.toml --ticks 3 --save world.wfs");
    const ProcessResult result =
        withoutVulkan("preview world.wfs --wind 0,6 --export-fixture out.json");
    EXPECT_TRUE(containsAll(result.err, {"out.json cannot hold 1 later change"}));
    const FireMap map = loadFixture(directory.path() / "out.json");
    EXPECT_EQ(map.wind, (Wind{0, 0.5F}));
    EXPECT_TRUE(std::ranges::any_of(map.transport, &Transport::smoke));
}

TEST_F(Exports, PlyOfAForestReproducesItsRun) {
    expectSameRun("--scenario forest-fir --cell-size 1", "out.ply");
    expectSameRun("--scenario forest-fir --cell-size 1 --wind 2,1 --seed 5 --temperature 35 "
                  "--time-step 0.1 --ignite 0,0,1",
                  "out.ply");
}

TEST_F(Exports, APlyWithABadSettingNamesItsLine) {
    writeInput("bad.ply", "ply\nformat ascii 1.0\ncomment wildfire wind 99 0\n");
    EXPECT_TRUE(failed(withoutVulkan("preview bad.ply"), 2, {"line 3", "wind.x"}));
}

TEST_F(Exports, SandFileWarnsOfSettingsThatItCannotHold) {
    writeInput("in.sand", "s.\n..\n");
    EXPECT_EQ(withoutVulkan("preview in.sand --export-fixture out.sand").err, "");
    EXPECT_TRUE(containsAll(
        withoutVulkan("preview in.sand --seed 5 --rules classic --export-fixture out.sand").err,
        {"seed 5", "--rules"}));
}

} // namespace
} // namespace wildfire::test
