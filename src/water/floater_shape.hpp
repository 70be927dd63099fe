// The geometry and mass properties that the solver derives from hulls.
#pragma once

#include "water/convex.hpp"
#include "water/vectors.hpp"

#include <memory>

namespace wildfire::water {

enum class PartKind { Cube, Sphere, Cylinder, Mesh };

/// The members of a Part that are numbers.
struct PartFrame {
    float volume = 0;
    Vector3 centre;
    Matrix axes;
};

/// A hull: a unit shape (-1 to 1 on each axis) or a mesh, transformed by `axes` and `centre`.
struct Part {
    PartKind kind = PartKind::Cube;
    float volume = 0;
    Vector3 centre; ///< Its centroid, which is the origin of a mesh too.
    Matrix axes;    ///< Orthogonal. A cylinder's axis is the second.
    std::shared_ptr<const ConvexMesh> mesh;

    PartFrame getFrame() const { return {volume, centre, axes}; }
};

/// The volume is 0 if the hull's points are coplanar.
Part makeHullPart(const Hull& hull);

/// The support function: the part's extent from its centre along `direction`, times its length.
float getSupportDistance(const Part& part, Vector3 direction);

Bounds getPartBounds(const Part& part);

struct Cavity;

/// A floater's mass and dimensions, in its own axes. It has only 32-bit members, for a LaneArray.
struct FloaterProperties {
    float planarFlag = 0; ///< 1 in 2D.
    Vector3 centre;       ///< Of mass, from the floater's origin.
    float volume = 0;     ///< Includes the cavity.
    float mass = 0;
    Matrix inertia;
    float breadth = 0;    ///< The radius of its waterplane when it lies flat.
    float thickness = 0;  ///< The characteristic length for drag; a cube's side.
    float perDensity = 0; ///< 1 / the mean density of `volume`.

    /// The distance from its centroid to its centre of mass, over its minimum squared radius of
    /// gyration. It sets the rotational stiffness under water.
    float ballastFactor = 0;

    Matrix dragAnisotropy; ///< The drag tensor minus the identity.
    float angularDrag = 1;

    bool isPlanar() const { return planarFlag != 0; }
};

/// Adds a floater's hulls, with its centre of mass as the origin.
struct FloaterShape : FloaterProperties {
    float radius = 0; ///< Of its bounding sphere.
    Part first;       ///< Inline, so that a single-hull floater needs no indirection.
    std::vector<Part> others;
    std::shared_ptr<const Cavity> cavity; ///< Null unless a hull is open.
};

FloaterShape makeFloaterShape(const Floater& floater);

} // namespace wildfire::water
