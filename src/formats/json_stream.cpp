#include "formats/json_stream.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::formats {
namespace {

/// Finds the brackets and commas of JSON that are outside its strings and comments.
class JsonScanner {
public:
    JsonScanner(const SeekableSource& source, JsonCursor start) : source_(source), cursor_(start) {}

    /// Returns the next of `{}[],:`, or 0 at a zero byte or the end of the file.
    char readPunctuator() {
        while (true) {
            tokenStart_ = cursor_;
            switch (const char byte = readByte()) {
            case '{':
            case '[':
                ++depth_;
                return byte;
            case '}':
            case ']':
                --depth_;
                return byte;
            case ',':
            case ':':
            case '\0':
                return byte;
            case '"':
                readString();
                break;
            case '#':
            case '/':
                skipComment(byte == '/' && readByte() == '*');
                break;
            default:
                break;
            }
        }
    }

    /// Both are of the last punctuator: where it starts, and where it ends.
    JsonCursor tokenStart() const { return tokenStart_; }
    JsonCursor cursor() const { return cursor_; }

    /// The number of brackets that are open, counted from the start.
    std::int64_t depth() const { return depth_; }

    /// The start of the last string, with its escapes.
    const std::string& lastString() const { return lastString_; }

private:
    char readByte() {
        if (blockIndex_ == block_.size() && !readBlock())
            return '\0';
        const char byte = block_[blockIndex_++];
        ++cursor_.offset;
        if (byte == '\r' || (byte == '\n' && previousByte_ != '\r'))
            cursor_.position = {cursor_.position.line + 1, 1};
        else if (byte != '\n' && !isUtf8Continuation(byte))
            ++cursor_.position.column;
        return previousByte_ = byte;
    }

    bool readBlock() {
        constexpr std::uint64_t kBlockBytes = 65536;
        block_ = source_.read(cursor_.offset, std::min(source_.size, cursor_.offset + kBlockBytes));
        blockIndex_ = 0;
        return !block_.empty();
    }

    void readString() {
        constexpr std::size_t kMaxKeyBytes = 64;
        lastString_.clear();
        for (char byte = readByte(); byte != '"' && byte != '\0'; byte = readByte()) {
            if (depth_ == 1 && lastString_.size() < kMaxKeyBytes)
                lastString_ += byte;
            if (byte == '\\')
                readByte();
        }
    }

    void skipComment(bool isBlock) {
        if (!isBlock) {
            while (previousByte_ != '\n' && previousByte_ != '\r' && readByte() != '\0') {
            }
            return;
        }
        char last = ' ';
        for (char byte = readByte(); byte != '\0' && (last != '*' || byte != '/');
             byte = readByte())
            last = byte;
    }

    const SeekableSource& source_;
    JsonCursor cursor_;
    JsonCursor tokenStart_;
    std::string block_;
    std::size_t blockIndex_ = 0;
    char previousByte_ = '\0';
    std::int64_t depth_ = 0;
    std::string lastString_;
};

Document parseJsonExcerpt(const std::string& text, const std::string& name,
                          const TextExcerpt& excerpt) {
    return parseJson({std::as_bytes(std::span(text)), name}, {.excerpt = excerpt});
}

} // namespace

std::optional<JsonArrayExtent> findJsonArray(const SeekableSource& source, std::string_view key,
                                             std::string_view excludedKey) {
    JsonScanner scanner(source, {});
    if (scanner.readPunctuator() != '{')
        return std::nullopt;
    std::optional<JsonArrayExtent> array;
    bool followsKey = false;
    for (char token = '{'; token != '\0' && scanner.depth() > 0;) {
        token = scanner.readPunctuator();
        const bool isRootKey = token == ':' && scanner.depth() == 1;
        if (isRootKey && namesMatch(scanner.lastString(), excludedKey))
            return std::nullopt;
        if (followsKey && token == '[' && !array) {
            const JsonCursor begin = scanner.cursor();
            while (token != '\0' && scanner.depth() > 1)
                token = scanner.readPunctuator();
            array = {std::string(key), begin, scanner.tokenStart()};
        }
        followsKey = isRootKey && namesMatch(scanner.lastString(), key);
    }
    return array;
}

Document parseJsonWithoutArray(const SeekableSource& source, const JsonArrayExtent& array) {
    checkFileSize(formatText("{}, apart from {}", source.name, array.key),
                  source.size - (array.end.offset - array.begin.offset), kMaxInputFileBytes);
    return parseJsonExcerpt(source.read(0, array.begin.offset) +
                                source.read(array.end.offset, source.size),
                            source.name, {array.begin.position, array.end.position});
}

void streamJsonArray(const SeekableSource& source, const JsonArrayExtent& array,
                     const Value::Visitor& visit) {
    JsonScanner scanner(source, array.begin);
    for (std::uint64_t index = 0; scanner.cursor().offset < array.end.offset; ++index) {
        const JsonCursor begin = scanner.cursor();
        char token = '\0';
        do {
            token = scanner.readPunctuator();
        } while (scanner.tokenStart().offset < array.end.offset &&
                 (token != ',' || scanner.depth() > 0));
        const std::uint64_t end = scanner.tokenStart().offset;
        const std::string path = formatText("{}[{}]", array.key, index);
        checkFileSize(formatText("{}: {}", source.name, path), end - begin.offset,
                      kMaxInputFileBytes);
        const Document item = parseJsonExcerpt(source.read(begin.offset, end), source.name,
                                               {{}, begin.position, path});
        if (item.valueCount() > 0)
            visit(item.root());
        else if (token == ',')
            item.text().failAt(0, "not JSON: a comma has no value before it");
    }
}

} // namespace wildfire::formats
