#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace wildfire::sand {

/// `value` * `numerator` / `denominator`, rounded towards 0 and limited to `max` in magnitude. The
/// product may exceed 64 bits. Each argument is below 2^62 in magnitude, and the last two are
/// positive.
inline std::int64_t multiplyDivide(std::int64_t value, std::int64_t numerator,
                                   std::int64_t denominator, std::int64_t max) {
    const auto factor = static_cast<std::uint64_t>(std::abs(value));
    const auto multiplier = static_cast<std::uint64_t>(std::abs(numerator));
    const auto bitCount = static_cast<int>(std::bit_width(multiplier));
    if (std::countl_zero(factor) > bitCount)
        return std::clamp(value * numerator / denominator, -max, max);

    // Binary long multiplication, with the partial product kept as a quotient and a remainder.
    const auto divisor = static_cast<std::uint64_t>(denominator);
    const auto limit = static_cast<std::uint64_t>(max);
    std::uint64_t quotient = 0;
    std::uint64_t remainder = 0;
    for (int bit = bitCount - 1; bit >= 0 && quotient < limit; --bit) {
        remainder = (2 * remainder) + (((multiplier >> bit) & 1U) * factor);
        quotient = (2 * quotient) + (remainder / divisor);
        remainder %= divisor;
    }
    const auto magnitude = static_cast<std::int64_t>(std::min(quotient, limit));
    return (value < 0) != (numerator < 0) ? -magnitude : magnitude;
}

} // namespace wildfire::sand
