// Finds the cells of a grid that lie under a triangle. Ties are broken as if each cell's centre
// were moved by a tiny step along u, and a tinier one along v. A centre on an edge therefore
// belongs to exactly one of the triangles that share it.
#pragma once

#include "water/solid_raster.hpp"

namespace wildfire::water {

struct MeshVertex {
    std::array<float, 2> cell = {}; ///< Along u and v. Cell centres are at the integers.
    float height = 0;
};

using MeshTriangle = std::array<MeshVertex, 3>;

inline MeshVertex interpolateVertex(const MeshVertex& from, const MeshVertex& to, float fraction) {
    return {{from.cell[0] + (to.cell[0] - from.cell[0]) * fraction,
             from.cell[1] + (to.cell[1] - from.cell[1]) * fraction},
            from.height + (to.height - from.height) * fraction};
}

/// The range of the integers in [min, max) that are also in [first, end).
inline std::pair<int, int> findCoveredRange(float min, float max, int first, int end) {
    const auto roundUp = [&](float value) {
        return static_cast<int>(
            std::ceil(std::clamp(value, static_cast<float>(first), static_cast<float>(end))));
    };
    return {roundUp(min), roundUp(max)};
}

struct EdgeSide {
    double area = 0; ///< Twice the signed area of the triangle of the edge and the point.
    int sign = 0;    ///< 0 only if the edge has no length.
};

inline EdgeSide getEdgeSide(const MeshVertex& from, const MeshVertex& to, double u, double v) {
    const double area =
        (from.cell[0] - u) * (to.cell[1] - v) - (from.cell[1] - v) * (to.cell[0] - u);
    for (const double value :
         {area, double{from.cell[1] - to.cell[1]}, double{to.cell[0] - from.cell[0]}}) {
        if (value != 0)
            return {area, value > 0 ? 1 : -1};
    }
    return {};
}

/// Calls `visit(column, row, height, winding)` for each cell of `range` whose centre is under or
/// over `triangle`. `winding` is 1 or -1, by the side of the triangle that faces up.
template <typename Visit>
void forEachCellOfTriangle(const MeshTriangle& triangle, CellRange range, const Visit& visit) {
    const auto& [a, b, c] = triangle;
    const auto [minU, maxU] = std::minmax({a.cell[0], b.cell[0], c.cell[0]});
    const auto [minV, maxV] = std::minmax({a.cell[1], b.cell[1], c.cell[1]});
    const auto [firstColumn, endColumn] =
        findCoveredRange(minU, maxU, range.firstColumn, range.endColumn);
    const auto [firstRow, endRow] = findCoveredRange(minV, maxV, range.firstRow, range.endRow);
    for (int row = firstRow; row < endRow; ++row) {
        for (int column = firstColumn; column < endColumn; ++column) {
            const EdgeSide atA = getEdgeSide(b, c, column, row);
            const EdgeSide atB = getEdgeSide(c, a, column, row);
            const EdgeSide atC = getEdgeSide(a, b, column, row);
            const double area = atA.area + atB.area + atC.area;
            if (atA.sign != atB.sign || atA.sign != atC.sign || area == 0)
                continue;
            const auto height = static_cast<float>(
                (atA.area * a.height + atB.area * b.height + atC.area * c.height) / area);
            visit(column, row, height, atA.sign);
        }
    }
}

} // namespace wildfire::water
