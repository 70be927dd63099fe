// Help, the lists, and the usage errors. Nothing here runs a kernel.
#include "files.hpp"

#include <wildfire/fire/scenarios.hpp>

#include <algorithm>

namespace wildfire::test {
namespace {

namespace fs = std::filesystem;

class Usage : public ProgramTest {
protected:
    struct ErrorCase {
        std::string arguments;
        Arguments fragments;
    };

    Usage() { saveFixture(directory / "grid.json", parseMapRows({"\"*\"", "#~\""})); }

    void expectExit(int status, const std::vector<ErrorCase>& errorCases) const {
        for (const ErrorCase& errorCase : errorCases)
            EXPECT_TRUE(failed(withoutVulkan(errorCase.arguments), status, errorCase.fragments));
    }
};

TEST_F(Usage, VersionIsTheProjects) {
    const ProcessResult result = withoutVulkan("--version");
    EXPECT_TRUE(succeeded(result));
    EXPECT_EQ(result.out, "wildfire " WILDFIRE_VERSION "\n");
}

TEST_F(Usage, EverySubcommandHasHelpWithExamplesThatFitsATerminal) {
    const std::string overview = withoutVulkan("--help").out;
    for (const std::string name : {"run", "preview", "init", "sweep", "doctor", "replay",
                                   "scenarios", "rules", "devices", "bench"}) {
        EXPECT_TRUE(containsAll(overview, {"  " + name + " "}));
        const ProcessResult help = withoutVulkan(name + " --help");
        EXPECT_TRUE(succeeded(help));
        EXPECT_TRUE(containsAll(help.out, {"Examples:\n  wildfire " + name}));
        EXPECT_EQ(withoutVulkan("help " + name).out, help.out);
        for (const std::string& line : split(help.out, '\n'))
            EXPECT_LE(line.size(), 80U) << line;
    }
}

TEST_F(Usage, MistypedNamesGetASuggestionOrTheChoices) {
    expectExit(2,
               {
                   {"", {"choose a subcommand", "preview"}},
                   {"previw", {"did you mean preview?", "bench"}},
                   {"run --scenario valey", {"did you mean valley?", "water-barrier"}},
                   {"run valley", {"--scenario valley"}},
                   {"run grid.json --tick 3", {"--tick;", "did you mean --ticks?"}},
                   {"run grid.json --zzzzzz", {"--zzzzzz", "wildfire run --help"}},
                   {"run grid.json --rules clasic", {"did you mean classic?", ".toml"}},
                   {"rules nope", {"\"nope\"", "wildfire, natural, classic, outline"}},
                   {"run grid.json --dispatch all", {"--dispatch", "frontier or full"}},
                   {"run grid.json --camera above", {"--camera", "map"}},
                   {"run --scenario valley --ground-cover moss", {"moss", "grass, brush or bare"}},
               });
}

TEST_F(Usage, NumbersAreReadStrictly) {
    const std::map<std::string, Arguments> badValues = {
        {"run --ticks", {"-1", "1.5", "3x", "1e3", "0x10", "4294967296", "99999999999999999999"}},
        {"run --seed", {"-1", "4294967296", "nan"}},
        {"run --scenario valley --width", {"0", "-4", "65537"}},
        {"run --device", {"-1", "gpu"}},
        {"run --scenario valley --wind",
         {"1", "1,0,0", "nan,0", "0,inf", "1,1", "0.5,", "0,0x", "1e99,0"}},
        {"run --scenario valley --ignite", {"1", "1,2,3,4", "1,,2", "1.5,2", "4294967297,0"}},
        {"run --resolution", {"640", "0x10", "-5x5", "64x64x3", "16385x1"}},
        {"run --frames film --frame-every", {"0", "-2"}},
        {"run --frames film --frames-per-tick", {"0", "121"}},
        {"run --video a.mp4 --fps", {"0", "29.97"}},
        {"run --video", {"a.avi", "film"}},
        {"run --camera", {"top", "30", "0,91", "0,30,0", "nan,0", "1,2,3,4"}},
        {"run --look-at", {"1,2", "1,2,1e9"}},
        {"run --sun", {"45", "0,-91"}},
        {"run --quality", {"ultra"}},
        {"run --scenario valley --overlay", {"smoke"}},
        {"run --scenario valley --damp-moisture", {"0", "18"}},
        {"preview --scenario valley --layer", {"-1", "up"}},
        {"preview --scenario valley --scale", {"0"}},
        {"bench --size", {"8", "8x0", "8x8x8x8", "8x-8"}},
    };
    for (const auto& [command, values] : badValues) {
        for (const std::string& value : values) {
            const ProcessResult result = withoutVulkan((command + " ").append(value));
            EXPECT_TRUE(failed(result, 2, {split(command, ' ').back(), '"' + value + '"'}));
        }
    }
}

TEST_F(Usage, ConflictingOptionsAreRejected) {
    expectExit(
        2, {
               {"run", {"no input", "--scenario"}},
               {"run grid.json --scenario valley", {"not both"}},
               {"run grid.json other.json", {"other.json"}},
               {"run grid.json --width 9", {"--width", "grid.json"}},
               {"run grid.json --wet-moisture 9", {"--wet-moisture", ".timber"}},
               {"run grid.json --frame-every 2", {"--frame-every", "--frames"}},
               {"run grid.json --frames a --frame-every 2 --frames-per-tick 2", {"not both"}},
               {"run grid.json --fps 9", {"--fps", "--video"}},
               {"run grid.json --image a.png --camera map --overlay heat", {"--overlay", "map"}},
               {"run grid.json --image a.png --layer 1", {"--layer 1", "0 to 0"}},
               {"run grid.json --seed 1 --seed 2", {"--seed"}},
               {"run grid.json --ticks", {"--ticks"}},
               {"run grid.json --capture --json", {"--capture", "a path"}},
               {"run --capture= grid.json", {"--capture", "nothing after"}},
               {"run grid.json --image fire.jpg", {"fire.jpg", ".png"}},
               {"preview grid.json --layer 1", {"--layer 1", "3x2x1", "0 to 0"}},
               {"preview grid.json --ignite 0,0", {"only in run, view or sweep"}},
               {"run grid.json --ignite 3,0", {"--ignite 3,0", "x must be 0 to 2"}},
               {"run grid.json --ignite -1,0", {"--ignite -1,0", "outside"}},
               {"run grid.json --ignite 0,0,1", {"--ignite 0,0,1", "outside"}},
               {"run --scenario valley --width 65536 --height 65536", {"limit"}},
           });
}

TEST_F(Usage, FileErrorsLocateTheirCause) {
    directory.write("cut.json", "{\n  \"formatVersion\": 1,\n  \"grid\": [");
    directory.write("text.timber", "not a zip");
    directory.write("rules.toml", "keep = 2\nquench = 99\n");
    directory.write("changes.jsonl", "{\"tick\":1,\"cellIndex\":0,\"setWater\":3}\n"
                                     "{\"tick\":1,\"cellIndex\":0,\"setWater\":4}\n");
    saveTimberborn(directory / "map.timber", {});
    expectExit(
        2, {
               {"run gone.json", {"gone.json", "No such file"}},
               {"run notes.txt", {"notes.txt", ".json", ".timber"}},
               {"run cut.json", {"cut.json", "line 3"}},
               {"preview text.timber", {"text.timber", "zip"}},
               {"run grid.json --rules gone.toml", {"gone.toml", "No such file"}},
               {"run grid.json --rules rules.toml", {"rules.toml", "line 2", "quench"}},
               {"run grid.json --changes changes.jsonl", {"changes.jsonl", "line 2", "setWater"}},
               {"run map.timber --catalogue cut.json", {"cut.json"}},
           });
}

TEST_F(Usage, AnOutputNeverReplacesAnInputOrAnotherOutput) {
    const std::string grid = readText(directory / "grid.json");
    directory.write("rules.toml", "keep = 2\n");
    directory.write("changes.jsonl", R"({"tick": 1, "cellIndex": 0, "addHeat": 1})");
    fs::create_symlink("grid.json", directory / "link.json");
    fs::create_directory(directory / "linked");
    fs::create_symlink("../grid.json", directory / "linked/frame-00001.png");

    const Arguments conflict = {"would overwrite"};
    expectExit(2, {
                      {"run grid.json --capture ./grid.json", conflict},
                      {"run grid.json --capture link.json", conflict},
                      {"run grid.json --rules rules.toml --capture rules.toml", conflict},
                      {"run grid.json --changes changes.jsonl --capture changes.jsonl", conflict},
                      {"run grid.json --capture a.png --image linked/../a.png", conflict},
                      {"run grid.json --frames film/ --capture film", conflict},
                      {"run grid.json --frames film --image film/frame-00002.png", conflict},
                      {"run grid.json --frames linked", conflict},
                      {"preview link.json --export-fixture grid.json", conflict},
                      {"run grid.json --json --capture /dev/stdout", {"standard output"}},
                  });
    EXPECT_EQ(readText(directory / "grid.json"), grid);
    EXPECT_FALSE(fs::exists(directory / "film"));
}

TEST_F(Usage, UnwritableOutputsAreFoundBeforeTheDeviceIsOpened) {
    fs::create_directory(directory / "taken.png");
    expectExit(1, {
                      {"run grid.json --image gone/a.png", {"gone/a.png", "No such file"}},
                      {"run grid.json --image taken.png", {"taken.png", "Is a directory"}},
                      {"run grid.json --capture grid.json/a", {"grid.json/a", "Not a directory"}},
                      {"run grid.json --capture " + std::string(300, 'a'), {"too long"}},
                      {"run grid.json --frames grid.json/film", {"grid.json/film", "directory"}},
                      {"preview grid.json --export-fixture /dev/full", {"/dev/full", "space"}},
                  });
}

TEST_F(Usage, FailedRunLeavesTheOutputDirectoryUnchanged) {
    directory.write("old.json", "old");
    expectExit(1, {{"run grid.json --capture old.json --image new.png", {"/missing"}}});
    EXPECT_EQ(readText(directory / "old.json"), "old");
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(directory.path())), 2);
}

