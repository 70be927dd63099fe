#pragma once

#include "water/io/source_map.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace wildfire::formats::scn {

inline constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";

/// The tokenizer of `.scn` files. It skips whitespace and comments.
class Scanner {
public:
    explicit Scanner(const SourceFile& file);

    /// The SourceMap offset of the next token.
    std::size_t offset() const { return baseOffset_ + offset_; }
    bool atEnd() const { return offset_ == content_.size(); }

    bool peek(std::string_view token) const { return content_.substr(offset_).starts_with(token); }
    bool peekName() const;
    bool peekNumber() const;

    /// Consumes `token` if it is next.
    bool accept(std::string_view token);

    /// Consumes a field's `=` or `:`. A colour such as `#20a0ff` after it is not a comment.
    bool acceptAssignment();

    /// Each throws if another token is next. `expected` describes the token, for the error message.
    void expect(std::string_view token, std::string_view expected);
    std::string readName(std::string_view expected);
    double readNumber();
    std::string readHexColour();
    std::string readString();

    [[noreturn]] void failExpecting(std::string_view expected) const;

private:
    void advance(std::size_t bytes);
    std::string_view peekWord() const;

    const Text& text_;
    std::string_view content_;
    std::size_t baseOffset_;
    std::size_t offset_ = 0; ///< Within `content_`.

    /// The start of the last string, if it spans lines. A missing quote is the likely cause of the
    /// next syntax error.
    std::optional<std::size_t> multilineStringOffset_;
};

} // namespace wildfire::formats::scn
