// The interface to a physics engine. Each engine's headers stay in its own source file.
#pragma once

#include <wildfire/water/scene.hpp>

#include <memory>
#include <span>

namespace wildfire::rigid {

inline constexpr float kStepSeconds = 1.0F / kWaterTicksPerSecond;

/// The limit of linear and angular speed, in m/s and rad/s. Ordinary scenes stay far below it.
inline constexpr float kMaxSpeed = 500;

struct DynamicBody {
    const Floater& floater;
    const RigidBody& body;
    Motion motion;
};

struct StaticBody {
    const WaterSolid& solid;
    Contact contact;
};

/// The ground of flowing water: a height at the centre of each cell, row by row.
struct HeightMap {
    Vector3 origin = {}; ///< As in FlowingWater, like the next three.
    int columns = 0;
    int rows = 0;
    float cellSize = 1;
    std::vector<float> heights = {};

    bool operator==(const HeightMap&) const = default;
};

/// All 2D or all 3D. An engine keeps a reference only to the height maps.
struct WorldDefinition {
    float gravity = 0;
    std::vector<DynamicBody> dynamicBodies = {};
    std::vector<StaticBody> staticBodies = {};
    std::span<const HeightMap> heightMaps = {}; ///< 3D.
};

/// Deterministic for equal definitions and calls. `part` is an index into
/// WorldDefinition::dynamicBodies.
class PhysicsEngine {
public:
    virtual ~PhysicsEngine() = default;

    /// At the centre of mass, for the next step.
    virtual void applyForce(std::size_t part, Vector3 force, Vector3 torque) = 0;
    virtual void step() = 0;
    virtual Motion getMotion(std::size_t part) const = 0;
};

/// Each throws InvalidArgument in a build without the engines.
std::unique_ptr<PhysicsEngine> makeBulletEngine(const WorldDefinition& world);
std::unique_ptr<PhysicsEngine> makeBox2dEngine(const WorldDefinition& world);

} // namespace wildfire::rigid
