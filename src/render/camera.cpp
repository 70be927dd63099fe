#include <wildfire/camera.hpp>

#include "base/checks.hpp"
#include "render/common/camera_basis.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace wildfire {
namespace {

using render::CameraBasis;
using render::fromGlm;
using render::toGlm;

constexpr double kMinDistance = 0.01;
constexpr double kMaxDistance = 1e6;
constexpr float kMaxDegrees = 1e6;
constexpr float kSettlingTicks = 8; ///< For each of SteadyFraming's two easings.

float clampDistance(float distance) {
    return std::clamp(distance, std::nextafter(static_cast<float>(kMinDistance), 1.0F),
                      static_cast<float>(kMaxDistance));
}

void requireAngles(float azimuth, float elevation) {
    requireRange("the camera's azimuth", azimuth, -kMaxDegrees, kMaxDegrees);
    requireRange("the camera's elevation", elevation, -90, 90);
}

/// Returns the component of `vector` along `axis`, in multiples of the length of `axis`.
float projectOntoAxis(glm::vec3 vector, glm::vec3 axis) {
    return glm::dot(vector, axis) / glm::dot(axis, axis);
}

Bounds mixBounds(const Bounds& from, const Bounds& to, float fraction) {
    return {fromGlm(glm::mix(toGlm(from.minCorner), toGlm(to.minCorner), fraction)),
            fromGlm(glm::mix(toGlm(from.maxCorner), toGlm(to.maxCorner), fraction))};
}

} // namespace

Vector3 Camera::eye() const {
    return fromGlm(CameraBasis(*this, {}).eye);
}

Ray Camera::rayThrough(ScreenPoint point, Resolution resolution) const {
    const CameraBasis basis(*this, resolution);
    const float across = 2 * point.x / static_cast<float>(resolution.width) - 1;
    const float upward = 1 - 2 * point.y / static_cast<float>(resolution.height);
    return {fromGlm(basis.eye),
            fromGlm(glm::normalize(basis.forward + across * basis.right + upward * basis.up))};
}

std::optional<ScreenPoint> Camera::project(Vector3 point, Resolution resolution) const {
    const CameraBasis basis(*this, resolution);
    const glm::vec3 offset = toGlm(point) - basis.eye;
    const float depth = projectOntoAxis(offset, basis.forward);
    if (depth <= 0)
        return std::nullopt;
    return ScreenPoint{(1 + projectOntoAxis(offset, basis.right) / depth) *
                           static_cast<float>(resolution.width) / 2,
                       (1 - projectOntoAxis(offset, basis.up) / depth) *
                           static_cast<float>(resolution.height) / 2};
}

void Camera::orbit(float azimuthDegrees, float elevationDegrees) {
    azimuth = glm::mod(azimuth + azimuthDegrees, 360.0F);
    elevation = std::clamp(elevation + elevationDegrees, -90.0F, 90.0F);
}

void Camera::zoom(float factor) {
    distance = clampDistance(distance / factor);
}

void Camera::pan(float right, float down, Resolution resolution) {
    // The foreshortening is clamped because a pixel at the horizon covers unbounded ground.
    constexpr float kMinForeshortening = 0.25F;
    const float perPixel = 2 * distance * std::tan(glm::radians(fieldOfView) / 2) /
                           static_cast<float>(resolution.height);
    const float foreshortening = std::max(std::sin(glm::radians(elevation)), kMinForeshortening);
    const glm::vec3 drag = render::getDirection(azimuth - 90, 0) * right +
                           render::getDirection(azimuth, 0) * down / foreshortening;
    const auto limit = static_cast<float>(kMaxDistance);
    target = fromGlm(glm::clamp(toGlm(target) - drag * perPixel, -limit, limit));
}

void validate(const Viewpoint& viewpoint) {
    requireAngles(viewpoint.azimuth, viewpoint.elevation);
    requireRange("the camera's zoom", viewpoint.zoom, 0.01F, 100);
}

void validate(const Camera& camera) {
    render::requirePosition("the camera's target", camera.target);
    requireAngles(camera.azimuth, camera.elevation);
    requireRange("the camera's distance", camera.distance, static_cast<float>(kMinDistance),
                 static_cast<float>(kMaxDistance));
    requireRange("the camera's field of view", camera.fieldOfView, 1, 150);
}

Camera frame(const Bounds& subject, Resolution resolution, const Viewpoint& viewpoint) {
    validate(resolution);
    validate(viewpoint);
    render::requirePosition("the subject's minimum corner", subject.minCorner);
    render::requirePosition("the subject's maximum corner", subject.maxCorner);

    const glm::vec3 half = (toGlm(subject.maxCorner) - toGlm(subject.minCorner)) / 2.0F;
    Camera camera = {.target = fromGlm(toGlm(subject.minCorner) + half),
                     .azimuth = viewpoint.azimuth,
                     .elevation = viewpoint.elevation};
    const CameraBasis basis(camera, resolution);
    float requiredDistance = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::vec3 offset = half * (2.0F * side - 1.0F);
        const float depth = std::max(std::abs(projectOntoAxis(offset, basis.right)),
                                     std::abs(projectOntoAxis(offset, basis.up)));
        requiredDistance =
            std::max(requiredDistance, depth - projectOntoAxis(offset, basis.forward));
    }
    camera.distance = clampDistance(requiredDistance / viewpoint.zoom);
    return camera;
}

Bounds SteadyFraming::follow(const Bounds& subject, float ticks) {
    requireRange("the tick count to follow a subject for", ticks, 0,
                 static_cast<float>(kMaxDistance));
    if (!intermediate_) {
        intermediate_ = subject;
        smoothed_ = subject;
    }
    // Two cascaded exponential filters keep the velocity continuous.
    const float fraction = 1 - std::exp(-ticks / kSettlingTicks);
    intermediate_ = mixBounds(*intermediate_, subject, fraction);
    smoothed_ = mixBounds(smoothed_, *intermediate_, fraction);
    return smoothed_;
}

} // namespace wildfire
