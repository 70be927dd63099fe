#pragma once

#include "base/checks.hpp"

#include <cstdint>
#include <limits>

namespace wildfire {

/// Throws if a solver could not start from this tick and go on counting.
inline void validateTick(std::uint64_t tick) {
    constexpr std::uint64_t kLastTick = std::numeric_limits<std::int64_t>::max();
    if (tick > kLastTick)
        fail(ErrorCode::InvalidArgument, "the tick is {}, past the last, {}", tick, kLastTick);
}

} // namespace wildfire
