#include "support/sources.hpp"

#include <wildfire/fire/capture.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

/// Its ticks come first, and its strings and comments contain brackets.
const std::string kTicksFirstCapture = R"({"scenario": "]\",[", "per_tick_deltas": [ // ],
  {"tick": 1, "deltas": []}, /* } */ # [
  {"tick": 2, "deltas": [{"cellIndex": 0, "oldCell": 1, "newCell": 0}]},
], "formatVersion": 1,
"grid": {"width": 1, "height": 1, "depth": 1}, "finalPackedCells": [0]})";

TEST(CaptureStream, EquivalentTextsGiveTheSameCapture) {
    Capture expected = {.name = "]\",[", .grid = Grid({1, 1, 1}), .finalCells = {Cell()}};
    expected.addTick({});
    expected.addTick(std::vector<CellDelta>{{0, Cell::fromBits(1), Cell()}});
    std::string utf16;
    std::string carriageReturns;
    for (const char character : kTicksFirstCapture) {
        utf16 += {character, '\0'};
        carriageReturns += character == '\n' ? '\r' : character;
    }
    for (const std::string& text : {"\uFEFF" + kTicksFirstCapture, utf16, carriageReturns})
        EXPECT_EQ(readCapture(makeSource(text)), expected);
}

TEST(CaptureStream, ErrorsGivePositionsInTheWholeFile) {
    const auto refusesEdit = [](const char* from, const char* to, const char* message) {
        return rejectsInput(readCapture, replaced(kTicksFirstCapture, from, to), {message});
    };
    EXPECT_TRUE(refusesEdit("x\": 0", "x\": 7",
                            "line 3, column 27: perTickDeltas[1].deltas[0].cellIndex is 7"));
    EXPECT_TRUE(refusesEdit("Version\": 1", "Version\": 2", "line 4, column 4: formatVersion"));
    EXPECT_TRUE(refusesEdit("[0]}", "[-1]}", "line 5, column 69: finalPackedCells[0]"));
    EXPECT_TRUE(refusesEdit("[]},", "[]},,", "line 2, column 29: not JSON"));
    EXPECT_TRUE(
        rejectsInput(readCapture, kTicksFirstCapture.substr(0, 110), {"line 3", "too early"}));
}

} // namespace
} // namespace wildfire::test
