#include "forest/skeleton.hpp"

#include "base/fields.hpp"
#include "base/huge_pages.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <tuple>
#include <utility>

namespace wildfire::forest {
namespace {

constexpr std::uint32_t kNone = ForestModule::kNoParent;

using Indices = std::vector<std::uint32_t>;
using Millimetres = std::array<std::int32_t, 3>;

Millimetres toMillimetres(ForestPoint point) {
    const auto round = [](float metres) {
        // The same as std::floor, which is a library call without SSE4.1.
        const double millimetres = double{metres} * 1000 + 0.5;
        const auto truncated = static_cast<std::int32_t>(millimetres);
        return truncated - (millimetres < truncated ? 1 : 0);
    };
    return {round(point.x), round(point.y), round(point.z)};
}

constexpr std::size_t kPositionHashCount = 4096;

std::size_t hashPosition(const Millimetres& position) {
    return static_cast<std::size_t>(position[0] + 31 * std::int64_t{position[1]} +
                                    961 * std::int64_t{position[2]}) %
           kPositionHashCount;
}

/// A stable topological sort with parents first. `rejectCycle` receives an item on a cycle, and
/// must throw.
template <typename GetParent, typename RejectCycle>
Indices sortParentsFirst(std::size_t count, const GetParent& getParent,
                         const RejectCycle& rejectCycle) {
    enum class Mark : std::uint8_t { Unvisited, OnPath, Done };
    std::vector<Mark> marks(count, Mark::Unvisited);
    Indices order;
    reserveToFill(order, count);
    Indices path;
    for (std::uint32_t start = 0; start < count; ++start) {
        for (auto item = start; item != kNone && marks[item] != Mark::Done;) {
            if (marks[item] == Mark::OnPath)
                rejectCycle(item);
            marks[item] = Mark::OnPath;
            path.push_back(item);
            item = getParent(item);
        }
        for (; !path.empty(); path.pop_back()) {
            marks[path.back()] = Mark::Done;
            order.push_back(path.back());
        }
    }
    return order;
}

class SkeletonBuilder {
public:
    SkeletonBuilder(const ForestPlan& plan, const Forest::NodeNamer& nameNode)
        : plan_(plan), nodes_(plan.nodes), nameNode_(nameNode) {}

    Skeleton build() {
        for (std::uint32_t node = 0; node < nodes_.size(); ++node)
            checkValues(node);
        for (std::uint32_t node = 0; node < nodes_.size(); ++node)
            checkParent(node);
        const Indices order = sortParentsFirst(
            nodes_.size(),
            [&](std::uint32_t node) { return static_cast<std::uint32_t>(nodes_[node].parent); },
            [&](std::uint32_t node) { reject(node, "its parents form a cycle"); });
        findRoots();
        groupNodesByModule(order);
        for (std::uint32_t first = 0, end = 0; first < roots_.size(); first = end) {
            while (end < roots_.size() && getRoot(end).tree == getRoot(first).tree)
                ++end;
            linkTree(first, end);
        }
        return sortModules();
    }

private:
    /// A node to which other modules could attach.
    struct Joint {
        Millimetres position;
        std::uint32_t node;
        std::uint32_t module;
    };

    [[noreturn]] void reject(std::uint32_t node, std::string_view cause) const {
        fail(ErrorCode::InvalidArgument, "{}: {}",
             nameNode_ ? nameNode_(node) : formatText("node {}", node), cause);
    }

    const NodePlan& getRoot(std::uint32_t module) const { return nodes_[roots_[module]]; }

    void checkValues(std::uint32_t index) const {
        const NodePlan& node = nodes_[index];
        try {
            validateFields(node);
        } catch (const Error& error) {
            reject(index, error.what());
        }
        if (node.tree >= plan_.trees.size())
            reject(index, formatText("its tree is {}, but there are only {}", node.tree,
                                     plan_.trees.size()));
    }

    void checkParent(std::uint32_t index) const {
        const NodePlan& node = nodes_[index];
        if (node.parent == -1)
            return;
        if (node.parent < 0 || node.parent >= std::ssize(nodes_))
            reject(index, formatText("its parent, {}, is missing: the nodes are 0 to {}",
                                     node.parent, nodes_.size() - 1));
        const NodePlan& parent = nodes_[node.parent];
        if (parent.tree != node.tree || parent.module != node.module)
            reject(index, formatText("its parent, {}, is in another module", node.parent));
    }

