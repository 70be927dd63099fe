// Maps the paths of a Perro project, such as `res://props/crate.scn`, to the file system.
#pragma once

#include <filesystem>
#include <string>

namespace wildfire::formats::scn {

/// The file that `reference` names. `mainScene` is the scene being loaded, and `referrer` the one
/// that holds the reference. Throws BadFile unless it names a `.scn` file in a supported scheme.
std::filesystem::path resolveScenePath(std::string reference,
                                       const std::filesystem::path& mainScene,
                                       const std::filesystem::path& referrer);

} // namespace wildfire::formats::scn
