// Derives the node order and the module hierarchy that a ForestPlan leaves implicit.
#pragma once

#include <wildfire/forest/model.hpp>

namespace wildfire::forest {

struct Skeleton {
    struct Module {
        std::uint32_t parent = ForestModule::kNoParent;
        ForestRange nodes = {}; ///< Of Skeleton::nodes.
    };

    std::vector<Module> modules;      ///< By tree, with parents before their children.
    std::vector<std::uint32_t> nodes; ///< Indices into the plan: by module, parents first.
};

/// Throws InvalidArgument, naming the node, unless the nodes form trees.
Skeleton buildSkeleton(const ForestPlan& plan, const Forest::NodeNamer& nameNode);

} // namespace wildfire::forest
