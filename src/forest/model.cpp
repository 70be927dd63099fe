#include "base/fields.hpp"
#include "base/huge_pages.hpp"
#include "forest/branch.hpp"
#include "forest/ground.hpp"
#include "forest/skeleton.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace wildfire {

struct Forest::Data {
    std::vector<ForestTree> trees;
    std::vector<ForestModule> modules;
    std::vector<ForestNode> nodes;
    std::vector<ForestEdge> edges;
    std::vector<std::uint32_t> adjacency;
    ForestGround ground;
    double mass = 0;
};

namespace forest {
namespace {

template <typename Array>
auto slice(Array& array, ForestRange range) {
    return std::span(array).subspan(range.first, range.count);
}

template <typename Array>
std::uint32_t size32(const Array& array) {
    return static_cast<std::uint32_t>(array.size());
}

void validateTrees(const ForestPlan& plan) {
    if (plan.nodes.size() > std::numeric_limits<std::int32_t>::max())
        fail(ErrorCode::LimitExceeded, "a forest has {} nodes, but may have at most {}",
             plan.nodes.size(), std::numeric_limits<std::int32_t>::max());
    for (std::size_t index = 0; index < plan.trees.size(); ++index) {
        try {
            validateFields(plan.trees[index]);
        } catch (const Error& error) {
            fail(error.code(), "tree {}: {}", index, error.what());
        }
    }
}

/// Estimates dry foliage mass from the trunk's radius. For conifers it follows the Douglas fir
/// crown weights in Brown (1978), "Weight and density of crowns of Rocky Mountain conifers".
float estimateFoliageMass(Species species, float radius) {
    constexpr float kNeedlesAtOneMetre = 163;
    constexpr float kLeavesAtOneMetre = 100;
    const float atOneMetre = species == Species::Conifer ? kNeedlesAtOneMetre : kLeavesAtOneMetre;
    return atOneMetre * std::pow(2 * radius, 1.5F);
}

void copyBranches(const ForestPlan& plan, const Skeleton& skeleton, Forest::Data& data) {
    std::vector<std::uint32_t> outputIndices;
    resizeForOverwrite(outputIndices, plan.nodes.size());
    reserveToFill(data.modules, skeleton.modules.size());
    reserveToFill(data.nodes, plan.nodes.size());
    reserveToFill(data.edges, plan.nodes.size() - skeleton.modules.size());
    for (const Skeleton::Module& module : skeleton.modules) {
        const std::uint32_t index = size32(data.modules);
        data.modules.push_back({.tree = plan.nodes[skeleton.nodes[module.nodes.first]].tree,
                                .parent = module.parent,
                                .nodes = module.nodes,
                                .edges = {size32(data.edges), module.nodes.count - 1}});
        for (const std::uint32_t source : slice(skeleton.nodes, module.nodes)) {
            const NodePlan& node = plan.nodes[source];
            outputIndices[source] = size32(data.nodes);
            data.nodes.push_back({node.position, node.radius});
            if (node.parent != -1)
                data.edges.push_back(
                    {outputIndices[node.parent], outputIndices[source], index, node.leaves});
        }
    }
}

/// Leaves the length of its leafy branches in `foliageMass`, for measureTree to scale.
void measureModule(ForestModule& module, const Forest::Data& data) {
    const ForestPoint root = data.nodes[module.nodes.first].position;
    ForestPoint moment;
    for (const ForestEdge& edge : slice(data.edges, module.edges)) {
        const ForestNode& from = data.nodes[edge.from];
        const ForestNode& to = data.nodes[edge.to];
        const Branch branch(from, to);
        module.area += branch.area;
        module.volume += branch.volume;
        module.foliageMass += edge.leaves ? branch.length : 0;
        moment.x += branch.area * (std::midpoint(from.position.x, to.position.x) - root.x);
        moment.y += branch.area * (std::midpoint(from.position.y, to.position.y) - root.y);
        moment.z += branch.area * (std::midpoint(from.position.z, to.position.z) - root.z);
    }
    const float area = module.area > 0 ? module.area : 1;
    module.centre = {root.x + moment.x / area, root.y + moment.y / area, root.z + moment.z / area};
    for (const ForestNode& node : slice(data.nodes, module.nodes))
        module.reach = std::max(module.reach, distance(module.centre, node.position));
}

void measureTree(ForestTree& tree, const TreePlan& plan, Forest::Data& data) {
    const std::span<ForestModule> modules = slice(data.modules, tree.modules);
    tree.species = plan.species;
    tree.moisture = plan.moisture;
    tree.foot = data.nodes[modules.front().nodes.first].position;
    float top = tree.foot.y;
    float trunkRadius = 0;
    float leafyLength = 0;
    for (ForestModule& module : modules) {
        measureModule(module, data);
        module.woodMass = module.volume * woodDensity(tree.species);
        leafyLength += module.foliageMass;
        const ForestNode& root = data.nodes[module.nodes.first];
        if (module.parent == ForestModule::kNoParent && root.position.y < tree.foot.y)
            tree.foot = root.position;
        for (const ForestNode& node : slice(data.nodes, module.nodes)) {
            top = std::max(top, node.position.y);
            trunkRadius = std::max(trunkRadius, node.radius);
        }
    }
    tree.height = top - tree.foot.y;
    if (leafyLength > 0)
        tree.foliageMass =
            plan.foliageMass.value_or(estimateFoliageMass(tree.species, trunkRadius));
    for (ForestModule& module : modules) {
        if (leafyLength > 0)
            module.foliageMass = tree.foliageMass * (module.foliageMass / leafyLength);
        data.mass += (double{module.woodMass} + module.foliageMass) * (1.0 + tree.moisture);
    }
}

void buildTrees(const ForestPlan& plan, Forest::Data& data) {
    data.trees.resize(plan.trees.size());
    for (std::uint32_t module = 0; module < data.modules.size(); ++module) {
        ForestRange& range = data.trees[data.modules[module].tree].modules;
        if (range.count++ == 0)
            range.first = module;
    }
    for (std::size_t tree = 0; tree < plan.trees.size(); ++tree) {
        if (data.trees[tree].modules.count == 0)
            fail(ErrorCode::InvalidArgument, "tree {} has no node", tree);
        measureTree(data.trees[tree], plan.trees[tree], data);
    }
}

void buildAdjacency(Forest::Data& data) {
    for (ForestModule& module : data.modules) {
        if (module.parent == ForestModule::kNoParent)
            continue;
        ++module.neighbours.count;
        ++data.modules[module.parent].neighbours.count;
    }
    std::uint32_t total = 0;
    for (ForestModule& module : data.modules) {
        module.neighbours.first = total;
        total += std::exchange(module.neighbours.count, 0);
    }
    data.adjacency.resize(total);
    const auto addNeighbour = [&](std::uint32_t module, std::uint32_t neighbour) {
        ForestRange& range = data.modules[module].neighbours;
        data.adjacency[range.first + range.count++] = neighbour;
    };
    for (std::uint32_t module = 0; module < data.modules.size(); ++module) {
        const std::uint32_t parent = data.modules[module].parent;
        if (parent == ForestModule::kNoParent)
            continue;
        addNeighbour(module, parent);
        addNeighbour(parent, module);
    }
}

} // namespace
} // namespace forest

