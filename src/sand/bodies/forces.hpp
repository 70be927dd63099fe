// The buoyancy, drag and support of a body, in fixed point.
//
// Time is counted in the host's steps, and mass in densities times cells. An impulse is divided by
// the body's mass, so it is a change of velocity.
#pragma once

#include "sand/bodies/body.hpp"
#include "sand/bodies/tile_cache.hpp"

namespace wildfire::sand {

/// One cell a step, or one radian a step, in the unit of velocities and impulses.
inline constexpr std::int64_t kUnitSpeed = 1 << 20;

/// One cell, in the unit of lengths.
inline constexpr std::int64_t kUnitLength = 1 << 8;

/// The forces read no cell farther than this from a body.
inline constexpr int kForceReach = 16;

struct BodyVelocity {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t angular = 0;
};

struct FixedMotion {
    BodyPose pose = {};
    SandPoint offset = {};        ///< The exact position minus the pose's, as a length.
    std::int64_t angleOffset = 0; ///< The same for the angle, in radians times kUnitSpeed.
    SandPoint centreOfMass = {};  ///< A length, in the body's frame.
    BodyVelocity velocity = {};
    std::int64_t mass = 0;
    std::int64_t gyration = 0; ///< Inertia per mass, in cells squared times kUnitLength; or 0.
};

struct FixedSettings {
    std::int64_t gravity = 0;      ///< The speed that a step adds.
    std::int64_t waveSpeed = 0;    ///< The square root of gravity times one cell.
    std::int64_t bearingDepth = 0; ///< A length.
};

struct BodyImpulse {
    BodyVelocity change = {};
    int liquidContacts = 0;
    int powderContacts = 0;
};

class ForceSolver {
public:
    /// `cache` holds the body at the motion's pose, with the cells of all bodies marked as owned.
    BodyImpulse solve(const Body& body, const FixedMotion& motion, const FixedSettings& settings,
                      const TileCache& cache);

    std::uint64_t getHeapBytes() const;

private:
    class Step;

    /// The extent of the body in one row of the world.
    struct Row {
        int left = 0;
        int right = -1;
        int powderDepth = 0; ///< The rows down to this one that have powder at their sides.
    };

    /// An edge of a cell that faces a powder.
    struct Contact {
        SandPoint normal = {}; ///< Out of the body.
        SandPoint arm = {};    ///< From the centre of mass, as a length.
        int row = 0;
        int density = 0;
        int packing = 0; ///< How many of the next cells back the powder up.
        std::int64_t maxSpeed = 0;
        std::int64_t maxImpulse = 0;
        std::int64_t impulse = 0;
        std::int64_t frictionImpulse = 0;
    };

    std::vector<Row> rows_;
    std::vector<Contact> contacts_;
};

} // namespace wildfire::sand
