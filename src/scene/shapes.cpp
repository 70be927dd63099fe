#include "scene/shapes.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire::scenefile {
namespace {

struct Bounds {
    double west = std::numeric_limits<double>::max();
    double south = std::numeric_limits<double>::max();
    double east = std::numeric_limits<double>::lowest();
    double north = std::numeric_limits<double>::lowest();

    /// `area` excludes its east and north edges.
    bool intersects(const Bounds& area) const {
        return west < area.east && east >= area.west && south < area.north && north >= area.south;
    }
};

std::vector<MapPoint> listVertices(const Shape& shape) {
    std::vector<MapPoint> vertices;
    for (const Shape::Part& part : shape.parts) {
        for (const std::vector<MapPoint>& path : part.paths)
            vertices.insert(vertices.end(), path.begin(), path.end());
    }
    return vertices;
}

Bounds computeBounds(std::span<const MapPoint> vertices) {
    Bounds bounds;
    for (const auto [x, y] : vertices)
        bounds = {std::min(bounds.west, x), std::min(bounds.south, y), std::max(bounds.east, x),
                  std::max(bounds.north, y)};
    return bounds;
}

Bounds getExtent(const Grid& grid, const Georeference& georeference) {
    return {georeference.west, georeference.south,
            georeference.west + grid.width() * georeference.cellWidth,
            georeference.south + grid.height() * georeference.cellHeight};
}

/// Converts `vertices` to map coordinates if they can only be longitudes and latitudes.
void projectIfDegrees(std::vector<MapPoint>& vertices, const Bounds& extent,
                      const std::string& wkt) {
    const Bounds bounds = computeBounds(vertices);
    if (!bounds.intersects(extent) && !wkt.empty() && std::max(-bounds.west, bounds.east) <= 180 &&
        std::max(-bounds.south, bounds.north) <= 90)
        formats::projectFromDegrees(vertices, wkt);
}

/// Converts the vertices to grid units, in which the column x, y is the square from x, y to x + 1,
/// y + 1. Returns whether they were cells.
bool convertToGridUnits(Shape& shape, const Grid& grid,
                        const std::optional<Georeference>& georeference) {
    std::vector<MapPoint> vertices = listVertices(shape);
    const Bounds cellRange = getExtent(grid, {});
    const Bounds extent = getExtent(grid, georeference.value_or(Georeference()));
    const bool isWhole = std::ranges::all_of(vertices, [](MapPoint vertex) {
        return vertex.x == std::floor(vertex.x) && vertex.y == std::floor(vertex.y);
    });
    // Where the two ranges overlap, a mistyped cell must not pass for a map coordinate.
    const bool isInCells =
        !georeference ||
        (isWhole && !shape.isOnMap &&
         (computeBounds(vertices).intersects(cellRange) || extent.intersects(cellRange)));
    if (!isInCells)
        projectIfDegrees(vertices, extent, georeference->wkt);

    if (!computeBounds(vertices).intersects(isInCells ? cellRange : extent)) {
        const std::string mapRange = formatText(
            "after map:, x is {:.10g} to {:.10g} and y {:.10g} to {:.10g}{}", extent.west,
            extent.east, extent.south, extent.north,
            georeference && !georeference->wkt.empty() ? "; in degrees, the longitude comes first"
                                                       : "");
        fail(ErrorCode::InvalidArgument,
             "it is outside the level: in cells from the south-west corner, x is 0 to {} and y 0 "
             "to {}; {}",
             grid.width() - 1, grid.height() - 1,
             georeference ? mapRange : "the level has no map coordinates");
    }
    const Georeference origin = isInCells ? Georeference{-0.5, -0.5} : *georeference;
    auto source = vertices.begin();
    for (Shape::Part& part : shape.parts) {
        for (std::vector<MapPoint>& path : part.paths) {
            for (MapPoint& vertex : path) {
                vertex = {(source->x - origin.west) / origin.cellWidth,
                          (source->y - origin.south) / origin.cellHeight};
                ++source;
            }
        }
    }
    return isInCells;
}

/// Marks the columns that shapes in grid units cover.
class ShapeRasterizer {
public:
    explicit ShapeRasterizer(const Grid& grid)
        : width_(grid.width()),
          height_(grid.height()),
          isCovered_(static_cast<std::size_t>(width_) * height_) {}

