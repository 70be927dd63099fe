// Reads an input file under the size limit of its format.
#pragma once

#include "base/input_limits.hpp"

#include <filesystem>
#include <vector>

namespace wildfire {

/// These formats are written by hand, and parsing them takes many times their size in memory.
inline constexpr std::uint64_t kMaxScnBytes = 16 * kMebibyte;
inline constexpr std::uint64_t kMaxTomlBytes = 4 * kMebibyte;

/// Throws BadFile if the file cannot be read, or exceeds the limit for its extension.
std::vector<std::byte> readInputFile(const std::filesystem::path& path);

} // namespace wildfire
