// Loads a fire grid from a file or a scenario, for scene files and the command line alike.
#pragma once

#include "scene/description.hpp"
#include "scene/import_settings.hpp"

#include <wildfire/scenario.hpp>

namespace wildfire::scenefile {

/// Whether files with this extension are georeferenced grids: .asc, .tif or .tiff.
bool isGridExtension(std::string_view extension);

/// Reads a GeoTIFF if the extension says so, and otherwise an Esri ASCII grid.
Raster readGrid(const InputFile& file, std::optional<int> band = {});

struct FireImport {
    std::optional<std::uint32_t> seed = {};
    /// If true, an ambiguous file gets its most probable interpretation and a notice, because a
    /// version 1 scene must always load. If false, it is an error.
    bool guessesAmbiguousInput = false;
    FireRules levelRules = {};                 ///< Those that will burn the file, if it is a level.
    std::optional<float> defaultCellSize = {}; ///< Of a mesh.

    /// Returns `base` with the user's materials, which rules and a mesh's extras can name.
    std::function<FireMaterials(const FireMaterials& base)> addFireMaterials = std::identity();
};

struct ImportedFire {
    SceneDescription scene;
    std::vector<std::string> notices = {};     ///< About the source file, without its name.
    std::vector<std::string> fuelNotices = {}; ///< Each starts with the name of the fuel grid.
};

/// The extensions that importFire accepts.
Keys listFireExtensions();

/// Reads a level, a Timberborn map or a fixture, and calls rejectInapplicableSettings.
ImportedFire importFire(const InputFile& file, const ImportSettingReader& reader,
                        const FireImport& options);

/// Leaves the slope effect off if the map's wind field carries its slopes; see Level::rules.
void replaceRules(WorldFire& fire, const FireRules& rules);

/// With the scenario's colony, if it has one.
WorldFire loadFireScenario(std::string_view name, const ScenarioSettings& settings);

} // namespace wildfire::scenefile
