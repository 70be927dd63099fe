// The primitives that system_posix.cpp and system_windows.cpp implement, and their helpers.
#pragma once

#include "base/system.hpp"

#include <cerrno>
#include <system_error>

namespace wildfire::system {

namespace fs = std::filesystem;

/// Both set errno on failure.
std::FILE* openFile(const fs::path& path, const char* mode);
bool flushToDisk(std::FILE* file);

/// Creates a file that is locked until it is closed or the process exits. Sets errno on failure,
/// to EEXIST if `path` exists.
File createLocked(const fs::path& path);

/// Both close `file`. A successful rename is durable on return; a failed one removes the file.
std::error_code renameLocked(File file, const fs::path& from, const fs::path& to);
void removeLocked(File file, const fs::path& path);

/// Returns true if the file existed, was not locked, and was removed.
bool removeIfUnlocked(const fs::path& path);

#ifdef _WIN32
/// Convert between UTF-8 and UTF-16.
std::wstring widen(const std::string& utf8);
std::string narrow(const std::wstring& wide);

/// The text of GetLastError().
std::string getLastSystemMessage();
#else
/// Whether `descriptor` and `path` refer to the same inode.
bool isOpenAs(int descriptor, const fs::path& path);
#endif

inline std::error_code getLastError() {
    return {errno, std::generic_category()};
}

/// Writes `bytes` and flushes the stream.
std::error_code writeBytes(std::FILE* file, std::span<const std::byte> bytes);

/// Throws WriteFailed if `error` is set.
void checkWrite(const fs::path& path, std::error_code error);

} // namespace wildfire::system
