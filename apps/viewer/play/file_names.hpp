#pragma once

#include "base/text.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace wildfire::viewer {

using Path = std::filesystem::path;

/// Returns the first of NAME-001.EXT, NAME-002.EXT and so on that does not exist.
Path findUnusedPath(const Path& path);

/// Returns an unused path in the working directory. `worldName` comes from an input file, so only
/// its letters and digits are kept.
Path makeOutputPath(std::string_view worldName, std::string_view suffix);

} // namespace wildfire::viewer
