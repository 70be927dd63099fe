#pragma once

#include <wildfire/import.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace wildfire::formats {

/// Extracts the file `member`, matched case-insensitively in any directory of the archive. Throws
/// BadFile if the archive is corrupt or lacks it, or if it exceeds `maxBytes`.
std::vector<std::byte> unzip(const Source& archive, const std::string& member,
                             std::size_t maxBytes);

} // namespace wildfire::formats
