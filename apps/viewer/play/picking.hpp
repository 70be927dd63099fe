// Picking against planes on the CPU, and conversions between cells and points.
#pragma once

#include "viewer/tool.hpp"
#include "water/vectors.hpp"

namespace wildfire::viewer {

using water::operator+;
using water::operator-;
using water::operator*;

inline Vector3 toVector(Position position) {
    return {static_cast<float>(position.x), static_cast<float>(position.y),
            static_cast<float>(position.z)};
}

/// The centre of the top face of `cell`.
inline Vector3 getCellTop(Position cell) {
    return toVector(cell) + Vector3{0.5F, 0.5F, 1};
}

/// Intersects the plane through the camera's target that faces the camera, as a 2D world does.
Vector3 pickFacingPlane(const Camera& camera, Resolution resolution, ScreenPoint point);

/// Intersects the plane z = `height`. Returns nothing above the horizon.
std::optional<Vector3> pickHorizontalPlane(const Camera& camera, Resolution resolution,
                                           ScreenPoint point, float height);

/// The hit's cell is the unit cube that contains `point`.
Hit makeHit(Vector3 point, std::optional<std::uint32_t> objectId = {});

} // namespace wildfire::viewer
