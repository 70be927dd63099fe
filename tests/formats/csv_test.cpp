#include "formats/csv.hpp"
#include "support/sources.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

using CsvLines = std::vector<std::string>;

/// Each row after the header "id", as its line number and its fields in brackets.
CsvLines readCsvLines(const Source& source) {
    formats::CsvReader reader(source);
    CsvLines lines;
    if (!reader.findHeader([](const formats::CsvRow& row) { return row.fields[0].text == "id"; }))
        return lines;
    while (const std::optional<formats::CsvRow> row = reader.readRow()) {
        lines.push_back(std::to_string(row->line));
        for (const formats::CsvField& field : row->fields)
            lines.back() += "[" + field.text + "]";
    }
    return lines;
}

TEST(Csv, QuotedFieldsContainSpecialCharacters) {
    EXPECT_EQ(readCsvLines(makeSource("id,name\r\n1,\"a,\"\"b\"\"\r\n# c\"\r\n2, \"\" ,6\" pine")),
              (CsvLines{"2[1][a,\"b\"\n# c]", "4[2][][6\" pine]"}));
}

TEST(Csv, RowsWithoutDataAreSkipped) {
    EXPECT_EQ(readCsvLines(makeSource("\"A title\n# id,x\nid;x\n;\n\n# a;b\n#note\n#1;0,5\n")),
              (CsvLines{"8[#1][0,5]"}));
}

TEST(Csv, HeaderSelectsTheSeparator) {
    EXPECT_EQ(readCsvLines(makeSource("id\tx\n\t2\n")), (CsvLines{"2[][2]"}));
}

TEST(Csv, UnclosedQuoteIsAnError) {
    EXPECT_TRUE(
        rejectsInput(readCsvLines, "id,x\n1,\"a\n2,b\n", {"line 2, column 3", "closing quote"}));
}

TEST(Csv, RowOverTheSizeLimitIsAnError) {
    const std::string longest = "id,x\n" + std::string(formats::kMaxCsvRowBytes, 'a');
    EXPECT_EQ(readCsvLines(makeSource(longest + "\n1\n")).size(), 2U);
    EXPECT_TRUE(rejectsInput(readCsvLines, longest + "a\n", {"line 2", "limit of 1 MiB"}));
}

} // namespace
} // namespace wildfire::test
