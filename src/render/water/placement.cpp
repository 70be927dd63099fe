#include "render/water/placement.hpp"

#include "water/layout.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace wildfire::render {
namespace {

/// The solver's ramps run along its x and z, and its z is the camera's -y.
vec2 getGradient(const water::LinearFunction& ramp) {
    return {ramp.perX, -ramp.perZ};
}

} // namespace

Placement makePlacement(Vector3 position, Quaternion rotation) {
    const glm::quat quaternion(rotation.w, rotation.x, rotation.y, rotation.z);
    return {glm::mat3_cast(glm::normalize(quaternion)), toGlm(position)};
}

Placement inCameraSpace(Placement placement, bool isPlanarView) {
    if (!isPlanarView)
        return Placement{glm::mat3(vec3(1, 0, 0), vec3(0, 0, 1), vec3(0, -1, 0))} * placement;
    placement.origin.z = 0;
    return placement;
}

std::vector<std::uint32_t> listVisibleBodies(const WaterContent& content, bool isPlanarView) {
    std::vector<std::uint32_t> shown;
    for (std::uint32_t index = 0; index < content.bodies.size(); ++index) {
        const WaterBody& body = content.bodies[index];
        if (body.look.visible && !body.removed && isPlanar(body.shape) == isPlanarView)
            shown.push_back(index);
    }
    std::ranges::sort(shown, {}, [&](std::uint32_t index) {
        return std::pair(content.bodies[index].look.zIndex, index);
    });
    return shown;
}

Outline getOutline(const WaterBody& body, const water::BodyParams& params) {
    Outline outline = {.isRound =
                           body.shape == WaterShape::Cylinder || body.shape == WaterShape::Circle,
                       .reach = params.depth + params.highestCrest,
                       .trianglePixels = getWaterTier(body.quality).trianglePixels};
    if (isPlanar(body.shape)) {
        const Transform& transform = body.transform;
        const glm::mat3 axes = makePlacement({}, transform.rotation).axes;
        const vec2 across = glm::normalize(vec2(axes[0]) + vec2(1e-9F, 0));
        outline.centre = {transform.position.x, transform.position.y, 0};
        outline.halfX = vec3(across, 0) * std::abs(body.size.x * transform.scale.x / 2);
        outline.halfY =
            vec3(-across.y, across.x, 0) * std::abs(body.size.y * transform.scale.y / 2);
        return outline;
    }
    const water::Footprint& footprint = params.footprint;
    const glm::mat2 halves =
        glm::inverse(glm::transpose(glm::mat2(getGradient(footprint.u), getGradient(footprint.v))));
    const auto lifted = [&](vec2 level) {
        return vec3(level, glm::dot(level, getGradient(footprint.top)));
    };
    outline.centre = lifted(halves * -vec2(footprint.u.atOrigin, footprint.v.atOrigin));
    outline.centre.z += footprint.top.atOrigin;
    outline.halfX = lifted(halves[0]);
    outline.halfY = lifted(halves[1]);
    return outline;
}

} // namespace wildfire::render
