// The reader of `.scn` scenes. It needs no GPU. Link wildfire::import.
#pragma once

#include <wildfire/import.hpp>
#include <wildfire/water/scene.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace wildfire {

/// A node that has no part in the simulation. Its transform still moves its children.
struct SkippedNode {
    std::string key;
    std::string type; ///< Such as "MeshInstance3D", "script" or "disabled RigidBody3D".

    bool operator==(const SkippedNode&) const = default;
};

/// Each message starts with the file's name and the line. A list ends with a count of the rest if
/// it would be very long.
struct ScnFile {
    WaterScene scene = {};
    std::vector<std::string> removedFields = {}; ///< Those that `quality` has replaced.
    std::vector<std::string> warnings = {};      ///< About any other input that had no effect.
    std::vector<SkippedNode> skipped = {};
};

struct ScnSettings {
    /// Returns the bytes of a `.scn` file that `root_of` names, or throws Error. The path is
    /// already resolved against the directory in Source::name. Left empty, files are read from the
    /// disk.
    std::function<std::vector<std::byte>(const std::filesystem::path&)> readFile = {};
};

/// Throws BadFile with the line and column of a syntax error, an unknown reference, a missing file,
/// a cycle of parents or of files, or a value of the wrong kind or out of range.
ScnFile readScn(const Source& source, const ScnSettings& settings = {});

} // namespace wildfire
