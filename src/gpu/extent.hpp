#pragma once

#include <cstdint>

namespace wildfire::gpu {

/// A byte range of a device buffer.
struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

} // namespace wildfire::gpu
