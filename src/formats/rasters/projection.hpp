#pragma once

#include <span>
#include <string>

namespace wildfire::formats {

struct MapPoint {
    double x = 0;
    double y = 0;
};

/// Converts longitudes and latitudes of WGS 84, in place, to the coordinate system `wkt`. Throws if
/// that or a point cannot be converted.
void projectFromDegrees(std::span<MapPoint> points, const std::string& wkt);

} // namespace wildfire::formats
