// The objects that a host adds to water. The host picks each id; queueing an id again replaces the
// object. 2D objects interact only with 2D water, and 3D objects only with 3D water.
#pragma once

#include <wildfire/water/space.hpp>

#include <array>
#include <optional>
#include <vector>

namespace wildfire {

namespace water_limits {
inline constexpr FieldRange kDrag = {1e-3, 100};
}

enum class FloaterId : std::uint32_t {};
enum class SolidId : std::uint32_t {};
enum class EmitterId : std::uint32_t {};

enum class HullShape {
    Box,
    Sphere,
    Cylinder,  ///< Along y.
    Convex,    ///< The convex hull of `points`.
    Rectangle, ///< This and the next two shapes are 2D: z is ignored, and thickness is 1 m.
    Circle,
    Polygon, ///< The convex hull of `points`.
    Mesh,    ///< `triangles` of `points`, open or closed, in 3D. Only a solid may have it.
};

WILDFIRE_ENUM_NAMES(HullShape, "box", "sphere", "cylinder", "convex", "rectangle", "circle",
                    "polygon", "mesh")

constexpr bool isPlanar(HullShape shape) {
    return shape >= HullShape::Rectangle && shape <= HullShape::Polygon;
}

struct Hull {
    static constexpr int kMaxConvexPoints = 1024;
    static constexpr int kMaxMeshTriangles = 1 << 20; ///< Also the limit of a Mesh's points.

    HullShape shape = HullShape::Box;
    Vector3 size = {1, 1, 1};         ///< Full side lengths or diameters, centred on the origin.
    std::vector<Vector3> points = {}; ///< Used instead of `size`.
    Transform transform = {};         ///< Within its floater, or for a solid within the world.

    /// For a Mesh: three indices into `points` for each triangle. Either winding works, if the
    /// triangles of a closed surface agree.
    std::vector<std::uint32_t> triangles = {};

    /// Metres. Above 0, a floater's hull is a shell that is open towards its own +y, and displaces
    /// the air in it until it floods. Not for a Sphere or a Circle.
    float wallThickness = 0;

    bool operator==(const Hull&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Hull,
    WILDFIRE_FIELD(shape), WILDFIRE_FIELD(size), WILDFIRE_FIELD(points), WILDFIRE_FIELD(transform),
    WILDFIRE_FIELD(triangles), WILDFIRE_FIELD(wallThickness, {0, 1e5}, "m"))
// clang-format on

/// In world axes.
struct Motion {
    Vector3 position = {}; ///< Of the floater's origin.
    Quaternion rotation = {};
    Vector3 velocity = {};        ///< Of its centre of mass.
    Vector3 angularVelocity = {}; ///< Radians a second; in 2D, z alone.

    bool operator==(const Motion&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Motion,
    WILDFIRE_FIELD(position, water_limits::kCoordinate, "m"),
    WILDFIRE_FIELD(rotation, water_limits::kCoordinate),
    WILDFIRE_FIELD(velocity, water_limits::kCoordinate, "m/s"),
    WILDFIRE_FIELD(angularVelocity, water_limits::kCoordinate, "rad/s"))
// clang-format on

/// A rigid body of the host's physics engine. The solver computes forces on it, but never moves it.
struct Floater {
    FloaterId id = {};
    std::vector<Hull> hulls = {Hull{}}; ///< All 2D or all 3D. They should not overlap.
    float density = 1;                  ///< Of its material, relative to water.

    /// Kilograms, as in the host's engine. It scales the forces, and so never changes the motion.
    /// Defaults to density times the volume of its material.
    std::optional<float> mass = {};

    std::optional<Vector3> centreOfMass = {}; ///< In local axes; defaults to the hulls' centroid.
    Motion motion = {};
    LayerFilter collision = {};
    Rgba colour = {0.72F, 0.5F, 0.28F, 1}; ///< For a renderer.

    /// Multiplies the water's drag on motion along the local x, y and z. The default follows the
    /// hulls: it is 1 for a cube or a sphere, and down to 1/32 along a boat.
    std::optional<Vector3> drag = {};

    float angularDrag = 1; ///< Multiplies the water's drag on rotation.

    /// The fraction of its open hulls that water fills. Each tick updates it.
    float flooded = 0;

    /// A sensor, such as a character, only gets events: it has no force or wake, and is not drawn.
    bool sensor = false;

    bool operator==(const Floater&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Floater,
    WILDFIRE_FIELD(id),
    WILDFIRE_FIELD(hulls),
    WILDFIRE_FIELD(density, {1e-4, 1e5}),
    WILDFIRE_FIELD(mass, {1e-12, 1e15}, "kg"),
    WILDFIRE_FIELD(centreOfMass, water_limits::kOffset, "m"),
    WILDFIRE_FIELD(motion),
    WILDFIRE_FIELD(collision),
    WILDFIRE_FIELD(colour),
    WILDFIRE_FIELD(drag, water_limits::kDrag),
    WILDFIRE_FIELD(angularDrag, water_limits::kDrag),
    WILDFIRE_FIELD(flooded, water_limits::kFraction),
    WILDFIRE_FIELD(sensor))
// clang-format on

/// A floater's current pose and velocity, which hold until its next move.
struct FloaterMove {
    FloaterId id = {};
    Motion motion = {};

