// Converts between a host's floating-point units and the fixed point of the bodies. Only these
// functions round, with operations that IEEE 754 defines exactly.
#pragma once

#include "sand/bodies/forces.hpp"

namespace wildfire::sand {

/// A pose's coordinates are within this of 0: a little more than any window reaches.
inline constexpr int kMaxPoseCoordinate = SandSettings::kMaxWorldCoordinate + (1 << 20);

FixedSettings toFixedSettings(const SandBodySettings& settings);

/// Throws if a value is out of range.
FixedMotion toFixedMotion(const SandBodyMotion& motion, const Body& body,
                          const SandBodySettings& settings);

/// Without forces.
SandBodyReport makeBodyReport(const Body& body, const SandBodySettings& settings);

void setForces(SandBodyReport& report, const BodyImpulse& impulse, const SandBodyMotion& motion,
               const SandBodySettings& settings);

} // namespace wildfire::sand
