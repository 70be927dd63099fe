// The private validation functions. The public ones are declared with their types.
#pragma once

#include "water/vectors.hpp"

#include <wildfire/water.hpp>

namespace wildfire::water {

inline constexpr std::size_t kMaxBodies = 1024;
inline constexpr float kMinRotationLengthSquared = 1e-12F;

/// A fast path: true only for a valid motion, but not for every valid one.
inline bool isTriviallyValid(const Motion& motion) {
    const Vector3 sum =
        absolute(motion.position) + absolute(motion.velocity) + absolute(motion.angularVelocity);
    const float lengthSquared = squaredLength(motion.rotation);
    return sum.x + sum.y + sum.z + lengthSquared <=
               static_cast<float>(water_limits::kCoordinate.max) &&
           lengthSquared >= kMinRotationLengthSquared;
}

void validateSettings(const WaterSettings& settings);
void validateContent(const WaterContent& content);
void validateMoves(std::span<const FloaterMove> moves);
void validateProbes(std::span<const WaterProbe> probes);
void validateCamera(std::optional<Vector3> position);
void validateBodyAt(std::uint32_t index, const WaterBody& body);
void requireBody(std::uint32_t index, std::size_t bodyCount);

/// Also throws if the body is removed.
void requireBody(std::uint32_t index, const WaterContent& content);

} // namespace wildfire::water
