#include "cli/table_writer.hpp"

#include "base/checks.hpp"
#include "formats/text.hpp"

#include <fstream>

namespace wildfire::cli {
namespace {

bool readTableLine(std::istream& file, std::string& line) {
    if (!std::getline(file, line))
        return false;
    if (line.ends_with('\r'))
        line.pop_back();
    return true;
}

} // namespace

TableWriter::TableWriter(Path path, std::string header)
    : path_(std::move(path)), header_(std::move(header)), file_(path_), buffer_(header_ + "\n") {}

bool TableWriter::keepEarlierRows(const std::string& option, double startKey,
                                  const std::function<bool(std::string_view row)>& matchesSave) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_, ignored))
        return false;
    std::ifstream file(path_, std::ios::binary);
    std::string row;
    // A byte order mark may precede the header.
    if (!readTableLine(file, row) || !row.ends_with(header_))
        return false;

    std::string lastRow;
    while (readTableLine(file, row)) {
        if (formats::parseNumber(row.substr(0, row.find(','))).value_or(startKey) > startKey)
            break;
        if (!row.empty()) {
            append(row + "\n");
            lastRow = row;
        }
    }
    if (!lastRow.empty() && !matchesSave(lastRow))
        failUnrelatedOutput(option, path_);
    return !lastRow.empty();
}

void TableWriter::append(std::string_view rows) {
    buffer_ += rows;
    if (buffer_.size() > kMebibyte)
        flush();
}

void TableWriter::commit() {
    flush();
    file_.commit();
}

void TableWriter::flush() {
    file_.append(std::as_bytes(std::span(buffer_)));
    buffer_.clear();
}

void failUnrelatedOutput(const std::string& option, const Path& path) {
    fail(ErrorCode::InvalidArgument,
         "{0} {1} holds earlier ticks that do not end in the state of the save, so it cannot be "
         "continued; delete it, or give {0} another file",
         option, path.string());
}

} // namespace wildfire::cli
