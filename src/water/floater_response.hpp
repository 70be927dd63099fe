// A floater's forces and wake, from its motion and the water around it. This is scalar code without
// side effects, which cpu/floater_kernels.cpp vectorises over floaters.
#pragma once

#include "water/buoyancy.hpp"
#include "water/ripple_inputs.hpp"

namespace wildfire::water {

/// Metres a second. Slower floaters leave no wake, so that water can come to rest.
inline constexpr float kMinWakeSpeed = 0.1F;

/// A wake's height over the distance that a floater travels in one radian of heave. The wake raises
/// the water ahead of the hull, which decelerates it.
inline constexpr float kWakeGain = 0.15F;
inline constexpr float kWakeRadiusPerBreadth = 1.8F;
inline constexpr float kBowWaveGain = 3;

/// Foam starts at the first of these Froude numbers, and is full at the second.
inline constexpr float kFoamFroude = 0.15F;
inline constexpr float kFullFoamFroude = 0.9F;

/// The water at a floater, as a plane and a velocity.
struct WaterPlane {
    DistanceLod lod;
    float level = 0; ///< The water's height above the centre of mass.
    Vector3 up;      ///< The plane's normal. Its y is 1, so distances along it are heights.
    Vector3 steadyFlow;
    Vector3 rippleFlow;
    float buoyancy = 0;
    float drag = 0;
    float wakeGain = 0; ///< See BuoyancyInput.
};

/// The water in an open hull. The host's engine does not know its mass, so the forces are scaled to
/// give the acceleration of both together.
struct FloodLoad {
    float massRatio = 0;  ///< Over the floater's own mass.
    Vector3 commonCentre; ///< Of both masses, from the floater's centre of mass.
};

/// For a wakeStrength of 1.
struct FloaterWake {
    Wake wake;                  ///< Its radius is 0 if there is none.
    float pressurePerSpeed = 0; ///< For each m/s of heave.
};

struct FloaterResponse {
    BuoyancyResult buoyancy;
    float submerged = 0;
    FloaterWake wake;
};

inline Vector3 getCentreOfMass(const FloaterProperties& shape, Vector3 position,
                               const Matrix& rotation) {
    return flatten(position + rotation * shape.centre, shape.isPlanar());
}

inline BuoyancyInput makeBuoyancyInput(const FloaterProperties& shape, const Motion& motion,
                                       const Matrix& rotation, const WaterPlane& water,
                                       const Immersion& immersion, const FloodLoad& load) {
    const float perVolume = 1 / shape.volume;
    const float fraction = std::min(immersion.volume * perVolume, 1.0F);
    return {.fraction = fraction,
            .draft = water.level + immersion.below,
            .moment = rotation * immersion.moment * perVolume - load.commonCentre * fraction,
            .velocity =
                flatten(motion.velocity, shape.isPlanar()) - water.steadyFlow - water.rippleFlow,
            .spin = motion.angularVelocity,
            .angularMomentum =
                rotation * (shape.inertia * multiplyTransposed(rotation, motion.angularVelocity)),
            .perDensity = shape.perDensity / (1 + load.massRatio),
            .buoyancy = water.buoyancy,
            .drag = water.drag,
            .anisotropy = rotateAnisotropy(shape.dragAnisotropy, rotation),
            .wakeGain = water.level < immersion.above ? water.wakeGain : 0};
}

/// `topDepth` is that of the floater's highest point.
inline FloaterWake computeFloaterWake(const FloaterProperties& shape, const BuoyancyInput& input,
                                      Vector3 rippleFlow, float topDepth, float gravity) {
    // Excludes the ripples' flow, which would create positive feedback.
    const Vector3 velocity = input.velocity + rippleFlow;
    const float speed = length(velocity);
    const float surfaceProximity = std::min(1 - topDepth / shape.thickness, 1.0F);
    const bool hasWake = speed > kMinWakeSpeed && surfaceProximity > 0;

    // A light floater heaves faster, and moves less water.
    const float keelDepth = shape.thickness * std::min(input.fraction, 1 / input.perDensity);
    const float heaveTime = std::sqrt(keelDepth / gravity);
    const float height =
        std::min(kWakeGain * (speed - kMinWakeSpeed) * heaveTime, shape.thickness / 2);
    const float pressurePerSpeed = surfaceProximity * height / speed;
    const Vector3 displacement = velocity * pressurePerSpeed;
    const float froude = speed / std::sqrt(gravity * shape.thickness);
    const float foam = (froude - kFoamFroude) * (1 / (kFullFoamFroude - kFoamFroude));
    return {{.radius = hasWake ? kWakeRadiusPerBreadth * shape.breadth : 0,
             .pressure = displacement.y,
             .tilt = Vector3{displacement.x, 0, displacement.z} * -kBowWaveGain,
             .foam = surfaceProximity * std::min(std::max(foam, 0.0F), 1.0F)},
            pressurePerSpeed};
}

} // namespace wildfire::water
