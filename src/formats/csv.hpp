#pragma once

#include "formats/text.hpp"

#include <functional>
#include <vector>

namespace wildfire::formats {

inline constexpr std::size_t kMaxCsvRowBytes = kMebibyte;
/// The header must start within this many lines.
inline constexpr std::size_t kMaxCsvHeaderLine = 1000;

struct CsvField {
    std::string text;       ///< Unquoted, without leading or trailing whitespace.
    std::size_t offset = 0; ///< Of the field's first byte in the decoded file.
};

struct CsvRow {
    std::size_t line = 0;         ///< Where the row starts. The first line is 1.
    std::vector<CsvField> fields; ///< Includes empty fields, and is never empty.
};

/// Reads an RFC 4180 table, in any encoding that Text accepts. The separator is a comma, semicolon,
/// tab or vertical bar. Errors are BadFile, with the file's name, the line and the column.
///
/// Debian's CSV libraries do not fit: libfccp fixes the columns at compile time and rejects a line
/// break in quotes, and libcsv is LGPL, which restricts a game that links statically.
class CsvReader {
public:
    explicit CsvReader(const Source& source) : text_(source, kDefaultMaxFileBytes) {}

    /// Call this first. Returns the first row that `isHeader` accepts with any separator, which
    /// selects that separator. Preceding lines, such as a title, are skipped.
    std::optional<CsvRow> findHeader(const std::function<bool(const CsvRow&)>& isHeader);

    /// The next row, or nothing at the end of the file. Skips comments and rows of empty fields.
    std::optional<CsvRow> readRow();

    /// The field's finite value, if it has one. A decimal comma is accepted where the separator is
    /// a semicolon.
    std::optional<double> parseNumber(const CsvField& field) const;

    [[noreturn]] void failAt(const CsvField& field, std::string_view cause) const;

private:
    bool isAtComment() const;
    void advanceTo(std::size_t offset);
    void skipLine();

    Text text_;
    char separator_ = ',';
    std::size_t offset_ = 0;
    std::size_t line_ = 1;
};

} // namespace wildfire::formats
