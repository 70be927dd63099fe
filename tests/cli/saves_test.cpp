// --save, saves as input, --record and `replay`.
#include "files.hpp"

#include <wildfire/replay_log.hpp>

namespace wildfire::test {
namespace {

class Saves : public ProgramTest {
protected:
    Saves() {
        directory.write("script.jsonl", R"({"tick":3,"cellIndex":5,"addAsh":2}
{"tick":16,"cellIndex":7,"addFuel":1}
{"tick":16,"cellIndex":7,"addFuel":1}
)");
    }

    const std::string runWoods = "run --scenario sparse-forest --width 24 --height 20 --depth 8 "
                                 "--seed 4 --wind 0.3,0.1 --changes script.jsonl ";
};

TEST_F(Saves, ResumedRunMatchesAnUninterruptedRun) {
    directory.write("fast.toml", "sideChance = 90\n");
    const std::string start = runWoods + "--rules fast.toml ";
    JsonValues whole = json(start + "--ticks 30 --save whole.wfs");
    json(start + "--ticks 11 --save parts.wfs --dispatch full --record /dev/null");
    json("run parts.wfs --ticks 3 --save parts.wfs --capture /dev/null");
    JsonValues parts = json("run parts.wfs --ticks 16 --save parts.wfs");

    EXPECT_LT(std::stoi(parts.at("/fire/fuelStart")), std::stoi(whole.at("/fire/fuelStart")));
    parts.erase("/fire/fuelStart");
    whole.erase("/fire/fuelStart");
    EXPECT_EQ(parts, whole);
    EXPECT_TRUE(readText(directory / "parts.wfs") == readText(directory / "whole.wfs"));
    EXPECT_TRUE(readFireSave(directory / "parts.wfs").settings.cellDeltas);
}

TEST_F(Saves, OneChangeFileAlsoServesAResumedRun) {
    const JsonValues whole = json(runWoods + "--ticks 20");
    json(runWoods + "--ticks 10 --save half.wfs");
    const ProcessResult rest = wildfire("run half.wfs --ticks 10 --changes script.jsonl --json");
    EXPECT_TRUE(containsAll(rest.err, {"skipping 1 change due before tick 11",
                                       "skipping 2 changes that the save has queued"}));
    EXPECT_EQ(parseJsonValues(rest.out).at("/digest"), whole.at("/digest"));
}

TEST_F(Saves, OptionsOverrideAResumedSave) {
    saveFixture(directory / "strip.json", parseMapRows({"\"#\""}));
    json("run strip.json --ticks 6 --save cold.wfs");
    const ProcessResult result =
        wildfire("run cold.wfs --ticks 2 --seed 8 --wind 0,-1 --rules classic "
                 "--ignite 2,0 --save lit.wfs --capture capture.json");
    EXPECT_TRUE(containsAll(result.out, {"drawn, 3x1x1, seed 8", "saved at tick 6",
                                         "2 ticks, up to tick 8,", "lit.wfs"}));

    const FireSnapshot lit = readFireSave(directory / "lit.wfs");
    EXPECT_EQ(lit.tick, 8U);
    EXPECT_EQ(lit.settings, (FireSettings{{3, 1, 1}, 8, FireRules::classic(), {0, -1}}));
    EXPECT_GT(lit.cells[2].heat(), 0);
    EXPECT_EQ(loadCapture(directory / "capture.json").firstTick, 7U);
}

TEST_F(Saves, GameSaveWithoutMaterialsIsAValidInput) {
    const FireMap map = parseMapRows({"*\"x~"});
    const FireSettings settings = {.size = map.grid.size(), .transport = false};
    writeSave(directory / "Slot.WFS", {.fire = FireSnapshot{settings, 1200, map.cells}});
    EXPECT_TRUE(containsAll(withoutVulkan("preview Slot.WFS").out,
                            {"Slot, 4x1x1, seed 1, saved at tick 1,200", "0 *\"x~\n"}));
    EXPECT_EQ(json("run Slot.WFS --ticks 1 --image a.png --resolution 48x30 --capture a.json")
                  .at("/tick"),
              "1201");
}

TEST_F(Saves, DamagedTruncatedOrNewerFileExitsWithTwo) {
    writeSave(directory / "good.wfs", {.fire = FireSnapshot()});
    writeLog(directory / "good.wfr", {.start = {.fire = FireSnapshot()}});
    const std::map<std::string, std::string> readers = {
        {"run", ".wfs"}, {"preview", ".wfs"}, {"replay", ".wfr"}};
    for (const auto& [command, extension] : readers) {
        const std::string good = readText(directory / ("good" + extension));
        const std::map<std::string, std::string> faults = {
            {"cut short", good.substr(0, good.size() / 2)},
            {"checksum", std::string(good).replace(40, 4, "oops")},
            {"newer release", std::string(good).replace(8, 1, "\2")},
            {"empty", ""},
        };
        for (const auto& [cause, content] : faults) {
            const std::string name = "bad" + extension;
            directory.write(name, content);
            EXPECT_TRUE(failed(withoutVulkan((command + " ").append(name)), 2, {name, cause}));
        }
    }
}

TEST_F(Saves, WrongFileTypeIsIdentified) {
    writeSave(directory / "slot.wfs", {.fire = FireSnapshot()});
    writeSave(directory / "none.wfs", {});
    writeLog(directory / "none.wfr", {});
    const std::map<std::string, Arguments> errorCases = {
        {"replay slot.wfs", {"slot.wfs", "a save, not a replay log"}},
        {"replay none.wfr", {"none.wfr", "no fire"}},
        {"replay", {"LOG"}},
        {"run none.wfs", {"none.wfs", "no fire"}},
        {"run none.wfr", {"wildfire replay none.wfr"}},
        {"run slot.wfs --save slot.json", {"--save", ".wfs"}},
        {"run slot.wfs --record slot.wfs", {"would overwrite"}},
        {"run slot.wfs --save a.wfs --record a.wfs", {"would overwrite"}},
    };
    for (const auto& [arguments, fragments] : errorCases)
        EXPECT_TRUE(failed(withoutVulkan(arguments), 2, fragments));
}

TEST_F(Saves, ReplayVerifiesEveryRecordedTick) {
    json(runWoods + "--ticks 9 --save half.wfs");
    const JsonValues recorded = json("run half.wfs --ticks 16 --ignite 2,2 --record run.log");
    const JsonValues replayed = json("replay run.log --dispatch full --device 0");
    EXPECT_EQ(replayed.at("/agrees"), "true");
    EXPECT_EQ(replayed.at("/firstDifferentTick"), "null");
    EXPECT_EQ(replayed.at("/digest"), recorded.at("/digest"));
    EXPECT_TRUE(containsAll(wildfire("replay run.log").out, {"agrees", "16 ticks, up to tick 25"}));

    ReplayLog log = readLog(directory / "run.log");
    log.fireTicks.at(4).state = Digest{0xABC};
    log.fireTicks.at(9).state = Digest{0xDEF};
    writeLog(directory / "run.log", log);
    EXPECT_TRUE(failed(wildfire("replay run.log"), 1,
                       {"run.log: tick 14 is the first that differs", "0000000000000abc"}));
    const ProcessResult altered = wildfire("replay run.log --json");
    EXPECT_EQ(altered.status, 1);
    EXPECT_EQ(parseJsonValues(altered.out).at("/firstDifferentTick"), "14");
}

} // namespace
} // namespace wildfire::test
