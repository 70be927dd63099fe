// Platform-independent binary encoding of the primitive values in saves.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildfire::binary {

using Bytes = std::vector<std::byte>;

template <std::unsigned_integral Word>
constexpr std::array<std::byte, sizeof(Word)> littleEndian(Word word) {
    std::array<std::byte, sizeof(Word)> bytes{};
    for (std::size_t index = 0; index < bytes.size(); ++index)
        bytes[index] = static_cast<std::byte>(word >> (8 * index));
    return bytes;
}

/// Both throw BadFile. The caller of a decoder adds the file's name.
[[noreturn]] void failDamaged(std::string_view cause);
[[noreturn]] void failNewer(std::string_view unknownFeature);

/// Throws LimitExceeded if `count` items of `itemSize` bytes are too large to load. One stored byte
/// can decode to an item of hundreds of bytes.
void requireListFits(std::uint64_t count, std::size_t itemSize);

class Writer {
public:
    void raw(std::span<const std::byte> bytes);

    template <std::unsigned_integral Word>
    void fixed(Word word) {
        raw(littleEndian(word));
    }

    /// Seven bits a byte, lowest first (LEB128).
    void number(std::uint64_t value);

    void real(float value);
    void text(std::string_view text);

    const Bytes& bytes() const& { return bytes_; }
    Bytes bytes() && { return std::move(bytes_); }

private:
    Bytes bytes_;
};

/// Reads what a Writer wrote. Every call throws rather than read past the end.
class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}

    std::span<const std::byte> raw(std::uint64_t count);

    template <std::unsigned_integral Word>
    Word fixed() {
        const std::span<const std::byte> bytes = raw(sizeof(Word));
        Word word = 0;
        for (std::size_t index = 0; index < bytes.size(); ++index)
            word |= std::to_integer<Word>(bytes[index]) << (8 * index);
        return word;
    }

    /// Throws if it does not fit the type.
    template <std::integral Integer = std::uint64_t>
    Integer number() {
        return static_cast<Integer>(readBounded(std::numeric_limits<Integer>::max()));
    }

    /// The length of a list. Throws if it is longer than the section, or would take too much
    /// memory.
    template <typename Item>
    std::size_t count() {
        return readCount(sizeof(Item));
    }

    float real();
    std::string text();

    bool atEnd() const { return rest_.empty(); }
    void requireEnd() const;

private:
    std::uint64_t readBounded(std::uint64_t max);
    std::size_t readCount(std::size_t itemSize);

    std::span<const std::byte> rest_;
};

/// Numbers stored with their names, so that a later release can add some without a new version.
class Table {
public:
    Table() = default;
    explicit Table(Reader& reader);

    void write(Writer& writer) const;

    template <std::integral Integer>
    void put(const std::string& name, Integer value) {
        values_[name] = static_cast<std::uint64_t>(value);
    }

    /// Moves a value out of the table. If it has none, `value` stays as it is.
    template <std::integral Integer>
    void take(const std::string& name, Integer& value) {
        if (const auto entry = values_.extract(name)) {
            requireAtMost(name, entry.mapped(), std::numeric_limits<Integer>::max());
            value = static_cast<Integer>(entry.mapped());
        }
    }

    /// Throws if any value is left: ignoring it would change the simulation.
    void requireAllTaken(std::string_view noun) const;

private:
    static void requireAtMost(const std::string& name, std::uint64_t value, std::uint64_t max);

    std::map<std::string, std::uint64_t> values_;
};

} // namespace wildfire::binary
