#include <wildfire/fire/capture.hpp>
#include <wildfire/import.hpp>

#include "base/format.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <format>

namespace wildfire::test {
namespace {

using namespace std::string_literals;

constexpr const char* kFixture = R"({
  "formatVersion": 1,
  "scenario": "pair",
  "seed": 7,
  "grid": {"width": 2, "height": 1, "depth": 1},
  "packedCellValues": {"valueType": "uint16", "values": [20999, 0]}
})";

std::vector<ScheduledFireChange> readChanges(const Source& source) {
    return readFireChanges(source, Grid({10, 10, 1}));
}

/// The bytes of UTF-16 or UTF-32 text.
template <typename Unit>
std::string encodeUnits(std::basic_string_view<Unit> text, bool bigEndian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i)
            bytes += static_cast<char>(unit >> 8 * (bigEndian ? sizeof(Unit) - 1 - i : i));
    }
    return bytes;
}

TEST(Text, EveryEncodingGivesTheSameName) {
    const std::string whole = replaced(kFixture, "pair", "@");
    const std::size_t name = whole.find('@');
    const auto utf16 = std::u16string(whole.begin(), whole.end()).replace(name, 1, u"é€🔥");
    const auto utf32 = std::u32string(whole.begin(), whole.end()).replace(name, 1, U"é€🔥");

    std::vector<std::string> files = {"\xEF\xBB\xBF" + replaced(whole, "@", "é€🔥")};
    for (const bool bigEndian : {false, true}) {
        files.push_back(encodeUnits<char16_t>(utf16, bigEndian));
        files.push_back(encodeUnits<char16_t>(u"\uFEFF" + utf16, bigEndian));
        files.push_back(encodeUnits<char32_t>(U"\uFEFF" + utf32, bigEndian));
    }
    for (const std::string& file : files)
        EXPECT_EQ(readFixture(makeSource(file)).name, "é€🔥");
    EXPECT_EQ(readFixture(makeSource(replaced(whole, "@", "\xE9\x80"))).name, "é€");
}

TEST(Text, EveryKindOfLineEndCountsAsOneLine) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
        const std::string file = formatText("keep = 1{0}{0}\tquench = 99{0}", end);
        EXPECT_TRUE(rejectsInput(readRules, file, {"input: line 3, column 2: quench is 99"}));
    }
}

TEST(Text, ColumnsCountCodePoints) {
    EXPECT_TRUE(rejectsInput(readFixture, R"({"é€": ?})", {"line 1, column 8"}));
}

TEST(Text, BinaryFilesAreNamed) {
    EXPECT_TRUE(rejectsInput(readFixture, "PK\3\4....", {"compressed archive"}));
    EXPECT_TRUE(rejectsInput(readFixture, "\x89PNG\0\0\1"s, {"binary"}));
}

TEST(Text, CurlyQuotesAreNamed) {
    EXPECT_TRUE(rejectsInput(readRules, "preset = “classic”", {"column 10", "curly quote"}));
    EXPECT_TRUE(rejectsInput(readChanges, "{“tick”: 1}", {"column 2", "curly quote"}));
}

TEST(Text, CodeFencesAreNamed) {
    EXPECT_TRUE(rejectsInput(readRules, "```toml\nkeep = 1\n```", {"line 1", "code fence"}));
    EXPECT_TRUE(rejectsInput(readChanges, "```json\n{}\n```", {"line 1", "code fence"}));
}

TEST(Text, WhatExportersWriteForAMissingNumberIsNamed) {
    for (const std::string word : {"NaN", "nan", "Infinity", "-Infinity", "inf"})
        EXPECT_TRUE(rejectsInput(readFixture, replaced(kFixture, "7", word),
                                 {"line 4, column 11: " + word + " is not a finite number"}));
    EXPECT_TRUE(
        rejectsInput(readChanges, R"({"cellIndex":0,"tick":null})", {"column 16: tick is null"}));
}

TEST(Text, DeepNestingIsRefused) {
    EXPECT_TRUE(rejectsInput(readFixture, std::string(1'000'000, '['), {"more than 64 deep"}));
    std::string dotted;
    for (int i = 0; i < 100'000; ++i)
        dotted += "a.";
    EXPECT_TRUE(rejectsInput(readRules, dotted + "a = 1", {"more than 64 deep"}));
}

} // namespace
} // namespace wildfire::test