TEST_F(Usage, UnwritableStandardOutputIsAFailure) {
    for (const Stream stream : {Stream::Full, Stream::Closed}) {
        for (const char* arguments : {"preview grid.json", "devices --json", "--help"})
            EXPECT_TRUE(failed(wildfire(arguments, {.out = stream}), 1, {"standard output"}));
    }
}

TEST_F(Usage, WithoutALoaderOrADriverOnlyVulkanWorkFails) {
    const std::map<std::string, Arguments> causes = {
        {"loader", {"WILDFIRE_VULKAN_LOADER=/missing"}},
        {"driver", {"VK_ICD_FILENAMES=/missing.json", "VK_DRIVER_FILES=/missing.json"}},
    };
    for (const auto& [cause, environment] : causes) {
        for (const char* arguments :
             {"run grid.json --backend vulkan", "run grid.json --image a.png",
              "run --scenario forest-small", "bench --backend vulkan"})
            EXPECT_TRUE(failed(wildfire(arguments, {environment}), 1, {"Vulkan", cause}));
        for (const char* arguments :
             {"preview grid.json", "scenarios", "rules", "devices", "run grid.json --json"})
            EXPECT_TRUE(succeeded(wildfire(arguments, {environment})));
    }
}

TEST_F(Usage, MessagesEscapeControlCharacters) {
    const ProcessResult result =
        withoutVulkan("run \x1b[2J\n\xff\xc2\x9b\xc0\x80\xe2\x80\xae\xe2\x80\xac"
                      "\xc3\xa9.json");
    EXPECT_TRUE(failed(result, 2,
                       {R"(\x1b[2J\x0a\xff\xc2\x9b\xc0\x80\xe2\x80\xae\xe2\x80\xac)"
                        "\xc3\xa9.json"}));
    EXPECT_EQ(std::ranges::count(result.err, '\n'), 1);
}

