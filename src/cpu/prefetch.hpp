#pragma once

namespace wildfire::cpu {

/// Starts to load the cache line of `address`, which need not be valid.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace wildfire::cpu
