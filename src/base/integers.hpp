#pragma once

#include <concepts>

namespace wildfire {

/// For `dividend` >= 0 and `divisor` > 0. The result has their common type.
constexpr auto divideRoundingUp(std::integral auto dividend, std::integral auto divisor) {
    return (dividend + divisor - 1) / divisor;
}

} // namespace wildfire
