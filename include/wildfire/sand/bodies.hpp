// Couples a host's 2D physics engine to the sand. Link wildfire::sand.
//
//     SandBodies bodies(sand);
//     const SandBodyId crate = bodies.add({SandShape::box(wood, 1.6F, 1.6F)});
//     // In each frame:
//     for (const SandBodyReport& body : bodies.update(motions).bodies)
//         engine.applyForce(body.id, body.force, body.torque);
//     engine.step();
//     sand.tick();
//
// Units are metres, seconds, radians and kilograms, for a world that is one metre deep. x runs
// right, y runs down, and a positive angle turns x towards y. The origin is the top left corner of
// the world's cell (0, 0).
#pragma once

#include <wildfire/sand.hpp>

namespace wildfire {

namespace sand {
class Solver;
}

/// Assigned in ascending order from 1.
using SandBodyId = std::uint32_t;

struct SandVector {
    float x = 0;
    float y = 0;

    bool operator==(const SandVector&) const = default;
};

WILDFIRE_FIELDS(SandVector, WILDFIRE_FIELD(x), WILDFIRE_FIELD(y))

struct SandBodySettings {
    float cellSize = 0.1F;
    float timeStep = 1.0F / 60; ///< For which the engine applies the forces of one update.
    float gravity = 9.8F;       ///< The engine's, along y.

    /// At its surface, a powder bears the weight of a layer of itself that is this deep.
    float bearingDepth = 1;

    bool outlines = true;  ///< Fills SandBodyUpdate::outlines.
    int maxPieceCells = 0; ///< A loose piece of at most this many cells becomes a body.
    int minPieceCells = 1; ///< A smaller one stays where it is.

    SandIdSet anchors = {kSandWall}; ///< What touches these, or the grid's edge, is never loose.
    SandIdSet ignored = {};          ///< Solids that belong to no outline and to no piece.

    bool operator==(const SandBodySettings&) const = default;
};

// Saves store the two sets apart from these.
// clang-format off
WILDFIRE_FIELDS(SandBodySettings,
    WILDFIRE_FIELD(cellSize, {0.001, 1000}, "m"),
    WILDFIRE_FIELD(timeStep, {0.0001, 1}, "s"),
    WILDFIRE_FIELD(gravity, {0, 1e5}, "m/s^2"),
    WILDFIRE_FIELD(bearingDepth, {0, 1e5}, "m"),
    WILDFIRE_FIELD(outlines),
    WILDFIRE_FIELD(maxPieceCells, {0, 262144}, "cells"),
    WILDFIRE_FIELD(minPieceCells, {1, 262144}, "cells"))
// clang-format on

/// The cells inside a polygon, or within `radius` of its edges: one point gives a circle, and two
/// give a capsule. Coordinates are in the body's frame.
struct SandShape {
    static constexpr int kMaxPoints = 256;
    static constexpr int kMaxExtent = 256; ///< In cells, from the body's origin along either axis.

    SandId material = kSandWall; ///< A solid, or kSandEmpty to cut a hole in the earlier shapes.
    std::vector<SandVector> points = {{}};
    float radius = 0;

