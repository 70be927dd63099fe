// Determines whether a raster that is given alone holds heights or fuel codes.
#pragma once

#include <wildfire/level.hpp>

namespace wildfire::scene {

enum class GridContent { Elevation, Fuels, Ambiguous };

/// Of `settings`, it uses the material rules, the fuel table, and whether a vertical scale is set.
GridContent detectGridContent(const Raster& raster, const LandscapeSettings& settings);

/// Whether both rasters come from one file, however its path is spelled.
bool isSameGrid(const Raster& first, const Raster& second);

} // namespace wildfire::scene
