// Bidirectional binary serialisation: one description of a type both writes and reads it.
#pragma once

#include "base/fields.hpp"
#include "runtime/bytes.hpp"

#include <wildfire/digest.hpp>

#include <bit>
#include <functional>
#include <variant>

namespace wildfire {

/// How an `int` maps to the unsigned varint that is stored.
enum class IntEncoding : std::uint8_t {
    TwosComplement, ///< Its 32 bits, so a negative value takes five bytes.
    ZigZag,         ///< The sign is the lowest bit, so small values of either sign are short.
    NonNegative,    ///< Its value. Reading one above INT_MAX throws.
};

/// The differences between the formats of a save's sections.
struct ArchiveEncoding {
    IntEncoding ints = IntEncoding::TwosComplement;
    bool requireFinite = false; ///< Reading an infinite or NaN float throws.
};

/// Numbers stored by name, so that a later release can add some without a new format version.
/// Reading leaves a value unchanged if the file lacks its name.
class NamedValues {
public:
    NamedValues(binary::Table& table, bool isReading) : table_(table), isReading_(isReading) {}

    /// A struct is stored as "name.member", or "member" if `name` is empty, and an array as
    /// "name0", "name1" and so on.
    template <typename Type>
    void transfer(const std::string& name, Type& value) {
        if constexpr (HasFields<Type>) {
            forEachField(value, [&](const FieldInfo& field, auto& member) {
                transfer(name.empty() ? field.name : name + "." + field.name, member);
            });
        } else if constexpr (Sequence<Type>) {
            for (std::size_t index = 0; index < value.size(); ++index)
                transfer(name + std::to_string(index), value[index]);
        } else if constexpr (std::same_as<Type, float>) {
            auto bits = std::bit_cast<std::uint32_t>(value);
            transfer(name, bits);
            if (isReading_)
                value = std::bit_cast<float>(bits);
        } else if (isReading_) {
            table_.take(name, value);
        } else {
            table_.put(name, value);
        }
    }

private:
    binary::Table& table_;
    bool isReading_;
};

/// Writes the values that it is given, or reads into them. Reading throws BadFile for damaged
/// bytes, and LimitExceeded for a list that is too large. Writing never modifies a value.
///
/// | Type                          | Encoding                                         |
/// | bool, unsigned, enum, packed  | varint; reading checks the type's or enum's range |
/// | int                           | varint, by IntEncoding                           |
/// | float, double, Digest         | little-endian bits                               |
/// | string, vector, deque, map    | varint count, then the elements                  |
/// | array, pair                   | the elements                                     |
/// | optional, variant             | varint presence flag or index, then the value    |
/// | struct with a field table     | the fields in table order                        |
///
/// A function `serialize(Archive&, Type&)`, in the namespace of `Type` or in `wildfire`, takes
/// precedence over all of these. Declare it wherever `Type` is serialised.
class Archive {
public:
    explicit Archive(binary::Writer& writer, ArchiveEncoding encoding = {})
        : writer_(&writer), encoding_(encoding) {}
    explicit Archive(binary::Reader& reader, ArchiveEncoding encoding = {})
        : reader_(&reader), encoding_(encoding) {}

    bool isReading() const { return reader_ != nullptr; }

    /// For custom encodings. Only the one that matches isReading() may be called.
    binary::Writer& getWriter() const { return *writer_; }
    binary::Reader& getReader() const { return *reader_; }

    template <typename... Types>
    void operator()(Types&... values) {
        (transfer(values), ...);
    }

    /// Takes constants and temporaries. Requires !isReading().
    template <typename... Types>
    void write(const Types&... values) {
        (transfer(const_cast<Types&>(values)), ...);
    }

    /// Requires isReading().
    template <typename Type>
    Type read() {
        Type value = {};
        transfer(value);
        return value;
    }

    /// An integer or enum from 0 to `max`. Reading another throws.
    template <typename Type>
    void transferBounded(Type& value, Type max) {
        if (isReading())
            value = static_cast<Type>(readBounded(static_cast<std::uint64_t>(max)));
        else
            writer_->number(static_cast<std::uint64_t>(value));
    }

    /// Throws unless `index` is below `count`.
    void transferIndex(std::uint32_t& index, std::size_t count);

    /// A vector or deque, with `transferItem(item)` for each element.
    template <typename List, typename TransferItem>
    void transferList(List& items, const TransferItem& transferItem) {
        if (isReading()) {
            // The list grows as it is read, so a damaged count cannot allocate memory.
            items.clear();
            for (std::size_t left = reader_->count<typename List::value_type>(); left > 0; --left)
                transferItem(items.emplace_back());
        } else {
            writer_->number(items.size());
            for (auto& item : items)
                transferItem(item);
        }
    }

