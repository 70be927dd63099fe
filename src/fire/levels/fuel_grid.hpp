// Interprets a raster of fuel codes.
#pragma once

#include <wildfire/level.hpp>

#include <map>

namespace wildfire::scene {

/// Starts the notice on the detected table. Other notices of a level describe its elevation.
inline constexpr std::string_view kFuelTableNoticePrefix = "the fuel codes of ";

/// The number of squares with each code.
using CodeCounts = std::map<int, std::uint64_t>;

/// Whether a value of a fuel grid is NaN, or an undeclared void of a signed raster.
bool isMissingCode(float value);

/// Throws BadFile if a value is not a fuel code.
CodeCounts countFuelCodes(const Raster& fuels);

/// The Anderson and the Scott and Burgan codes in one table, as some grids mix them.
FuelTable makeCombinedUsTable();

/// The kind of `code` by the last of `rules` that names it, or else by `table`.
std::optional<MaterialKind> resolveFuelCode(int code, const FuelTable& table,
                                            std::span<const MaterialRule> rules);

/// The built-in tables that list every code that `rules` do not name. A US table that does is
/// returned alone.
std::vector<FuelTable> findMatchingTables(const CodeCounts& codes,
                                          std::span<const MaterialRule> rules);

/// Throws BadFile unless the two rasters have the same size and georeference.
void requireSameExtent(const Raster& fuels, const Raster& elevation);

/// What covers each square of a raster.
struct GroundCover {
    std::vector<MaterialKind> kinds;
    /// Indices in FireMap::fireMaterials, or 0 where there is no fuel model. It may be empty.
    std::vector<std::uint8_t> fuelModels = {};
};

/// Lists the codes and adds their fire materials to `level`. Throws BadFile if the settings give no
/// table and not exactly one matches, or if a code is in neither the table nor a rule.
GroundCover readFuels(const Raster& fuels, const LandscapeSettings& settings, Level& level);

} // namespace wildfire::scene
