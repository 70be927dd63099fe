// The hierarchy of a scene's nodes, and their world transforms.
#pragma once

#include "water/io/instancing.hpp"

#include <wildfire/water/objects.hpp>

#include <array>
#include <optional>

namespace wildfire::formats::scn {

/// A node's transform, composed with those of its ancestors.
struct WorldTransform {
    Transform transform = {}; ///< Its scale is not negative. With shear, it is the nearest.
    bool isMirrored = false;  ///< Its local x axis is negated.
    bool isSheared = false;   ///< It is rotated within a non-uniformly scaled parent.
    bool isVisible = true;
};

class NodeTree {
public:
    /// Throws on a cycle. `scene` must outlive it.
    explicit NodeTree(const ExpandedScene& scene);

    /// Every node, each after its parent.
    const std::vector<std::size_t>& getTopologicalOrder() const { return order_; }
    std::optional<std::size_t> getParent(std::size_t node) const { return nodes_[node].parent; }

    /// Whether it has `top_level`, and so ignores the transforms of its ancestors.
    bool isTopLevel(std::size_t node) const { return topLevel_[node]; }

    /// Throws if the transform is singular or out of range.
    WorldTransform getWorldTransform(std::size_t node) const;

    /// Transforms a hull of `node` to the unscaled axes of `body`, or without one to world space.
    Hull transformHull(Hull hull, std::size_t node, std::optional<std::size_t> body) const;

private:
    /// Columns of an affine matrix, kept free of the maths library's types.
    using Matrix = std::array<double, 12>;

    void sortTopologically();
    void composeTransforms();

    const SourceMap& sources_;
    const std::vector<Node>& nodes_;
    std::vector<std::size_t> order_;
    std::vector<Matrix> worldMatrices_;
    std::vector<bool> visible_;
    std::vector<bool> topLevel_;
};

/// Whether its type's name ends in 2D.
bool isPlanarNode(const Node& node);

} // namespace wildfire::formats::scn
