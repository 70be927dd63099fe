// A designer's own level as a fire map. None of this needs a GPU; docs/levels.md is the guide.
//
//     Level village = readVox({bytes, "village.vox"});                       // wildfire::import
//     Level hills = makeLandscape(readHeightmap({bytes, "hills.png"}));      // and wildfire::scene
#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/fire/map.hpp>
#include <wildfire/fire/rules.hpp>
#include <wildfire/import.hpp>
#include <wildfire/raster.hpp>

#include <map>
#include <string_view>

namespace wildfire {

/// Assigns a material kind to a range of palette entries or fuel codes.
struct MaterialRule {
    int first = 0; ///< Palette numbers or fuel codes, with both ends included.
    int last = 0;
    std::optional<int> colour = {}; ///< 0xRRGGBB. If set, it selects entries instead of the range.
    MaterialKind kind = MaterialKind::Air;

    /// If not empty, the name of one of the settings' `fireMaterials`, whose kind `kind` must be.
    std::string fireMaterial = {};

    bool operator==(const MaterialRule&) const = default;
};

/// `key` is such as "12", "101-109" or "#64cc00", and `kind` such as "grass". Link
/// wildfire::import. Throws InvalidArgument.
MaterialRule parseMaterialRule(std::string_view key, std::string_view kind);

/// The same, but `name` may also be that of one of `materials`, such as "thatch".
MaterialRule parseMaterialRule(std::string_view key, std::string_view name,
                               const FireMaterials& materials);

/// How fast the head of a surface fire spreads on level ground, in metres a minute.
struct FuelModel {
    std::string name; ///< Such as "GR2". It is also the name of its FireMaterial.
    double calmRate = 0;
    double breezeRate = 0; ///< In an open wind of 4 m/s, which is 2 m/s at midflame height.

    bool operator==(const FuelModel&) const = default;
};

/// Maps the codes of a fuel grid to materials.
struct FuelTable {
    std::string name;                     ///< For messages.
    std::vector<MaterialRule> rules = {}; ///< A later rule overrides an earlier one.
    std::map<int, FuelModel> models = {}; ///< By code. FireRules::natural() uses them.

    /// "anderson", "scott-burgan", "fbp" or "kitral". Nothing for any other name.
    static std::optional<FuelTable> findPreset(std::string_view name);
};

/// A CSV lookup table with a `grid_value` and a `fuel_type` column. Link wildfire::import.
FuelTable readFuelTable(const Source& source);

/// The kind assigned to one palette entry or fuel code.
struct MaterialUse {
    int number = 0;
    std::optional<int> colour = {};
    std::uint64_t count = 0; ///< Of voxels or grid squares in the source.
    MaterialKind kind = MaterialKind::Air;
    bool isGuess = true;           ///< No rule matched it.
    std::string fuelModel = {};    ///< The name of its FireMaterial, if a fuel model gave it one.
    std::string fireMaterial = {}; ///< The same, if a rule did.
};

struct Level {
    FireMap map;
    std::vector<MaterialUse> materials = {};       ///< The commonest first.
    std::vector<std::string> notices = {};         ///< Warnings for the user, one sentence each.
    std::optional<Georeference> georeference = {}; ///< Of the map's columns.

    /// Of a landscape: LandscapeSettings::rules, with no `slopeEffect` if the map's wind field
    /// carries the true slopes.
    FireRules rules = {};
};

/// What every Vulkan device can simulate and draw. It is fixed, so that a file gives the same map
/// on every machine.
inline constexpr std::uint64_t kDefaultMaxCells = std::uint64_t{1} << 24U;

struct VoxSettings {
    int frame = 0;                             ///< Of an animation.
    std::vector<MaterialRule> materials = {};  ///< A later rule overrides an earlier one.
    std::uint64_t maxCells = kDefaultMaxCells; ///< A larger scene is resampled, with a notice.
    FireMaterials fireMaterials = {};          ///< Of the map; rules can name any of them.
};

// clang-format off
WILDFIRE_FIELDS(VoxSettings,
    WILDFIRE_FIELD(frame, {0, 1 << 30}, "", "the frame of an animation"),
    WILDFIRE_FIELD(maxCells, {4096, Grid::kMaxCells}, "cells", "a larger map is resampled"))
// clang-format on

/// A MagicaVoxel file. Its axes are the grid's, and each voxel keeps its colour.
Level readVox(const Source& source, const VoxSettings& settings = {});

/// The open wind, in metres a second, that is a Wind of length 1 on a landscape.
inline constexpr float kLandscapeFullWind = 12;

struct LandscapeSettings {
    /// Layers from the lowest ground to the highest. Left out, it follows `verticalScale`, or else
    /// the grid's true proportions, kept within what shows relief and still runs fast.
    std::optional<int> relief = {};
    std::optional<double> verticalScale = {}; ///< Layers for each unit of height.
    std::optional<double> waterLevel = {};    ///< In the raster's units; lower ground is flooded.