    /// Centred on the body's origin.
    static SandShape box(SandId material, float width, float height) {
        const float x = width / 2;
        const float y = height / 2;
        return {material, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
    }
};

/// A body's state in the host's engine.
struct SandBodyMotion {
    SandBodyId id = 0;
    SandVector position = {}; ///< Of the body's origin.
    float angle = 0;
    SandVector velocity = {}; ///< Of the centre of mass.
    float angularVelocity = 0;
    float mass = 0;               ///< With 0 it displaces cells, but receives no force.
    float inertia = 0;            ///< About the centre of mass. With 0 it receives no torque.
    SandVector centreOfMass = {}; ///< In the body's frame.
};

// clang-format off
WILDFIRE_FIELDS(SandBodyMotion,
    WILDFIRE_FIELD(id),
    WILDFIRE_FIELD(position, {-1e13, 1e13}, "m"),
    WILDFIRE_FIELD(angle, {-1e9, 1e9}, "rad"),
    WILDFIRE_FIELD(velocity, {-1e9, 1e9}, "m/s"),
    WILDFIRE_FIELD(angularVelocity, {-1e9, 1e9}, "rad/s"),
    WILDFIRE_FIELD(mass, {0, 1e18}, "kg"),
    WILDFIRE_FIELD(inertia, {0, 1e30}, "kg m^2"),
    WILDFIRE_FIELD(centreOfMass, {-1e6, 1e6}, "m"))
// clang-format on

struct SandBodyReport {
    SandBodyId id = 0;
    SandVector position = {}; ///< With `angle`, where its cells are: the motion's, within a cell.
    float angle = 0;

    /// Buoyancy, drag and support, without gravity. They act at the centre of mass, and are 0 if
    /// the update had no motion for the body.
    SandVector force = {};
    float torque = 0;
    int liquidContacts = 0; ///< The edges of its cells that touch a liquid.
    int powderContacts = 0; ///< Those that rest on a powder.

    int cellCount = 0;        ///< Falls as it burns, melts or is erased. At 0 it stays listed.
    bool hasNewShape = false; ///< It is new, or has lost cells since the last update.

    /// Rectangles that cover its cells without overlap, in cells, in the body's frame.
    std::span<const SandRect> boxes = {};
};

/// From one corner of a cell to another, in cells of the world. Seen from `from`, with y down, the
/// solid is on the right.
struct SandSegment {
    SandPoint from = {};
    SandPoint to = {};

    bool operator==(const SandSegment&) const = default;
};

/// The surface of the solids, and of the grid's edge, that a tile's other cells touch. It leaves
/// out bodies, and is simplified by less than one cell.
struct SandOutline {
    SandPoint tile = {};                        ///< The tile's corner, in cells of the world.
    std::span<const SandSegment> segments = {}; ///< Path by path. They replace its earlier ones.
};

/// Its spans are valid until the next call of SandBodies, or the next restore.
struct SandBodyUpdate {
    std::span<const SandBodyReport> bodies = {}; ///< All of them, by ascending id.

    /// The end of `bodies`: the solid pieces that were cut loose since the last update.
    std::span<const SandBodyReport> pieces = {};

    std::span<const SandOutline> outlines = {}; ///< Of the tiles whose outline has changed.

    /// Discard every earlier outline. It is set in the first update, and after a change of the
    /// settings or a restore of the whole grid.
    bool replacesAllOutlines = false;
};

/// A view of a solver's rigid bodies. They belong to the solver, whose snapshots and checkpoints
/// include them. Use it from the thread that ticks, while the solver lives.
///
/// A body is a set of solid cells that the host moves. Between updates they are ordinary cells:
/// they hold liquids, conduct heat and burn.
class SandBodies {
public:
    explicit SandBodies(SandSim& sim);

    void configure(const SandBodySettings& settings);
    SandBodySettings settings() const;

    /// The body enters the grid at the first update that has a motion for it.
    SandBodyId add(std::span<const SandShape> shapes);
    SandBodyId add(std::initializer_list<SandShape> shapes) {
        return add(std::span(shapes.begin(), shapes.size()));
    }

    /// The next update erases the body's cells or, with `keepsCells`, leaves them as terrain.
    void remove(SandBodyId id, bool keepsCells = false);

    /// Moves the bodies that `motions` lists, displaces what is in their way, and computes their
    /// forces. It waits for the submitted ticks, and on a GPU makes one readback. The next tick
    /// writes the cells, before its other inputs. Throws if no tick has started since the last
    /// update.
    SandBodyUpdate update(std::span<const SandBodyMotion> motions);

private:
    sand::Solver* solver_;
};

} // namespace wildfire
