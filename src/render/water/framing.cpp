// Default camera framing for water.
#include <wildfire/water/picture.hpp>

#include "render/map_camera.hpp"
#include "render/water/placement.hpp"
#include "water/gpu/view.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace wildfire {
namespace {

using render::BoundingBox;
using render::toGlm;

constexpr Viewpoint kFaceOn = {.azimuth = 180, .elevation = 90};

/// Low enough to show the sky and its reflection, with the default sun just outside the image.
constexpr Viewpoint kOverWater = {.azimuth = 140, .elevation = 11};

/// High enough to see into the valleys of flowing water.
constexpr Viewpoint kOverTerrain = {.azimuth = 140, .elevation = 30, .zoom = 1.2F};

constexpr float kMapFieldOfView = 2;
constexpr float kMinActionWidth = 11; ///< Metres; enough for a splash to spread.

/// The extent of one visible water body: its surface in 3D, and its shape in 2D.
struct WaterBounds {
    BoundingBox box;
    float depth = 0;
};

/// Takes its heights from a few rows, for which it waits.
WaterBounds getFlowBounds(const WaterSim& sim, const FlowingWater& flow) {
    constexpr int kSampledRows = 16;
    BoundingBox box;
    for (int sample = 0; sample <= kSampledRows; ++sample) {
        const int row = (flow.rows - 1) * sample / kSampledRows;
        for (const FlowCell& cell : sim.readFlow(flow.id, {0, row, flow.columns, 1})) {
            const auto ground = static_cast<float>(cell.ground);
            box.add({{0, 0, ground}, {0, 0, ground + static_cast<float>(cell.depth)}});
        }
    }
    const glm::vec3 origin = toGlm(toCameraSpace(flow.origin));
    const glm::vec2 size = glm::vec2(flow.columns, flow.rows) * flow.cellSize;
    return {{origin + glm::vec3(0, -size.y, box.minCorner.z / FlowCell::kUnitsPerMetre),
             origin + glm::vec3(size.x, 0, box.maxCorner.z / FlowCell::kUnitsPerMetre)}};
}

std::vector<WaterBounds> listWaterBounds(const WaterSim& sim, bool isPlanarView) {
    const water::View view = water::view(sim);
    std::vector<WaterBounds> waterBounds;
    for (const std::uint32_t index : render::listVisibleBodies(sim.content(), isPlanarView)) {
        const water::BodyParams& params = view.bodies[index];
        waterBounds.push_back(
            {BoundingBox::around(render::getOutline(sim.content().bodies[index], params)),
             params.depth});
    }
    if (!isPlanarView) {
        for (const FlowingWater& flow : sim.content().flows)
            waterBounds.push_back(getFlowBounds(sim, flow));
    }
    return waterBounds;
}

BoundingBox uniteBounds(const std::vector<WaterBounds>& waterBounds) {
    BoundingBox all;
    for (const WaterBounds& bounds : waterBounds)
        all.add(bounds.box);
    return all.isEmpty() ? BoundingBox::around({}, glm::vec3(kMinActionWidth / 2)) : all;
}

/// From a floater's origin to about its farthest point.
float getBoundingRadius(const Floater& floater) {
    float reach = 0;
    for (const Hull& hull : floater.hulls) {
        const glm::vec3 scale = toGlm(hull.transform.scale);
        float own = hull.points.empty() ? glm::length(toGlm(hull.size) * scale) / 2 : 0;
        for (const Vector3 point : hull.points)
            own = std::max(own, glm::length(toGlm(point) * scale));
        reach = std::max(reach, own + glm::length(toGlm(hull.transform.position)));
    }
    return reach;
}

/// Adds an object that is in or above water. A sunken object counts at the surface above it.
void addIfWet(BoundingBox& action, const std::vector<WaterBounds>& waterBounds, Vector3 position,
              float reach) {
    glm::vec3 point = toGlm(toCameraSpace(position));
    for (const auto& [box, depth] : waterBounds) {
        const bool isOver =
            glm::vec2(glm::clamp(point, box.minCorner, box.maxCorner)) == glm::vec2(point);
        if (isOver && point.z >= box.minCorner.z - depth) {
            point.z = std::max(point.z, box.minCorner.z);
            action.add(BoundingBox::around(point, {reach, reach, 0}));
            point.z = std::clamp(point.z, box.minCorner.z, box.maxCorner.z);
            action.add({point, point});
            return;
        }
    }
}

BoundingBox findActionIn3d(const WaterContent& content,
                           const std::vector<WaterBounds>& waterBounds) {
    BoundingBox action;
    for (const Floater& floater : content.floaters) {
        if (render::isVisible(floater, false))
            addIfWet(action, waterBounds, floater.motion.position, getBoundingRadius(floater));
    }
    for (const WaterEmitter& emitter : content.emitters) {
        if (!emitter.planar && emitter.enabled)
            addIfWet(action, waterBounds, emitter.position, emitter.radius / 2);
    }
    const BoundingBox all = uniteBounds(waterBounds);
    if (action.isEmpty() || !content.flows.empty())
        return all;
    const glm::vec2 narrowest = glm::min(glm::vec2(all.size()), kMinActionWidth);
    action.add(BoundingBox::around(action.centre(), glm::vec3(narrowest / 2.0F, 0)));
    return action;
}

/// The water with its banks and some sky. A wide one is cut down to the stretch that has floaters.
BoundingBox findActionIn2d(const WaterContent& content,
                           const std::vector<WaterBounds>& waterBounds) {
    constexpr float kMaxAspectRatio = 3;
    BoundingBox all = uniteBounds(waterBounds);
    BoundingBox floaters;
    for (const Floater& floater : content.floaters) {
        const glm::vec3 point = toGlm(floater.motion.position);
        const bool isWet =
            point.x >= all.minCorner.x && point.x <= all.maxCorner.x && point.y >= all.minCorner.y;
        if (isWet && render::isVisible(floater, true))
            floaters.add(BoundingBox::around(point, glm::vec3(getBoundingRadius(floater))));
    }
    const glm::vec3 size = all.size();
    if (!floaters.isEmpty()) {
        all.minCorner.x =
            std::max(all.minCorner.x, floaters.minCorner.x - kMaxAspectRatio * size.y / 2);
        all.maxCorner.x =
            std::min(all.maxCorner.x, floaters.maxCorner.x + kMaxAspectRatio * size.y / 2);
    }
    const float sky = std::max(0.45F * size.y, 0.2F * all.size().x);
    const float margin = 0.06F * std::max(all.size().x, size.y);
    return {{all.minCorner.x - margin, all.minCorner.y - margin / 2, 0},
            {all.maxCorner.x + margin, all.maxCorner.y + sky, 0}};
}

Bounds toBounds(const BoundingBox& box) {
    constexpr float kMaxCoordinate = 1e6;
    return {render::fromGlm(glm::clamp(box.minCorner, -kMaxCoordinate, kMaxCoordinate)),
            render::fromGlm(glm::clamp(box.maxCorner, -kMaxCoordinate, kMaxCoordinate))};
}

} // namespace

