// A surface covers each cell that it enters, so no path between neighbouring cells crosses it
// unnoticed. Interiors come from the winding number along a vertical ray through each column.
#include "fire/mesh/coverage.hpp"

#include "base/checks.hpp"
#include "fire/mesh/clipping.hpp"
#include "fire/mesh/closed_surfaces.hpp"

#include <cmath>
#include <limits>

namespace wildfire::meshes {
namespace {

constexpr double kSubcellsPerCell = 1 << kSubcellBits;
constexpr double kMaxCellCoordinate = 1 << 22;
constexpr std::uint64_t kMaxElementCount = 1U << 30U;

// The work limit, and the cost of each step in its units.
constexpr std::uint64_t kMinWorkLimit = std::uint64_t{1} << 30U;
constexpr std::uint64_t kWorkLimitPerCell = 64;
constexpr std::uint64_t kClipCost = 4;
constexpr std::uint64_t kCrossingCost = 16;

/// Faster than std::floor without SSE4.1. The magnitude of `value` must be below 2^31.
int floorToInt(double value) {
    const int truncated = static_cast<int>(value);
    return value < truncated ? truncated - 1 : truncated;
}

/// Cells along one axis, with both ends included.
struct CellRange {
    int first = 0;
    int last = -1;

    int count() const { return std::max(last - first + 1, 0); }
    CellRange intersect(int side) const { return {std::max(first, 0), std::min(last, side - 1)}; }

    /// Moves both ends into `bounds`.
    CellRange clamp(CellRange bounds) const {
        const int clampedFirst = std::clamp(first, bounds.first, bounds.last);
        return {clampedFirst, std::clamp(last, clampedFirst, bounds.last)};
    }
};

/// The cells whose interiors the interval enters.
CellRange getEnteredCells(Interval extent) {
    return {floorToInt(extent.min), -floorToInt(-extent.max) - 1};
}

/// The cells whose centres are in the interval.
CellRange getCentredCells(Interval extent) {
    return {-floorToInt(0.5 - extent.min), floorToInt(extent.max - 0.5)};
}

[[noreturn]] void throwDistantPosition(Vector3 position) {
    fail(ErrorCode::InvalidArgument,
         "the position ({}, {}, {}) is not finite, or is more than {} cells away", position.x,
         position.y, position.z, kMaxCellCoordinate);
}

/// Relative to the cell at `origin`.
FixedPoint toFixedPoint(const Part& part, Vector3 position, const Point& origin) {
    const Point point = subtract(part.toGrid.transformPoint(toPoint(position)), origin);
    const auto convert = [&](int axis) {
        if (!(std::abs(point[axis]) < kMaxCellCoordinate))
            throwDistantPosition(position);
        return floorToInt(point[axis] * kSubcellsPerCell + 0.5);
    };
    return {convert(0), convert(1), convert(2)};
}

Point fromFixedPoint(const FixedPoint& point) {
    return {point[0] / kSubcellsPerCell, point[1] / kSubcellsPerCell, point[2] / kSubcellsPerCell};
}

Triangle getCorners(const FixedMesh& mesh, const VertexIndices& indices) {
    const auto [a, b, c] = indices;
    return {fromFixedPoint(mesh.vertices[a]), fromFixedPoint(mesh.vertices[b]),
            fromFixedPoint(mesh.vertices[c])};
}

/// Reuses the capacity of `mesh`.
void assignParts(FixedMesh& mesh, std::span<const Part> parts, Position origin) {
    const Point offset = {1.0 * origin.x, 1.0 * origin.y, 1.0 * origin.z};
    mesh.parts = parts;
    mesh.vertices.clear();
    for (const Part& part : parts) {
        const std::size_t firstVertex = mesh.vertices.size();
        mesh.vertices.resize(firstVertex + part.positions.size());
        std::ranges::transform(
            part.positions, mesh.vertices.data() + firstVertex,
            [&](Vector3 position) { return toFixedPoint(part, position, offset); });
    }
}

Interval getExtent(const Triangle& triangle, int axis) {
    const auto& [a, b, c] = triangle;
    return {std::min(std::min(a[axis], b[axis]), c[axis]),
            std::max(std::max(a[axis], b[axis]), c[axis])};
}

/// A triangle that lies on a cell boundary covers the cells behind it.
std::array<CellRange, 3> getCoveredRanges(const Triangle& triangle, const Point& normal) {
    std::array<CellRange, 3> ranges;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [first, last] = getEnteredCells(getExtent(triangle, axis));
        const int behind = normal[axis] >= 0 ? last : first;
        ranges[axis] = first <= last ? CellRange{first, last} : CellRange{behind, behind};
    }
    return ranges;
}

/// Where a column's ray passes through a closed surface.
struct Crossing {
    std::uint32_t column = 0;
    int layer = 0;   ///< The first whose centre is above it.
    int winding = 0; ///< 1 on entering, -1 on leaving, and 0 for an unoriented surface.
    std::uint32_t triangle = 0;

