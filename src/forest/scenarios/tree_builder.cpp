#include "forest/scenarios/tree_builder.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace wildfire::scene {

float drawUniform(SeededRandom& random, float min, float max) {
    constexpr int kResolution = 1 << 20;
    return std::lerp(min, max, static_cast<float>(random.between(0, kResolution)) / kResolution);
}

vec3 drawVector(SeededRandom& random) {
    return {drawUniform(random, -1, 1), drawUniform(random, -1, 1), drawUniform(random, -1, 1)};
}

vec3 getHorizontalDirection(float angle) {
    return {std::cos(angle), 0, std::sin(angle)};
}

vec3 LimbCurve::at(float t) const {
    return glm::mix(glm::mix(start, bend, t), glm::mix(bend, tip, t), t);
}

vec3 LimbCurve::direction(float t) const {
    return glm::normalize(glm::mix(bend - start, tip - bend, t));
}

LimbCurve makeConiferLimb(vec3 start, vec3 outward, float up) {
    const vec3 rise = kUp * glm::length(outward) * std::lerp(-0.34F, 0.55F, up * up * up);
    const vec3 sag = kUp * glm::length(outward) * -0.16F;
    return {start, start + 0.6F * (outward + rise) + sag, start + outward + rise};
}

TreeBuilder::TreeBuilder(ForestPlan& plan, const TreePlan& tree)
    : plan_(plan), tree_(static_cast<std::uint32_t>(plan.trees.size())) {
    plan.trees.push_back(tree);
}

NodeIndex TreeBuilder::add(NodePlan node, vec3 position) {
    // Snapped to millimetres, the precision at which modules are matched to their parents.
    const vec3 snapped = glm::round(position * 1000.0F) / 1000.0F;
    node.tree = tree_;
    node.position = {snapped.x, snapped.y, snapped.z};
    plan_.nodes.push_back(node);
    return static_cast<NodeIndex>(plan_.nodes.size() - 1);
}

NodeIndex TreeBuilder::addRoot(vec3 foot, float radius) {
    return add({.module = modules_++, .radius = radius}, foot);
}

NodeIndex TreeBuilder::extend(NodeIndex from, vec3 to, float radius, bool leaves) {
    ++branches_;
    return add(
        {.module = plan_.nodes[from].module, .parent = from, .radius = radius, .leaves = leaves},
        to);
}

vec3 TreeBuilder::getPosition(NodeIndex joint) const {
    const ForestPoint point = plan_.nodes[joint].position;
    return {point.x, point.y, point.z};
}

void TreeBuilder::addSpray(NodeIndex from, const Spray& spray, SeededRandom& random) {
    // Each segment of the axis ends in up to two side twigs.
    const int segments = (spray.branches + 3) / 3;
    const float stride = spray.length / static_cast<float>(segments);
    vec3 ahead = glm::normalize(spray.direction);
    vec3 left = glm::normalize(glm::cross(ahead, kUp + 0.2F * drawVector(random)));
    NodeIndex joint = fork(from, spray.radius);
    int sideTwigs = spray.branches - segments;
    for (int segment = 1; segment <= segments; ++segment) {
        const float along = static_cast<float>(segment) / static_cast<float>(segments);
        ahead = glm::normalize(ahead + 0.18F * drawVector(random));
        joint = extend(joint, getPosition(joint) + ahead * stride,
                       std::lerp(spray.radius, spray.tipRadius, along), true);
        if (!spray.isFlat)
            left = glm::normalize(glm::cross(ahead, left + 0.4F * drawVector(random)));
        for (const float side : {1.0F, -1.0F}) {
            if (sideTwigs-- <= 0)
                break;
            const vec3 direction =
                glm::normalize(0.8F * ahead + side * left + 0.3F * drawVector(random));
            const float reach =
                spray.length * (0.55F - 0.25F * along) * drawUniform(random, 0.75F, 1.2F);
            extend(joint, getPosition(joint) + direction * reach, spray.tipRadius, true);
        }
    }
}

} // namespace wildfire::scene
