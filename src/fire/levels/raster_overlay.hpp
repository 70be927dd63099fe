#pragma once

#include <wildfire/raster.hpp>

namespace wildfire::scene {

/// One value for each column of `grid`: the mean of the squares of `raster` whose centres it
/// contains, or else the square under its own centre; NaN where there is no data. Unless both have
/// a georeference, the raster is stretched over the grid. Throws BadFile if they do not overlap.
std::vector<float> overlayRaster(const Raster& raster, const Grid& grid,
                                 const std::optional<Georeference>& georeference);

} // namespace wildfire::scene
