#include "base/checks.hpp"
#include "formats/document.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace wildfire::formats {
namespace {

constexpr std::string_view kSpaces = " \t\n";
constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::array<std::string_view, 3> kNonNumbers = {"NaN", "Infinity", "Inf"};

/// SAX events carry no position, so the parser reads through an iterator that publishes its own.
struct TrackingIterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard library fixes these names.
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    reference operator*() const { return *cursor; }
    bool operator==(const TrackingIterator& other) const { return cursor == other.cursor; }

    TrackingIterator& operator++() {
        *readEnd = ++cursor;
        return *this;
    }

    const char* cursor;
    const char** readEnd;
};

struct SyntaxError {
    std::size_t offset;
    std::string cause;
};

/// Strips the error code and position, which precede " - ", from the parser's `message`. `rest` is
/// the text from the offending token.
std::string describeSyntaxError(std::string_view message, std::string_view rest) {
    const std::string_view token = rest.substr(0, rest.find_first_of(" \t\n,]}"));
    if (findName(token, kNonNumbers))
        return formatText("{} is not a finite number", abbreviate(token));
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
    if (message.starts_with("unexpected end of input"))
        return "the file ends too early: it is cut short, or a bracket is not closed";
    if (message.starts_with("invalid literal"))
        return "not JSON: keys and text need double quotes, and true, false and null lower case";
    return "not JSON: " + abbreviate(message.substr(0, message.find("; last read")));
}

std::string describeValueLimit(const JsonSettings& settings) {
    return formatText("it has more than the limit of {} values", settings.maxValues);
}

/// Estimates the value count from the commas and opening brackets, before any allocation.
void checkValueCount(const Source& source, const JsonSettings& settings) {
    const auto precedesValue = [](std::byte byte) {
        return byte == std::byte{','} || byte == std::byte{'['} || byte == std::byte{'{'};
    };
    if (source.bytes.size() > settings.maxValues &&
        std::cmp_greater(std::ranges::count_if(source.bytes, precedesValue), settings.maxValues))
        fail(ErrorCode::BadFile, "{}: {}", source.name, describeValueLimit(settings));
}

/// Turns the parser's events into a Document.
class JsonReader final : public nlohmann::json::json_sax_t {
public:
    JsonReader(std::string_view text, Document& document, const JsonSettings& settings)
        : text_(text), document_(document), settings_(settings), readEnd_(text.data()) {}

    std::optional<SyntaxError> read() {
        const TrackingIterator end{text_.data() + text_.size(), &readEnd_};
        std::size_t start = text_.find_first_not_of(kSpaces);
        while (start != std::string_view::npos) {
            tokenEnd_ = start;
            const TrackingIterator begin{text_.data() + start, &readEnd_};
            if (!nlohmann::json::sax_parse(begin, end, this, nlohmann::json::input_format_t::json,
                                           !settings_.isJsonLines))
                return addLineContext(start);
            start = text_.find_first_not_of(" \t\n,", readEnd_ - text_.data());
        }
        return std::nullopt;
    }

    bool null() override {
        document_.addNull(consumeValue());
        return true;
    }

    bool boolean(bool value) override {
        document_.addBoolean(consumeValue(), value);
        return true;
    }

    bool number_integer(number_integer_t value) override { return number(value); }
    bool number_unsigned(number_unsigned_t value) override { return number(value); }
    bool number_float(number_float_t value, const string_t&) override { return number(value); }
    bool binary(binary_t&) override { return false; }

    bool string(string_t& value) override {
        document_.addString(consumeValue(), value);
        return true;
    }

    bool key(string_t& name) override {
        keyStart_ = consumeToken();
        document_.setKey(name);
        return true;
    }

    bool start_object(std::size_t) override { return open(ValueKind::Object); }
    bool start_array(std::size_t) override { return open(ValueKind::List); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool parse_error(std::size_t, const std::string&,
                     const nlohmann::json::exception& error) override {
        const std::size_t start = consumeToken();
        error_ = {start, describeSyntaxError(error.what(), text_.substr(start))};
        return false;
    }

private:
    template <typename Number>
    bool number(Number value) {
        document_.addNumber(consumeValue(), static_cast<double>(value));
        return true;
    }

    bool open(ValueKind kind) {
        document_.open(consumeValue(), kind);
        return true;
    }

    bool close() {
        consumeToken();
        document_.close();
        return true;
    }

    /// Returns the offset of the token just read. Call it once per token.
    std::size_t consumeToken() {
        const std::size_t start = text_.find_first_not_of(" \t\n,:", tokenEnd_);
        tokenEnd_ = readEnd_ - text_.data();
        return std::min(start, text_.size());
    }

    /// For an object's member, returns the offset of its key.
    std::size_t consumeValue() {
        const std::size_t start = consumeToken();
        if (document_.valueCount() >= settings_.maxValues)
            document_.text().failAt(start, describeValueLimit(settings_));
        return std::exchange(keyStart_, std::nullopt).value_or(start);
    }

    /// A missing closing bracket is detected only on the next line, so the message names both.
    SyntaxError addLineContext(std::size_t start) {
        const std::size_t line = document_.text().lineAt(start);
        if (settings_.isJsonLines && line != document_.text().lineAt(error_.offset))
            error_.cause += formatText(" (in the value that starts on line {})", line);
        return error_;
    }

    std::string_view text_;
    Document& document_;
    JsonSettings settings_;
    const char* readEnd_;
    std::size_t tokenEnd_ = 0;
    std::optional<std::size_t> keyStart_;
    SyntaxError error_ = {};
};

/// The offset of the quote that closes the string which opens at `start`.
std::size_t findClosingQuote(std::string_view text, std::size_t start) {
    std::size_t offset = start + 1;
    while (offset < text.size() && text[offset] != '"')
        offset += text[offset] == '\\' ? 2 : 1;
    return offset;
}

/// The length of the comment or no-break space that `text` starts with, or 0. A comment that is
/// never closed gives npos.
std::size_t getIgnorableLength(std::string_view text) {
    if (text.starts_with("//") || text.starts_with('#'))
        return std::min(text.find('\n'), text.size());
    if (text.starts_with("/*")) {
        const std::size_t end = text.find("*/", 2);
        return end == std::string_view::npos ? end : end + 2;
    }
    return text.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 0;
}

/// Overwrites comments and trailing commas with spaces, which preserves all offsets.
std::string blankExtensions(std::string text) {
    std::size_t previous = 0;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const std::size_t ignorableLength =
            getIgnorableLength(std::string_view(text).substr(offset));
        if (ignorableLength == std::string_view::npos)
            break;
        std::fill_n(text.data() + offset, ignorableLength, ' ');
        const char character = text[offset];
        if (kSpaces.find(character) != std::string_view::npos)
            continue;
        if ((character == ']' || character == '}') && text[previous] == ',')
            text[previous] = ' ';
        previous = offset;
        if (character == '"')
            offset = findClosingQuote(text, offset);
    }
    return text;
}

} // namespace

Document parseJson(const Source& source, const JsonSettings& settings) {
    checkValueCount(source, settings);
    Document document(source, kMaxInputFileBytes, settings.excerpt);
    const Text& text = document.text();
    if (!JsonReader(text.content(), document, settings).read())
        return document;

    // Only a file that is not strict JSON needs this second pass.
    document.clear();
    const std::string plain = blankExtensions(text.content());
    if (const std::optional<SyntaxError> error = JsonReader(plain, document, settings).read())
        text.failSyntaxAt(error->offset, error->cause);
    return document;
}

std::string quoteJson(const std::string& text) {
    return escapeUnicode(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace wildfire::formats
