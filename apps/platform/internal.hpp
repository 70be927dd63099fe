// The interface between the portable sources and posix.cpp or windows.cpp.
#pragma once

#include "base/system_internal.hpp"

namespace wildfire::platform {

namespace fs = std::filesystem;
using system::checkWrite;
using system::getLastError;

/// Sets errno if it returns false.
bool hasWritePermission(const fs::path& path);

fs::path getTemporaryRoot();

/// Creates a directory that only the current user can access. Sets errno on failure.
bool createPrivateDirectory(const fs::path& path);

/// Whether `path` is a directory of the current user, and not a link to one.
bool isOwnedDirectory(const fs::path& path);

/// Called by the signal handler. Returns false if the process should terminate immediately.
bool recordInterrupt(int signal);

} // namespace wildfire::platform