    auto operator<=>(const Crossing&) const = default;
};

class Rasteriser {
public:
    explicit Rasteriser(Coverage& coverage)
        : coverage_(coverage),
          sides_{coverage.grid.width(), coverage.grid.height(), coverage.grid.depth()},
          strides_{1, static_cast<std::size_t>(sides_[0]),
                   static_cast<std::size_t>(sides_[0]) * sides_[1]},
          remainingWork_(std::max(kMinWorkLimit, kWorkLimitPerCell * coverage.grid.cellCount())) {}

    void addSurfaces(const FixedMesh& mesh, std::uint32_t firstTriangle) {
        mesh.forEachTriangle([&](std::uint32_t triangle, const VertexIndices& indices) {
            addTriangle(getCorners(mesh, indices), firstTriangle + triangle);
        });
    }

    void addInteriors(const FixedMesh& mesh, std::uint32_t firstTriangle) {
        const std::vector<Closure> closures = findClosures(mesh);
        crossings_.clear();
        mesh.forEachTriangle([&](std::uint32_t triangle, const VertexIndices& indices) {
            if (const Closure closure = closures[indices[0]]; closure != Closure::Open)
                addCrossings(getCorners(mesh, indices), firstTriangle + triangle, closure);
        });
        std::ranges::sort(crossings_);
        int winding = 0;
        bool isOdd = false;
        for (std::size_t index = 1; index < crossings_.size(); ++index) {
            const Crossing& below = crossings_[index - 1];
            const Crossing& above = crossings_[index];
            const bool isSameColumn = above.column == below.column;
            winding = isSameColumn ? winding + below.winding : 0;
            isOdd = isSameColumn && isOdd != (below.winding == 0);
            if (winding > 0 || isOdd)
                fillColumn(below.layer, above);
        }
    }

private:
    void addWork(std::uint64_t cost) {
        if (cost > remainingWork_)
            fail(ErrorCode::LimitExceeded,
                 "too many triangles overlap in the {} cells; use a larger cell size",
                 toString(coverage_.grid.size()));
        remainingWork_ -= cost;
    }

    /// The highest surface in a cell wins, so that a road covers a lawn. Ties go to one that faces
    /// up, and then to the largest.
    static std::uint16_t getPriority(double heightInCell, bool facesUp, double area) {
        const int height = floorToInt(std::clamp(heightInCell, 0.0, 1.0) * 255 + 0.5);
        const int size = floorToInt(std::min(area, 1.0) * 63 + 0.5);
        return static_cast<std::uint16_t>(Coverage::kInterior + 1 +
                                          (height << 7 | (facesUp ? 64 : 0) | size));
    }

    /// A triangle, with the axes along which it is cut into rows (v) and columns (u). `w` is the
    /// axis nearest to its normal, so a column has at most three cells.
    struct Setup {
        std::uint32_t number;
        Point normal;
        std::array<CellRange, 3> ranges;
        int u;
        int v;
        int w;
    };

    void addTriangle(const Triangle& triangle, std::uint32_t number) {
        const Point normal = getNormal(triangle);
        int w = std::abs(normal[0]) > std::abs(normal[1]) ? 0 : 1;
        w = std::abs(normal[w]) > std::abs(normal[2]) ? w : 2;
        const Setup setup = {number,         normal,         getCoveredRanges(triangle, normal),
                             w == 0 ? 1 : 0, w == 2 ? 1 : 2, w};
        if (setup.ranges[w].intersect(sides_[w]).count() == 0)
            return;
        const Polygon whole(triangle);
        const CellRange rows = setup.ranges[setup.v].intersect(sides_[setup.v]);
        for (int row = rows.first; row <= rows.last; ++row) {
            if (setup.ranges[setup.v].count() == 1)
                addRow(setup, whole, row);
            else
                addRow(setup, Polygon(whole, setup.v, row), row);
        }
    }

