#pragma once

#include <wildfire/water/objects.hpp>

#include <span>

namespace wildfire::water {

struct ConvexMesh {
    using Triangle = std::array<std::uint16_t, 3>;

    std::vector<Vector3> vertices;
    std::vector<Triangle> triangles; ///< Anticlockwise, seen from outside.
};

/// The smallest convex solid around the points. It has no triangles if they lie in one plane.
ConvexMesh computeConvexHull(std::span<const Vector3> points);

/// Of a Convex hull, or of a Polygon made a metre thick, before Hull::transform.
ConvexMesh makeConvexMesh(const Hull& hull);

} // namespace wildfire::water
