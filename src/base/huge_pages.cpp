#include "base/huge_pages.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wildfire {

void adviseHugePages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t byteCount) {
#ifdef __linux__
    constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;
    if (std::align(kHugePageBytes, kHugePageBytes, data, byteCount) != nullptr)
        madvise(data, byteCount / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
#endif
}

} // namespace wildfire
