// An incremental convex hull. The points are snapped to a lattice on which every orientation test
// is exact, so coplanar points cannot leave holes in the mesh.
#include "water/convex.hpp"

#include "water/vectors.hpp"

#include <set>

namespace wildfire::water {
namespace {

using Triangle = ConvexMesh::Triangle;
using LatticePoint = std::array<std::int64_t, 3>;

/// Six products of three differences then fit 63 bits.
constexpr float kLatticeSide = 1 << 20;

std::vector<LatticePoint> snapToLattice(std::span<const Vector3> points) {
    Bounds bounds = makeEmptyBounds();
    for (const Vector3 point : points)
        extend(bounds, point);
    const Vector3 size = bounds.maxCorner - bounds.minCorner;
    const auto snap = [](float offset, float side) {
        return side > 0 ? std::llround(offset / side * kLatticeSide) : 0;
    };
    std::vector<LatticePoint> snapped;
    for (const Vector3 point : points) {
        const Vector3 offset = point - bounds.minCorner;
        snapped.push_back({snap(offset.x, size.x), snap(offset.y, size.y), snap(offset.z, size.z)});
    }
    return snapped;
}

LatticePoint subtract(const LatticePoint& to, const LatticePoint& from) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

LatticePoint computeNormal(std::span<const LatticePoint> points, Triangle triangle) {
    const LatticePoint a = subtract(points[triangle[1]], points[triangle[0]]);
    const LatticePoint b = subtract(points[triangle[2]], points[triangle[0]]);
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Above 0 if the point is outside the triangle's plane.
std::int64_t computeOrientation(std::span<const LatticePoint> points, Triangle triangle,
                                std::uint16_t point) {
    const LatticePoint normal = computeNormal(points, triangle);
    const LatticePoint offset = subtract(points[point], points[triangle[0]]);
    return normal[0] * offset[0] + normal[1] * offset[1] + normal[2] * offset[2];
}

std::vector<Triangle> findInitialTetrahedron(std::span<const LatticePoint> points) {
    const auto findFirst = [&](const auto& predicate) {
        std::uint16_t point = 0;
        while (point < points.size() && !predicate(point))
            ++point;
        return static_cast<std::uint16_t>(point % points.size());
    };
    const std::uint16_t a = 0;
    std::uint16_t b = findFirst([&](std::uint16_t point) { return points[point] != points[a]; });
    std::uint16_t c = findFirst([&](std::uint16_t point) {
        return computeNormal(points, {a, b, point}) != LatticePoint{};
    });
    const std::uint16_t d = findFirst(
        [&](std::uint16_t point) { return computeOrientation(points, {a, b, c}, point) != 0; });
    if (d == a)
        return {};
    if (computeOrientation(points, {a, b, c}, d) > 0)
        std::swap(b, c);
    return {{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}};
}

/// Replaces the triangles visible from `point` by a cone from it to their horizon.
void addPoint(std::uint16_t point, std::span<const LatticePoint> points,
              std::vector<Triangle>& triangles) {
    std::set<std::pair<std::uint16_t, std::uint16_t>> horizon;
    std::vector<Triangle> kept;
    for (const Triangle triangle : triangles) {
        if (computeOrientation(points, triangle, point) <= 0) {
            kept.push_back(triangle);
            continue;
        }
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint16_t from = triangle[corner];
            const std::uint16_t to = triangle[(corner + 1) % 3];
            if (horizon.erase({to, from}) == 0)
                horizon.emplace(from, to);
        }
    }
    for (const auto& [from, to] : horizon)
        kept.push_back({from, to, point});
    triangles = std::move(kept);
}

} // namespace

ConvexMesh computeConvexHull(std::span<const Vector3> points) {
    if (points.empty())
        return {};
    const std::vector<LatticePoint> snapped = snapToLattice(points);
    ConvexMesh mesh = {.triangles = findInitialTetrahedron(snapped)};
    for (std::size_t point = 0; point < points.size(); ++point)
        addPoint(static_cast<std::uint16_t>(point), snapped, mesh.triangles);

    std::vector<std::optional<std::uint16_t>> vertexIndices(points.size());
    for (Triangle& triangle : mesh.triangles) {
        for (std::uint16_t& corner : triangle) {
            std::optional<std::uint16_t>& vertex = vertexIndices[corner];
            if (!vertex) {
                vertex = static_cast<std::uint16_t>(mesh.vertices.size());
                mesh.vertices.push_back(points[corner]);
            }
            corner = *vertex;
        }
    }
    return mesh;
}

ConvexMesh makeConvexMesh(const Hull& hull) {
    if (!isPlanar(hull.shape))
        return computeConvexHull(hull.points);
    std::vector<Vector3> corners;
    for (const Vector3 point : hull.points) {
        corners.push_back({point.x, point.y, -0.5F});
        corners.push_back({point.x, point.y, 0.5F});
    }
    return computeConvexHull(corners);
}

} // namespace wildfire::water
