#include "render/forest/picking.hpp"

#include "render/common/camera_basis.hpp"
#include "render/forest/geometry.hpp"

#include <wildfire/forest.hpp>

#include <algorithm>
#include <limits>

namespace wildfire::render {
namespace {

constexpr float kNoHit = std::numeric_limits<float>::infinity();

/// A ray in the forest's axes.
struct ForestRay {
    vec3 origin;
    vec3 direction;

    vec3 at(float distance) const { return origin + direction * distance; }

    /// Returns the perpendicular vector from the ray to `point`.
    vec3 offAxis(vec3 point) const { return point - at(glm::dot(point - origin, direction)); }
};

vec3 toVec3(ForestPoint point) {
    return {point.x, point.y, point.z};
}

float intersectGround(const ForestGround& ground, const ForestRay& forestRay) {
    constexpr int kSteps = 4096;
    const auto [minHeight, maxHeight] = std::ranges::minmax(ground.height.values);
    const vec3 low = {-ground.width / 2, minHeight - 0.1F, -ground.length / 2};
    const vec3 high = {ground.width / 2, maxHeight + 0.1F, ground.length / 2};
    float enters = 0;
    float leaves = kNoHit;
    for (int axis = 0; axis < 3; ++axis) {
        const float speed = forestRay.direction[axis] == 0 ? 1e-9F : forestRay.direction[axis];
        const float toLow = (low[axis] - forestRay.origin[axis]) / speed;
        const float toHigh = (high[axis] - forestRay.origin[axis]) / speed;
        enters = std::max(enters, std::min(toLow, toHigh));
        leaves = std::min(leaves, std::max(toLow, toHigh));
    }
    bool wasAbove = false;
    for (int step = 0; step <= kSteps && enters < leaves; ++step) {
        const float distance = std::lerp(enters, leaves, static_cast<float>(step) / kSteps);
        const vec3 point = forestRay.at(distance);
        const bool isAbove = point.y > ground.heightAt(point.x, point.z);
        if (wasAbove && !isAbove)
            return distance;
        wasAbove = isAbove;
    }
    return kNoHit;
}

/// Foliage counts as a solid sleeve around its branch.
float intersectModule(const Forest& forest, const ForestModule& module, const ModuleState& state,
                      const ForestRay& forestRay) {
    const float sleeve = getLeafAreaPerMetre(forest, module) * state.foliageLeft / 2;
    float nearest = kNoHit;
    for (const ForestEdge& edge : forest.edges().subspan(module.edges.first, module.edges.count)) {
        const ForestNode& from = forest.nodes()[edge.from];
        const ForestNode& to = forest.nodes()[edge.to];
        const vec3 start = forestRay.offAxis(toVec3(from.position));
        const vec3 span = forestRay.offAxis(toVec3(to.position)) - start;
        const float along =
            std::clamp(-glm::dot(start, span) / (glm::dot(span, span) + 1e-12F), 0.0F, 1.0F);
        const float radius = std::lerp(from.radius, to.radius, along) * state.radiusScale +
                             (edge.leaves ? sleeve : 0);
        const vec3 point = glm::mix(toVec3(from.position), toVec3(to.position), along);
        const float distance = glm::dot(point - forestRay.origin, forestRay.direction);
        if (distance > 0 && glm::length(start + span * along) < radius)
            nearest = std::min(nearest, distance);
    }
    return nearest;
}

/// Returns the distance and index of each module that the ray would hit unburnt, nearest first.
std::vector<std::pair<float, std::uint32_t>> findModulesOnRay(const Forest& forest,
                                                              const ForestRay& forestRay) {
    constexpr float kBeyondNodes = 1; // Metres that foliage or bark may reach.
    std::vector<std::pair<float, std::uint32_t>> hits;
    std::uint32_t index = 0;
    for (const ForestModule& module : forest.modules()) {
        if (glm::length(forestRay.offAxis(toVec3(module.centre))) < module.reach + kBeyondNodes) {
            const float distance = intersectModule(forest, module, {}, forestRay);
            if (distance < kNoHit)
                hits.emplace_back(distance, index);
        }
        ++index;
    }
    std::ranges::sort(hits);
    return hits;
}

} // namespace

std::optional<ForestPick> pickForest(const ForestSim& sim, const Ray& ray) {
    const Forest& forest = sim.forest();
    const ForestRay forestRay = {toVec3(toForest(ray.origin)), toVec3(toForest(ray.direction))};
    float nearest = intersectGround(forest.ground(), forestRay);
    std::optional<std::uint32_t> found;
    for (const auto& [unburnt, module] : findModulesOnRay(forest, forestRay)) {
        if (unburnt >= nearest)
            break;
        const ModuleState state = sim.modules({module, 1}).front();
        const float distance = intersectModule(forest, forest.modules()[module], state, forestRay);
        if (state.standing && distance < nearest) {
            nearest = distance;
            found = module;
        }
    }
    if (nearest == kNoHit)
        return std::nullopt;
    const vec3 point = forestRay.at(nearest);
    return ForestPick{{point.x, point.y, point.z}, found};
}

} // namespace wildfire::render