    void addRow(const Setup& setup, const Polygon& strip, int row) {
        const CellRange entered =
            getEnteredCells(strip.getExtent(setup.u)).clamp(setup.ranges[setup.u]);
        const CellRange columns = entered.intersect(sides_[setup.u]);
        addWork(kClipCost * std::max(columns.count(), 1));
        for (int column = columns.first; column <= columns.last; ++column) {
            if (entered.count() == 1)
                addColumn(setup, strip, column, row);
            else
                addColumn(setup, Polygon(strip, setup.u, column), column, row);
        }
    }

    void addColumn(const Setup& setup, const Polygon& piece, int column, int row) {
        // Moving back gives a slope through the cells' corners a face-connected set of cells.
        constexpr double kBackwardOffset = 1 / (4 * kSubcellsPerCell);
        const auto [number, normal, ranges, u, v, w] = setup;
        const double offset = normal[w] >= 0 ? -kBackwardOffset : kBackwardOffset;
        const Interval extent = piece.getExtent(w);
        const CellRange depths =
            CellRange{floorToInt(extent.min + offset), floorToInt(extent.max + offset)}
                .clamp(ranges[w])
                .intersect(sides_[w]);
        const double top = w == 2 ? extent.max : piece.getExtent(2).max;
        const double area = piece.getProjectedArea(u, v);
        const bool facesUp = isFacingUp(normal);
        addWork(depths.count());
        for (int depth = depths.first; depth <= depths.last; ++depth) {
            const std::size_t cell = column * strides_[u] + row * strides_[v] + depth * strides_[w];
            const std::uint16_t priority = getPriority(top - (w == 2 ? depth : row), facesUp, area);
            if (priority >= coverage_.priorities[cell]) {
                coverage_.priorities[cell] = priority;
                coverage_.triangles[cell] = number;
            }
        }
    }

    void addCrossings(const Triangle& triangle, std::uint32_t number, Closure closure) {
        const CellRange rows = getCentredCells(getExtent(triangle, 1)).intersect(sides_[1]);
        CellRange columns = getCentredCells(getExtent(triangle, 0)).intersect(sides_[0]);
        const bool isWide = columns.count() > 4;
        for (int y = rows.first; y <= rows.last; ++y) {
            if (isWide)
                columns = getEnteredCells(Polygon(Polygon(triangle), 1, y).getExtent(0))
                              .intersect(sides_[0]);
            addWork(kClipCost + columns.count());
            for (int x = columns.first; x <= columns.last; ++x)
                addCrossing(triangle, {x, y}, number, closure);
        }
    }

    void addCrossing(const Triangle& triangle, Position column, std::uint32_t number,
                     Closure closure) {
        const Point centre = {column.x + 0.5, column.y + 0.5, 0};
        int sideSum = 0;
        double weightSum = 0;
        double weightedHeight = 0;
        for (int corner = 0; corner < 3; ++corner) {
            const Point from = subtract(triangle[(corner + 1) % 3], centre);
            const Point to = subtract(triangle[(corner + 2) % 3], centre);
            const double weight = from[0] * to[1] - from[1] * to[0];
            // A ray on an edge counts as slightly east and north of it, for both of its triangles.
            double side = weight != 0 ? weight : from[1] - to[1];
            side = side != 0 ? side : to[0] - from[0];
            sideSum += (side > 0 ? 1 : 0) - (side < 0 ? 1 : 0);
            weightSum += weight;
            weightedHeight += weight * triangle[corner][2];
        }
        if (std::abs(sideSum) != 3 || weightSum == 0)
            return;
        addWork(kCrossingCost);
        crossings_.push_back(
            {static_cast<std::uint32_t>(column.x + column.y * strides_[1]),
             std::clamp(floorToInt(weightedHeight / weightSum + 0.5), 0, sides_[2]),
             closure == Closure::Oriented ? -sideSum / 3 : 0, number});
    }

