#pragma once

#include "base/format.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace wildfire::formats {

/// Adds range checks to a `Reader`, which has readNumber(name) and failExpecting(name, expected).
/// `name` identifies the value in error messages.
template <typename Reader>
class CheckedNumbers {
public:
    /// Any finite number.
    double number(std::string_view name) { return getReader().readNumber(name); }

    float number(std::string_view name, float min, float max) {
        // Compared as a float, so that 0.1 in a file is within a range that starts at 0.1F.
        constexpr double kMaxFloat = std::numeric_limits<float>::max();
        const auto value = static_cast<float>(std::clamp(number(name), -kMaxFloat, kMaxFloat));
        if (value < min || value > max)
            failOutOfRange(name, "", min, max);
        return value;
    }

    /// Accepts an integral value in any notation, such as 3.0.
    std::int64_t integer(std::string_view name, std::int64_t min, std::int64_t max) {
        const double value = number(name);
        if (value < static_cast<double>(min) || value > static_cast<double>(max) ||
            value != static_cast<double>(static_cast<std::int64_t>(value)))
            failOutOfRange(name, "a whole number from ", min, max);
        return static_cast<std::int64_t>(value);
    }

private:
    friend Reader;
    CheckedNumbers() = default;

    Reader& getReader() { return static_cast<Reader&>(*this); }

    template <typename Number>
    [[noreturn, gnu::noinline]] void failOutOfRange(std::string_view name, std::string_view kind,
                                                    Number min, Number max) {
        getReader().failExpecting(name, formatText("{}{} to {}", kind, min, max));
    }
};

} // namespace wildfire::formats
