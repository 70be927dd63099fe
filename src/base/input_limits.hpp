// Size limits of input files. docs/formats.md lists them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wildfire {

inline constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20U;

/// The limit for formats that can hold the largest grids. No format has a higher one.
inline constexpr std::uint64_t kMaxInputFileBytes = 2048 * kMebibyte;
/// The default limit, and the limit for a pipe or a device, whose size is unknown until it is read.
inline constexpr std::uint64_t kDefaultMaxFileBytes = 256 * kMebibyte;

/// For example "16 MiB" or "2 GiB".
std::string formatByteLimit(std::uint64_t bytes);

/// Throws BadFile, with `name` and `limit`, if `size` exceeds `limit`.
void checkFileSize(std::string_view name, std::uint64_t size, std::uint64_t limit);

} // namespace wildfire
