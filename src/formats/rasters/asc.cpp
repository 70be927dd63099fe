#include <wildfire/raster.hpp>

#include "base/checks.hpp"
#include "formats/names.hpp"
#include "formats/rasters/rows.hpp"
#include "formats/rasters/voids.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace wildfire {
namespace asc {
namespace {

using namespace formats;

constexpr float kNoData = std::numeric_limits<float>::quiet_NaN();

/// Tools write the lowest float for no data with any number of digits, and some omit the key.
constexpr double kMaxDataValue = 1e30;

/// No height on Earth has more thousands than this, in feet.
constexpr int kMaxThousands = 29;

enum Key : std::size_t {
    Columns,
    Rows,
    West,
    South,
    CenterX,
    CenterY,
    CentreX,
    CentreY,
    CellSize,
    Dx,
    Dy,
    NoData,
    ShortNoData,
    KeyCount
};

constexpr std::array<std::string_view, KeyCount> kKeys = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",    "yllcenter", "xllcentre",
    "yllcentre", "cellsize", "dx",        "dy",        "nodata_value", "nodata"};

struct Token {
    std::string_view text;
    std::size_t offset = 0;
    bool startsLine = false;
};

bool isNoDataToken(std::string_view token) {
    constexpr std::array<std::string_view, 7> kSpellings = {"nan", "na",      "null",  "*",
                                                            "inf", "1.#qnan", "1.#ind"};
    return findName(token, kSpellings).has_value();
}

/// Whether the comma is ambiguous, as in 1,234: a decimal comma or a thousands separator.
bool mayGroupThousands(std::string_view token) {
    token.remove_prefix(token.starts_with('-') ? 1 : 0);
    const std::size_t comma = token.find(',');
    const double thousands = parseNumber(token.substr(0, comma)).value_or(0);
    return token.size() - comma == 4 && thousands >= 1 && thousands <= kMaxThousands;
}

class Parser {
public:
    explicit Parser(const Source& source) : text_(source), raster_{source.name} { advance(); }

    Raster run() {
        readHeader();
        raster_.width = readDimension(Columns);
        raster_.height = readDimension(Rows);
        if (valueCount() > Raster::kMaxValues)
            text_.failAt(require(Rows).offset,
                         formatText("{}x{} squares are more than the limit of {}", raster_.width,
                                    raster_.height, Raster::kMaxValues));
        raster_.georeference = readGeoreference();
        readValues();
        return std::move(raster_);
    }

private:
    std::uint64_t valueCount() const { return std::uint64_t{1} * raster_.width * raster_.height; }

    void advance() {
        constexpr std::string_view kWhitespace = " \t\n\f\v";
        const std::string_view content = text_.content();
        const std::size_t from = token_.offset + token_.text.size();
        const std::size_t start =
            std::min(content.find_first_not_of(kWhitespace, from), content.size());
        const std::size_t end = content.find_first_of(kWhitespace, start);
        token_ = {content.substr(start, end - start), start,
                  content.substr(from, start - from).find('\n') != std::string_view::npos};
    }

