// The part of a floater that lies under a plane.
#pragma once

#include "water/floater_shape.hpp"

namespace wildfire::water {

struct Immersion {
    float volume = 0;
    Vector3 moment;  ///< `volume` times its centroid.
    float below = 0; ///< The floater's extent below its centre of mass, submerged or not.
    float above = 0;
};

/// The submerged points p, in the shape's axes, are those with dot(up, p) <= level.
Immersion computeImmersion(const FloaterShape& shape, Vector3 up, float level);

/// The same for one or more parts.
Immersion computeImmersion(std::span<const Part> parts, Vector3 up, float level);

} // namespace wildfire::water
