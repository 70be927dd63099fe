// Text formatting, on std::format's strings and compile-time checks.
#pragma once

#include <concepts>
#include <format>
#include <string>
#include <string_view>

namespace wildfire {
namespace detail {

template <std::floating_point Float>
struct Decimal {
    Float value;
};

template <typename Value>
decltype(auto) wrapFloat(const Value& value) {
    if constexpr (std::floating_point<Value>)
        return Decimal<Value>{value};
    else
        return (value);
}

std::string formatArguments(std::string_view format, std::format_args arguments);

} // namespace detail

/// Use it in place of std::format, from which it differs in two ways:
/// - "{}" gives a float an exponent only below 1e-4 and from 1e16, so 500000.0 is not "5e+05".
/// - The formatter is compiled once, and not for several seconds in each translation unit.
template <typename... Arguments>
std::string formatText(std::format_string<Arguments...> format, Arguments&&... arguments) {
    return [&](const auto&... wrapped) {
        return detail::formatArguments(format.get(), std::make_format_args(wrapped...));
    }(detail::wrapFloat(arguments)...);
}

/// Formats each element of `range` with "{}", with `separator` between them.
template <typename Range>
std::string formatJoined(const Range& range, std::string_view separator) {
    std::string text;
    std::string_view prefix;
    for (const auto& element : range) {
        text += formatText("{}{}", prefix, element);
        prefix = separator;
    }
    return text;
}

} // namespace wildfire

/// Defined for float and double.
template <typename Float>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): std::formatter is meant to be specialised.
struct std::formatter<wildfire::detail::Decimal<Float>> {
    std::format_parse_context::iterator parse(std::format_parse_context& context);
    std::format_context::iterator format(wildfire::detail::Decimal<Float> number,
                                         std::format_context& context) const;

    std::formatter<Float> standard;
    bool hasSpecification = false;
};
