// Small forests for the tests.
#pragma once

#include "trials.hpp"

namespace wildfire::test {

/// Adds an upright tree of one radius, with a module for each metre.
inline void addPole(ForestPlan& plan, float x, float radius, int metres, TreePlan kind = {}) {
    const auto tree = static_cast<std::uint32_t>(plan.trees.size());
    plan.trees.push_back(kind);
    for (int metre = 0; metre < metres; ++metre) {
        NodePlan node = {.tree = tree,
                         .module = static_cast<std::uint32_t>(metre),
                         .position = {x, static_cast<float>(metre), 0},
                         .radius = radius};
        plan.nodes.push_back(node);
        node.parent = static_cast<std::int32_t>(plan.nodes.size() - 1);
        node.position.y += 1;
        node.leaves = kind.foliageMass.has_value();
        plan.nodes.push_back(node);
    }
}

inline ForestPlan makeBarePlot(float side = 4) {
    return {.ground = {.width = side, .length = side, .litter = {.values = {0}}}};
}

/// A dozen trees on uneven ground.
inline Forest makeSmallStand(float moisture = 0.15F) {
    return Forest(
        growStand({.width = 12, .length = 8, .height = 5, .moisture = moisture, .hills = 1}));
}

inline constexpr ForestSettings kSmallStandSettings = {.air = {2, 8, 4, 8}, .wind = {.x = 3}};

} // namespace wildfire::test
