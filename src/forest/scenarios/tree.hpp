#pragma once

#include "forest/scenarios/tree_builder.hpp"

namespace wildfire::scene {

/// The parameters of one tree of a stand.
struct TreeParameters {
    TreePlan kind;
    vec3 foot;
    float height = 0;
    float crownRadius = 0;
};

inline constexpr int kMinModulesPerTree = 5;

/// Generates exactly `modules` modules (at least kMinModulesPerTree) and approximately `branches`
/// branches. Returns the number of branches generated.
int growTree(ForestPlan& plan, const TreeParameters& tree, int modules, int branches,
             SeededRandom& random);

} // namespace wildfire::scene
