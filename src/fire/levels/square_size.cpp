#include "fire/levels/square_size.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::scene {
namespace {

constexpr double kMetresPerDegree = 111'195; // On a sphere of the Earth's mean radius.

double getCentreY(const Raster& raster, const Georeference& georeference) {
    return georeference.south + georeference.cellHeight * raster.height / 2;
}

double getLatitudeCosine(const Raster& raster, const Georeference& georeference) {
    const double latitude = std::clamp(getCentreY(raster, georeference), -89.0, 89.0);
    return std::cos(latitude * std::numbers::pi / 180);
}

} // namespace

bool isGeographic(const Raster& elevation, const Georeference& georeference, double heightSpan) {
    constexpr double kMaxCellDegrees = 0.5;
    constexpr double kMinLocalCellMetres = 0.01;
    const double width = georeference.cellWidth * elevation.width;
    const double height = georeference.cellHeight * elevation.height;
    const bool isWithinBounds = georeference.west >= -181 && georeference.west + width <= 361 &&
                                georeference.south >= -91 && georeference.south + height <= 91;
    const bool isLocal = georeference.west == 0 && georeference.south == 0 &&
                         georeference.cellWidth >= kMinLocalCellMetres;
    return isWithinBounds && !isLocal && georeference.cellWidth <= kMaxCellDegrees &&
           heightSpan > std::max(width, height);
}

std::optional<double> findSquareSide(const Raster& elevation, double heightSpan) {
    if (!elevation.georeference)
        return std::nullopt;
    const Georeference& georeference = *elevation.georeference;
    if (!isGeographic(elevation, georeference, heightSpan))
        return georeference.cellWidth;
    // Cells are square, so this is the side of a square with the same area.
    return kMetresPerDegree * std::sqrt(georeference.cellWidth * georeference.cellHeight *
                                        getLatitudeCosine(elevation, georeference));
}

std::optional<SquareSides> findTrueSquareSides(const Raster& elevation, double heightSpan) {
    constexpr double kWebMercatorRadius = 6'378'137;
    if (!elevation.georeference)
        return std::nullopt;
    const Georeference& georeference = *elevation.georeference;
    const std::string& wkt = georeference.wkt;
    if (wkt.starts_with("GEOG") ||
        (!wkt.starts_with("PROJ") && isGeographic(elevation, georeference, heightSpan)))
        return SquareSides{kMetresPerDegree * georeference.cellWidth *
                               getLatitudeCosine(elevation, georeference),
                           kMetresPerDegree * georeference.cellHeight};
    double stretch = 1;
    if (wkt.contains("Mercator_Auxiliary_Sphere") || wkt.contains("Pseudo-Mercator"))
        stretch = std::cosh(std::min(
            std::abs(getCentreY(elevation, georeference)) / kWebMercatorRadius, std::numbers::pi));
    return SquareSides{georeference.cellWidth / stretch, georeference.cellHeight / stretch};
}

} // namespace wildfire::scene