    void fillColumn(int firstLayer, const Crossing& above) {
        addWork(above.layer - firstLayer);
        for (int layer = firstLayer; layer < above.layer; ++layer) {
            const std::size_t cell = above.column + layer * strides_[2];
            if (coverage_.priorities[cell] <= Coverage::kInterior) {
                coverage_.priorities[cell] = Coverage::kInterior;
                coverage_.triangles[cell] = above.triangle;
            }
        }
    }

    Coverage& coverage_;
    std::array<int, 3> sides_;
    std::array<std::size_t, 3> strides_;
    std::uint64_t remainingWork_;
    std::vector<Crossing> crossings_;
};

void validateParts(std::span<const Part> parts) {
    std::uint64_t elementCount = 0;
    for (const Part& part : parts) {
        if (part.indices.size() % 3 != 0)
            fail(ErrorCode::InvalidArgument, "a mesh has {} indices, which is no multiple of 3",
                 part.indices.size());
        const std::uint32_t maxIndex = part.indices.empty() ? 0 : std::ranges::max(part.indices);
        if (!part.indices.empty() && maxIndex >= part.positions.size())
            fail(ErrorCode::InvalidArgument, "a mesh has the index {}, but only {} positions",
                 maxIndex, part.positions.size());
        elementCount += part.indices.size() / 3 + part.positions.size();
    }
    if (elementCount > kMaxElementCount)
        fail(ErrorCode::LimitExceeded,
             "the meshes have {} triangles and positions; the limit is {}", elementCount,
             kMaxElementCount);
}

} // namespace

TriangleReference Coverage::getTriangle(std::uint32_t cell) const {
    const auto part = std::ranges::upper_bound(firstTriangles, triangles[cell]) - 1;
    return {static_cast<std::uint32_t>(part - firstTriangles.begin()), triangles[cell] - *part};
}

std::optional<Box> findCoveredBox(std::span<const Part> parts) {
    validateParts(parts);
    std::array<CellRange, 3> bounds;
    bounds.fill({std::numeric_limits<int>::max(), std::numeric_limits<int>::min()});
    for (const Part& part : parts) {
        part.forEachTriangle([&](std::uint32_t /*number*/, const VertexIndices& indices) {
            if (part.isCollapsed(indices))
                return;
            const auto getCorner = [&](int corner) {
                return fromFixedPoint(toFixedPoint(part, part.positions[indices[corner]], {}));
            };
            const Triangle triangle = {getCorner(0), getCorner(1), getCorner(2)};
            const auto ranges = getCoveredRanges(triangle, getNormal(triangle));
            for (int axis = 0; axis < 3; ++axis)
                bounds[axis] = {std::min(bounds[axis].first, ranges[axis].first),
                                std::max(bounds[axis].last, ranges[axis].last)};
        });
    }
    const auto [x, y, z] = bounds;
    if (x.first > x.last)
        return std::nullopt;
    return Box{{x.first, y.first, z.first}, {x.count(), y.count(), z.count()}};
}

Coverage computeCoverage(std::span<const Part> parts, const Box& box) {
    validateParts(parts);
    Coverage coverage = {Grid(box.size)};
    coverage.priorities.resize(coverage.grid.cellCount());
    coverage.triangles.resize(coverage.grid.cellCount());
    std::uint32_t triangleCount = 0;
    for (const Part& part : parts) {
        coverage.firstTriangles.push_back(triangleCount);
        triangleCount += part.triangleCount();
    }

    Rasteriser rasteriser(coverage);
    FixedMesh mesh;
    for (std::size_t first = 0, end = 1; first < parts.size(); first = end++) {
        while (end < parts.size() && parts[first].solid && parts[end].solid == parts[first].solid)
            ++end;
        assignParts(mesh, parts.subspan(first, end - first), box.origin);
        rasteriser.addSurfaces(mesh, coverage.firstTriangles[first]);
        if (parts[first].solid)
            rasteriser.addInteriors(mesh, coverage.firstTriangles[first]);
    }
    return coverage;
}

} // namespace wildfire::meshes
