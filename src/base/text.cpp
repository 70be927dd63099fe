#include "base/text.hpp"

#include "base/format.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>

namespace wildfire {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;

/// Inclusive ranges: controls, line separators, bidirectional marks, and the two that XML forbids.
constexpr std::array<std::pair<char32_t, char32_t>, 7> kUnprintable = {{
    {0x00, 0x1F},
    {0x7F, 0x9F},
    {0x61C, 0x61C},
    {0x200E, 0x200F},
    {0x2028, 0x202E},
    {0x2066, 0x2069},
    {0xFFFE, 0xFFFF},
}};

bool isPrintable(char32_t codePoint) {
    return std::ranges::none_of(kUnprintable, [&](auto range) {
        return codePoint >= range.first && codePoint <= range.second;
    });
}

/// Replaces each unprintable character, and each byte that is not UTF-8, by
/// `escape(bytes, codePoint)`. An invalid byte has the code point U+FFFD.
template <typename Escape>
std::string escapeWith(std::string_view text, const Escape& escape) {
    std::string result;
    for (auto next = text.begin(); next != text.end();) {
        const auto start = next;
        const std::string_view window = std::string_view(start, text.end()).substr(0, 4);
        const bool isValid = utf8::find_invalid(window.begin(), window.end()) != window.begin();
        const char32_t codePoint = isValid ? utf8::next(next, text.end()) : kReplacementCharacter;
        next += isValid ? 0 : 1;
        const std::string_view bytes(start, next);
        result += isValid && isPrintable(codePoint) ? std::string(bytes) : escape(bytes, codePoint);
    }
    return result;
}

} // namespace

void appendUtf8(std::string& text, char32_t codePoint) {
    const bool isScalarValue = codePoint < 0xD800 || (codePoint > 0xDFFF && codePoint <= 0x10FFFF);
    utf8::append(isScalarValue ? codePoint : kReplacementCharacter, std::back_inserter(text));
}

std::string escapeUnprintable(std::string_view text) {
    return escapeWith(text, [](std::string_view bytes, char32_t /*codePoint*/) {
        std::string escaped;
        for (const unsigned char byte : bytes)
            escaped += formatText("\\x{:02x}", byte);
        return escaped;
    });
}

std::string escapeUnicode(std::string_view text) {
    return escapeWith(text, [](std::string_view /*bytes*/, char32_t codePoint) {
        return formatText("\\u{:04x}", std::uint32_t{codePoint});
    });
}

std::string formatWithCommas(std::uint64_t number) {
    if (number < 1000)
        return std::to_string(number);
    return formatText("{},{:03}", formatWithCommas(number / 1000), number % 1000);
}

std::string formatCount(std::uint64_t number, std::string_view noun) {
    return formatText("{} {}{}", formatWithCommas(number), noun, number == 1 ? "" : "s");
}

std::string toLowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), toLowerAscii);
    return lower;
}

std::string getLowerCaseExtension(const std::filesystem::path& path) {
    return toLowerCase(path.extension().string());
}

} // namespace wildfire
