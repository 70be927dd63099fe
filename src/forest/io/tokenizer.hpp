#pragma once

#include "base/format.hpp"
#include "forest/io/checked_numbers.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace wildfire::formats {

/// Iterates over the non-blank lines of a text and the whitespace-separated tokens of each.
class Tokenizer : public CheckedNumbers<Tokenizer> {
public:
    /// `text` must outlive the tokenizer.
    explicit Tokenizer(const Text& text) : text_(text), content_(text.content()) {}

    /// Advances to the next non-blank line. Returns false, without moving, if there is none.
    bool nextLine() {
        std::size_t offset = lineEnd_;
        std::uint32_t line = line_;
        for (; offset < content_.size() && (isBlank(content_[offset]) || content_[offset] == '\n');
             ++offset)
            line += content_[offset] == '\n' ? 1 : 0;
        if (offset == content_.size())
            return false;
        line_ = line;
        tokenStart_ = offset_ = offset;
        lineEnd_ = std::min(content_.find('\n', offset), content_.size());
        return true;
    }

    /// Empty at the end of the line.
    std::string_view next() {
        while (offset_ < lineEnd_ && isBlank(content_[offset_]))
            ++offset_;
        tokenStart_ = offset_;
        while (offset_ < lineEnd_ && !isBlank(content_[offset_]))
            ++offset_;
        return token();
    }

    bool atLineEnd() const { return Tokenizer(*this).next().empty(); }

    /// Parses the next token as a finite number.
    double readNumber(std::string_view name) {
        const std::optional<double> decimal = readShortDecimal();
        return decimal ? *decimal : readAnyNumber(name);
    }

    std::string_view token() const { return content_.substr(tokenStart_, offset_ - tokenStart_); }
    std::uint32_t line() const { return line_; } ///< Counted from 1.
    std::size_t bytesLeft() const { return content_.size() - offset_; }

    /// Each throws BadFile, located at the last token, or at a no-break space that its line has
    /// had.
    [[noreturn]] void fail(std::string_view cause) const {
        const std::string_view consumed = content_.substr(0, offset_);
        const std::size_t space = consumed.find("\xC2\xA0", consumed.rfind('\n') + 1);
        text_.failSyntaxAt(space == std::string_view::npos ? tokenStart_ : space, cause);
    }
    [[noreturn]] void failExpecting(std::string_view name, std::string_view expected) const {
        fail(formatText("{} is \"{}\", but must be {}", name, abbreviate(token()), expected));
    }

private:
    static bool isBlank(char character) { return character == ' ' || character == '\t'; }

    /// Reads a token such as -12.375 in one pass. With at most 15 digits, both operands of the
    /// division are exact, so it rounds as parseNumber does. Returns nothing for any other token.
    std::optional<double> readShortDecimal() {
        static constexpr std::array<double, 16> kPowersOfTen = {
            1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
        // A line break or the string's terminator ends each loop.
        const char* start = text_.content().c_str() + offset_;
        while (isBlank(*start))
            ++start;
        const char* end = start + (*start == '-' ? 1 : 0);
        std::uint64_t digits = 0;
        const auto readDigits = [&] {
            const char* first = end;
            for (; *end >= '0' && *end <= '9'; ++end)
                digits = 10 * digits + static_cast<std::uint64_t>(*end - '0');
            return static_cast<std::size_t>(end - first);
        };
        const std::size_t wholeCount = readDigits();
        std::size_t fractionCount = 0;
        if (*end == '.') {
            ++end;
            fractionCount = readDigits();
        }
        const bool endsToken = isBlank(*end) || *end == '\n';
        if (!endsToken || wholeCount == 0 || wholeCount + fractionCount >= kPowersOfTen.size())
            return std::nullopt;
        tokenStart_ = static_cast<std::size_t>(start - content_.data());
        offset_ = static_cast<std::size_t>(end - content_.data());
        auto value = static_cast<double>(static_cast<std::int64_t>(digits));
        if (fractionCount > 0)
            value /= kPowersOfTen[fractionCount];
        return *start == '-' ? -value : value;
    }

    [[gnu::noinline]] double readAnyNumber(std::string_view name) {
        if (next().empty())
            fail(formatText("the line ends where {} should be", name));
        const std::optional<double> number = parseNumber(token());
        if (!number)
            failExpecting(name, "a finite number");
        return *number;
    }

    const Text& text_;
    std::string_view content_;
    std::size_t offset_ = 0;
    std::size_t tokenStart_ = 0;
    std::size_t lineEnd_ = 0;
    std::uint32_t line_ = 1;
};

} // namespace wildfire::formats