bool isPlanar(const WaterSim& sim) {
    const WaterContent& content = sim.content();
    if (!content.flows.empty())
        return false;
    if (content.bodies.empty())
        return !content.floaters.empty() && isPlanar(content.floaters.front().hulls.front().shape);
    const auto isPresent = [](const WaterBody& body) {
        return !body.removed;
    };
    const auto isVacantOrPlanar = [](const WaterBody& body) {
        return body.removed || isPlanar(body.shape);
    };
    if (std::ranges::none_of(content.bodies, isPresent))
        return isPlanar(content.bodies.back().shape);
    return std::ranges::all_of(content.bodies, isVacantOrPlanar);
}

Bounds findAction(const WaterSim& sim, const WaterPicture& picture) {
    const bool isPlanarView = render::isPlanarView(sim, picture);
    const std::vector<WaterBounds> waterBounds = listWaterBounds(sim, isPlanarView);
    if (isPlanarView)
        return toBounds(findActionIn2d(sim.content(), waterBounds));
    BoundingBox action = findActionIn3d(sim.content(), waterBounds);
    if (picture.surroundings == Surroundings::Cutaway) {
        // A cutaway exists to show the sides, so include them.
        for (const auto& [box, depth] : waterBounds)
            action.add({box.minCorner - glm::vec3(0, 0, depth), box.maxCorner});
    }
    return toBounds(action);
}

Viewpoint viewpointFor(const WaterSim& sim, const WaterPicture& picture) {
    if (render::isPlanarView(sim, picture))
        return kFaceOn;
    return sim.content().flows.empty() ? kOverWater : kOverTerrain;
}

Camera mapCamera(const WaterSim& sim, Resolution resolution, const WaterPicture& picture) {
    return render::makeMapCamera(render::getWaterBounds(sim, render::isPlanarView(sim, picture)),
                                 resolution);
}

Bounds render::getWaterBounds(const WaterSim& sim, bool isPlanarView) {
    return toBounds(uniteBounds(listWaterBounds(sim, isPlanarView)));
}

Camera render::makeMapCamera(const Bounds& subject, Resolution resolution) {
    constexpr float kMargin = 1.06F;
    Camera camera = frame(subject, resolution, kFaceOn);
    const float narrowing = std::tan(glm::radians(camera.fieldOfView / 2)) /
                            std::tan(glm::radians(kMapFieldOfView / 2));
    camera.fieldOfView = kMapFieldOfView;
    camera.zoom(1 / (narrowing * kMargin));
    return camera;
}

} // namespace wildfire
