// Appends one tree's modules to a ForestPlan.
#pragma once

#include "base/random.hpp"

#include <wildfire/forest/plan.hpp>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace wildfire::scene {

using glm::vec3;

inline constexpr vec3 kUp = {0, 1, 0};
inline constexpr float kTwoPi = 6.2831853F;

/// Successive rotations by this angle leave no two limbs above each other.
inline constexpr float kGoldenAngle = 2.3999632F;

float drawUniform(SeededRandom& random, float min, float max);

/// A random point in the cube from -1 to 1.
vec3 drawVector(SeededRandom& random);

/// The horizontal unit vector at `angle` radians.
vec3 getHorizontalDirection(float angle);

/// An index into ForestPlan::nodes.
using NodeIndex = std::int32_t;

/// A twig with side twigs, all in leaf.
struct Spray {
    vec3 direction;
    float length = 0;
    float radius = 0;
    float tipRadius = 0;
    int branches = 1;
    bool isFlat = false; ///< Its side twigs lie left and right, as a conifer's do.
};

/// A quadratic Bezier curve with the control point `bend`.
struct LimbCurve {
    vec3 start;
    vec3 bend;
    vec3 tip;

    vec3 at(float t) const;
    vec3 direction(float t) const;
};

/// A conifer limb from `start`, at the fraction `up` of the crown's height. Low limbs sag.
LimbCurve makeConiferLimb(vec3 start, vec3 outward, float up);

class TreeBuilder {
public:
    /// Adds the tree to the plan.
    TreeBuilder(ForestPlan& plan, const TreePlan& tree);

    /// Each starts a module, and returns its root.
    NodeIndex addRoot(vec3 foot, float radius);
    NodeIndex fork(NodeIndex from, float radius) { return addRoot(getPosition(from), radius); }

    /// Adds a branch to the module of `from`, and returns its end.
    NodeIndex extend(NodeIndex from, vec3 to, float radius, bool leaves = false);

    void addSpray(NodeIndex from, const Spray& spray, SeededRandom& random);

    vec3 getPosition(NodeIndex joint) const;
    int branches() const { return branches_; }

private:
    NodeIndex add(NodePlan node, vec3 position);

    ForestPlan& plan_;
    std::uint32_t tree_;
    std::uint32_t modules_ = 0;
    int branches_ = 0;
};

} // namespace wildfire::scene
