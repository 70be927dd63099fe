#include "water/io/scanner.hpp"

#include "base/format.hpp"

#include <algorithm>

namespace wildfire::formats::scn {
namespace {

constexpr std::string_view kWhitespace = " \t\n\f\v";
constexpr std::string_view kWordEnds = " \t\n\f\v[](){},=:#/\"@$";

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

/// Keys may be in any script, but the no-break space and typeset punctuation are mistakes.
bool startsWithLetter(std::string_view rest) {
    const auto first = static_cast<unsigned char>(rest.front());
    if (first >= 0x80U)
        return first != 0xC2U && first != 0xE2U;
    return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z') || first == '_';
}

bool startsWithHexColour(std::string_view rest) {
    if (!rest.starts_with('#'))
        return false;
    rest.remove_prefix(1);
    const std::string_view digits = rest.substr(0, rest.find_first_of(kWordEnds));
    return digits.size() >= 3 && digits.find_first_not_of(kHexDigits) == std::string_view::npos;
}

} // namespace

Scanner::Scanner(const SourceFile& file)
    : text_(file.text), content_(text_.content()), baseOffset_(file.baseOffset) {
    advance(0);
}

void Scanner::advance(std::size_t bytes) {
    offset_ += bytes;
    while (true) {
        offset_ = std::min(content_.find_first_not_of(kWhitespace, offset_), content_.size());
        if (!peek("#") && !peek("//"))
            return;
        offset_ = std::min(content_.find('\n', offset_), content_.size());
    }
}

std::string_view Scanner::peekWord() const {
    const std::string_view rest = content_.substr(offset_);
    return rest.substr(0, rest.find_first_of(kWordEnds));
}

bool Scanner::peekName() const {
    return !atEnd() && startsWithLetter(content_.substr(offset_));
}

bool Scanner::peekNumber() const {
    return !atEnd() && (isDigit(content_[offset_]) || peek("-") || peek("+") || peek("."));
}

bool Scanner::accept(std::string_view token) {
    if (!peek(token))
        return false;
    advance(token.size());
    return true;
}

bool Scanner::acceptAssignment() {
    if (!peek("=") && !peek(":"))
        return false;
    const std::size_t next =
        std::min(content_.find_first_not_of(" \t", offset_ + 1), content_.size());
    if (startsWithHexColour(content_.substr(next)))
        offset_ = next;
    else
        advance(1);
    return true;
}

void Scanner::expect(std::string_view token, std::string_view expected) {
    if (!accept(token))
        failExpecting(expected);
}

std::string Scanner::readName(std::string_view expected) {
    std::size_t length = 0;
    for (const std::string_view rest = peekWord(); length < rest.size(); ++length) {
        const char character = rest[length];
        const bool isSeparator = length > 0 && (character == '-' || character == '.');
        if (!startsWithLetter(rest.substr(length)) && !isDigit(character) && !isSeparator)
            break;
    }
    if (length == 0)
        failExpecting(expected);
    std::string found(content_.substr(offset_, length));
    advance(length);
    return found;
}

double Scanner::readNumber() {
    const std::string_view digits = peekWord();
    const std::optional<double> value = parseNumber(digits);
    if (!value) {
        const auto nonAscii =
            std::ranges::find_if(digits, [](char character) { return character & 0x80; });
        text_.failSyntaxAt(offset_ + (nonAscii == digits.end() ? 0 : nonAscii - digits.begin()),
                           formatText("{} is not a finite number", abbreviate(digits)));
    }
    advance(digits.size());
    return *value;
}

std::string Scanner::readHexColour() {
    ++offset_;
    const std::string_view digits = peekWord();
    advance(digits.size());
    return formatText("#{}", digits);
}

std::string Scanner::readString() {
    const char quote = content_[offset_];
    std::string value;
    for (std::size_t index = offset_ + 1; index < content_.size(); ++index) {
        if (content_[index] == quote) {
            multilineStringOffset_ = value.contains('\n') ? std::optional(offset_) : std::nullopt;
            advance(index + 1 - offset_);
            return value;
        }
        // The only escape sequence is a backslash before the quote.
        if (content_[index] == '\\' && content_.substr(index + 1).starts_with(quote))
            ++index;
        value += content_[index];
    }
    text_.failAt(multilineStringOffset_.value_or(offset_), "this string has no closing quote");
}

void Scanner::failExpecting(std::string_view expected) const {
    const std::string hint =
        multilineStringOffset_ ? formatText("; does the string on line {} lack its closing quote?",
                                            text_.lineAt(*multilineStringOffset_))
                               : "";
    if (atEnd())
        text_.failAt(offset_, formatText("expected {}, but the file ends{}", expected, hint));
    const std::string_view found = peekWord().empty() ? content_.substr(offset_, 1) : peekWord();
    text_.failSyntaxAt(
        offset_, formatText("expected {}, but found '{}'{}", expected, abbreviate(found), hint));
}

} // namespace wildfire::formats::scn
