#pragma once

#include <wildfire/import.hpp>

#include <filesystem>
#include <functional>

namespace wildfire::formats {

/// A file that is read in byte ranges, so that it need not fit in memory.
struct SeekableSource {
    std::string name;
    std::uint64_t size = 0;

    /// Returns the bytes from `begin` up to `end`, which is at most `size`. Throws BadFile.
    std::function<std::string(std::uint64_t begin, std::uint64_t end)> read;
};

/// The bytes of `source` must outlive the result.
SeekableSource makeSeekable(const Source& source);

/// For a regular file. Throws BadFile.
SeekableSource openSeekableFile(const std::filesystem::path& path);

} // namespace wildfire::formats
