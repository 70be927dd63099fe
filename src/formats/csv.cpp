#include "formats/csv.hpp"

#include "base/format.hpp"

#include <algorithm>

namespace wildfire::formats {
namespace {

struct CsvRecord {
    std::vector<CsvField> fields;
    std::size_t endOffset = 0; ///< Of the terminating newline, or of the end of the file.
    std::string error;         ///< If set, it concerns the last of `fields`.
};

std::string trimCsvField(std::string_view text) {
    constexpr std::string_view kWhitespace = " \t\n";
    text.remove_prefix(std::min(text.find_first_not_of(kWhitespace), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(kWhitespace) + 1));
}

/// Parses the record that starts at `offset`. A quote opens a quoted field only at a field's start.
CsvRecord parseCsvRecord(std::string_view content, std::size_t offset, char separator) {
    const std::size_t limit = std::min(content.size(), offset + kMaxCsvRowBytes + 1);
    CsvRecord record;
    record.fields.push_back({{}, offset});
    bool isQuoted = false;
    bool isAtFieldStart = true;
    for (; offset < limit && (isQuoted || content[offset] != '\n'); ++offset) {
        const char character = content[offset];
        std::string& text = record.fields.back().text;
        if (isQuoted && content.substr(offset).starts_with("\"\"")) {
            text += content[++offset];
        } else if (character == '"' && (isQuoted || isAtFieldStart)) {
            isQuoted = !isQuoted;
            isAtFieldStart = false;
        } else if (character == separator && !isQuoted) {
            record.fields.push_back({{}, offset + 1});
            isAtFieldStart = true;
        } else {
            text += character;
            isAtFieldStart = isAtFieldStart && (character == ' ' || character == '\t');
        }
    }
    record.endOffset = offset;
    if (isQuoted)
        record.error = "the quoted field has no closing quote";
    else if (offset - record.fields.front().offset > kMaxCsvRowBytes)
        record.error =
            formatText("the row is longer than the limit of {}", formatByteLimit(kMaxCsvRowBytes));
    for (CsvField& field : record.fields)
        field.text = trimCsvField(field.text);
    return record;
}

} // namespace

std::optional<CsvRow> CsvReader::findHeader(const std::function<bool(const CsvRow&)>& isHeader) {
    for (; offset_ < text_.content().size() && line_ <= kMaxCsvHeaderLine; skipLine()) {
        for (const char separator : {',', ';', '\t', '|'}) {
            separator_ = separator;
            CsvRecord record = parseCsvRecord(text_.content(), offset_, separator);
            CsvRow row = {line_, std::move(record.fields)};
            if (record.error.empty() && !isAtComment() && isHeader(row)) {
                advanceTo(record.endOffset + 1);
                return row;
            }
        }
    }
    return std::nullopt;
}

std::optional<CsvRow> CsvReader::readRow() {
    while (offset_ < text_.content().size()) {
        if (isAtComment()) {
            skipLine();
            continue;
        }
        CsvRecord record = parseCsvRecord(text_.content(), offset_, separator_);
        if (!record.error.empty())
            failAt(record.fields.back(), record.error);
        CsvRow row = {line_, std::move(record.fields)};
        advanceTo(record.endOffset + 1);
        if (!std::ranges::all_of(row.fields,
                                 [](const CsvField& field) { return field.text.empty(); }))
            return row;
    }
    return std::nullopt;
}

std::optional<double> CsvReader::parseNumber(const CsvField& field) const {
    std::string digits = field.text;
    if (separator_ == ';')
        std::ranges::replace(digits, ',', '.');
    return formats::parseNumber(digits);
}

void CsvReader::failAt(const CsvField& field, std::string_view cause) const {
    text_.failSyntaxAt(field.offset, cause);
}

/// A data row may start with # too, as in the name "#1" or a spreadsheet's "#REF!".
bool CsvReader::isAtComment() const {
    const std::string_view rest = std::string_view(text_.content()).substr(offset_);
    return rest.starts_with("# ") ||
           (rest.starts_with('#') && !rest.substr(0, rest.find('\n')).contains(separator_));
}

void CsvReader::advanceTo(std::size_t offset) {
    const std::string_view skipped =
        std::string_view(text_.content()).substr(offset_, offset - offset_);
    line_ += static_cast<std::size_t>(std::ranges::count(skipped, '\n'));
    offset_ += skipped.size();
}

void CsvReader::skipLine() {
    advanceTo(std::min(text_.content().find('\n', offset_), text_.content().size()) + 1);
}

} // namespace wildfire::formats