TEST_F(Usage, ScenariosAreListedInBothFormats) {
    const std::string text = withoutVulkan("scenarios").out;
    const JsonValues json = parseJsonValues(withoutVulkan("scenarios --json").out);
    int index = 0;
    for (const ScenarioInfo& scenario : listFireScenarios()) {
        EXPECT_TRUE(
            containsAll(text, {scenario.name, toString(scenario.size), scenario.description}));
        const std::string entry = "/scenarios/" + std::to_string(index++);
        EXPECT_EQ(json.at(entry + "/name"), '"' + std::string(scenario.name) + '"');
        EXPECT_EQ(json.at(entry + "/depth"), std::to_string(scenario.size.depth));
    }
}

TEST_F(Usage, DevicesAreListedWithTheirIndices) {
    const JsonValues json = parseJsonValues(wildfire("devices --json").out);
    EXPECT_EQ(json.at("/devices/0/index"), "0");
    const std::string name = split(json.at("/devices/0/name"), '"').at(1);
    EXPECT_TRUE(wildfire("devices").out.starts_with("0  " + name));
    EXPECT_TRUE(failed(wildfire("run grid.json --device 99"), 2, {"99"}));
    EXPECT_TRUE(failed(wildfire("run grid.json --backend cpu --device 99"), 2, {"99"}));
}

TEST_F(Usage, ExportedRulesReadBackAsTheirPreset) {
    for (const std::string name : {"wildfire", "natural", "classic", "outline"}) {
        const std::string toml = withoutVulkan("rules " + name).out;
        EXPECT_EQ(readRules({std::as_bytes(std::span(toml)), name}), FireRules::preset(name));
        directory.write("mine.toml", toml);
        EXPECT_EQ(withoutVulkan("rules mine.toml").out, toml);
    }
    EXPECT_EQ(withoutVulkan("rules").out, withoutVulkan("rules wildfire").out);
}

} // namespace
} // namespace wildfire::test
