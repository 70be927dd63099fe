// The output directory of `sweep`, and the parts of a world that it leaves out.
#include "base/format.hpp"
#include "files.hpp"

#include <list>

namespace wildfire::test {
namespace {

class SweepCommand : public ProgramTest {
protected:
    SweepCommand() {
        saveFixture(directory / "meadow.json", parseMapRows(Arguments(6, std::string(8, '"'))));
    }

    /// The content of each regular file, by name.
    std::map<std::string, std::string> readDirectory(const char* name) const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::directory_iterator(directory / name)) {
            if (entry.is_regular_file())
                files[entry.path().filename().string()] = readText(entry.path());
        }
        return files;
    }

    const std::string sweep = "sweep meadow.json --ticks 8 ";
};

TEST_F(SweepCommand, RangesAccumulateWithoutDuplicates) {
    json(sweep + "--runs 8 --out whole");
    json(sweep + "--runs 3 --out parts");
    EXPECT_EQ(json(sweep + "--first-run 3 --runs 2 --out parts").at("/runs"), "5");
    EXPECT_EQ(json(sweep + "--first-run 1 --runs 2 --out parts").at("/runs"), "5");
    EXPECT_EQ(json(sweep + "--first-run 4 --runs 4 --out parts").at("/runs"), "8");
    EXPECT_TRUE(readDirectory("parts") == readDirectory("whole"));
}

TEST_F(SweepCommand, ConcurrentJobsShareADirectory) {
    std::list<Process> jobs;
    for (const int first : {0, 2, 4})
        jobs.emplace_back(makeCommand(formatText("{}--first-run {} --runs 2", sweep, first)),
                          directory.path());
    for (Process& job : jobs)
        EXPECT_TRUE(succeeded(job.wait()));
    json(sweep + "--runs 6 --out whole");
    EXPECT_TRUE(readDirectory("sweep") == readDirectory("whole"));
}

TEST_F(SweepCommand, AMergeKeepsTheRunsOfItsOutputDirectory) {
    json(sweep + "--runs 2 --out a");
    json(sweep + "--first-run 2 --runs 2 --out b");
    json(sweep + "--first-run 3 --runs 2 --out overlapping");
    json(sweep + "--first-run 4 --runs 1 --out all");
    EXPECT_EQ(json("sweep --merge a --out all").at("/runs"), "3");
    EXPECT_EQ(json("sweep --merge a --merge b --out all").at("/runs"), "5");
    EXPECT_TRUE(failed(wildfire("sweep --merge overlapping --out b"), 2, {"run 3", "--out"}));
}

TEST_F(SweepCommand, AnotherStudyDoesNotReplaceTheDirectory) {
    json(sweep + "--runs 2 --out a");
    json(sweep + "--runs 2 --seed 9 --out b");
    const auto before = readDirectory("a");
    for (const std::string& command : {sweep + "--seed 9", std::string("sweep --merge b")})
        EXPECT_TRUE(failed(wildfire(command + " --out a"), 2, {"different sweeps", "--out"}));
    EXPECT_TRUE(readDirectory("a") == before);
}

TEST_F(SweepCommand, AFullDiskLeavesEveryOldFile) {
    json(sweep + "--runs 2");
    std::filesystem::remove(directory / "sweep/arrival.png");
    std::filesystem::create_symlink("/dev/full", directory / "sweep/arrival.png");
    const auto before = readDirectory("sweep");
    EXPECT_TRUE(failed(wildfire(sweep + "--runs 4"), 1, {"arrival.png", "No space left"}));
    EXPECT_TRUE(readDirectory("sweep") == before);
}

TEST_F(SweepCommand, AnUnwritableDirectoryIsNamed) {
    // Permissions do not bind root, but no user can create a file in /proc.
    EXPECT_TRUE(failed(withoutVulkan(sweep + "--out /proc"), 1,
                       {"error: /proc: cannot write to the directory: "}));
}

TEST_F(SweepCommand, PartsThatItLeavesOutNeedGridOnly) {
    const std::string scene = "[fire]\nsource = 'meadow.json'\n[[event]]\nignite = [1, 1, 0]\n";
    directory.write("lit.toml", scene);
    directory.write("windy.toml", scene + "[[event]]\ntime = 5\nwind = [4, 0]\n");
    directory.write("rain.jsonl", R"({"tick":9,"cellIndex":3,"setWater":3})");
    json("run windy.toml --ticks 1 --save windy.wfs");
    json("run meadow.json --ticks 1 --changes rain.jsonl --save rain.wfs");
    json("sweep lit.toml --runs 1 --ticks 2");
    for (const char* input : {"windy.toml", "windy.wfs", "rain.wfs"}) {
        EXPECT_TRUE(failed(withoutVulkan(formatText("sweep {}", input)), 2,
                           {"--grid-only to leave out the scheduled events"}));
        json(formatText("sweep {0} --grid-only --runs 1 --ticks 2 --out {0}.maps", input));
    }
    EXPECT_TRUE(failed(withoutVulkan("sweep --scenario lakeside --width 64 --height 48 --depth 16"),
                       2, {"--grid-only", "the forest", "waves", "the colony"}));
}

} // namespace
} // namespace wildfire::test
