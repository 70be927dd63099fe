#include "base/format.hpp"
#include "files.hpp"

#include <wildfire/fire/picture.hpp>
#include <wildfire/save.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

namespace wildfire::test {
namespace {

namespace fs = std::filesystem;

// testing::Test has a method called Run.
class RunCommand : public ProgramTest {
protected:
    RunCommand() { saveFixture(directory / "strip.json", parseMapRows({"~#x,\"\""})); }

    JsonValues summary(const std::string& arguments) const {
        const ProcessResult result = wildfire("run --json " + arguments);
        EXPECT_TRUE(succeeded(result));
        return parseJsonValues(result.out);
    }

    /// The messages that are printed before the device is opened.
    std::string warnings(const std::string& arguments) const {
        const ProcessResult result = withoutVulkan("run " + arguments);
        EXPECT_TRUE(failed(result, 1, {"/missing"}));
        return result.err.substr(0, result.err.find("error: "));
    }

    /// Expects a short run to succeed with XDG_CACHE_HOME set to `cache`.
    void runWithCache(const fs::path& cache) const {
        const ProcessResult result =
            wildfire("run strip.json --ticks 2 --backend vulkan",
                     {.environment = {"WILDFIRE_CACHE_DIR=", "XDG_CACHE_HOME=" + cache.string()}});
        EXPECT_TRUE(succeeded(result));
    }
};

int sumFuel(std::span<const Cell> cells) {
    int fuel = 0;
    for (const Cell cell : cells)
        fuel += cell.fuel();
    return fuel;
}

TEST_F(RunCommand, TheJsonSummaryAgreesWithTheCapture) {
    const JsonValues json = summary("--scenario single-ignition --width=21 --height=17 --depth=2 "
                                    "--seed=5 --ticks=20 --device=0 --capture=capture.json");
    const Capture capture = loadCapture(directory / "capture.json");
    const auto burning = std::ranges::count_if(
        capture.finalCells, [](Cell cell) { return FireRules().isBurning(cell); });
    ASSERT_GT(burning, 1);

    EXPECT_EQ(capture.ticks.size(), 20U);
    EXPECT_EQ(capture.seed, 5U);
    EXPECT_EQ(json.at("/tick"), "20");
    EXPECT_EQ(json.at("/device"),
              parseJsonValues(wildfire("devices --json").out).at("/devices/0/name"));
    EXPECT_EQ(json.at("/fire/width"), "21");
    EXPECT_EQ(json.at("/fire/height"), "17");
    EXPECT_EQ(json.at("/fire/depth"), "2");
    EXPECT_EQ(json.at("/fire/burningCells"), std::to_string(burning));
    EXPECT_EQ(json.at("/fire/fuelStart"), std::to_string(sumFuel(capture.inputCells())));
    EXPECT_EQ(json.at("/fire/fuelLeft"), std::to_string(sumFuel(capture.finalCells)));
}

TEST_F(RunCommand, DigestDependsOnlyOnTheSimulationInputs) {
    const auto digest = [&](const std::string& options) {
        return summary("--scenario single-ignition --ticks 25 " + options).at("/digest");
    };
    directory.write("slow.toml", "sideChance = 20\n");
    const std::string plain = digest("");
    EXPECT_EQ(digest("--dispatch full --capture /dev/null"), plain);
    EXPECT_NE(digest("--seed 99 --dispatch frontier"), plain);
    EXPECT_NE(digest("--rules slow.toml"), plain);
}

TEST_F(RunCommand, TextSummaryReportsTheOutcome) {
    const ProcessResult result =
        wildfire("run strip.json --ignite 4,0 --ignite 5,0 --camera map --image end.png");
    EXPECT_TRUE(succeeded(result));
    EXPECT_TRUE(containsAll(result.out, {"drawn, 6x1x1, seed 1\n", "300 ticks", "out since tick",
                                         "Digest", " left of 21 ", "end.png"}));
    EXPECT_EQ((result.out + result.err).find_first_of("\r\x1b"), std::string::npos);
}

TEST_F(RunCommand, ASoftwareDriverIsMentionedOnce) {
    const JsonValues devices = parseJsonValues(wildfire("devices --json").out);
    const bool isSoftware = devices.at("/devices/0/name").starts_with("\"llvmpipe");
    const ProcessResult result = wildfire("run strip.json --ticks 0 --device 0");
    const auto notes = std::ranges::count_if(split(result.err, '\n'), [](const std::string& line) {
        return line.starts_with("note: no GPU is in use");
    });
    EXPECT_EQ(notes, isSoftware ? 1 : 0) << result.err;
}

TEST_F(RunCommand, ZeroTicksWritesTheInput) {
    const JsonValues json =
        summary("strip.json --ticks 0 --capture capture.json --frames film --camera map");
    EXPECT_EQ(json.at("/tick"), "0");
    EXPECT_EQ(json.at("/fire/fuelLeft"), "21");
    EXPECT_EQ(loadCapture(directory / "capture.json").finalCells,
              loadFixture(directory / "strip.json").cells);
    EXPECT_TRUE(fs::exists(directory / "film/frame-00001.png"));
}

TEST_F(RunCommand, IgniteLightsTheTopFuelOrTheNamedCell) {
    FireMap map({5, 1, 6});
    for (const int x : {0, 4}) {
        map.set({x, 0, 0}, cells::kGrass, {MaterialKind::Grass});
        map.set({x, 0, 3}, cells::kGrass, {MaterialKind::Grass});
        map.set({x, 0, 5}, cells::kBare, {MaterialKind::Rock});
    }
    saveFixture(directory / "shelves.json", map);
    const JsonValues json =
        summary("--ignite 0,0 shelves.json --ignite=4,0,0 --ticks 1 --capture capture.json");

    const Capture capture = loadCapture(directory / "capture.json");
    EXPECT_EQ(capture.inputCells(), map.cells) << "the heat must come as a change";
    EXPECT_EQ(json.at("/fire/burningCells"), "2");
    EXPECT_TRUE(FireRules().isBurning(capture.finalCells[map.grid.index(0, 0, 3)]));
    EXPECT_TRUE(FireRules().isBurning(capture.finalCells[map.grid.index(4, 0, 0)]));
}

TEST_F(RunCommand, FailedIgnitionIsOnlyAWarning) {
    const ProcessResult result =
        wildfire("run strip.json --ticks 2 --json --ignite 0,0 --ignite 1,0 "
                 "--ignite 2,0,0 --ignite 3,0");
    EXPECT_TRUE(succeeded(result));
    EXPECT_EQ(parseJsonValues(result.out).at("/tick"), "2");
    EXPECT_TRUE(
        containsAll(result.err, {
                                    "0,0 hits nothing burnable: the top of that column is water",
                                    "is bare soil; the nearest burnable column is 3,0",
                                    "the nearest dry one 4,0",
                                    "2,0,0 hits nothing burnable: the cell is burnt out",
                                    "3,0 is too wet to catch (water 3 of 3)",
                                }));
}

TEST_F(RunCommand, WarnsOfOptionsThatHaveNoEffect) {
    directory.write("spark.jsonl", R"({"tick":9,"cellIndex":5,"addHeat":15})");
    saveFixture(directory / "lake.json", parseMapRows({"~~"}));
    const std::string lit = "strip.json --ignite 5,0 ";

    EXPECT_TRUE(containsAll(warnings("strip.json"), {"nothing is lit; try --ignite 4,0"}));
    EXPECT_TRUE(containsAll(warnings("lake.json --ignite 0,0"), {"nothing in this grid can burn"}));
    EXPECT_TRUE(
        containsAll(warnings(lit + "--rules classic --wind 1,0"), {"classic", "flames ignore it"}));
    EXPECT_TRUE(containsAll(warnings(lit + "--ticks 0"), {"start of tick 1"}));
    EXPECT_TRUE(containsAll(warnings(lit + "--resolution 9x9"), {"--resolution does nothing"}));
    EXPECT_TRUE(containsAll(warnings("strip.json --changes spark.jsonl --ticks 8"),
                            {"1 change unapplied", "due at tick 9"}));
}

TEST_F(RunCommand, EffectiveOptionsGiveNoWarning) {
    directory.write("spark.jsonl", R"({"tick":9,"cellIndex":5,"addHeat":15})");
    const std::string lit = "strip.json --ignite 5,0 ";

    EXPECT_EQ(warnings(lit + "--wind 1,0"), "");
    EXPECT_EQ(warnings(lit + "--rules classic"), "");
    EXPECT_EQ(warnings("strip.json --changes spark.jsonl --ticks 9"), "");
    EXPECT_EQ(warnings("--scenario line-of-fuel"), "");
}

TEST_F(RunCommand, ChangesApplyAtTheStartOfTheirTicks) {
    directory.write("changes.jsonl", R"({"tick":4,"cellIndex":1,"setFuel":2}
{"tick":2,"cellIndex":1,"setFuel":9}
{"tick":2,"cellIndex":1,"addFuel":1}
{"tick":5,"cellIndex":1,"setFuel":15}
)");
    summary("strip.json --ticks 4 --changes changes.jsonl --capture capture.json");
    const Cell bare = cells::kBare;
    const std::vector<CaptureTick> expected = {
        {},
        {{{1, bare, bare.withFuel(10)}}},
        {},
        {{{1, bare.withFuel(10), bare.withFuel(2)}}},
    };
    EXPECT_EQ(loadCapture(directory / "capture.json").ticks, expected);
}

TEST_F(RunCommand, TransportPassesFromInputsToOutputs) {
    FireMap map({4, 1, 6});
    map.set({0, 0, 0}, cells::kTimber.withHeat(15), {MaterialKind::Goods, 5});
    map.set({3, 0, 0}, cells::kBare, {MaterialKind::Soil});
    map.transport.resize(map.cells.size());
    map.transport[map.grid.index(2, 0, 0)] = Transport({.steam = 7});
    map.transport[3] = Transport({.ash = 1});
    saveFixture(directory / "yard.json", map);
    directory.write("ash.jsonl", R"({"tick":1,"cellIndex":3,"addAsh":2,"ashContamination":4}
{"tick":2,"cellIndex":3,"removeAsh":1})");
    const JsonValues json = summary("yard.json --ticks 3 --changes ash.jsonl --capture out.json");

    const Capture capture = loadCapture(directory / "out.json");
    std::vector<Transport> command = map.transport;
    for (const CaptureTick& tick : capture.ticks) {
        for (const TransportDelta& delta : tick.transport)
            EXPECT_EQ(std::exchange(command[delta.index], delta.after), delta.before);
    }
    EXPECT_EQ(command, capture.finalTransport);
    EXPECT_EQ(command[3].ashOnly(), Transport({.ash = 2, .ashContamination = 4}));
    EXPECT_EQ(std::ranges::max(command, {}, &Transport::smokeContamination).smokeContamination(),
              5);

    const std::map<std::string, int (Transport::*)() const> fields = {
        {"smoke", &Transport::smoke}, {"steam", &Transport::steam}, {"ash", &Transport::ash}};
    for (const auto& [name, field] : fields) {
        int sum = 0;
        for (const Transport word : command)
            sum += (word.*field)();
        EXPECT_GT(sum, 0) << name;
        EXPECT_EQ(json.at("/fire/" + name), std::to_string(sum));
    }
}

TEST_F(RunCommand, FramesShowEveryNthTickPlusTheLast) {
    const FireMap map = parseMapRows({"\"\"\"\"\"\"", "\"\"*\"\"\"", "\"\"\"\"~~"});
    saveFixture(directory / "field.json", map);
    fs::create_directory(directory / "film");
    directory.write("film/frame-00009.png", "old");
    const ProcessResult result =
        wildfire("run field.json --ticks 10 --frames film --frame-every 4 --image film/last.png "
                 "--resolution 60x40 --camera map --capture capture.json");
    ASSERT_TRUE(succeeded(result));
    EXPECT_TRUE(containsAll(result.out, {"3 in film"}));
    EXPECT_TRUE(containsAll(result.err, {"1 frame from an earlier run"}));
    EXPECT_EQ(readText(directory / "film/frame-00009.png"), "old");

    const Capture capture = loadCapture(directory / "capture.json");
    const auto loadPicture = [&](std::uint64_t tick) {
        std::vector<Cell> cells = map.cells;
        for (const CaptureTick& past : std::span(capture.ticks).first(tick)) {
            for (const CellDelta& delta : past.cells)
                cells[delta.index] = delta.after;
        }
        return drawMap(map.grid, cells, map.materials, {}, {Resolution{60, 40}, tick});
    };
    EXPECT_TRUE(loadPng(directory / "film/frame-00001.png") == loadPicture(4));
    EXPECT_TRUE(loadPng(directory / "film/frame-00002.png") == loadPicture(8));
    EXPECT_TRUE(loadPng(directory / "film/frame-00003.png") == loadPicture(10));
    EXPECT_TRUE(loadPng(directory / "film/last.png") == loadPicture(10));
}

TEST_F(RunCommand, AFullDiskAtTheEndIsAFailure) {
    EXPECT_TRUE(failed(wildfire("run strip.json --ticks 0 --json --capture /dev/full"), 1,
                       {"/dev/full", "space"}));
}

TEST_F(RunCommand, ProgressFollowsTheTerminalCapabilities) {
    const auto messages = [&](const Arguments& environment) {
        const ProcessResult result =
            wildfire("run strip.json --ticks 3 --json",
                     {.environment = environment, .err = Stream::Terminal});
        EXPECT_EQ(parseJsonValues(result.out).at("/tick"), "3");
        return result.err;
    };
    const std::string coloured = messages({});
    EXPECT_TRUE(containsAll(coloured, {"tick 1 of 3", "\x1b[0m"}));
    EXPECT_TRUE(coloured.ends_with("\r\x1b[K"));

    const std::string plain = messages({"NO_COLOR=1"});
    EXPECT_TRUE(containsAll(plain, {"tick 1 of 3"}));
    EXPECT_FALSE(containsAll(plain, {"\x1b[0m"}));

    const std::string dumb = messages({"TERM=dumb"});
    EXPECT_FALSE(containsAll(dumb, {"tick 1 of 3"}));
    EXPECT_FALSE(containsAll(dumb, {"\x1b"}));
}

TEST_F(RunCommand, UnchangedPipelineCacheIsNotRewritten) {
    runWithCache(directory / "cache");
    const fs::path file = fs::directory_iterator(directory / "cache/wildfire")->path();
    const fs::file_time_type oldTime = fs::last_write_time(file) - std::chrono::hours(1);
    fs::last_write_time(file, oldTime);
    runWithCache(directory / "cache");
    EXPECT_EQ(fs::last_write_time(file), oldTime);
}

TEST_F(RunCommand, TruncatedPipelineCacheIsReplaced) {
    runWithCache(directory / "cache");
    const fs::path file = fs::directory_iterator(directory / "cache/wildfire")->path();
    const std::uintmax_t whole = fs::file_size(file);
    fs::resize_file(file, whole - 1);
    runWithCache(directory / "cache");
    EXPECT_EQ(fs::file_size(file), whole);
}

TEST_F(RunCommand, UnwritablePipelineCacheIsIgnored) {
    runWithCache(directory / "strip.json");
}

TEST_F(RunCommand, NamesFromFilesAreEscaped) {
    const std::string name = "a\x1b]0;\"\n\xff\xc2\x9b";
    saveTimberborn(directory / (name + ".timber"), {.entity = "Mod\x1b[2J"});
    const std::string arguments = name + ".timber --ticks 0 --capture capture.json";

    const ProcessResult text = wildfire("run " + arguments);
    EXPECT_TRUE(containsAll(text.out, {R"(a\x1b]0;"\x0a\xff\xc2\x9b, 8x8)"}));
    EXPECT_TRUE(containsAll(text.err, {R"(Mod\x1b[2J)"}));
    EXPECT_FALSE(containsAll(text.out + text.err, {"\x1b"}));

    const ProcessResult json = wildfire("run --json " + arguments);
    EXPECT_TRUE(containsAll(json.out, {R"("a\u001b]0;\"\n\ufffd\u009b")"}));
    EXPECT_EQ(loadCapture(directory / "capture.json").grid.width(), 8);
}

TEST_F(RunCommand, ClassicRulesReproduceTheRealCaptures) {
    DATA_FILE_OR_SKIP(captures, "captures");
    int count = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(captures)) {
        const Capture realInput = loadCapture(file.path());
        FireMap map(realInput.grid.size());
        map.name = realInput.name;
        map.seed = realInput.seed;
        map.cells = realInput.inputCells();
        saveFixture(directory / "input.json", map);

        summary(formatText("input.json --rules classic --ticks {} --capture ours.json",
                           realInput.ticks.size()));
        Capture actual = loadCapture(directory / "ours.json");
        actual.finalTransport.clear();
        for (CaptureTick& tick : actual.ticks)
            tick.transport.clear();
        EXPECT_TRUE(actual == realInput) << file.path();
        ++count;
    }
    EXPECT_GE(count, 4);
}

struct Offset {
    double east = 0;
    double north = 0;
};

/// Degrees between an offset and a wind, 0 to 180.
double computeAngleDegrees(Offset offset, Offset wind) {
    const double along = offset.east * wind.east + offset.north * wind.north;
    const double across = offset.east * wind.north - offset.north * wind.east;
    return std::atan2(std::abs(across), along) * 180 / std::numbers::pi;
}

/// The offset of the burnt fuel from the map's centre.
Offset findBurntOffset(const FireSnapshot& before, const FireSnapshot& after) {
    const Grid grid(before.settings.size);
    const int centre = grid.width() / 2;
    Offset offset;
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
        const int burnt = before.cells[index].fuel() - after.cells[index].fuel();
        offset.east += burnt * (grid.position(index).x - centre);
        offset.north += burnt * (grid.position(index).y - centre);
    }
    return offset;
}

/// The offset of the pixels that the fire changed from the image's centre; up is north.
Offset findChangedOffset(const Image& before, const Image& after) {
    constexpr int kPlainChange = 20;
    Offset offset;
    for (int row = 0; row < after.height(); ++row) {
        for (int column = 0; column < after.width(); ++column) {
            if (std::abs(before.at(column, row).green - after.at(column, row).green) < kPlainChange)
                continue;
            offset.east += column - (after.width() - 1) / 2.0;
            offset.north += (after.height() - 1) / 2.0 - row;
        }
    }
    return offset;
}

TEST_F(RunCommand, WindMovesTheBurnAlongEachOfEightBearings) {
    constexpr double kToleranceDegrees = 15;
    constexpr double kDiagonal = 0.71;
    const std::vector<Offset> winds = {
        {1, 0},  {kDiagonal, kDiagonal},   {0, 1},  {-kDiagonal, kDiagonal},
        {-1, 0}, {-kDiagonal, -kDiagonal}, {0, -1}, {kDiagonal, -kDiagonal},
    };
    saveTimberborn(directory / "plain.timber", {.side = 96});
    summary("plain.timber --ticks 0 --camera map --image before.png --resolution 192x192 --save "
            "before.wfs");
    const Image before = loadPng(directory / "before.png");
    const FireSnapshot unlit = readFireSave(directory / "before.wfs");

    for (const Offset wind : winds) {
        const std::string arguments = formatText(
            "plain.timber --wind {},{} --ignite 48,48 --ticks 45 --camera map --image after.png "
            "--resolution 192x192 --save after.wfs",
            wind.east, wind.north);
        SCOPED_TRACE(arguments);
        summary(arguments);
        for (const Offset offset : {findBurntOffset(unlit, readFireSave(directory / "after.wfs")),
                                    findChangedOffset(before, loadPng(directory / "after.png"))}) {
            EXPECT_GT(std::hypot(offset.east, offset.north), 0);
            EXPECT_LT(computeAngleDegrees(offset, wind), kToleranceDegrees);
        }
    }
}

} // namespace
} // namespace wildfire::test
