// The initial geometry of a forest, in flat arrays. None of this needs a GPU.
#pragma once

#include <wildfire/forest/plan.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace wildfire {

/// An index range in one of a Forest's arrays.
struct ForestRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct ForestTree {
    Species species = Species::Conifer;
    float moisture = 0;
    ForestPoint foot = {};
    float height = 0;
    float foliageMass = 0; ///< Dry.
    ForestRange modules = {};
};

/// A group of connected branches that is simulated as one unit.
struct ForestModule {
    static constexpr std::uint32_t kNoParent = 0xffffffff;

    std::uint32_t tree = 0;
    std::uint32_t parent = kNoParent; ///< Parents precede their children.
    ForestRange nodes = {};           ///< The first is its root.
    ForestRange edges = {};
    ForestRange neighbours = {}; ///< In Forest::adjacency: the parent if any, then the children.
    ForestPoint centre = {};     ///< Centroid of its surface.
    float reach = 0;             ///< From the centre to its farthest node.
    float area = 0;              ///< Of its wood, as is `volume`.
    float volume = 0;
    float woodMass = 0; ///< Dry, as is `foliageMass`.
    float foliageMass = 0;
};

struct ForestNode {
    ForestPoint position = {};
    float radius = 0;
};

WILDFIRE_FIELDS(ForestNode, WILDFIRE_FIELD(position), WILDFIRE_FIELD(radius))

/// A branch: a truncated cone between two nodes of one module.
struct ForestEdge {
    std::uint32_t from = 0; ///< The node nearer the root.
    std::uint32_t to = 0;
    std::uint32_t module = 0;
    bool leaves = false;
};

/// Immutable. Copies share their arrays.
class Forest {
public:
    /// Returns the source location of a node for error messages, such as "wood.ply, line 31".
    using NodeNamer = std::function<std::string(std::size_t node)>;

    /// Throws InvalidArgument, naming the node, for a cycle, a missing parent, a module with two
    /// roots, a tree with no node or a number out of range. Trees keep their indices in `plan`.
    explicit Forest(const ForestPlan& plan = {}, const NodeNamer& nameNode = {});

    std::span<const ForestTree> trees() const;
    std::span<const ForestModule> modules() const;
    std::span<const ForestNode> nodes() const;
    std::span<const ForestEdge> edges() const;
    std::span<const std::uint32_t> adjacency() const;

    /// With its size and every map filled in.
    const ForestGround& ground() const;

    /// Kilograms of wood and foliage, including their moisture.
    double mass() const;

    /// A plan that reproduces this forest, with every default resolved. Its nodes match nodes().
    ForestPlan plan() const;

    /// Defined only inside the library.
    struct Data;

private:
    std::shared_ptr<const Data> data_;
};

} // namespace wildfire
