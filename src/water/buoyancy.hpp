// The forces on one floater. They are for an engine that adds a tick's force to the velocity and
// then moves the body, and they keep it stable however light or small the body is.
#pragma once

#include "water/immersion.hpp"

#include <wildfire/water.hpp>

namespace wildfire::water {

inline constexpr float kTickSeconds = 1.0F / kWaterTicksPerSecond;

/// The level of detail of a floater's forces, by distance from the camera.
struct DistanceLod {
    float scale = 1;    ///< Multiplies the wave, flow and drag forces.
    float deadZone = 0; ///< Smaller accelerations, in m/s^2, are dropped.
};

inline DistanceLod getDistanceLod(float distance) {
    struct Breakpoint {
        float distance;
        DistanceLod lod;
    };
    constexpr std::array<Breakpoint, 3> kBreakpoints = {
        {{128, {1, 0}}, {384, {0.75F, 0.05F}}, {896, {0.4F, 0.2F}}}};
    constexpr DistanceLod kFarLod = {0.25F, 0.5F};
    if (distance <= kBreakpoints.front().distance)
        return kBreakpoints.front().lod;
    if (distance > kBreakpoints.back().distance)
        return kFarLod;
    const std::size_t next = distance > kBreakpoints[1].distance ? 2 : 1;
    const auto [nearDistance, from] = kBreakpoints[next - 1];
    const auto [farDistance, to] = kBreakpoints[next];
    const float along = (distance - nearDistance) / (farDistance - nearDistance);
    return {from.scale + (to.scale - from.scale) * along,
            from.deadZone + (to.deadZone - from.deadZone) * along};
}

/// FloaterShape::dragAnisotropy in world axes. Horizontal and vertical drag are not coupled.
struct DragAnisotropy {
    float xx = 0;
    float xz = 0;
    float zz = 0;
    float yy = 0;
};

inline DragAnisotropy rotateAnisotropy(const Matrix& local, const Matrix& rotation) {
    const Vector3 worldX = {rotation.x.x, rotation.y.x, rotation.z.x};
    const Vector3 worldZ = {rotation.x.z, rotation.y.z, rotation.z.z};
    const Vector3 alongX = local * worldX;
    const float xx = dot(worldX, alongX);
    const float zz = dot(worldZ, local * worldZ);
    return {xx, dot(worldZ, alongX), zz, local.x.x + local.y.y + local.z.z - xx - zz};
}

/// The state of a partly or fully submerged floater, in world axes.
struct BuoyancyInput {
    float fraction = 0; ///< The submerged fraction of its volume.
    float draft = 0;    ///< The depth of its lowest point.
    Vector3 moment;     ///< `fraction` times the centre of buoyancy, from the centre of mass.
    Vector3 velocity;   ///< Relative to the water.
    Vector3 spin;
    Vector3 angularMomentum;
    float perDensity = 0; ///< FloaterShape::perDensity, with any water that it has taken in.
    float buoyancy = 0;
    float drag = 0;
    DragAnisotropy anisotropy;
    float wakeGain = 0; ///< Wake height over heave amplitude; 0 if fully submerged.
};

struct BuoyancyResult {
    Vector3 acceleration;
    Vector3 torque;
};

/// The extra vertical drag that removes the energy which the floater puts into its wake. Readback
/// latency means that the wake itself cannot damp the heave, and may even amplify it.
inline float getWakeDrag(const BuoyancyInput& input) {
    // Reflections from neighbours and coasts return more energy than one wake holds.
    constexpr float kReflectionMargin = 1.75F;
    const float frequencyRatio = std::sqrt(input.buoyancy * input.perDensity);
    return std::max(
        kReflectionMargin * input.wakeGain * input.buoyancy * frequencyRatio - input.drag, 0.0F);
}

/// The x and z of the acceleration from one implicit step, which divides the velocity by the matrix
/// 1 + rate * (1 + anisotropy).
inline Vector3 computeHorizontalDrag(const BuoyancyInput& input, float rate) {
    const Vector3 velocity = input.velocity;
    const float loss = rate / (1 + rate);
    const float xx = loss * input.anisotropy.xx;
    const float xz = loss * input.anisotropy.xz;
    const float zz = loss * input.anisotropy.zz;
    const float extraX = xx * velocity.x + xz * velocity.z;
    const float extraZ = xz * velocity.x + zz * velocity.z;
    const float scale = kWaterTicksPerSecond / ((1 + rate) * ((1 + xx) * (1 + zz) - xz * xz));

    // Adding 0 turns -0 into 0, so that no anisotropy leaves every bit of the isotropic term.
    return velocity * -(loss * kWaterTicksPerSecond) -
           Vector3{((1 + zz) * extraX - xz * extraZ) * scale + 0.0F, 0,
                   ((1 + xx) * extraZ - xz * extraX) * scale + 0.0F};
}

inline BuoyancyResult computeBuoyancy(const FloaterProperties& shape, const BuoyancyInput& input,
                                      DistanceLod lod, float gravity) {
    // A spring whose stiffness times the squared time step exceeds this is integrated implicitly.
    // Softer ones stay explicit, since implicit integration would damp them.
    constexpr float kMaxExplicitStiffness = 0.1F;

    // The maximum heave and roll stiffness of a hull, relative to a flat box.
    constexpr float kHeaveMargin = 2;
    constexpr float kRollMargin = 8;
    constexpr float kAngularDragRatio = 0.6F;

    const float fullLift = gravity * input.buoyancy * input.perDensity;
    const float lift = fullLift * input.fraction;
    const float stiffness = lift * (kTickSeconds * kTickSeconds) / input.draft;

    // Drag scales with the displaced water and with the hull's natural frequency, so that hulls of
    // every size settle in the same number of oscillations.
    const float perThickness = 1 / shape.thickness;
    const float naturalFrequency = std::sqrt(gravity * perThickness);
    const float dragFactor =
        input.drag * lod.scale * input.fraction * input.perDensity * kTickSeconds;
    const float speed = length(input.velocity);
    const float rate = dragFactor * (naturalFrequency + speed * perThickness);
    const bool isInDeadZone = rate * speed < lod.deadZone * kTickSeconds;
    Vector3 acceleration = computeHorizontalDrag(input, isInDeadZone ? 0 : rate);

    // The term that damps heave is the same for every hull.
    const float verticalRate =
        dragFactor * (naturalFrequency + speed * perThickness * (1 + input.anisotropy.yy));
    const float dragRate = isInDeadZone ? 0 : verticalRate;

    // Drag is implicit. It also acts on this tick's lift, which is large for a light hull.
    const float speedGain = (lift - gravity) * kTickSeconds;
    const float springDamping = std::max(kHeaveMargin * stiffness - kMaxExplicitStiffness, 0.0F);
    const float predictedSpeedY =
        input.velocity.y + (springDamping > 0 ? speedGain : std::max(speedGain, 0.0F));
    const float wakeDrag = getWakeDrag(input) * lod.scale * input.fraction * input.perDensity *
                           kTickSeconds * naturalFrequency;
    const float verticalDragPerSecond = (dragRate + springDamping + wakeDrag) /
                                        (1 + dragRate + springDamping + wakeDrag) *
                                        kWaterTicksPerSecond;
    acceleration.y = lift - predictedSpeedY * verticalDragPerSecond;

    const float rollStiffness =
        kRollMargin * stiffness + lift * shape.ballastFactor * (kTickSeconds * kTickSeconds);
    const float angularDamping =
        kAngularDragRatio * shape.angularDrag * dragFactor *
            (naturalFrequency + length(input.spin)) +
        std::max(rollStiffness - kRollMargin / kHeaveMargin * kMaxExplicitStiffness, 0.0F);
    const Vector3 righting = Vector3{-input.moment.z, 0, input.moment.x} * (fullLift * shape.mass);
    const Vector3 braking = input.angularMomentum * (angularDamping * kWaterTicksPerSecond);
    return {acceleration, (righting - braking) * (1 / (1 + angularDamping))};
}

} // namespace wildfire::water
