// The size on the ground of an elevation grid's squares. `heightSpan` is the range of its heights.
#pragma once

#include <wildfire/raster.hpp>

namespace wildfire::scene {

/// Whether the georeference is in degrees of longitude and latitude. An `.asc` does not say, but
/// such a grid has tiny squares within those bounds, and in metres it would be taller than wide.
bool isGeographic(const Raster& elevation, const Georeference& georeference, double heightSpan);

/// The side of a square in the units of the heights, which for a geographic grid are metres.
/// Nothing if the raster has no georeference.
std::optional<double> findSquareSide(const Raster& elevation, double heightSpan);

struct SquareSides {
    double width;
    double height;
};

/// The sides on the ground, for true slopes. It also uses the coordinate system, if there is one.
std::optional<SquareSides> findTrueSquareSides(const Raster& elevation, double heightSpan);

} // namespace wildfire::scene