    bool operator==(const FloaterMove&) const = default;
};

WILDFIRE_FIELDS(FloaterMove, WILDFIRE_FIELD(id), WILDFIRE_FIELD(motion))

/// The mass properties that the solver uses for a floater. Give the host's engine the same.
struct MassProperties {
    float volume = 0; ///< Includes the air in its open hulls.
    float mass = 0;
    Vector3 centre = {};                 ///< In the floater's axes, as is the inertia.
    std::array<Vector3, 3> inertia = {}; ///< The tensor's rows, about the centre.
};

MassProperties massProperties(const Floater& floater);

/// A static shape. Through the surface it is a coast, and under it a shallow.
struct WaterSolid {
    SolidId id = {};
    Hull hull = {};
    LayerFilter collision = {};
    Rgba colour = {0.42F, 0.4F, 0.34F, 1}; ///< For a renderer.

    bool operator==(const WaterSolid&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterSolid,
    WILDFIRE_FIELD(id), WILDFIRE_FIELD(hull), WILDFIRE_FIELD(collision), WILDFIRE_FIELD(colour))
// clang-format on

enum class EmitterProfile {
    Lift,      ///< Upwards.
    Explosion, ///< Outwards, and always a pulse.
    Current,   ///< Along the first of `vectors`, or along x.
    Vortex,    ///< Anticlockwise about y, or about z in 2D, and slightly inwards.
    Custom,    ///< `vectors`, spread evenly from the centre to the radius, and interpolated.
};

WILDFIRE_ENUM_NAMES(EmitterProfile, "lift", "explosion", "current", "vortex", "custom")

/// Accelerates floaters, in water or not, by strength * (1 - distance / radius)^falloff, and makes
/// wakes in the water within `radius`. Its age resets whenever it is queued.
struct WaterEmitter {
    EmitterId id = {};
    EmitterProfile profile = EmitterProfile::Lift;
    bool planar = false; ///< 2D.
    Vector3 position = {};
    float radius = 8;
    float strength = 1; ///< Metres a second, added each second, or at once by a pulse.
    float falloff = 1;
    float duration = 0;                ///< Seconds until it removes itself; 0 is never.
    bool pulse = false;                ///< It acts once, as an impulse, and then removes itself.
    float interval = 0;                ///< Seconds; above 0, a pulse repeats instead.
    std::vector<Vector3> vectors = {}; ///< In world axes. Their lengths multiply the strength.
    bool affectBodies = true;
    bool affectWater = true;
    bool enabled = true;
    LayerFilter collision = {};

    bool operator==(const WaterEmitter&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterEmitter,
    WILDFIRE_FIELD(id),
    WILDFIRE_FIELD(profile),
    WILDFIRE_FIELD(planar),
    WILDFIRE_FIELD(position, water_limits::kCoordinate, "m"),
    WILDFIRE_FIELD(radius, water_limits::kLength, "m"),
    WILDFIRE_FIELD(strength, water_limits::kOffset),
    WILDFIRE_FIELD(falloff, water_limits::kFactor),
    WILDFIRE_FIELD(duration, {0, 1e7}, "s"),
    WILDFIRE_FIELD(pulse),
    WILDFIRE_FIELD(interval, {0, 1e7}, "s"),
    WILDFIRE_FIELD(vectors, water_limits::kOffset),
    WILDFIRE_FIELD(affectBodies),
    WILDFIRE_FIELD(affectWater),
    WILDFIRE_FIELD(enabled),
    WILDFIRE_FIELD(collision))
// clang-format on

/// One impulse on the surface of any water within `radius`, such as from a footstep or a bullet.
struct Splash {
    Vector3 position = {};
    float radius = 1;
    float depth = 0.2F;   ///< Roughly that of the crater, in metres. Below 0 it raises a mound.
    float foam = 0.5F;    ///< 0 to 1.
    float cavitation = 0; ///< 0 to 1; at 1 the crater is twice as deep.
    bool planar = false;  ///< 2D.
    LayerFilter collision = {};

    bool operator==(const Splash&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Splash,
    WILDFIRE_FIELD(position, water_limits::kCoordinate, "m"),
    WILDFIRE_FIELD(radius, water_limits::kLength, "m"),
    WILDFIRE_FIELD(depth, water_limits::kOffset, "m"),
    WILDFIRE_FIELD(foam, water_limits::kFraction),
    WILDFIRE_FIELD(cavitation, water_limits::kFraction),
    WILDFIRE_FIELD(planar),
    WILDFIRE_FIELD(collision))
// clang-format on

/// Each throws InvalidArgument, naming the field. They need no GPU.
void validate(const Floater& floater);
void validate(const WaterSolid& solid);
void validate(const WaterEmitter& emitter);
void validate(const Splash& splash);

} // namespace wildfire
