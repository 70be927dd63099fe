#pragma once

#include <sys/resource.h>

namespace wildfire::test {

/// A write past `bytes` then raises SIGXFSZ, or fails as on a full disk if that signal is ignored.
inline void limitFileSize(rlim_t bytes) {
    const rlimit size = {bytes, bytes};
    const rlimit noCore = {0, 0};
    setrlimit(RLIMIT_FSIZE, &size);
    setrlimit(RLIMIT_CORE, &noCore);
}

} // namespace wildfire::test
