#include "viewer/play/picking.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::viewer {
namespace {

int toCellCoordinate(float coordinate) {
    constexpr float kMaxCoordinate = 1e6;
    return static_cast<int>(std::floor(std::clamp(coordinate, -kMaxCoordinate, kMaxCoordinate)));
}

} // namespace

Vector3 pickFacingPlane(const Camera& camera, Resolution resolution, ScreenPoint point) {
    const ScreenPoint centre = {static_cast<float>(resolution.width) / 2,
                                static_cast<float>(resolution.height) / 2};
    const Vector3 forward = camera.rayThrough(centre, resolution).direction;
    const Ray ray = camera.rayThrough(point, resolution);
    return ray.origin + ray.direction * (camera.distance / water::dot(ray.direction, forward));
}

std::optional<Vector3> pickHorizontalPlane(const Camera& camera, Resolution resolution,
                                           ScreenPoint point, float height) {
    const Ray ray = camera.rayThrough(point, resolution);
    const float distance = (height - ray.origin.z) / ray.direction.z;
    if (!std::isfinite(distance) || distance <= 0)
        return std::nullopt;
    const Vector3 hit = ray.origin + ray.direction * distance;
    return Vector3{hit.x, hit.y, height};
}

Hit makeHit(Vector3 point, std::optional<std::uint32_t> objectId) {
    return {{{toCellCoordinate(point.x), toCellCoordinate(point.y), toCellCoordinate(point.z)},
             {0, 0, 1},
             point},
            objectId};
}

} // namespace wildfire::viewer
