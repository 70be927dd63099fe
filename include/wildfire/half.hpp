#pragma once

#include <cstdint>

namespace wildfire {

/// The value of a 16-bit float.
float fromHalf(std::uint16_t bits);

} // namespace wildfire
