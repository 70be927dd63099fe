// Converts the properties of flowing water to the fixed-point parameters of its rule. It uses only
// exactly specified IEEE 754 operations, so every machine gets the same parameters.
#pragma once

#include "water/flow/layout.h"

#include <wildfire/water/flow.hpp>

namespace wildfire::flow {

/// A depth for each tick, which may be a fraction of a unit.
class DepthRate {
public:
    DepthRate() = default;
    explicit DepthRate(double metresPerSecond);

    /// The whole units that are due on `tick`. Over time they add up to the rate.
    int getAmount(std::uint64_t tick) const;

private:
    std::uint64_t unitsPerPeriod_ = 0;
};

/// The parameters of one body.
struct Scheme {
    int substeps = 1;
    double velocityUnitsPerSpeed = 0; ///< The velocity word of 1 m/s.
    FlowParams params = {};           ///< Without the members that change with each substep.
    DepthRate rain;
    DepthRate evaporation;

    FlowParams getSubstepParams(std::uint64_t tick, int substep) const;
};

Scheme makeScheme(const FlowingWater& flow, float gravity);

} // namespace wildfire::flow
