// A world as one TOML file. Link wildfire::scene_file; docs/scenes.md has the keys. It needs no
// GPU.
//
//     World world(device, loadScene("levels/harbour.toml").plan);
#pragma once

#include <wildfire/level.hpp>
#include <wildfire/world/plan.hpp>

#include <filesystem>
#include <functional>

namespace wildfire {

/// The newest `formatVersion` that this release reads.
inline constexpr int kSceneFormatVersion = 2;

struct SceneSettings {
    /// Returns the bytes of a file that the scene names, or throws Error. The path is already
    /// joined to the directory in the scene's name. Left empty, files come from the disk.
    std::function<std::vector<std::byte>(const std::filesystem::path&)> readFile = {};

    std::optional<std::uint32_t> seed = {}; ///< Overrides the file's seed.

    /// Overrides the file's `rules`, on which the import of a landscape depends.
    std::optional<FireRules> rules = {};
};

struct SceneFile {
    WorldPlan plan = {};
    std::vector<std::string> notices = {};         ///< Each starts with the file that it concerns.
    std::optional<Georeference> georeference = {}; ///< Of the grid's columns.
};

/// Throws BadFile with the scene's name, the line and the cause, also for a file that it names.
SceneFile readScene(const Source& source, const SceneSettings& settings = {});

/// The same, with the scene's own bytes from SceneSettings::readFile.
SceneFile loadScene(const std::filesystem::path& path, const SceneSettings& settings = {});

/// Distinguishes a scene from other TOML, such as rules, by its keys. Throws BadFile on a syntax
/// error.
bool isScene(const Source& source);

} // namespace wildfire
