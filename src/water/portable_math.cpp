#include "water/portable_math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace wildfire::water {
namespace {

constexpr int kSeriesTerms = 12;

double exponential(double value) {
    const double clamped = std::max(value, -700.0);
    const double binaryExponent = std::round(clamped / std::numbers::ln2);
    const double remainder = clamped - binaryExponent * std::numbers::ln2;
    double sum = 1;
    for (int term = kSeriesTerms; term > 0; --term)
        sum = 1 + sum * remainder / term;
    return std::ldexp(sum, static_cast<int>(binaryExponent));
}

double logarithm(double value) {
    int binaryExponent = 0;
    const double fraction = std::frexp(value, &binaryExponent);
    const double ratio = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int term = kSeriesTerms; term >= 0; --term)
        sum = sum * ratio * ratio + 1.0 / (2 * term + 1);
    return 2 * ratio * sum + binaryExponent * std::numbers::ln2;
}

} // namespace

double power(double base, double exponent) {
    if (exponent == 0 || base >= 1)
        return 1;
    if (exponent == 1 || base <= 0)
        return std::max(base, 0.0);
    return exponential(exponent * logarithm(base));
}

double hyperbolicTangent(double value) {
    const double decay = exponential(-2 * value);
    return (1 - decay) / (1 + decay);
}

double arcCosine(double value) {
    // Abramowitz and Stegun, 4.4.46.
    constexpr std::array kTerms = {-0.0012624911, 0.0066700901, -0.0170881256, 0.0308918810,
                                   -0.0501743046, 0.0889789874, -0.2145988016, 1.5707963050};
    const double magnitude = std::min(std::abs(value), 1.0);
    double sum = 0;
    for (const double term : kTerms)
        sum = sum * magnitude + term;
    const double angle = sum * std::sqrt(1 - magnitude);
    return value < 0 ? std::numbers::pi - angle : angle;
}

} // namespace wildfire::water