    /// One block of NamedValues. Reading throws for a name that `transferValues` does not ask for;
    /// `noun` describes such a value in the message.
    void transferNamed(std::string_view noun,
                       const std::function<void(NamedValues&)>& transferValues);

    /// All of a struct's fields as one block of NamedValues.
    template <HasFields Owner>
    void transferNamed(std::string_view noun, Owner& owner) {
        transferNamed(noun, [&](NamedValues& values) { values.transfer("", owner); });
    }

private:
    std::uint64_t readBounded(std::uint64_t max);

    void transfer(int& value);
    void transfer(float& value);
    void transfer(double& value);
    void transfer(Digest& digest);
    void transfer(std::string& text);
    void transfer(binary::Bytes& bytes);

    template <typename Type>
    void transfer(Type& value) {
        if constexpr (requires { serialize(*this, value); }) {
            serialize(*this, value);
        } else if constexpr (std::unsigned_integral<Type>) {
            transferBounded(value, std::numeric_limits<Type>::max());
        } else if constexpr (NamedEnum<Type>) {
            transferBounded(value, static_cast<Type>(kEnumNames<Type>.size() - 1));
        } else if constexpr (std::is_enum_v<Type>) {
            using Limits = std::numeric_limits<std::underlying_type_t<Type>>;
            transferBounded(value, static_cast<Type>(Limits::max()));
        } else if constexpr (PackedWord<Type>) {
            if (isReading())
                value = Type::fromBits(read<decltype(value.bits())>());
            else
                write(value.bits());
        } else if constexpr (HasFields<Type>) {
            forEachField(value, [this](const FieldInfo&, auto& member) { this->transfer(member); });
        } else {
            transferContainer(value);
        }
    }

    template <Sequence Items>
    void transferContainer(Items& items) {
        if constexpr (ResizableSequence<Items>) {
            transferList(items, [this](auto& item) { this->transfer(item); });
        } else {
            for (auto& item : items)
                transfer(item);
        }
    }

    template <typename First, typename Second>
    void transferContainer(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }

    template <typename Key, typename Mapped, typename Compare, typename Allocator>
    void transferContainer(std::map<Key, Mapped, Compare, Allocator>& map) {
        if (isReading()) {
            map.clear();
            for (std::size_t left = reader_->count<std::pair<Key, Mapped>>(); left > 0; --left)
                map.insert(read<std::pair<Key, Mapped>>());
        } else {
            writer_->number(map.size());
            for (const auto& [key, mapped] : map)
                write(key, mapped);
        }
    }

    template <typename Type>
    void transferContainer(std::optional<Type>& optional) {
        bool isPresent = optional.has_value();
        transfer(isPresent);
        if (isPresent)
            transfer(isReading() ? optional.emplace() : *optional);
        else if (isReading())
            optional.reset();
    }

    template <typename... Types>
    void transferContainer(std::variant<Types...>& variant) {
        std::uint64_t stored = variant.index();
        transfer(stored);
        if (stored >= sizeof...(Types))
            binary::failNewer(formatText("a change of kind {}", stored));
        std::uint64_t index = 0;
        ((index++ == stored
              ? transfer(isReading() ? variant.template emplace<Types>() : std::get<Types>(variant))
              : void()),
         ...);
    }

    binary::Writer* writer_ = nullptr;
    binary::Reader* reader_ = nullptr;
    ArchiveEncoding encoding_;
};

template <typename... Types>
binary::Bytes encodeValues(ArchiveEncoding encoding, const Types&... values) {
    binary::Writer writer;
    Archive(writer, encoding).write(values...);
    return std::move(writer).bytes();
}

/// Throws BadFile if any bytes are left over.
template <typename... Types>
void decodeValues(ArchiveEncoding encoding, std::span<const std::byte> bytes, Types&... values) {
    binary::Reader reader(bytes);
    Archive(reader, encoding)(values...);
    reader.requireEnd();
}

/// Returns `decode()`. A value that would be an invalid argument from a host is damage in a file,
/// so any Error becomes BadFile.
template <typename Decode>
auto rethrowAsBadFile(const Decode& decode) {
    try {
        return decode();
    } catch (const Error& error) {
        if (error.code() == ErrorCode::BadFile)
            throw;
        binary::failDamaged(error.what());
    }
}

} // namespace wildfire
