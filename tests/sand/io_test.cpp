#include "support/expect_error.hpp"

#include <wildfire/sand/files.hpp>

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

SandFile readGrid(std::string_view text, const SandMaterials& set = SandMaterials::standard()) {
    return readSand({std::as_bytes(std::span(text)), "pile.sand"}, set);
}

std::vector<ScheduledSandStroke> readScript(std::string_view text) {
    return readSandStrokes({std::as_bytes(std::span(text)), "rain.jsonl"},
                           SandMaterials::standard());
}

TEST(SandText, HasTheTopRowFirstAndTheFixedCharacters) {
    const SandMap map = readGrid(".#swo\nWfli.\n").map;
    EXPECT_EQ(map.settings.width, 5);
    std::vector<std::string> names;
    names.reserve(map.cells.size());
    for (const SandId id : map.cells)
        names.push_back(map.settings.materials.materials[id].name);
    EXPECT_THAT(names, ElementsAre("empty", "wall", "sand", "water", "oil", "wood", "fire", "lava",
                                   "ice", "empty"));
    EXPECT_EQ(writeSand(map), ".#swo\nWfli.\n");
    EXPECT_EQ(writeSand({{.width = 2, .height = 1}}), "..\n");
}

TEST(SandText, AcceptsAnyLineEndingAndEncoding) {
    using namespace std::string_view_literals;
    for (const std::string_view text :
         {"#s\n.w"sv, "#s\r\n.w\r\n"sv, "#s\r.w\r"sv, "\uFEFF#s\n.w\n"sv, "\n\n#s\n.w\n\n \n"sv,
          "#s  \n.w\t\n"sv, "\xFF\xFE#\0s\0\r\0\n\0.\0w\0"sv}) {
        const SandFile file = readGrid(text);
        EXPECT_EQ(writeSand(file.map), "#s\n.w\n") << text;
        EXPECT_THAT(file.warnings, IsEmpty());
    }
}

TEST(SandText, PadsShortRowsWithAWarning) {
    const SandFile file = readGrid("\ns\n\n###\n");
    EXPECT_EQ(writeSand(file.map), "s..\n...\n###\n");
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("line 2 has 1 cells and line 4 has 3")));
}

TEST(SandText, ErrorsCountColumnsInCharacters) {
    SandMaterials set = SandMaterials::classic();
    set.materials.push_back({.name = "brick", .symbol = U'▒'});
    EXPECT_EQ(writeSand(readGrid("▒s▒\n", set).map), "▒s▒\n");

    const auto isRejected = [&](const std::string& text, std::string_view message) {
        return failsWith(ErrorCode::BadFile, {"pile.sand", message}, [&] { readGrid(text, set); });
    };
    EXPECT_TRUE(isRejected("\n...\r\n▒▒w\n", "line 3, column 3: unknown character 'w'"));
    EXPECT_TRUE(isRejected("s s\n", "line 1, column 2: unknown character: a space"));
    EXPECT_TRUE(isRejected("s…\n", "column 2: unknown character '…'"));
    EXPECT_TRUE(isRejected(" \n\n", "empty"));
    EXPECT_TRUE(isRejected(std::string(65537, 's'), "65537x1"));
    EXPECT_TRUE(isRejected(std::string(60000, 's') + std::string(60000, '\n') + "s", "limits"));
}

TEST(SandText, RejectsOtherFormatsWithoutReportingAGridSize) {
    using namespace std::string_literals;
    const auto isRejected = [](const std::string& bytes, std::string_view message) {
        return failsWith(ErrorCode::BadFile, {"pile.sand: ", message}, [&] { readGrid(bytes); });
    };
    EXPECT_TRUE(isRejected("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "not a .sand file: it is a PNG"));
    for (const std::string& bytes :
         {"\xFF\xD8\xFF\xE0\0\x10JFIF"s, "PK\3\4ssss"s, std::string(4096, '\0'),
          std::string(70000, '\x01'), "s\0\x01\xD8s\0"s})
        EXPECT_TRUE(isRejected(bytes, "not a .sand file: it has binary data"));
    EXPECT_TRUE(isRejected("[" + std::string(70000, '1') + "]", "unknown character '['"));
}

TEST(SandText, WritingRejectsAnInconsistentMap) {
    const SandSettings settings = {.width = 2, .height = 1, .materials = SandMaterials::classic()};
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"2x1"}, [&] { writeSand({settings, {0}}); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"material"},
                          [&] { writeSand({settings, {0, 3}}); }));
}

TEST(SandScripts, ParseEveryStrokeField) {
    const std::vector<ScheduledSandStroke> strokes = readScript(R"(
        {"tick": 3, "material": "Oil", "from": [9, -2]}
        {"tick": 1, "material": "wall", "from": [1, 2], "to": [3, 4], "radius": 5,
         "brush": "box", "percent": 60, "onlyEmpty": true})");
    ASSERT_EQ(strokes.size(), 2);
    EXPECT_EQ(strokes[0].when.tick, 3);
    EXPECT_EQ(strokes[0].stroke, SandStroke({SandMaterials::standard().id("oil"), {9, -2}}));
    EXPECT_EQ(strokes[1].stroke,
              SandStroke({kSandWall, {1, 2}, SandPoint{3, 4}, 5, SandBrush::Box, 60, true}));
}

TEST(SandScripts, ParseMaterialFilters) {
    const std::vector<ScheduledSandStroke> strokes = readScript(R"(
        {"tick": 1, "material": "empty", "from": [0, 0], "except": ["wall", "sand"]}
        {"tick": 1, "material": "oil", "from": [0, 0], "only": ["water"]})");
    const SandMaterials set = SandMaterials::standard();
    EXPECT_EQ(strokes.at(0).stroke.excluded, (SandIdSet{kSandWall, set.id("sand")}));
    EXPECT_EQ(strokes.at(1).stroke.excluded, ~SandIdSet{set.id("water")});
}

TEST(SandScripts, ErrorsNameTheLine) {
    const auto isRejected = [](const std::string& rest, std::string_view message) {
        return failsWith(ErrorCode::BadFile, {"rain.jsonl: line 2", message},
                         [&] { readScript("\n{\"tick\": 1, " + rest + "}"); });
    };
    EXPECT_TRUE(isRejected(R"("material": "watr", "from": [0, 0])", "water"));
    EXPECT_TRUE(isRejected(R"("material": "sand", "from": [0])", "x and y"));
    EXPECT_TRUE(isRejected(R"("material": "sand", "from": [0, 0], "raduis": 1)", "radius"));
    EXPECT_TRUE(isRejected(R"("material": "sand", "from": [0, 0], "to": [20000, 0])", "16383"));
    EXPECT_TRUE(
        isRejected(R"("material": "sand", "from": [0, 0], "only": [], "except": [])", "combined"));
}

} // namespace
} // namespace wildfire::test
