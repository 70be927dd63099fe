// The rows of a PLY file's body, in each of its encodings.
#pragma once

#include "base/checks.hpp"
#include "base/text.hpp"
#include "forest/io/ply_header.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace wildfire::formats {

class AsciiPlyValues {
public:
    static constexpr std::string_view kLocationName = "line";

    explicit AsciiPlyValues(Tokenizer& tokens) : tokens_(tokens) {}

    void startRow(const PlyElement& element, std::uint32_t row) {
        if (!tokens_.nextLine())
            tokens_.fail(formatText(
                "the file is cut short: it ends here, after {} of the {} rows of element {}", row,
                element.rows, abbreviate(element.name)));
    }

    /// The reader of the row's next value.
    Tokenizer& as(PlyType /*type*/) { return tokens_; }

    void finishRow(const PlyElement& element) {
        if (!tokens_.next().empty())
            tokens_.fail(formatText("the row has more values than the header's {} properties",
                                    element.properties.size()));
    }

    void skipElement(const PlyElement& element) {
        for (std::uint32_t row = 0; row < element.rows; ++row)
            startRow(element, row);
    }

    void requireEnd() {
        if (tokens_.nextLine())
            tokens_.fail("there are more rows than the header's elements count");
    }

    std::uint32_t getLocation() const { return tokens_.line(); }
    std::size_t countMaxValuesLeft() const { return tokens_.bytesLeft() / 2; }

private:
    Tokenizer& tokens_;
};

class BinaryPlyValues : public CheckedNumbers<BinaryPlyValues> {
public:
    static constexpr std::string_view kLocationName = "vertex";

    BinaryPlyValues(const Source& body, std::endian byteOrder)
        : name_(body.name), bytes_(body.bytes), isSwapped_(byteOrder != std::endian::native) {}

    void startRow(const PlyElement& element, std::uint32_t row) {
        elementName_ = element.name;
        row_ = row;
    }

    BinaryPlyValues& as(PlyType type) {
        type_ = type;
        return *this;
    }

    void finishRow(const PlyElement& /*element*/) {}

    void skipElement(const PlyElement& element) {
        for (std::uint32_t row = 0; row < element.rows && !element.properties.empty(); ++row) {
            startRow(element, row);
            for (const PlyProperty& property : element.properties) {
                const std::int64_t count =
                    property.role == PlyRole::List
                        ? as(property.countType).integer(property.name, 0, kMaxPlyRow)
                        : 1;
                for (std::int64_t index = 0; index < count; ++index)
                    as(property.type).readValue(property.name);
            }
        }
    }

    /// Some writers end the file with a line break.
    void requireEnd() const {
        const std::string_view rest = asText(bytes_);
        if (rest.find_first_not_of("\r\n") != std::string_view::npos)
            fail(ErrorCode::BadFile, "{}: {} bytes follow the rows that the header counts", name_,
                 rest.size());
    }

    std::uint32_t getLocation() const { return row_; }
    std::size_t countMaxValuesLeft() const { return bytes_.size(); }

    double readNumber(std::string_view name) {
        value_ = readValue(name);
        if (!std::isfinite(value_))
            failExpecting(name, "a finite number");
        return value_;
    }

    [[noreturn, gnu::noinline]] void failExpecting(std::string_view name,
                                                   std::string_view expected) const {
        failInRow(formatText("{} is {}, but must be {}", abbreviate(name), value_, expected));
    }

private:
    [[noreturn]] void failInRow(std::string_view cause) const {
        fail(ErrorCode::BadFile, "{}: {} {}: {}", name_, abbreviate(elementName_), row_, cause);
    }

    [[noreturn, gnu::noinline]] void failTruncated(std::string_view name) const {
        failInRow(
            formatText("the file is cut short: it ends where {} should be", abbreviate(name)));
    }

    template <typename Value, typename Word>
    double read(std::string_view name) {
        Word word = 0;
        if (bytes_.size() < sizeof word)
            failTruncated(name);
        std::memcpy(&word, bytes_.data(), sizeof word);
        bytes_ = bytes_.subspan(sizeof word);
        return static_cast<double>(std::bit_cast<Value>(isSwapped_ ? std::byteswap(word) : word));
    }

    double readValue(std::string_view name) {
        switch (type_) {
        case PlyType::Int8:
            return read<std::int8_t, std::uint8_t>(name);
        case PlyType::Uint8:
            return read<std::uint8_t, std::uint8_t>(name);
        case PlyType::Int16:
            return read<std::int16_t, std::uint16_t>(name);
        case PlyType::Uint16:
            return read<std::uint16_t, std::uint16_t>(name);
        case PlyType::Int32:
            return read<std::int32_t, std::uint32_t>(name);
        case PlyType::Uint32:
            return read<std::uint32_t, std::uint32_t>(name);
        case PlyType::Float32:
            return read<float, std::uint32_t>(name);
        default:
            return read<double, std::uint64_t>(name);
        }
    }

    std::string name_;
    std::span<const std::byte> bytes_; ///< Those not yet read.
    bool isSwapped_;
    std::string_view elementName_;
    std::uint32_t row_ = 0;
    PlyType type_ = {};
    double value_ = 0; ///< The last one read.
};

} // namespace wildfire::formats
