#include <wildfire/sand/files.hpp>

#include "base/checks.hpp"
#include "base/text.hpp"
#include "formats/text.hpp"
#include "sand/materials/symbols.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace wildfire {
namespace {

using formats::Text;

/// A line of the text, without the white space at its end.
struct SandRow {
    std::size_t offset = 0;
    std::string_view text;
    std::size_t width = 0; ///< In characters.
};

/// Whether decoded text has a control character or U+FFFD, neither of which can be a symbol.
bool hasBinaryData(std::string_view content) {
    const auto isControl = [](unsigned char byte) {
        return byte < ' ' && byte != '\t' && byte != '\n';
    };
    return std::ranges::any_of(content, isControl) || content.contains("\uFFFD");
}

Text decodeSandText(const Source& source) {
    checkFileSize(source.name, source.bytes.size(), kMaxInputFileBytes);
    const std::string_view bytes = asText(source.bytes);
    if (bytes.starts_with("\x89PNG"))
        fail(ErrorCode::BadFile, "{}: not a .sand file: it is a PNG image", source.name);
    try {
        Text text(source);
        // Text strips trailing zero bytes, which leaves nothing of a file of zeros.
        const bool isAllZeros = text.content().empty() && bytes.starts_with('\0');
        if (!isAllZeros && !hasBinaryData(text.content()))
            return text;
    } catch (const Error& error) {
        // BadFile means an archive or a zero byte, and gets the message below.
        if (error.code() != ErrorCode::BadFile)
            throw;
    }
    fail(ErrorCode::BadFile, "{}: not a .sand file: it has binary data, or mixes text encodings",
         source.name);
}

/// Omits the blank lines before and after the grid.
std::vector<SandRow> splitRows(std::string_view content) {
    std::vector<SandRow> rows;
    for (std::size_t start = 0; start < content.size();) {
        const std::size_t end = std::min(content.find('\n', start), content.size());
        std::string_view line = content.substr(start, end - start);
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        if (!line.empty() || !rows.empty())
            rows.push_back(
                {start, line,
                 line.size() - std::ranges::count_if(line, formats::isUtf8Continuation)});
        start = end + 1;
    }
    while (!rows.empty() && rows.back().text.empty())
        rows.pop_back();
    return rows;
}

std::vector<std::string> encodeSymbols(const SandMaterials& set) {
    std::vector<std::string> symbols(set.materials.size());
    for (std::size_t id = 0; id < symbols.size(); ++id)
        symbols[id] = sand::toUtf8(set.materials[id].symbol);
    return symbols;
}

class RowReader {
public:
    RowReader(const Text& text, const SandMaterials& set)
        : text_(text), set_(set), symbols_(encodeSymbols(set)) {
        for (std::size_t id = 0; id < symbols_.size(); ++id)
            ids_.emplace(symbols_[id], static_cast<SandId>(id));
    }

    /// Writes `row.width` ids from `cell` onwards.
    void read(const SandRow& row, std::output_iterator<SandId> auto cell) const {
        for (std::size_t start = 0; start < row.text.size();) {
            std::size_t end = start + 1;
            while (end < row.text.size() && formats::isUtf8Continuation(row.text[end]))
                ++end;
            const std::string_view symbol = row.text.substr(start, end - start);
            const auto found = ids_.find(symbol);
            if (found == ids_.end())
                failUnknown(row.offset + start, symbol);
            *cell++ = found->second;
            start = end;
        }
    }

private:
    [[noreturn]] void failUnknown(std::size_t offset, std::string_view symbol) const {
        constexpr std::size_t kMaxListed = 48;
        if (symbol == " " || symbol == "\t")
            text_.failAt(offset, formatText("unknown character: a {}; an empty cell is '{}'",
                                            symbol == " " ? "space" : "tab", symbols_.front()));
        std::string known;
        for (std::size_t id = 0; id < std::min(symbols_.size(), kMaxListed); ++id)
            known +=
                formatText("{}{} {}", id > 0 ? ", " : "", symbols_[id], set_.materials[id].name);
        text_.failAt(offset, formatText("unknown character '{}'; the materials are {}{}", symbol,
                                        known, symbols_.size() > kMaxListed ? " and more" : ""));
    }

    const Text& text_;
    const SandMaterials& set_;
    std::vector<std::string> symbols_;
    std::unordered_map<std::string_view, SandId> ids_;
};

} // namespace

SandFile readSand(const Source& source, const SandMaterials& materials) {
    materials.validate();
    const Text text = decodeSandText(source);
    const std::vector<SandRow> rows = splitRows(text.content());
    if (rows.empty())
        fail(ErrorCode::BadFile, "{}: it is empty, but must hold a row of cells", source.name);
    const SandRow& widest = *std::ranges::max_element(rows, {}, &SandRow::width);
    const std::size_t width = widest.width;
    const RowReader reader(text, materials);
    if (std::max(width, rows.size()) > Grid::kMaxSide || width * rows.size() > Grid::kMaxCells) {
        // Text of another format has no grid size, so an unknown character is reported first.
        std::vector<SandId> ids;
        reader.read(widest, std::back_inserter(ids));
        fail(ErrorCode::BadFile, "{}: it is {}x{}, and the limits are {} a side and {} cells",
             source.name, width, rows.size(), Grid::kMaxSide, Grid::kMaxCells);
    }

    SandFile file = {.map = {.settings = {.width = static_cast<int>(width),
                                          .height = static_cast<int>(rows.size()),
                                          .materials = materials},
                             .cells = std::vector(width * rows.size(), kSandEmpty)}};
    for (std::size_t y = 0; y < rows.size(); ++y)
        reader.read(rows[y], &file.map.cells[y * width]);

    const auto isShort = [&](const SandRow& row) {
        return row.width < width;
    };
    if (const auto first = std::ranges::find_if(rows, isShort); first != rows.end())
        file.warnings.push_back(formatText(
            "{}: line {} has {} cells and line {} has {}; short rows ({} in all) are filled with "
            "empty cells",
            source.name, text.lineAt(first->offset), first->width, text.lineAt(widest.offset),
            width, std::ranges::count_if(rows, isShort)));
    return file;
}

std::string writeSand(const SandMap& map) {
    const Grid grid({map.settings.width, map.settings.height, 1});
    if (!map.cells.empty() && map.cells.size() != grid.cellCount())
        fail(ErrorCode::InvalidArgument, "the map has {} cells, but is {}x{}", map.cells.size(),
             grid.width(), grid.height());
    const std::vector<std::string> symbols = encodeSymbols(map.settings.materials);
    std::string text;
    text.reserve(grid.cellCount() + grid.height());
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
        const SandId id = map.cells.empty() ? kSandEmpty : map.cells[index];
        requireRange("a cell's material", id, 0, std::ssize(symbols) - 1);
        text += symbols[id];
        if ((index + 1) % grid.width() == 0)
            text += '\n';
    }
    return text;
}

} // namespace wildfire
