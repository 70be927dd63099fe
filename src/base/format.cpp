#include "base/format.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

using wildfire::detail::Decimal;

template <typename Float>
std::format_parse_context::iterator
std::formatter<Decimal<Float>>::parse(std::format_parse_context& context) {
    hasSpecification = context.begin() != context.end() && *context.begin() != '}';
    return standard.parse(context);
}

template <typename Float>
std::format_context::iterator
std::formatter<Decimal<Float>>::format(Decimal<Float> number, std::format_context& context) const {
    const Float magnitude = std::abs(number.value);
    if (hasSpecification || !(magnitude >= Float(1e-4) && magnitude < Float(1e16)))
        return standard.format(number.value, context);
    std::array<char, 32> digits = {};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number.value,
                                    std::chars_format::fixed)
                          .ptr;
    return std::copy(digits.data(), end, context.out());
}

// NOLINTBEGIN(bugprone-std-namespace-modification): they are our own specialisations.
template struct std::formatter<Decimal<float>>;
template struct std::formatter<Decimal<double>>;
// NOLINTEND(bugprone-std-namespace-modification)

std::string wildfire::detail::formatArguments(std::string_view format, std::format_args arguments) {
    return std::vformat(format, arguments);
}
