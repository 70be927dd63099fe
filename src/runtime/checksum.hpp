#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace wildfire::binary {

/// XXH64 with seed 0.
std::uint64_t checksum(std::span<const std::byte> bytes);

} // namespace wildfire::binary
