#include "formats/text.hpp"

#include "base/checks.hpp"
#include "base/huge_pages.hpp"
#include "base/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace wildfire::formats {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr std::size_t kMaxQuotationLength = 80;

/// UTF-16 or UTF-32.
struct WideEncoding {
    std::size_t unitBytes;
    bool bigEndian;

    char32_t readUnit(std::string_view bytes, std::size_t offset) const {
        char32_t unit = 0;
        for (std::size_t i = 0; i < unitBytes; ++i) {
            const char byte = bytes[offset + (bigEndian ? i : unitBytes - 1 - i)];
            unit = unit << 8U | static_cast<unsigned char>(byte);
        }
        return unit;
    }
};

/// Every format starts with an ASCII character, which identifies the encoding if there is no BOM.
std::optional<WideEncoding> findWideEncoding(std::string_view bytes) {
    constexpr std::array<WideEncoding, 4> kEncodings = {
        {{4, false}, {4, true}, {2, false}, {2, true}}};
    for (const WideEncoding& encoding : kEncodings) {
        if (bytes.size() < encoding.unitBytes)
            continue;
        const char32_t first = encoding.readUnit(bytes, 0);
        if (first == U'\uFEFF' || (first >= U'\t' && first <= U'~'))
            return encoding;
    }
    return std::nullopt;
}

/// An unpaired surrogate becomes U+FFFD.
std::string decodeWide(std::string_view bytes, const WideEncoding& encoding) {
    std::string text;
    const std::size_t step = encoding.unitBytes;
    for (std::size_t offset = 0; offset + step <= bytes.size(); offset += step) {
        const std::array<char32_t, 2> units = {
            encoding.readUnit(bytes, offset),
            offset + 2 * step <= bytes.size() ? encoding.readUnit(bytes, offset + step) : 0};
        const bool isSurrogatePair =
            (units[0] & ~0x3FFU) == 0xD800 && (units[1] & ~0x3FFU) == 0xDC00;
        if (isSurrogatePair) {
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
            offset += step;
        } else {
            appendUtf8(text, units[0]);
        }
    }
    return text;
}

std::string decodeWindows1252(std::string_view bytes) {
    // Bytes 0x80 to 0x9F; every other byte is its own code point.
    constexpr std::u32string_view kHighCharacters = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    for (const char byte : bytes) {
        const char32_t code = static_cast<unsigned char>(byte);
        appendUtf8(text, code >= 0x80 && code < 0xA0 ? kHighCharacters[code - 0x80] : code);
    }
    return text;
}

std::string decode(std::string_view bytes) {
    if (const std::optional<WideEncoding> encoding = findWideEncoding(bytes))
        return decodeWide(bytes, *encoding);
    if (!utf8::is_valid(bytes.begin(), bytes.end()))
        return decodeWindows1252(bytes);
    std::string text;
    reserveToFill(text, bytes.size());
    text.append(bytes);
    return text;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    std::size_t found = text.find(from);
    if (found == std::string::npos)
        return;
    std::string replaced;
    replaced.reserve(text.size());
    std::size_t copiedEnd = 0;
    for (; found != std::string::npos; found = text.find(from, copiedEnd)) {
        replaced.append(text, copiedEnd, found - copiedEnd).append(to);
        copiedEnd = found + from.size();
    }
    replaced.append(text, copiedEnd);
    text = std::move(replaced);
}

} // namespace

Text::Text(const Source& source, std::uint64_t maxBytes, TextExcerpt excerpt)
    : name_(source.name), excerpt_(std::move(excerpt)) {
    checkFileSize(name_, source.bytes.size(), maxBytes);
    const std::string_view bytes = asText(source.bytes);
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\x1F\x8B"))
        fail(ErrorCode::BadFile, "{}: it is a compressed archive, but must be text", name_);

    content_ = decode(bytes);
    checkFileSize(name_ + ", as UTF-8", content_.size(), kMaxInputFileBytes);

    // Concatenated files have a BOM at each join, and DOS tools pad the end with NUL or Ctrl-Z.
    replaceAll(content_, kByteOrderMark, "");
    replaceAll(content_, "\r\n", "\n");
    replaceAll(content_, "\r", "\n");
    content_.erase(content_.find_last_not_of("\0\x1A"sv) + 1);

    const std::size_t zero = content_.find('\0');
    if (zero != std::string::npos)
        failAt(zero, "a zero byte: the file is binary, or mixes encodings");
}

std::size_t Text::lineAt(std::size_t offset) const {
    return 1 + std::ranges::count(std::string_view(content_).substr(0, offset), '\n');
}

std::size_t Text::findLineStart(std::size_t offset) const {
    return std::string_view(content_).substr(0, offset).rfind('\n') + 1;
}

void Text::failAt(std::size_t offset, std::string_view cause) const {
    const std::size_t start = findLineStart(offset);
    const std::string_view before = std::string_view(content_).substr(start, offset - start);
    const std::size_t column =
        1 + before.size() - std::ranges::count_if(before, isUtf8Continuation);
    TextPosition position = {lineAt(offset), column};
    if (position >= excerpt_.start) {
        if (position.line == excerpt_.start.line)
            position.column += excerpt_.startInFile.column - excerpt_.start.column;
        position.line += excerpt_.startInFile.line - excerpt_.start.line;
    }
    fail(ErrorCode::BadFile, "{}: line {}, column {}: {}", name_, position.line, position.column,
         cause);
}

void Text::failSyntaxAt(std::size_t offset, std::string_view cause) const {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kLookalikes = {{
        {"```", "a Markdown code fence; delete this line and the closing one"},
        {"“", "a curly quote; type a straight one"},
        {"”", "a curly quote; type a straight one"},
        {"‘", "a curly quote; type a straight one"},
        {"’", "a curly quote; type a straight one"},
        {"–", "a dash; type a hyphen"},
        {"−", "a typeset minus; type a hyphen"},
        {"\u00A0", "a no-break space; type a plain one"},
    }};
    offset = std::min(offset, content_.size());
    for (const auto& [lookalike, advice] : kLookalikes) {
        if (std::string_view(content_).substr(offset).starts_with(lookalike))
            failAt(offset, advice);
    }
    failAt(offset, cause);
}

std::optional<double> parseNumber(std::string_view token) {
    token.remove_prefix(std::min(token.find_first_not_of(" +"), token.size()));
    token = token.substr(0, token.find_last_not_of(' ') + 1);
    double number = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number);
    if (error != std::errc() || end != token.data() + token.size() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::string abbreviate(std::string_view text) {
    if (text.size() <= kMaxQuotationLength)
        return std::string(text);
    std::size_t length = kMaxQuotationLength;
    while (length > 0 && isUtf8Continuation(text[length]))
        --length;
    return std::string(text.substr(0, length)) + "...";
}

} // namespace wildfire::formats
