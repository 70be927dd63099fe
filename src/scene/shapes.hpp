// Points, lines and polygons on the ground, and the columns of a grid that they cover.
#pragma once

#include "formats/rasters/projection.hpp"

#include <wildfire/raster.hpp>

namespace wildfire::scenefile {

using formats::MapPoint;

struct Shape {
    static constexpr std::size_t kMaxVertices = 1'000'000;

    /// A polygon's rings, or else lines. A line of one vertex is a point.
    struct Part {
        std::vector<std::vector<MapPoint>> paths = {};
        bool isPolygon = false;
    };

    std::vector<Part> parts = {};
    bool isOnMap = false; ///< If false, whole numbers that can be cells are cells.
};

/// Every geometry of a GeoJSON file. Throws BadFile.
Shape readGeoJson(const Source& source);

/// The columns that `shape` covers, as ascending values of x + y * width. Its units are detected:
/// cells, the coordinates of `georeference`, or longitude and latitude. Throws InvalidArgument if
/// it lies outside the grid in all of them.
std::vector<std::uint32_t> findCoveredColumns(Shape shape, const Grid& grid,
                                              const std::optional<Georeference>& georeference);

} // namespace wildfire::scenefile
