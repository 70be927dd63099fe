#pragma once

#include "base/format.hpp"

#include <wildfire/error.hpp>

#include <utility>

namespace wildfire {

template <typename... Arguments>
[[noreturn]] void fail(ErrorCode code, std::format_string<Arguments...> format,
                       Arguments&&... arguments) {
    throw Error(code, formatText(format, std::forward<Arguments>(arguments)...));
}

inline void requireRange(const char* name, long long value, long long lowest, long long highest) {
    if (value < lowest || value > highest)
        detail::throwOutOfRange(name, value, lowest, highest);
}

/// Also throws for NaN.
template <std::floating_point Float>
void requireRange(const char* name, Float value, std::type_identity_t<Float> min,
                  std::type_identity_t<Float> max) {
    if (!(value >= min && value <= max))
        fail(ErrorCode::InvalidArgument, "{} is {}, but must be {} to {}", name, value, min, max);
}

} // namespace wildfire
