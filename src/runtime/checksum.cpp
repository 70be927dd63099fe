#include "runtime/checksum.hpp"

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

namespace wildfire::binary {

std::uint64_t checksum(std::span<const std::byte> bytes) {
    const void* data = bytes.data();
    return data == nullptr ? XXH64("", 0, 0) : XXH64(data, bytes.size(), 0);
}

} // namespace wildfire::binary
