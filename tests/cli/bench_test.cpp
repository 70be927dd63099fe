// What `bench` prints and appends. No test depends on a measured time.
#include "files.hpp"

#include <algorithm>

namespace wildfire::test {
namespace {

using Bench = ProgramTest;

/// A CSV row without its first field, the device, whose name may hold commas.
Arguments splitFieldsAfterDevice(const std::string& row) {
    return split(row.substr(row.rfind("\",") + 2), ',');
}

TEST_F(Bench, EveryFormatReportsTheSameRow) {
    const std::string row = "bench fire --workload front --size=32x32x8 --device 0 --csv times.csv";
    const ProcessResult first = wildfire(row + " --json");
    ASSERT_TRUE(succeeded(first));
    const JsonValues json = parseJsonValues(first.out);
    EXPECT_EQ(json.count("/device"), 1U);
    EXPECT_EQ(json.count("/results/1/solver"), 0U);
    EXPECT_EQ(json.at("/results/0/solver"), "\"fire\"");
    EXPECT_EQ(json.at("/results/0/workload"), "\"front\"");
    EXPECT_EQ(json.at("/results/0/size"), "\"32x32x8\"");
    for (const std::string key : {"microseconds", "baselineMicroseconds", "floorMicroseconds"})
        EXPECT_GT(std::stod(json.at("/results/0/" + key)), 0);
    const std::string digest = split(json.at("/results/0/digest"), '"').at(1);

    const ProcessResult second = wildfire(row + " --throughput");
    ASSERT_TRUE(succeeded(second));
    EXPECT_TRUE(
        containsAll(second.out, {"waiting once", "speed-up", "x floor", "32x32x8", digest}));

    const Arguments lines = split(readText(directory / "times.csv"), '\n');
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_TRUE(containsAll(lines[0], {"device,solver,", ",hostMicroseconds,gpuMicroseconds,"}));
    EXPECT_TRUE(containsAll(lines[1], {",fire,front,32x32x8,latency,", digest}));
    EXPECT_TRUE(containsAll(lines[2], {",fire,front,32x32x8,throughput,", digest}));
    EXPECT_EQ(splitFieldsAfterDevice(lines[1]).size() + 1, split(lines[0], ',').size());
}

TEST_F(Bench, AppendingToAForeignFileWarnsWithoutOverwriting) {
    directory.write("other.csv", "a,b");
    const ProcessResult result = wildfire("bench --workload inferno --size 16x16 --csv other.csv");
    EXPECT_TRUE(succeeded(result));
    EXPECT_TRUE(containsAll(result.err, {"other.csv starts with other columns"}));
    const Arguments lines = split(readText(directory / "other.csv"), '\n');
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(lines[0], "a,b");
    EXPECT_TRUE(containsAll(lines[1], {",inferno,16x16x1,"}));
}

TEST_F(Bench, LoadRowMatchesTheSaveRow) {
    const auto row = [&](const std::string& workload) {
        return parseJsonValues(wildfire("bench --json --size 32x32x12 --workload " + workload).out);
    };
    const JsonValues saved = row("save");
    const JsonValues loaded = row("load");
    EXPECT_GT(std::stoi(saved.at("/results/0/fileBytes")), 0);
    EXPECT_EQ(loaded.at("/results/0/fileBytes"), saved.at("/results/0/fileBytes"));
    EXPECT_EQ(loaded.at("/results/0/digest"), saved.at("/results/0/digest"));
}

TEST_F(Bench, CallRowsHaveAFloorAndAgreeThroughC) {
    const JsonValues json = parseJsonValues(wildfire("bench calls --json --size 48x32x12").out);
    const auto getField = [&](int row, const std::string& key) {
        return json.at("/results/" + std::to_string(row) + "/" + key);
    };
    for (int row = 0; row < 14; ++row) {
        EXPECT_GT(std::stod(getField(row, "floorMicroseconds")), 0) << row;
        if (getField(row, "workload").ends_with("-c\"")) {
            EXPECT_EQ(getField(row, "digest"), getField(row - 1, "digest")) << row;
        }
    }
}

TEST_F(Bench, ApiRowsHaveAFloorAndAgreeThroughC) {
    for (const auto& [workload, size] : {std::pair("fire.moveByOneCell", "48x32x12"),
                                         {"colony.windowMove", "48x32x2"},
                                         {"sand.queueWindowMove", "128x96"},
                                         {"water.queueAll", "64x1x10"}}) {
        const auto runRow = [&](const std::string& suffix) {
            return parseJsonValues(
                wildfire("bench --json --workload " + (workload + suffix) + " --size " + size).out);
        };
        const JsonValues row = runRow("");
        EXPECT_GT(std::stod(row.at("/results/0/floorMicroseconds")), 0) << workload;
        EXPECT_EQ(runRow("-c").at("/results/0/digest"), row.at("/results/0/digest")) << workload;
    }
}

TEST_F(Bench, StartUpRowHasAColdBaseline) {
    const JsonValues row =
        parseJsonValues(wildfire("bench --json --workload start-up --size 32x32x8").out);
    EXPECT_GT(std::stod(row.at("/results/0/microseconds")), 0);
    EXPECT_GT(std::stod(row.at("/results/0/baselineMicroseconds")), 0);
}

TEST_F(Bench, TheRenderRowIsSizedInPixels) {
    const JsonValues json =
        parseJsonValues(wildfire("bench --json --workload render --size 48x30").out);
    EXPECT_EQ(json.at("/results/0/size"), "\"48x30x1\"");
    EXPECT_GT(std::stod(json.at("/results/0/microseconds")), 0);
    EXPECT_TRUE(failed(wildfire("bench --json --workload render --size 20000x1"), 2, {"20000"}));
}

TEST_F(Bench, EntityRowsMeasureARealFire) {
    for (const std::string workload : {"entities", "entities-x10"}) {
        const JsonValues row =
            parseJsonValues(wildfire("bench --json --size 40x40x2 --workload " + workload).out);
        EXPECT_GT(std::stod(row.at("/results/0/deltasPerTick")), 100);
        EXPECT_GT(std::stod(row.at("/results/0/floorMicroseconds")), 0);
    }
}

TEST_F(Bench, StructureRowsAreTimedBesideTheirFire) {
    for (const std::string row : {"collapse --size 16x16x28", "objects --size 64x64x4"}) {
        const JsonValues json = parseJsonValues(wildfire("bench --json --workload " + row).out);
        EXPECT_GT(std::stod(json.at("/results/0/microseconds")), 0);
        EXPECT_GT(std::stod(json.at("/results/0/floorMicroseconds")), 0);
    }
}

TEST_F(Bench, WaterRowDigestIsIndependentOfPacing) {
    const std::string row = "bench water --json --workload floaters --size 64x2x9";
    const JsonValues waiting = parseJsonValues(wildfire(row).out);
    const JsonValues queued = parseJsonValues(wildfire(row + " --throughput").out);
    EXPECT_GT(std::stod(waiting.at("/results/0/baselineMicroseconds")), 0);
    EXPECT_EQ(waiting.at("/results/0/digest"), queued.at("/results/0/digest"));
    EXPECT_TRUE(failed(wildfire("bench water --json --size 65x1x1"), 2, {"65", "96"}));
}

TEST_F(Bench, ASteadyRowGivesIts99thPercentileInEveryForm) {
    const std::string row = "bench --workload steady-sand --size 32x32";
    const JsonValues json = parseJsonValues(wildfire(row + " --json").out);
    EXPECT_GE(std::stod(json.at("/results/0/p99Microseconds")),
              std::stod(json.at("/results/0/microseconds")));
    EXPECT_GE(std::stod(json.at("/results/0/floorP99Microseconds")),
              std::stod(json.at("/results/0/floorMicroseconds")));

    EXPECT_TRUE(containsAll(wildfire(row + " --csv times.csv").out, {"99th percentile"}));
    const Arguments lines = split(readText(directory / "times.csv"), '\n');
    const Arguments names = split(lines.at(0), ',');
    const auto column = std::ranges::find(names, "p99Microseconds") - names.begin();
    EXPECT_GT(std::stod(splitFieldsAfterDevice(lines.at(1)).at(column - 1)), 0);
}

TEST_F(Bench, UsageErrorsPrecedeTiming) {
    EXPECT_TRUE(failed(wildfire("bench lava"), 2, {"lava", "fire"}));
    EXPECT_TRUE(failed(wildfire("bench --workload back"), 2, {"back", "front", "inferno"}));
    EXPECT_TRUE(failed(wildfire("bench --csv gone/times.csv"), 1, {"gone/times.csv"}));
}

} // namespace
} // namespace wildfire::test
