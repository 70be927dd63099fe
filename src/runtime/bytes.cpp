#include "runtime/bytes.hpp"

#include "base/checks.hpp"
#include "base/input_limits.hpp"

#include <algorithm>
#include <bit>

namespace wildfire::binary {
namespace {

constexpr unsigned kDigitBits = 7;
constexpr std::uint64_t kDigitMask = 0x7F;
constexpr std::uint64_t kContinuationBit = 0x80;

} // namespace

void failDamaged(std::string_view cause) {
    fail(ErrorCode::BadFile, "it is damaged: {}", cause);
}

void failNewer(std::string_view unknownFeature) {
    fail(ErrorCode::BadFile, "it is from a newer release of Wildfire: this one does not know {}",
         unknownFeature);
}

void requireListFits(std::uint64_t count, std::size_t itemSize) {
    if (count > kMaxInputFileBytes / itemSize)
        fail(ErrorCode::LimitExceeded, "a list of {} items takes more than the limit of {}", count,
             formatByteLimit(kMaxInputFileBytes));
}

void Writer::raw(std::span<const std::byte> bytes) {
    const std::size_t first = bytes_.size();
    bytes_.resize(first + bytes.size());
    std::ranges::copy(bytes, bytes_.data() + first);
}

void Writer::number(std::uint64_t value) {
    for (; value > kDigitMask; value >>= kDigitBits)
        bytes_.push_back(static_cast<std::byte>((value & kDigitMask) | kContinuationBit));
    bytes_.push_back(static_cast<std::byte>(value));
}

void Writer::real(float value) {
    fixed(std::bit_cast<std::uint32_t>(value));
}

void Writer::text(std::string_view text) {
    number(text.size());
    raw(std::as_bytes(std::span(text)));
}

std::span<const std::byte> Reader::raw(std::uint64_t count) {
    if (count > rest_.size())
        failDamaged("a value runs past the end of its section");
    const std::span<const std::byte> bytes = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(bytes.size());
    return bytes;
}

std::uint64_t Reader::readBounded(std::uint64_t max) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += kDigitBits) {
        const auto byte = std::to_integer<std::uint64_t>(raw(1).front());
        const std::uint64_t digit = byte & kDigitMask;
        if (digit > (max - value) >> shift)
            break;
        value += digit << shift;
        if ((byte & kContinuationBit) == 0)
            return value;
    }
    failDamaged(formatText("a number is over its limit of {}", max));
}

std::size_t Reader::readCount(std::size_t itemSize) {
    const std::uint64_t count = number();
    if (count > rest_.size())
        failDamaged("a list runs past the end of its section");
    requireListFits(count, itemSize);
    return static_cast<std::size_t>(count);
}

float Reader::real() {
    return std::bit_cast<float>(fixed<std::uint32_t>());
}

std::string Reader::text() {
    const std::span<const std::byte> bytes = raw(number());
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void Reader::requireEnd() const {
    if (!atEnd())
        failDamaged(formatText("a section has {} bytes left over", rest_.size()));
}

Table::Table(Reader& reader) {
    for (std::uint64_t left = reader.number(); left > 0; --left) {
        const std::string name = reader.text();
        if (!values_.emplace(name, reader.number()).second)
            failDamaged(formatText("it gives \"{}\" twice", name));
    }
}

void Table::write(Writer& writer) const {
    writer.number(values_.size());
    for (const auto& [name, value] : values_) {
        writer.text(name);
        writer.number(value);
    }
}

void Table::requireAllTaken(std::string_view noun) const {
    if (!values_.empty())
        failNewer(formatText("the {} \"{}\"", noun, values_.begin()->first));
}

void Table::requireAtMost(const std::string& name, std::uint64_t value, std::uint64_t max) {
    if (value > max)
        failDamaged(formatText("{} is {}, over its limit of {}", name, value, max));
}

} // namespace wildfire::binary
