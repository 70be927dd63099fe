// Maps and saves of the game Timberborn; docs/levels.md says what becomes of each part.
#pragma once

#include <wildfire/hydrology.hpp>
#include <wildfire/import.hpp>
#include <wildfire/settlement.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wildfire {

struct TimberbornSettings {
    /// What exposed soil becomes. cells::kBare leaves only plants and buildings to burn.
    Cell groundCover = cells::kGrass;

    /// The soil moisture, 1 to 16, from which the cover holds one level of water; 17 is never.
    int dampMoisture = 8;
    /// The same for two levels, which nearly stop a fire.
    int wetMoisture = 16;

    /// The cover climbs steps up to this many cells high. Taller cliffs are bare, and stop fire.
    int tallestCoveredStep = 8;

    /// Catalogue files, which add to the built-in templates or replace them; the last one wins.
    std::vector<Source> catalogues = {};
};

/// What the file held.
struct TimberbornReport {
    std::string gameVersion;
    std::uint32_t solidVoxels = 0; ///< Of the terrain alone.
    std::uint32_t trees = 0;
    std::uint32_t buildings = 0;
    std::uint32_t creatures = 0;
    std::uint32_t misplaced = 0; ///< Plants and buildings left out, for lying outside the map.

    /// The templates that no catalogue lists, each with its number of entities.
    std::map<std::string, std::uint32_t> unknownTemplates;

    Hydrology hydrology; ///< Its water sources and dams, and the exact depths of its water.
};

struct TimberbornWorld {
    FireMap map; ///< Not lit. Its name is the file's, without directory or extension.
    TimberbornReport report;
    Settlement settlement; ///< Its plants, buildings, inventories and creatures.
};

/// Whether the file is an unzipped Timberborn world: a `world.json`, or a `.json` save of an early
/// game version. It inspects only the first 4 KiB, and never throws.
bool isTimberbornJson(const Source& source);

/// Reads a `.timber` archive, or JSON for which isTimberbornJson() is true.
TimberbornWorld readTimberborn(const Source& source, const TimberbornSettings& settings = {});

} // namespace wildfire
