#include <wildfire/half.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire {

float fromHalf(std::uint16_t bits) {
    constexpr int kFractionBits = 10;
    constexpr int kOne = 1 << kFractionBits;
    constexpr int kBias = 15;
    constexpr int kMaxExponent = 31;
    const int exponent = bits >> kFractionBits & kMaxExponent;
    const int fraction = bits % kOne;
    float magnitude = std::ldexp(static_cast<float>(exponent > 0 ? kOne + fraction : fraction),
                                 std::max(exponent, 1) - kBias - kFractionBits);
    if (exponent == kMaxExponent)
        magnitude = fraction == 0 ? std::numeric_limits<float>::infinity()
                                  : std::numeric_limits<float>::quiet_NaN();
    return (bits & 0x8000U) != 0 ? -magnitude : magnitude;
}

} // namespace wildfire
