// The accelerations and wakes of emitters and splashes.
#pragma once

#include "water/ripple_inputs.hpp"

namespace wildfire::water {

/// Whether an emitter acts on the tick at which it is `age` ticks old, and whether that is its
/// last.
bool isActiveAt(const WaterEmitter& emitter, std::uint64_t age);
bool expiresAt(const WaterEmitter& emitter, std::uint64_t age);

/// The acceleration over this tick of a floater at `position`. Empty outside the emitter's radius.
std::optional<Vector3> getEmitterAcceleration(const WaterEmitter& emitter, Vector3 position);

/// The properties of the water that shape the wake of an emitter or a splash.
struct WakeMedium {
    float depth = 0;
    float cellSize = 0;
    float waveSpeed = 0;
    float wakeStrength = 0;
    float foamStrength = 0;
};

/// `gap`, the distance from the centre to the surface, must be below the radius.
Wake computeWake(const WaterEmitter& emitter, std::uint64_t age, const WakeMedium& medium,
                 float gap);
Wake computeWake(const Splash& splash, const WakeMedium& medium, float gap);

void addWakes(const WaterEmitter& emitter, std::uint64_t age, std::span<const BodyGrid> grids,
              RippleInputs& rippleInputs);
void addWakes(const Splash& splash, std::span<const BodyGrid> grids, RippleInputs& rippleInputs);

} // namespace wildfire::water