    /// Marks the columns whose centre is inside, by the even-odd rule. Returns whether any is.
    bool fillPolygon(const Shape::Part& polygon) {
        std::vector<std::pair<int, int>> crossings; // The row, and the first column east of it.
        for (const std::vector<MapPoint>& ring : polygon.paths) {
            MapPoint from = ring.back();
            for (const MapPoint to : ring) {
                const int firstRow = findNextCentre(std::min(from.y, to.y), height_);
                const int endRow = findNextCentre(std::max(from.y, to.y), height_);
                countSteps(endRow - firstRow);
                for (int row = firstRow; row < endRow; ++row) {
                    const double x =
                        std::lerp(from.x, to.x, (row + 0.5 - from.y) / (to.y - from.y));
                    crossings.emplace_back(row, findNextCentre(x, width_));
                }
                from = to;
            }
        }
        std::ranges::sort(crossings);
        bool hasColumns = false;
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
            const auto [row, start] = crossings[index];
            const int count = crossings[index + 1].second - start;
            std::fill_n(isCovered_.begin() + std::ptrdiff_t{row} * width_ + start, count, 1);
            hasColumns = hasColumns || count > 0;
        }
        return hasColumns;
    }

    void drawPaths(const Shape::Part& part) {
        for (const std::vector<MapPoint>& path : part.paths) {
            MapPoint from = part.isPolygon ? path.back() : path.front();
            for (const MapPoint to : path)
                drawSegment(std::exchange(from, to), to);
        }
    }

    std::vector<std::uint32_t> listColumns() const {
        std::vector<std::uint32_t> columns;
        for (std::size_t column = 0; column < isCovered_.size(); ++column) {
            if (isCovered_[column] != 0)
                columns.push_back(static_cast<std::uint32_t>(column));
        }
        return columns;
    }

private:
    /// The first of `count` rows or columns whose centre is not below `position`, or `count`.
    static int findNextCentre(double position, int count) {
        return static_cast<int>(std::clamp<double>(std::ceil(position - 0.5), 0, count));
    }

    void countSteps(double count) {
        constexpr double kMaxSteps = 1 << 24;
        stepCount_ += count;
        if (!(stepCount_ <= kMaxSteps))
            fail(ErrorCode::InvalidArgument,
                 "its outline is longer than the limit of {:.0f} cells; clip it to the level",
                 kMaxSteps);
    }

    void drawSegment(MapPoint from, MapPoint to) {
        const double length = std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
        countSteps(length);
        for (int step = 0; step <= static_cast<int>(length); ++step) {
            const double fraction = step / std::max(length, 1.0);
            const double x = std::lerp(from.x, to.x, fraction);
            const double y = std::lerp(from.y, to.y, fraction);
            if (x >= 0 && y >= 0 && x < width_ && y < height_)
                isCovered_[static_cast<std::size_t>(y) * width_ + static_cast<std::size_t>(x)] = 1;
        }
    }

    int width_;
    int height_;
    std::vector<std::uint8_t> isCovered_;
    double stepCount_ = 0;
};

} // namespace

std::vector<std::uint32_t> findCoveredColumns(Shape shape, const Grid& grid,
                                              const std::optional<Georeference>& georeference) {
    const bool isInCells = convertToGridUnits(shape, grid, georeference);
    ShapeRasterizer rasterizer(grid);
    for (const Shape::Part& part : shape.parts) {
        // An outline in cells runs through their centres, and belongs to the polygon.
        const bool isFilled = part.isPolygon && rasterizer.fillPolygon(part);
        if (!isFilled || isInCells)
            rasterizer.drawPaths(part);
    }
    return rasterizer.listColumns();
}

} // namespace wildfire::scenefile
