#pragma once

#include <wildfire/import.hpp>

#include "formats/input_file.hpp"

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace wildfire::formats {

struct TextPosition {
    std::size_t line = 1;
    std::size_t column = 1;

    auto operator<=>(const TextPosition&) const = default;
};

/// For messages about text that is only a part of its file: from `start` on, the text continues at
/// `startInFile`.
struct TextExcerpt {
    TextPosition start = {};
    TextPosition startInFile = {};
    std::string rootPath = {}; ///< Of the value that the text holds, such as `items[3]`.
};

/// A text file, decoded to UTF-8 with `\n` line endings. Every text format is read through this, so
/// that all accept the same encodings and report positions alike.
class Text {
public:
    /// Accepts UTF-8, UTF-16, UTF-32 and Windows-1252, with or without a byte order mark. Throws
    /// BadFile for a binary file, or one larger than `maxBytes`.
    explicit Text(const Source& source, std::uint64_t maxBytes = kMaxInputFileBytes,
                  TextExcerpt excerpt = {});

    const std::string& content() const { return content_; }

    const TextExcerpt& excerpt() const { return excerpt_; }

    /// The line of a byte of content(). The first is 1.
    std::size_t lineAt(std::size_t offset) const;

    /// Throws BadFile with the file's name, the line and column of the byte, and the cause.
    [[noreturn]] void failAt(std::size_t offset, std::string_view cause) const;

    /// Like failAt, for a syntax error. If the character at `offset` is a typographic quote, dash
    /// or space, the message reports that instead of `cause`.
    [[noreturn]] void failSyntaxAt(std::size_t offset, std::string_view cause) const;

private:
    std::size_t findLineStart(std::size_t offset) const;

    std::string name_;
    TextExcerpt excerpt_;
    std::string content_;
};

/// Whether `byte` is a UTF-8 continuation byte.
constexpr bool isUtf8Continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Parses all of `token` as a finite number, ignoring surrounding spaces and the locale.
std::optional<double> parseNumber(std::string_view token);

/// Truncates `text` to 80 bytes, at a character boundary, for an error message.
std::string abbreviate(std::string_view text);

} // namespace wildfire::formats
