// UTF-8, escaping, and number formatting for messages. Link wildfire::text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace wildfire {

inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A surrogate, or a value above U+10FFFF, is appended as U+FFFD.
void appendUtf8(std::string& text, char32_t codePoint);

/// Escapes control characters and invalid UTF-8 as \xNN, so that a name from a file cannot inject
/// terminal escape sequences or line breaks. Idempotent.
std::string escapeUnprintable(std::string_view text);

/// Escapes the same characters as \uNNNN, for a JSON or TOML string.
std::string escapeUnicode(std::string_view text);

/// For example "12,345".
std::string formatWithCommas(std::uint64_t number);

/// For example "1 tick" or "1,200 ticks".
std::string formatCount(std::uint64_t number, std::string_view noun);

constexpr char toLowerAscii(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a')
                                                : character;
}

/// Converts ASCII letters only.
std::string toLowerCase(std::string_view text);

/// In lower case, including the dot.
std::string getLowerCaseExtension(const std::filesystem::path& path);

} // namespace wildfire
