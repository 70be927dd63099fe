#pragma once

#include <wildfire/water/objects.hpp>

namespace wildfire::water {

/// Whether `solid` stands for the ground of a world's grid: a transparent, unrotated box, as
/// addLake and addShore make them.
inline bool isLand(const WaterSolid& solid) {
    return solid.colour.alpha == 0 && solid.hull.shape == HullShape::Box &&
           solid.hull.transform.rotation == Quaternion();
}

} // namespace wildfire::water