    MaterialKind cover = MaterialKind::Grass; ///< Of all dry ground, if there is no fuel grid.
    int woodsPercent = 35;                    ///< How much of a grass or brush cover has trees.
    std::uint32_t seed = 1;

    /// Codes, on the elevation's own squares. `materials` overrides `fuelTable` for the codes that
    /// it names.
    std::optional<Raster> fuels = {};
    std::vector<MaterialRule> materials = {};

    std::uint64_t maxCells = kDefaultMaxCells; ///< A larger map is resampled, with a notice.

    /// Left out, it is the US table that lists every code, or else the only preset that does.
    /// If there is none or several, makeLandscape throws BadFile.
    std::optional<FuelTable> fuelTable = {};

    /// Those that will burn it. With `materialSpread`, each fuel model becomes a FireMaterial, and
    /// spread follows the true slopes. Simulate the map with Level::rules.
    FireRules rules = {};

    /// The side of a square in the heights' unit, for slopes. By default the georeference gives it.
    std::optional<double> squareSize = {};

    /// Both or neither, at any resolution. They become FireMap::windField.
    std::optional<Raster> windSpeed = {}; ///< In metres a second.
    std::optional<Raster> windDirection =
        {}; ///< Where it comes from: degrees clockwise from north.

    FireMaterials fireMaterials = {}; ///< The map's, before the fuel models. Rules can name them.
};

// The settings that are one value each. A scene or command has one seed for all of its parts.
// clang-format off
WILDFIRE_FIELDS(LandscapeSettings,
    WILDFIRE_FIELD(relief, {0, Grid::kMaxSide}, "layers", "from the lowest ground to the highest"),
    WILDFIRE_FIELD(verticalScale, {0, 1e9}, "layers", "for each unit of height"),
    WILDFIRE_FIELD(waterLevel, {-1e9, 1e9}, "", "lower ground is flooded"),
    WILDFIRE_FIELD(cover, {}, "", "the material of all dry ground"),
    WILDFIRE_FIELD(woodsPercent, {0, 100}, "%", "how much of the cover has trees", "woods"),
    WILDFIRE_FIELD(squareSize, {1e-6, 1e9}, "", "the side of a square, in the heights' unit"),
    WILDFIRE_FIELD(maxCells, {4096, Grid::kMaxCells}, "cells", "a larger map is resampled"))
// clang-format on

/// Terrain whose cover is joined over every step, so that fire climbs it. Link wildfire::scene.
Level makeLandscape(const Raster& elevation, const LandscapeSettings& settings = {});

/// The same on level ground, for a fuel grid without an elevation. `settings.fuels` is required.
Level makeFlatLandscape(const LandscapeSettings& settings);

struct ModelPlacement {
    int x = 0; ///< Of the model's middle.
    int y = 0;
    std::optional<int> z = {}; ///< Of its lowest cells. Left out, on the lowest ground under it.
    int quarterTurns = 0;      ///< Clockwise from above, 0 to 3.
};

/// Places a model on a map, replacing any trees there. The map gains layers if it needs them.
/// Throws if the model would cross its edge. Link wildfire::scene.
void placeModel(FireMap& map, const FireMap& model, const ModelPlacement& placement);

/// Cells to ignite: a few exposed, low and central cells of the largest connected body of dry fuel.
/// Empty if there is no such fuel. Link wildfire::scene.
std::vector<std::uint32_t> findKindling(const FireMap& map);

} // namespace wildfire
