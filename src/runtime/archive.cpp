#include "runtime/archive.hpp"

#include <cmath>

namespace wildfire {

std::uint64_t Archive::readBounded(std::uint64_t max) {
    const std::uint64_t value = reader_->number();
    if (value > max)
        binary::failDamaged(formatText("a number is over its limit of {}", max));
    return value;
}

void Archive::transferIndex(std::uint32_t& index, std::size_t count) {
    transfer(index);
    if (index >= count)
        binary::failDamaged(formatText("an index is not below its limit of {}", count));
}

void Archive::transferNamed(std::string_view noun,
                            const std::function<void(NamedValues&)>& transferValues) {
    binary::Table table = isReading() ? binary::Table(*reader_) : binary::Table();
    NamedValues values(table, isReading());
    transferValues(values);
    if (isReading())
        table.requireAllTaken(noun);
    else
        table.write(*writer_);
}

void Archive::transfer(int& value) {
    if (encoding_.ints == IntEncoding::NonNegative) {
        transferBounded(value, std::numeric_limits<int>::max());
        return;
    }
    const bool isZigZag = encoding_.ints == IntEncoding::ZigZag;
    if (isReading()) {
        const auto bits = reader_->number<std::uint32_t>();
        value = static_cast<int>(isZigZag ? (bits >> 1U) ^ (0U - (bits & 1U)) : bits);
    } else {
        const auto bits = static_cast<std::uint32_t>(value);
        writer_->number(isZigZag ? (bits << 1U) ^ (0U - (bits >> 31U)) : bits);
    }
}

void Archive::transfer(float& value) {
    if (!isReading()) {
        writer_->real(value);
        return;
    }
    value = reader_->real();
    if (encoding_.requireFinite && !std::isfinite(value))
        binary::failDamaged(formatText("a number is {}, which is not finite", value));
}

void Archive::transfer(double& value) {
    if (isReading())
        value = std::bit_cast<double>(reader_->fixed<std::uint64_t>());
    else
        writer_->fixed(std::bit_cast<std::uint64_t>(value));
}

void Archive::transfer(Digest& digest) {
    if (isReading())
        digest.value = reader_->fixed<std::uint64_t>();
    else
        writer_->fixed(digest.value);
}

void Archive::transfer(std::string& text) {
    if (isReading())
        text = reader_->text();
    else
        writer_->text(text);
}

void Archive::transfer(binary::Bytes& bytes) {
    if (isReading()) {
        const std::span<const std::byte> stored = reader_->raw(reader_->number());
        bytes.assign(stored.begin(), stored.end());
    } else {
        writer_->number(bytes.size());
        writer_->raw(bytes);
    }
}

} // namespace wildfire