    bool isAtKey() const {
        const char first = token_.text.empty() ? ' ' : token_.text.front();
        const bool isLetter = (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
        return isLetter && !isNoDataToken(token_.text);
    }

    void readHeader() {
        if (token_.text.empty())
            text_.failAt(0, "it is empty");
        while (isAtKey()) {
            const Token name = token_;
            const std::optional<std::size_t> key = findName(name.text, kKeys);
            if (!key)
                text_.failAt(name.offset,
                             formatText("unknown header key \"{}\"; {}", abbreviate(name.text),
                                        formatSuggestion(name.text, kKeys)));
            if (header_[*key])
                text_.failAt(name.offset, formatText("{} is given twice", kKeys[*key]));
            advance();
            if (token_.text.empty() || token_.startsLine)
                text_.failAt(name.offset, formatText("{} has no value", kKeys[*key]));
            header_[*key] = token_;
            advance();
            if (!token_.text.empty() && !token_.startsLine && !isAtKey())
                text_.failAt(token_.offset, formatText("{} has more than one value", kKeys[*key]));
        }
        // A decimal comma in the header determines the meaning of commas in the values.
        commasAreDecimal_ = std::ranges::any_of(header_, [](const std::optional<Token>& token) {
            return token && std::ranges::count(token->text, ',') == 1 &&
                   !mayGroupThousands(token->text);
        });
    }

    const Token& require(Key key) const {
        const std::optional<Token>& token = header_[key];
        if (!token)
            text_.failSyntaxAt(token_.offset,
                               formatText("the header ends here without {}", kKeys[key]));
        return *token;
    }

    static std::optional<double> parseDecimal(std::string_view token) {
        if (token.find(',') == std::string_view::npos)
            return parseNumber(token);
        std::string normalized(token);
        std::ranges::replace(normalized, ',', '.');
        return parseNumber(normalized);
    }

    double number(const Token& token) const {
        if (const std::optional<double> value = parseDecimal(token.text))
            return *value;
        const bool isList = token.text.find_first_of(",;") != std::string_view::npos;
        text_.failSyntaxAt(
            token.offset,
            formatText("\"{}\" is not a number{}", abbreviate(token.text),
                       isList ? "; put spaces between values, and no separator between thousands"
                              : ""));
    }

    int readDimension(Key key) const {
        const Token& token = require(key);
        const double value = number(token);
        if (value < 1 || value > Grid::kMaxSide || value != std::floor(value) ||
            token.text.find(',') != std::string_view::npos)
            text_.failAt(
                token.offset,
                formatText("{} is {}, but must be a whole number from 1 to the limit of {}",
                           kKeys[key], token.text, Grid::kMaxSide));
        return static_cast<int>(value);
    }

    double readCellSize(Key axisKey) const {
        const Token& token = require(header_[Dx] || header_[Dy] ? axisKey : CellSize);
        const double value = number(token);
        if (value <= 0)
            text_.failAt(token.offset,
                         formatText("the side of a square is {}, but must be above 0", token.text));
        return value;
    }

    double readEdge(Key corner, Key centerKey, Key centreKey, double cellSize) const {
        const std::optional<Token>& centre =
            header_[centerKey] ? header_[centerKey] : header_[centreKey];
        if (centre && header_[corner])
            text_.failAt(centre->offset, formatText("give either {} or {}, not both", kKeys[corner],
                                                    kKeys[centerKey]));
        return centre ? number(*centre) - cellSize / 2 : number(require(corner));
    }

    Georeference readGeoreference() const {
        const double width = readCellSize(Dx);
        const double height = readCellSize(Dy);
        return {readEdge(West, CenterX, CentreX, width), readEdge(South, CenterY, CentreY, height),
                width, height};
    }

    void recordSeparator() {
        if (token_.text.find(',') != std::string_view::npos) {
            firstComma_ = firstComma_.value_or(token_);
            commasAreDecimal_ = commasAreDecimal_ || !mayGroupThousands(token_.text);
        }
        hasPoints_ = hasPoints_ || token_.text.find('.') != std::string_view::npos;
    }

    void checkSeparators() const {
        if (firstComma_ && hasPoints_)
            text_.failAt(firstComma_->offset,
                         formatText("{} has a comma, and other values have a decimal point; write "
                                    "them all with a point, and no separator between thousands",
                                    firstComma_->text));
        if (firstComma_ && !commasAreDecimal_)
            text_.failAt(firstComma_->offset,
                         formatText("the comma of {} may mark decimals or thousands; write a "
                                    "decimal point, or leave it out",
                                    firstComma_->text));
    }

    float value(std::string_view noDataText, std::optional<double> noData) {
        if (token_.text == noDataText)
            return kNoData;
        const std::optional<double> plain = parseDecimal(token_.text);
        if (!plain && isNoDataToken(token_.text))
            return kNoData;
        const double found = plain ? *plain : number(token_);
        if (found == noData || std::abs(found) > kMaxDataValue)
            return kNoData;
        recordSeparator();
        return static_cast<float>(found);
    }

    /// Rows may be wrapped, so only the total must match. `raggedLine` is the probable cause.
    [[noreturn]] void failCount(std::size_t found, const std::optional<Token>& raggedLine) const {
        text_.failAt(raggedLine.value_or(token_).offset,
                     formatText("{}the grid has {} values, and its header says {}x{}, which is {}",
                                raggedLine ? "this line is not a whole row, and " : "", found,
                                raster_.width, raster_.height, valueCount()));
    }

    void readValues() {
        const Token noData =
            header_[NoData].value_or(header_[ShortNoData].value_or(Token{"-9999"}));
        const std::optional<double> noDataNumber = parseDecimal(noData.text);
        std::vector<float>& values = raster_.values;
        values.reserve(std::min<std::uint64_t>(valueCount(), text_.content().size() / 2));

        Token line = token_;
        std::optional<Token> raggedLine;
        while (!token_.text.empty()) {
            values.push_back(value(noData.text, noDataNumber));
            advance();
            if (!token_.startsLine && !token_.text.empty())
                continue;
            if (!raggedLine && values.size() % raster_.width != 0)
                raggedLine = line;
            line = token_;
        }
        if (values.size() != valueCount())
            failCount(values.size(), raggedLine);
        checkSeparators();
        clearVoids(values);
        reverseRows(raster_);
    }

    Text text_;
    Raster raster_;
    Token token_;
    std::array<std::optional<Token>, KeyCount> header_;
    std::optional<Token> firstComma_;
    bool commasAreDecimal_ = false;
    bool hasPoints_ = false;
};

} // namespace
} // namespace asc

Raster readAsc(const Source& source) {
    return asc::Parser(source).run();
}

std::string readPrj(const Source& source) {
    constexpr std::uint64_t kMaxPrjBytes = 32768;
    constexpr std::string_view kWhitespace = " \t\n";
    std::string text = formats::Text(source, kMaxPrjBytes).content();
    text.erase(text.find_last_not_of(kWhitespace) + 1);
    text.erase(0, text.find_first_not_of(kWhitespace));
    return text;
}

std::string writeAsc(const Raster& raster) {
    validate(raster);
    const Georeference georeference = raster.georeference.value_or(Georeference());
    std::string text = formatText("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n", raster.width,
                                  raster.height, georeference.west, georeference.south);
    text += georeference.cellWidth == georeference.cellHeight
                ? formatText("cellsize {}\n", georeference.cellWidth)
                : formatText("dx {}\ndy {}\n", georeference.cellWidth, georeference.cellHeight);
    text += formatText("NODATA_value {}\n", formats::kWrittenNoData);
    for (int y = raster.height - 1; y >= 0; --y) {
        for (int x = 0; x < raster.width; ++x) {
            const float value = raster.at(x, y);
            text += formatText("{}{}", std::isfinite(value) ? value : formats::kWrittenNoData,
                               x + 1 < raster.width ? ' ' : '\n');
        }
    }
    return text;
}

} // namespace wildfire
