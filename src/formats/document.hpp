// One document tree for JSON and TOML, so that all formats accept the same spellings and report the
// same errors.
#pragma once

#include "formats/names.hpp"
#include "formats/text.hpp"

#include <wildfire/error.hpp>

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace wildfire::formats {

class Document;

enum class ValueKind : std::uint8_t { Null, Boolean, Number, String, List, Object };

/// The largest integer that a double represents exactly.
inline constexpr std::int64_t kMaxExactInteger = (std::int64_t{1} << 53) - 1;

/// A reference to a value of a Document, which must outlive it. An accessor for the wrong kind of
/// value throws BadFile with the line, the column, the value's path and the cause.
class Value {
public:
    Value(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

    ValueKind kind() const;

    /// Its key in the parent object, as spelled in the file.
    std::string_view key() const;

    /// These also accept a quoted number, and 3.0 for 3.
    double number() const;
    std::int64_t integer(std::int64_t min, std::int64_t max) const;
    int smallInteger(int min, int max) const { return static_cast<int>(integer(min, max)); }

    /// Also accepts 0, 1, "yes", "no", "on" and "off".
    bool boolean() const;
    std::string_view string() const;

    /// The index of this string in `names`.
    std::size_t choice(Names names) const;

    /// The number of a list's items.
    std::uint32_t size() const;
    /// Throws unless it is a list of `count` items. `reason` ends the message.
    void requireSize(std::size_t count, std::string_view reason) const;

    using Visitor = std::function<void(Value)>;
    void forEachItem(const Visitor& visit) const;
    void forEachMember(const Visitor& visit) const;

    /// An object's member, matched by namesMatch(). Null counts as absent; a repeated key throws.
    std::optional<Value> find(std::string_view key) const;
    /// Applies find() to each key of `path` in turn.
    std::optional<Value> follow(std::initializer_list<std::string_view> path) const;
    /// Throws if the member is absent.
    Value at(std::string_view key) const;

    /// Throws on a member that is not one of `keys`, and names the nearest.
    void rejectOtherKeys(Names keys) const;
    /// For formats that other programs extend: throws only if a member's key is a probable typo of
    /// an absent one of `keys`.
    void rejectMisspeltKeys(Names keys) const;

    /// Throws with the value's path as the subject: `fail("is too long")`.
    [[noreturn]] void fail(std::string_view predicate) const;
    /// Throws "PATH is VALUE, but must be EXPECTED".
    [[noreturn]] void failExpecting(std::string_view expected) const;
    /// Throws with this value's line and column, and `cause`.
    [[noreturn]] void failHere(std::string_view cause) const;

private:
    friend class Document;

    std::uint32_t end() const;
    void require(ValueKind expected) const;
    void forEachChild(const Visitor& visit) const;
    std::optional<double> tryGetNumber() const;
    std::string describe() const;
    std::string path() const;
    [[noreturn]] void failUnknownKey(Names keys) const;

    const Document* document_;
    std::uint32_t index_;
};

/// Returns `call()`, and rethrows any Error as BadFile with the line and column of `value`.
template <typename Call>
auto callWithLocation(Value value, const Call& call) {
    try {
        return call();
    } catch (const Error& error) {
        value.failHere(error.what());
    }
}

/// A parsed file. Values are stored in one array in file order, 16 bytes each, because fixtures and
/// captures contain millions.
class Document {
public:
    static constexpr std::size_t kMaxNestingDepth = 64;

    explicit Document(const Source& source, std::uint64_t maxBytes = kMaxInputFileBytes,
                      const TextExcerpt& excerpt = {})
        : text_(source, maxBytes, excerpt) {}

    const Text& text() const { return text_; }

    /// The first top-level value. Throws if there is none.
    Value root() const;
    /// Visits every top-level value; JSON Lines has several.
    void forEachRoot(const Value::Visitor& visit) const;
    /// Like forEachRoot, but visits the items of a top-level list.
    void forEachRecord(const Value::Visitor& visit) const;

    // For parsers, which add values in file order. `offset` is a byte offset in the text.
    void setKey(std::string_view key); ///< Of the next value.
    void addNull(std::size_t offset);
    void addBoolean(std::size_t offset, bool value);
    void addNumber(std::size_t offset, double value);
    void addString(std::size_t offset, std::string_view value);
    void open(std::size_t offset, ValueKind kind); ///< A list or an object.
    void close();
    [[noreturn]] void failTooDeep(std::size_t offset) const;
    void clear();
    std::size_t valueCount() const { return nodes_.size(); }

private:
    friend class Value;

    static constexpr unsigned kKindBits = 3;
    static constexpr unsigned kKeyBits = 32 - kKindBits;

    /// For a string, its offset and length in `strings_`. For a container, the index after its last
    /// descendant, and its child count.
    struct Extent {
        std::uint32_t position;
        std::uint32_t size;
    };

    struct Node {
        union {
            double number;
            Extent extent;
        };
        std::uint32_t offset;
        std::uint32_t key : kKeyBits;
        std::uint32_t kind : kKindBits;
    };

    Node& add(std::size_t offset, ValueKind kind);

    Text text_;
    std::deque<Node> nodes_; ///< A deque, so that growth does not copy it.
    std::string strings_;
    std::vector<std::string> keys_ = {""};
    std::unordered_map<std::string, std::uint32_t> keyIndices_;
    std::vector<std::uint32_t> openContainers_;
    std::uint32_t nextKey_ = 0;
};

struct JsonSettings {
    bool isJsonLines = false;          ///< JSON Lines: any number of top-level values.
    std::size_t maxValues = 1U << 28U; ///< Bounds the memory that parsing can allocate.
    TextExcerpt excerpt = {};
};

/// Also accepts comments and trailing commas.
Document parseJson(const Source& source, const JsonSettings& settings = {});
Document parseToml(const Source& source);

/// A JSON string, with its quotes.
std::string quoteJson(const std::string& text);

} // namespace wildfire::formats
