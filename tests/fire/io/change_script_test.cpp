#include <wildfire/import.hpp>

#include "base/format.hpp"
#include "support/sources.hpp"

#include <format>

namespace wildfire::test {
namespace {

std::vector<ScheduledFireChange> readChanges(const Source& source) {
    return readFireChanges(source, Grid({10, 10, 1}));
}

TEST(ChangeScript, EveryKeyReachesItsField) {
    const char* line = R"({"tick":9,"cellIndex":99,"setCell":20999,"addHeat":255,"addFuel":4,)"
                       R"("setWater":3,"setFuel":5,"setHeat":6,"setFlammability":2,)"
                       R"("setHeatLoss":7,"setTerrain":0,"addAsh":1,"removeAsh":2,)"
                       R"("ashContamination":7,"addSmoke":9,"removeSmoke":8,)"
                       R"("smokeContamination":3})";
    const FireChange change = {99, cells::kGrass, 255, 4, 3, 5, 6, 2, 7, false, 1, 2, 7, {}, 9, 8,
                               3};
    EXPECT_EQ(readChanges(makeSource(line)),
              (std::vector<ScheduledFireChange>{{change, {.tick = 9}}}));
}

TEST(ChangeScript, HasNoKeyForTheMaterial) {
    EXPECT_TRUE(
        rejectsInput(readChanges, R"({"tick":1,"cellIndex":0,"setMaterial":1})", {"unknown key"}));
}

TEST(ChangeScript, KeepsTheFilesOrderInAnyLayout) {
    const std::vector<ScheduledFireChange> expected = {{{.cell = 1, .setWater = 0}, {.tick = 5}},
                                                       {{.cell = 2}, {.tick = 1}}};
    constexpr std::string_view kFirst = R"({"tick":5,"cellIndex":1,"setWater":0})";
    constexpr std::string_view kSecond = "{\"Tick\":1.0,\n\"cell_index\":2,\"setHeat\":null}";
    for (const char* layout : {"{}\n{}", "\r\n{}\r\n\r\n\t{}\r\n", "# first\n{} // wet\n{}",
                               "[{},\n{}]", "{},\n{},\n"}) {
        const std::string file = std::vformat(layout, std::make_format_args(kFirst, kSecond));
        EXPECT_EQ(readChanges(makeSource(file)), expected) << layout;
    }
    EXPECT_TRUE(readChanges(makeSource("")).empty());
}

TEST(ChangeScript, AnErrorNamesItsLine) {
    const auto third = [](std::string_view line) {
        return formatText("{0}\n\n{1}\n{0}", R"({"tick":1,"cellIndex":0})", line);
    };
    EXPECT_TRUE(
        rejectsInput(readChanges, third(R"({"tick":0,"cellIndex":0})"), {"line 3", "tick is 0"}));
    EXPECT_TRUE(rejectsInput(readChanges, third(R"({"cellIndex":0})"), {"line 3", R"(no "tick")"}));
    EXPECT_TRUE(
        rejectsInput(readChanges, third(R"({"tick":1,"cellIndex":100})"), {"line 3", "0 to 99"}));
    EXPECT_TRUE(rejectsInput(readChanges, third(R"({"tick":1,"cellIndex":0,"setWater":4})"),
                             {"line 3", "setWater is 4", "0 to 3"}));
    EXPECT_TRUE(rejectsInput(readChanges, third(R"({"tick":1,"cellIndex":0,"setWatr":1})"),
                             {"line 3", R"(nearest is "setWater")"}));
    EXPECT_TRUE(
        rejectsInput(readChanges, third(R"({"tick":1,"cellIndex":0)"), {"starts on line 3"}));
    EXPECT_TRUE(rejectsInput(readChanges, third("12"), {"line 3", "must be an object"}));
}

} // namespace
} // namespace wildfire::test