float woodDensity(Species species) {
    switch (species) {
    case Species::Broadleaf:
        return 660;
    case Species::Shrub:
        return 300;
    default:
        return 420;
    }
}

Forest::Forest(const ForestPlan& plan, const NodeNamer& nameNode) {
    forest::validateTrees(plan);
    const auto data = std::make_shared<Data>();
    data_ = data;
    forest::copyBranches(plan, forest::buildSkeleton(plan, nameNode), *data);
    forest::buildTrees(plan, *data);
    forest::buildAdjacency(*data);
    data->ground = forest::completeGround(plan.ground, *this);
}

std::span<const ForestTree> Forest::trees() const {
    return data_->trees;
}

std::span<const ForestModule> Forest::modules() const {
    return data_->modules;
}

std::span<const ForestNode> Forest::nodes() const {
    return data_->nodes;
}

std::span<const ForestEdge> Forest::edges() const {
    return data_->edges;
}

std::span<const std::uint32_t> Forest::adjacency() const {
    return data_->adjacency;
}

const ForestGround& Forest::ground() const {
    return data_->ground;
}

double Forest::mass() const {
    return data_->mass;
}

ForestPlan Forest::plan() const {
    ForestPlan plan = {.ground = ground()};
    for (const ForestTree& tree : trees())
        plan.trees.push_back({tree.species, tree.moisture, tree.foliageMass});
    plan.nodes.reserve(nodes().size());
    for (std::uint32_t index = 0; index < modules().size(); ++index) {
        const ForestModule& module = modules()[index];
        for (const ForestNode& node : forest::slice(data_->nodes, module.nodes))
            plan.nodes.push_back({.tree = module.tree,
                                  .module = index - trees()[module.tree].modules.first,
                                  .position = node.position,
                                  .radius = node.radius});
    }
    for (const ForestEdge& edge : edges()) {
        plan.nodes[edge.to].parent = static_cast<std::int32_t>(edge.from);
        plan.nodes[edge.to].leaves = edge.leaves;
    }
    return plan;
}

} // namespace wildfire
