#include <wildfire/fire/capture.hpp>

#include "support/sources.hpp"
#include "support/test_files.hpp"

namespace wildfire::test {
namespace {

Capture smallCapture() {
    const Cell hot = cells::kGrass.withHeat(9);
    Capture capture{.name = "small", .seed = 3, .grid = Grid({3, 1, 1})};
    capture.addTick(
        std::vector<CellDelta>{{2, cells::kGrass, hot}, {0, cells::kWater, cells::kAir}});
    capture.addTick({});
    capture.addTick(std::vector<CellDelta>{{2, hot, cells::kBare}});
    capture.finalCells = {cells::kAir, cells::kBrush, cells::kBare};
    return capture;
}

TEST(Capture, IsWrittenWithItsDeltasSortedByIndex) {
    std::string text = writeCapture(smallCapture());
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    EXPECT_EQ(text, R"({"formatVersion":1,"scenario":"small","seed":3,)"
                    R"("grid":{"width":3,"height":1,"depth":1},"tickCount":3,)"
                    R"("finalPackedCells":[0,13065,20480],"perTickDeltaCounts":[2,0,1],)"
                    R"("perTickDeltas":[{"tick":1,"deltaCount":2,"deltas":[)"
                    R"({"cellIndex":0,"oldCell":44032,"newCell":0},)"
                    R"({"cellIndex":2,"oldCell":20999,"newCell":21143}]},)"
                    R"({"tick":2,"deltaCount":0,"deltas":[]},{"tick":3,"deltaCount":1,"deltas":[)"
                    R"({"cellIndex":2,"oldCell":21143,"newCell":20480}]}]})");
}

TEST(Capture, RoundTrips) {
    EXPECT_EQ(readCapture(makeSource(writeCapture(smallCapture()))), smallCapture());
}

TEST(Capture, TransportRoundTripsFromALaterFirstTick) {
    const Transport smoke({.smoke = 1});
    const Transport steam({.steam = 3});
    Capture capture = {.grid = Grid({2, 1, 1}),
                       .finalCells = {cells::kAir, cells::kAir},
                       .finalTransport = {steam, smoke},
                       .firstTick = 41};
    capture.addTick({}, std::vector<TransportDelta>{{1, {}, smoke}, {0, smoke, steam}});
    capture.addTick({});
    std::string text = writeCapture(capture);
    EXPECT_EQ(readCapture(makeSource(text)), capture);

    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    EXPECT_NE(text.find(R"("finalTransport":[3,8],)"), std::string::npos);
    EXPECT_TRUE(
        text.ends_with(R"({"tick":41,"deltaCount":0,"deltas":[],"transportDeltas":[)"
                       R"({"cellIndex":0,"old":8,"new":3},{"cellIndex":1,"old":0,"new":8}]},)"
                       R"({"tick":42,"deltaCount":0,"deltas":[],"transportDeltas":[]}]})"));
}

TEST(Capture, TheInputIsTheFinalGridWithTheDeltasUndone) {
    EXPECT_EQ(smallCapture().inputCells(),
              (std::vector{cells::kWater, cells::kBrush, cells::kGrass}));
}

TEST(Capture, ReadsAFileOfTheUnityProject) {
    DATA_FILE_OR_SKIP(path, "captures/single-ignition-seed21-5x5x1-tick2.capture.json");
    const Capture capture = readCapture(makeSource(readText(path)));
    std::vector<Cell> input(25, cells::kGrass);
    input[12] = cells::kGrass.withFuel(8).withHeat(15);
    EXPECT_EQ(capture.ticks.size(), 2U);
    EXPECT_EQ(capture.inputCells(), input);
}

TEST(Capture, InconsistentCountsAreRejected) {
    const std::string text = writeCapture(smallCapture());
    EXPECT_TRUE(
        rejectsInput(readCapture, replaced(text, "[2,0,1]", "[2,0,5]"), {"Counts[2] is 5"}));
    EXPECT_TRUE(
        rejectsInput(readCapture, replaced(text, R"(tick": 2)", R"(tick": 4)"), {"tick is 4"}));
    EXPECT_TRUE(
        rejectsInput(readCapture, replaced(text, R"(Index":2)", R"(Index":3)"), {"0 to 2"}));
    EXPECT_TRUE(rejectsInput(readFixture, text, {"a capture", "not a fixture"}));
}

TEST(Capture, WritingRequiresTheFinalCells) {
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"finalCells has 0 values"},
                          [] { writeCapture({}); }));
}

} // namespace
} // namespace wildfire::test
