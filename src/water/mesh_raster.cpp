// A vertex's height is measured from the depth at which solids are tested.
#include "water/mesh_raster.hpp"

#include "water/triangle_raster.hpp"

namespace wildfire::water {
namespace {

/// Adds the triangle to the winding numbers of the cells under it, and lowers the depth of those
/// over it.
void addTriangleCover(const MeshTriangle& triangle, SolidPatch& patch, std::span<int> windings) {
    forEachCellOfTriangle(triangle, patch.range(),
                          [&](int column, int row, float height, int winding) {
                              SolidCell& cell = patch.at(column, row);
                              if (height >= 0)
                                  windings[patch.getIndex(column, row)] += winding;
                              else
                                  cell.bed = std::min(cell.bed, -height);
                          });
}

/// Closes the faces along `axis` that a segment of the waterline crosses.
void addWaterlineWalls(const BodyGrid& grid, const MeshVertex& from, const MeshVertex& to,
                       std::size_t axis, SolidPatch& patch) {
    const CellRange range = patch.range();
    const std::array first = {range.firstColumn, range.firstRow};
    const std::array end = {range.endColumn, range.endRow};
    const auto lastCell = static_cast<int>(axis == 0 ? grid.params.columns : grid.params.rows) - 1;
    const std::size_t other = 1 - axis;
    const auto [min, max] = std::minmax({from.cell.at(other), to.cell.at(other)});
    const auto [firstLine, endLine] = findCoveredRange(min, max, first.at(other), end.at(other));
    for (int line = firstLine; line < endLine; ++line) {
        const float fraction = (static_cast<float>(line) - from.cell.at(other)) /
                               (to.cell.at(other) - from.cell.at(other));
        const float crossing =
            from.cell.at(axis) + (to.cell.at(axis) - from.cell.at(axis)) * fraction;
        if (crossing <= static_cast<float>(first.at(axis)) ||
            crossing > static_cast<float>(std::min(end.at(axis), lastCell)))
            continue;
        const int before = static_cast<int>(std::ceil(crossing)) - 1;
        if (axis == 0) {
            patch.at(before, line).isWalled[0] = true;
            for (const int column : {before, before + 1})
                patch.addCoast(column, line, {crossing, static_cast<float>(line)});
        } else {
            patch.at(line, before).isWalled[1] = true;
            for (const int row : {before, before + 1})
                patch.addCoast(line, row, {static_cast<float>(line), crossing});
        }
    }
}

void addTriangleWaterline(const BodyGrid& grid, const MeshTriangle& triangle, SolidPatch& patch) {
    std::array<MeshVertex, 2> ends;
    std::size_t endCount = 0;
    for (const MeshVertex& low : triangle) {
        for (const MeshVertex& high : triangle) {
            if (low.height >= 0 || high.height < 0)
                continue;
            ends.at(endCount++) =
                interpolateVertex(low, high, low.height / (low.height - high.height));
        }
    }
    for (std::size_t axis = 0; axis < 2 && endCount > 0; ++axis)
        addWaterlineWalls(grid, ends[0], ends[1], axis, patch);
}

} // namespace

Bounds getHullBounds(const Hull& hull) {
    if (hull.shape != HullShape::Mesh)
        return getPartBounds(makeHullPart(hull));
    const Matrix axes = toMatrix(hull.transform, false);
    Bounds bounds = makeEmptyBounds();
    for (const Vector3 point : hull.points)
        extend(bounds, hull.transform.position + axes * point);
    return bounds;
}

void rasterizeMesh(const BodyGrid& grid, const Hull& hull, SolidPatch& patch) {
    const Matrix axes = toMatrix(hull.transform, false);
    const Footprint& footprint = grid.params.footprint;
    std::vector<MeshVertex> vertices;
    vertices.reserve(hull.points.size());
    for (const Vector3 point : hull.points) {
        const auto [x, y, z] = hull.transform.position + axes * point;
        const Vector2 cell = grid.toCellCoordinates(evaluateLinear(footprint.u, x, z),
                                                    evaluateLinear(footprint.v, x, z));
        vertices.push_back(
            {{cell.x, cell.y},
             y - restHeight(footprint, x, z) + SolidPatch::kProbeDepth * grid.params.depth});
    }

    std::vector<int> windings(patch.size());
    for (std::size_t index = 0; index < hull.triangles.size(); index += 3) {
        const MeshTriangle triangle = {vertices[hull.triangles[index]],
                                       vertices[hull.triangles[index + 1]],
                                       vertices[hull.triangles[index + 2]]};
        addTriangleCover(triangle, patch, windings);
        addTriangleWaterline(grid, triangle, patch);
    }
    const CellRange range = patch.range();
    for (int row = range.firstRow; row < range.endRow; ++row) {
        for (int column = range.firstColumn; column < range.endColumn; ++column) {
            if (windings[patch.getIndex(column, row)] != 0)
                patch.at(column, row).bed = 0;
        }
    }
}

} // namespace wildfire::water
