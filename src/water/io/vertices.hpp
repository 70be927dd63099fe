// The vertices of Perro's primitive shapes that the solver represents as convex hulls.
#pragma once

#include <wildfire/water/space.hpp>

#include <vector>

namespace wildfire::formats::scn {

enum class TriangleKind { Equilateral, Right, Isosceles };

// Each has its axis or apex along +y. `size` is that of the bounding box, centred on the origin.
std::vector<Vector3> makePrismVertices(Vector3 size);
std::vector<Vector3> makeTriangularPyramidVertices(Vector3 size);
std::vector<Vector3> makeSquarePyramidVertices(Vector3 size);
std::vector<Vector3> makeConeVertices(float radius, float height);

/// `height` is that of the cylindrical part.
std::vector<Vector3> makeCapsuleVertices(float radius, float height);

/// An isosceles triangle is centred on its bounding box, and the others on their centroid. An
/// equilateral one is stretched to `height` if that exceeds its natural height.
std::vector<Vector3> makeTriangleVertices(TriangleKind kind, float width, float height);

} // namespace wildfire::formats::scn
