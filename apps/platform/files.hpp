// File operations that only programs need.
#pragma once

#include "base/system.hpp"

namespace wildfire::platform {

/// Appends all of `bytes` or none, creating the file if it is missing. Throws WriteFailed.
void appendToFile(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// Throws WriteFailed if system::writeFile would, except for a full disk, or if the file is
/// read-only. Does not modify the file.
void checkWritable(const std::filesystem::path& path);

/// A private directory under the system's temporary directory, removed recursively on destruction.
/// The constructor also removes those that killed processes left.
class TemporaryDirectory {
public:
    /// Throws WriteFailed.
    TemporaryDirectory();
    ~TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    /// Returns an absolute path.
    std::filesystem::path operator/(const char* name) const { return path_ / name; }

private:
    std::filesystem::path path_;
    system::File lock_;
};

/// Mutual exclusion between processes, by a file that exists while the lock is held. The lock of a
/// killed process is released.
class FileLock {
public:
    /// Blocks until the lock is free. Throws WriteFailed if the file cannot be created.
    explicit FileLock(std::filesystem::path path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    std::filesystem::path path_;
    system::File file_;
};

} // namespace wildfire::platform
