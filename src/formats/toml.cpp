#include "formats/document.hpp"

#include "base/format.hpp"
#include "formats/toml_library.hpp"

#include <algorithm>
#include <cctype>

namespace wildfire::formats {
namespace {

/// The length of the string literal at the start of `text`, including its quotes.
std::size_t getTomlStringLength(std::string_view text) {
    const char quote = text.front();
    const std::string delimiter(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
    std::size_t offset = delimiter.size();
    while (offset < text.size() && !text.substr(offset).starts_with(delimiter))
        offset += quote == '"' && text[offset] == '\\' ? 2 : 1;
    // A multi-line string's content may end with quotes.
    if (delimiter.size() > 1)
        return std::min(text.find_first_not_of(quote, offset), text.size());
    return offset + 1;
}

/// The parser recurses for each bracket and each part of a dotted key, so they are counted first.
void checkTomlDepth(const Document& document) {
    const std::string_view text = document.text().content();
    std::size_t bracketDepth = 0;
    std::size_t dotCount = 0;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const char character = text[offset];
        if (character == '"' || character == '\'')
            offset += getTomlStringLength(text.substr(offset)) - 1;
        else if (character == '#')
            offset = std::min(text.find('\n', offset), text.size()) - 1;
        else if (character == '[' || character == '{')
            ++bracketDepth;
        else if ((character == ']' || character == '}') && bracketDepth > 0)
            --bracketDepth;
        else if (character == '.')
            ++dotCount;
        else if (character == '=' || character == ',' || character == '\n')
            dotCount = 0;
        if (bracketDepth + dotCount > Document::kMaxNestingDepth)
            document.failTooDeep(offset);
    }
}

/// Copies the parser's tree into a Document.
class TomlReader {
public:
    explicit TomlReader(Document& document)
        : document_(document), text_(document.text().content()) {
        lineStarts_.push_back(0);
        for (std::size_t offset = 0; offset < text_.size(); ++offset) {
            if (!isUtf8Continuation(text_[offset]))
                offsets_.push_back(static_cast<std::uint32_t>(offset));
            if (text_[offset] == '\n')
                lineStarts_.push_back(offsets_.size());
        }
    }

    void read() {
        try {
            add(toml::parse(text_), 0);
        } catch (const toml::parse_error& error) {
            const std::size_t offset = toOffset(error.source().begin);
            const char* advice =
                isInEscape(offset) ? "; put a path with backslashes in single quotes" : "";
            document_.text().failSyntaxAt(offset,
                                          formatText("not TOML: {}{}", getCause(error), advice));
        }
    }

private:
    static std::string_view getCause(const toml::parse_error& error) {
        const std::string_view cause = error.description();
        const std::size_t colon = cause.find(": ");
        return colon == std::string_view::npos ? cause : cause.substr(colon + 2);
    }

    /// Whether only alphanumerics lie between a backslash and `offset`, as in "C:\Users".
    bool isInEscape(std::size_t offset) const {
        std::string_view before = text_.substr(0, offset);
        while (!before.empty() && std::isalnum(static_cast<unsigned char>(before.back())) != 0)
            before.remove_suffix(1);
        return before.ends_with('\\');
    }

    std::size_t toOffset(toml::source_position position) const {
        const std::size_t line = std::clamp<std::size_t>(position.line, 1, lineStarts_.size());
        const std::size_t column = std::max<std::size_t>(position.column, 1);
        const std::size_t character = lineStarts_[line - 1] + column - 1;
        return character < offsets_.size() ? offsets_[character] : text_.size();
    }

    void addTable(const toml::table& table, std::size_t offset) {
        // toml++ sorts keys by name; restore file order, so that the first error is reported first.
        std::vector<std::pair<const toml::key*, const toml::node*>> members;
        for (const auto& [key, member] : table)
            members.emplace_back(&key, &member);
        std::ranges::sort(members, [](const auto& first, const auto& second) {
            return first.first->source().begin < second.first->source().begin;
        });

        document_.open(offset, ValueKind::Object);
        for (const auto& [key, member] : members) {
            document_.setKey(key->str());
            add(*member, toOffset(key->source().begin));
        }
        document_.close();
    }

    void add(const toml::node& node, std::size_t offset) {
        if (const toml::table* table = node.as_table()) {
            addTable(*table, offset);
        } else if (const toml::array* list = node.as_array()) {
            document_.open(offset, ValueKind::List);
            for (const toml::node& item : *list)
                add(item, toOffset(item.source().begin));
            document_.close();
        } else if (const auto* integer = node.as_integer()) {
            document_.addNumber(offset, static_cast<double>(integer->get()));
        } else if (const auto* number = node.as_floating_point()) {
            document_.addNumber(offset, number->get());
        } else if (const auto* boolean = node.as_boolean()) {
            document_.addBoolean(offset, boolean->get());
        } else if (const auto* string = node.as_string()) {
            document_.addString(offset, string->get());
        } else {
            document_.text().failAt(offset, "a date or a time is not a valid value for any key");
        }
    }

    Document& document_;
    std::string_view text_;
    std::vector<std::uint32_t> offsets_;  ///< Of each character.
    std::vector<std::size_t> lineStarts_; ///< In characters.
};

} // namespace

Document parseToml(const Source& source) {
    Document document(source, kMaxTomlBytes);
    checkTomlDepth(document);
    TomlReader(document).read();
    return document;
}

} // namespace wildfire::formats