    void findRoots() {
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].parent == -1)
                roots_.push_back(node);
        }
        const auto key = [&](std::uint32_t node) {
            return std::pair(nodes_[node].tree, nodes_[node].module);
        };
        if (!std::ranges::is_sorted(roots_, {}, key))
            std::ranges::stable_sort(roots_, {}, key);
        const auto duplicate = std::ranges::adjacent_find(roots_, {}, key);
        if (duplicate != roots_.end())
            reject(duplicate[1], "its parent is missing: its module already has a root");
    }

    void groupNodesByModule(const Indices& order) {
        Indices moduleIndices;
        resizeForOverwrite(moduleIndices, nodes_.size());
        for (std::uint32_t module = 0; module < roots_.size(); ++module)
            moduleIndices[roots_[module]] = module;
        modules_.resize(roots_.size());
        for (const std::uint32_t node : order) {
            if (nodes_[node].parent != -1)
                moduleIndices[node] = moduleIndices[nodes_[node].parent];
            ++modules_[moduleIndices[node]].nodes.count;
        }
        std::uint32_t next = 0;
        for (Skeleton::Module& module : modules_) {
            module.nodes.first = next;
            next += std::exchange(module.nodes.count, 0);
        }
        resizeForOverwrite(grouped_, nodes_.size());
        for (const std::uint32_t node : order) {
            ForestRange& range = modules_[moduleIndices[node]].nodes;
            grouped_[range.first + range.count++] = node;
        }
    }

    std::span<const std::uint32_t> getNodes(std::uint32_t module) const {
        const ForestRange range = modules_[module].nodes;
        return std::span(grouped_).subspan(range.first, range.count);
    }

    /// Of two coincident nodes, the thicker becomes the parent. The choice must not depend on
    /// module ids, which Forest::plan() renumbers.
    bool isBetterParent(const Joint& joint, const Joint& other) const {
        const auto rank = [&](const Joint& candidate) {
            return std::tuple(nodes_[candidate.node].radius,
                              toMillimetres(getRoot(candidate.module).position));
        };
        return rank(joint) > rank(other);
    }

    void linkTree(std::uint32_t first, std::uint32_t end) {
        rootJoints_.clear();
        for (std::uint32_t module = first; module < end; ++module)
            rootJoints_.push_back({toMillimetres(getRoot(module).position), kNone, module});
        std::ranges::sort(rootJoints_, {}, [](const Joint& joint) {
            return std::tie(joint.position, joint.module);
        });

        // Most nodes are at no root, and this filter saves their binary search.
        std::bitset<kPositionHashCount> rootHashes;
        for (const Joint& root : rootJoints_)
            rootHashes.set(hashPosition(root.position));

        // The best parent for each position is stored at the index of the first root there.
        parentJoints_.assign(rootJoints_.size(), {{}, kNone, kNone});
        for (std::uint32_t module = first; module < end; ++module) {
            const Millimetres ownRoot = toMillimetres(getRoot(module).position);
            for (const std::uint32_t node : getNodes(module).subspan(1)) {
                const Joint joint = {toMillimetres(nodes_[node].position), node, module};
                if (!rootHashes[hashPosition(joint.position)])
                    continue;
                const auto root =
                    std::ranges::lower_bound(rootJoints_, joint.position, {}, &Joint::position);
                if (root == rootJoints_.end() || root->position != joint.position ||
                    joint.position == ownRoot)
                    continue;
                Joint& best = parentJoints_[root - rootJoints_.begin()];
                if (best.node == kNone || isBetterParent(joint, best))
                    best = joint;
            }
        }

        for (std::size_t root = 0, firstAtPosition = 0; root < rootJoints_.size(); ++root) {
            if (rootJoints_[root].position != rootJoints_[firstAtPosition].position)
                firstAtPosition = root;
            std::uint32_t& parent = modules_[rootJoints_[root].module].parent;
            parent = parentJoints_[firstAtPosition].module;
            if (parent == kNone && root != firstAtPosition)
                parent = rootJoints_[firstAtPosition].module;
        }
    }

    Skeleton sortModules() const {
        const Indices order = sortParentsFirst(
            modules_.size(), [&](std::uint32_t module) { return modules_[module].parent; },
            [&](std::uint32_t module) {
                reject(roots_[module], "its module and its ancestors form a cycle");
            });
        Indices outputIndices(modules_.size());
        Skeleton skeleton;
        skeleton.modules.reserve(modules_.size());
        reserveToFill(skeleton.nodes, nodes_.size());
        for (const std::uint32_t module : order) {
            outputIndices[module] = static_cast<std::uint32_t>(skeleton.modules.size());
            const std::uint32_t parent = modules_[module].parent;
            skeleton.modules.push_back({.parent = parent == kNone ? kNone : outputIndices[parent],
                                        .nodes = {static_cast<std::uint32_t>(skeleton.nodes.size()),
                                                  modules_[module].nodes.count}});
            const std::span<const std::uint32_t> nodes = getNodes(module);
            skeleton.nodes.insert(skeleton.nodes.end(), nodes.begin(), nodes.end());
        }
        return skeleton;
    }

    const ForestPlan& plan_;
    std::span<const NodePlan> nodes_;
    const Forest::NodeNamer& nameNode_;

    // Until sortModules(), modules are numbered by tree and then as the plan numbers them.
    Indices roots_;
    Indices grouped_;
    std::vector<Skeleton::Module> modules_;
    std::vector<Joint> rootJoints_;
    std::vector<Joint> parentJoints_;
};

} // namespace

Skeleton buildSkeleton(const ForestPlan& plan, const Forest::NodeNamer& nameNode) {
    return SkeletonBuilder(plan, nameNode).build();
}

} // namespace wildfire::forest
