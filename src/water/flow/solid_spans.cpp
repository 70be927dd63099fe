#include "water/flow/solid_spans.hpp"

#include "water/flow/edits.hpp"
#include "water/land.hpp"
#include "water/mesh_raster.hpp"
#include "water/triangle_raster.hpp"

namespace wildfire::flow {
namespace {

using water::CellRange;
using water::findCoveredRange;
using water::MeshTriangle;
using water::MeshVertex;
using water::operator+; // NOLINT(misc-unused-using-decls): the check misses operator syntax.

MeshVertex toFlowVertex(const FlowingWater& flow, Vector3 point) {
    return {{(point.x - flow.origin.x) / flow.cellSize - 0.5F,
             (point.z - flow.origin.z) / flow.cellSize - 0.5F},
            point.y - flow.origin.y};
}

/// `bottom` and `top` are in metres above the flow's origin.
SolidSpan makeSolidSpan(const FlowingWater& flow, int column, int row, double bottom, double top) {
    const auto toUnits = [](double metres) {
        const FieldRange range = flow_limits::kHeight;
        return toHeightUnits(static_cast<float>(std::clamp(metres, range.min, range.max)));
    };
    return {static_cast<std::uint32_t>(row * flow.columns + column), toUnits(bottom), toUnits(top)};
}

/// Whether the interval, in cells from a centre, lies between two centres and is nearest to that.
bool isThinWall(water::LineInterval inside) {
    const double middle = (inside.enter + inside.leave) / 2;
    return !inside.isEmpty() && middle >= -0.5 && middle < 0.5 &&
           std::ceil(inside.enter) > inside.leave;
}

void appendConvexSpans(const FlowingWater& flow, const WaterSolid& solid, const Bounds& bounds,
                       CellRange range, std::vector<SolidSpan>& spans) {
    const water::SolidCollider collider(solid);
    const auto appendSpan = [&](int column, int row, float x, float z) {
        const water::LineInterval inside = collider.intersectLine({x, flow.origin.y, z}, {0, 1, 0});
        if (!inside.isEmpty())
            spans.push_back(makeSolidSpan(flow, column, row, inside.enter, inside.leave));
    };
    for (int row = range.firstRow; row < range.endRow; ++row) {
        for (int column = range.firstColumn; column < range.endColumn; ++column) {
            const float x = flow.origin.x + (static_cast<float>(column) + 0.5F) * flow.cellSize;
            const float z = flow.origin.z + (static_cast<float>(row) + 0.5F) * flow.cellSize;
            appendSpan(column, row, x, z);
            for (const float fraction : {0.01F, 0.5F, 0.99F}) {
                const float y =
                    bounds.minCorner.y + fraction * (bounds.maxCorner.y - bounds.minCorner.y);
                for (const Vector3 step : {Vector3{flow.cellSize, 0, 0}, {0, 0, flow.cellSize}}) {
                    const water::LineInterval inside = collider.intersectLine({x, y, z}, step);
                    if (!isThinWall(inside))
                        continue;
                    const auto offset = static_cast<float>((inside.enter + inside.leave) / 2);
                    appendSpan(column, row, x + offset * step.x, z + offset * step.z);
                }
            }
        }
    }
}

/// Where a triangle passes over the centre of a cell.
struct MeshCrossing {
    int row = 0;
    int column = 0;
    float height = 0;
    int winding = 0;
};

/// A mesh is solid where the triangles above have a winding number other than 0. The result is
/// sorted.
std::vector<SolidSpan> findInteriorSpans(const FlowingWater& flow,
                                         std::span<const MeshTriangle> triangles, CellRange range) {
    std::vector<MeshCrossing> crossings;
    for (const MeshTriangle& triangle : triangles) {
        forEachCellOfTriangle(triangle, range, [&](int column, int row, float height, int winding) {
            crossings.push_back({row, column, height, winding});
        });
    }
    std::ranges::sort(crossings, {}, [](const MeshCrossing& crossing) {
        return std::tuple(crossing.row, crossing.column, -crossing.height, crossing.winding);
    });
    std::vector<SolidSpan> spans;
    int winding = 0;
    for (std::size_t index = 0; index < crossings.size(); ++index) {
        const auto [row, column, height, change] = crossings[index];
        const bool isLowest = index + 1 == crossings.size() || crossings[index + 1].row != row ||
                              crossings[index + 1].column != column;
        winding += change;
        const double bottom = isLowest ? flow_limits::kHeight.min : crossings[index + 1].height;
        if (winding != 0)
            spans.push_back(makeSolidSpan(flow, column, row, bottom, height));
        winding = isLowest ? 0 : winding;
    }
    std::ranges::sort(spans);
    return spans;
}

/// Whether a span of `cell`, among the sorted `spans`, contains `height`.
bool isFilledAt(std::span<const SolidSpan> spans, std::uint32_t cell, std::int32_t height) {
    return std::ranges::any_of(
        std::ranges::equal_range(spans, cell, {}, &SolidSpan::cell),
        [&](const SolidSpan& span) { return span.bottom <= height && height <= span.top; });
}

/// The ends of the segment in which `triangle` crosses the line `cell[axis] == line`.
std::array<MeshVertex, 2> sliceTriangle(const MeshTriangle& triangle, std::size_t axis, int line) {
    const auto coordinate = static_cast<float>(line);
    std::array<MeshVertex, 2> ends;
    std::size_t endCount = 0;
    for (const MeshVertex& low : triangle) {
        for (const MeshVertex& high : triangle) {
            if (low.cell.at(axis) <= coordinate && coordinate < high.cell.at(axis))
                ends.at(endCount++) = interpolateVertex(
                    low, high,
                    (coordinate - low.cell.at(axis)) / (high.cell.at(axis) - low.cell.at(axis)));
        }
    }
    return ends;
}

/// Appends a span wherever `triangle` separates two centres along `axis` at a height that neither
/// cell has in `interior`.
void appendWallSpans(const FlowingWater& flow, const MeshTriangle& triangle, std::size_t axis,
                     std::span<const SolidSpan> interior, std::vector<SolidSpan>& spans) {
    const std::array sides = {flow.columns, flow.rows};
    const std::size_t other = 1 - axis;
    const auto& [a, b, c] = triangle;
    const auto [min, max] = std::minmax({a.cell.at(other), b.cell.at(other), c.cell.at(other)});
    const auto [firstLine, endLine] = findCoveredRange(min, max, 0, sides.at(other));
    for (int line = firstLine; line < endLine; ++line) {
        const auto [from, to] = sliceTriangle(triangle, other, line);
        const float next = std::ceil(from.cell.at(axis));
        if (next != std::ceil(to.cell.at(axis)) || next < 1 ||
            next >= static_cast<float>(sides.at(axis)))
            continue;
        const auto makeSpanAt = [&](float position) {
            const auto along = static_cast<int>(position);
            return makeSolidSpan(flow, axis == 0 ? along : line, axis == 0 ? line : along,
                                 std::min(from.height, to.height),
                                 std::max(from.height, to.height));
        };
        const SolidSpan before = makeSpanAt(next - 1);
        const SolidSpan after = makeSpanAt(next);
        if (isFilledAt(interior, before.cell, before.top) ||
            isFilledAt(interior, after.cell, after.top))
            continue;
        const float middle = (from.cell.at(axis) + to.cell.at(axis)) / 2;
        spans.push_back(middle < next - 0.5F ? before : after);
    }
}

void appendMeshSpans(const FlowingWater& flow, const Hull& hull, CellRange range,
                     std::vector<SolidSpan>& spans) {
    const water::Matrix axes = water::toMatrix(hull.transform, false);
    std::vector<MeshTriangle> triangles(hull.triangles.size() / 3);
    for (std::size_t index = 0; index < hull.triangles.size(); ++index) {
        const Vector3 offset = axes * hull.points[hull.triangles[index]];
        triangles[index / 3].at(index % 3) = toFlowVertex(flow, hull.transform.position + offset);
    }
    const std::vector<SolidSpan> interior = findInteriorSpans(flow, triangles, range);
    spans.insert(spans.end(), interior.begin(), interior.end());
    for (const MeshTriangle& triangle : triangles) {
        for (const std::size_t axis : {0U, 1U})
            appendWallSpans(flow, triangle, axis, interior, spans);
    }
}

} // namespace

SolidSpans rasterizeSolid(const FlowingWater& flow, const WaterSolid& solid) {
    if (isPlanar(solid.hull.shape) || water::isLand(solid) ||
        !interact(solid.collision, flow.settings.collision))
        return {solid.id};
    const Bounds bounds = water::getHullBounds(solid.hull);
    const MeshVertex min = toFlowVertex(flow, bounds.minCorner);
    const MeshVertex max = toFlowVertex(flow, bounds.maxCorner);
    const auto [firstColumn, endColumn] =
        findCoveredRange(min.cell[0] - 1, max.cell[0] + 1, 0, flow.columns);
    const auto [firstRow, endRow] =
        findCoveredRange(min.cell[1] - 1, max.cell[1] + 1, 0, flow.rows);
    const CellRange range = {firstColumn, firstRow, endColumn, endRow};
    std::vector<SolidSpan> spans;
    if (solid.hull.shape == HullShape::Mesh)
        appendMeshSpans(flow, solid.hull, range, spans);
    else
        appendConvexSpans(flow, solid, bounds, range, spans);
    std::ranges::sort(spans);
    return {solid.id,
            {firstColumn, firstRow, endColumn - firstColumn, endRow - firstRow},
            std::move(spans)};
}

} // namespace wildfire::flow
