#include "render/common/camera_basis.hpp"

#include "base/checks.hpp"

#include <glm/trigonometric.hpp>

namespace wildfire::render {

void requirePosition(const char* name, Vector3 point) {
    constexpr float kMaxDistance = 1e6;
    for (const float component : {point.x, point.y, point.z})
        requireRange(name, component, -kMaxDistance, kMaxDistance);
}

glm::vec3 getDirection(float azimuth, float elevation) {
    const float bearing = glm::radians(azimuth);
    const float height = glm::radians(elevation);
    return {std::sin(bearing) * std::cos(height), std::cos(bearing) * std::cos(height),
            std::sin(height)};
}

CameraBasis::CameraBasis(const Camera& camera, Resolution resolution)
    : forward(-getDirection(camera.azimuth, camera.elevation)) {
    const float halfHeight = std::tan(glm::radians(camera.fieldOfView) / 2);
    const float aspect =
        static_cast<float>(resolution.width) / static_cast<float>(resolution.height);
    const glm::vec3 sideways = getDirection(camera.azimuth - 90, 0);
    eye = toGlm(camera.target) - forward * camera.distance;
    right = sideways * halfHeight * aspect;
    up = glm::cross(sideways, forward) * halfHeight;
    pixelAngle = 2 * glm::length(up) / static_cast<float>(resolution.height);
}

} // namespace wildfire::render
