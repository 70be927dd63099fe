#include "formats/fields.hpp"

#include <algorithm>

namespace wildfire::formats {

double readReal(Value value, FieldRange range, bool isFloat) {
    const double number = value.number();
    if (isFloat) {
        // Compared as floats, so that 0.1 in a file is within a range that starts at 0.1F.
        constexpr double kMaxFloat = std::numeric_limits<float>::max();
        const auto min = static_cast<float>(std::max(range.min, -kMaxFloat));
        const auto max = static_cast<float>(std::min(range.max, kMaxFloat));
        if (number < -kMaxFloat || number > kMaxFloat || static_cast<float>(number) < min ||
            static_cast<float>(number) > max)
            value.failExpecting(formatText("{} to {}", min, max));
    } else if (number < range.min || number > range.max) {
        value.failExpecting(formatText("{} to {}", range.min, range.max));
    }
    return number;
}

std::int64_t readInteger(Value value, FieldRange range, FieldRange typeLimits) {
    constexpr auto kMaxExact = static_cast<double>(kMaxExactInteger);
    return value.integer(
        static_cast<std::int64_t>(std::max({range.min, typeLimits.min, -kMaxExact})),
        static_cast<std::int64_t>(std::min({range.max, typeLimits.max, kMaxExact})));
}

int readColour(Value value) {
    const std::string_view text = value.kind() == ValueKind::String ? value.string() : "";
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    const bool isHex = digits.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    if (!isHex || (digits.size() != 3 && digits.size() != 6))
        value.failExpecting("a colour such as \"#e2be72\"");
    std::string longForm;
    for (const char digit : digits)
        longForm.append(6 / digits.size(), digit);
    return std::stoi(longForm, nullptr, 16);
}

} // namespace wildfire::formats
