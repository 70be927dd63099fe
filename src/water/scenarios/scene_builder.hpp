#pragma once

#include "base/random.hpp"

#include <wildfire/grid.hpp>
#include <wildfire/water/scene.hpp>

namespace wildfire::scene {

/// Builds a scene around one body of water, whose surface lies at y = 0.
class WaterSceneBuilder {
public:
    // The renderer selects an object's material by its colour.
    static constexpr Rgba kPine = {0.72F, 0.5F, 0.28F};
    static constexpr Rgba kOak = {0.5F, 0.31F, 0.16F};
    static constexpr Rgba kStone = {0.42F, 0.4F, 0.37F};
    static constexpr Rgba kTurf = {0.27F, 0.45F, 0.16F};
    static constexpr Rgba kRed = {0.86F, 0.1F, 0.08F};
    static constexpr Rgba kYellow = {0.98F, 0.8F, 0.08F};
    static constexpr Rgba kBlue = {0.1F, 0.34F, 0.8F};
    static constexpr Rgba kWhite = {0.92F, 0.93F, 0.95F};

    WaterSceneBuilder(std::string name, Size size, std::uint32_t seed, bool isPlanar);

    WaterBody& water() { return scene_.content.bodies.front(); }
    Size size() const { return size_; }
    std::uint32_t seed() const { return seed_; }

    /// Call it last: it removes the body, and finish() then adds no floor or walls.
    void replaceWater(FlowingWater flow);

    float drawUniform(float min, float max);

    /// `x` and `z` run from -1 to 1 across the water; `y` is in metres.
    Vector3 at(float x, float y, float z = 0) const;

    /// A random unoccupied position at height `y`, within `fraction` of the water's half-size from
    /// `centre`.
    Vector3 findFreePosition(float fraction, float y, Vector3 centre = {});

    static Quaternion makeRotation(Vector3 axis, float degrees);

    /// Each returns the new floater. The reference is valid until the next one is added.
    Floater& addFloater(std::string_view kind, std::vector<Hull> hulls, float density, Rgba colour,
                        Vector3 position);
    Floater& addCrate(Vector3 position, float side);
    Floater& addBarrel(Vector3 position);
    Floater& addBuoy(Vector3 position, Rgba colour);
    Floater& addLog(Vector3 position);
    Floater& addRaft(Vector3 position);
    Floater& addBoat(Vector3 position, float length, Rgba colour);

    /// Gives `floater` a random rotation and angular velocity.
    void randomizeRotation(Floater& floater);

    void addSolid(Hull hull, Rgba colour);

    /// Stands on the bed, and rises to `top`.
    void addRock(Vector3 top, float radius);
    void addHill(Vector3 top, float radius);

    void addEmitter(WaterEmitter emitter, float delaySeconds = 0);

    /// Adds an invisible floor and walls, which collide with floaters and are masked from the
    /// water.
    WaterScene finish() &&;

private:
    struct Ring {
        float y;
        float radius;
    };

    void addMound(Vector3 top, std::span<const Ring> rings, int sides, Rgba colour);

    WaterScene scene_;
    Size size_;
    std::uint32_t seed_;
    SeededRandom random_;
    std::vector<std::pair<Vector3, float>> occupied_; ///< Centres and radii.
};

} // namespace wildfire::scene
