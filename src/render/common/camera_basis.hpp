// A camera's basis vectors, and the checks and conversions that the renderer's host code shares.
#pragma once

#include <wildfire/camera.hpp>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace wildfire::render {

inline glm::vec3 toGlm(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline Vector3 fromGlm(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// Throws InvalidArgument if a component of `point` is NaN or exceeds 1e6 in magnitude.
void requirePosition(const char* name, Vector3 point);

inline void requirePickPoint(ScreenPoint point) {
    requirePosition("the point to pick", {point.x, point.y});
}

/// Returns the unit vector for a compass bearing and an elevation, both in degrees.
glm::vec3 getDirection(float azimuth, float elevation);

/// The ray to the top right corner of the image is `forward + right + up`.
struct CameraBasis {
    CameraBasis(const Camera& camera, Resolution resolution);

    glm::vec3 eye;
    glm::vec3 forward;
    glm::vec3 right;
    glm::vec3 up;
    float pixelAngle; ///< The width of a pixel at a depth of 1.
};

} // namespace wildfire::render
