// How a floater's drag depends on the direction of its motion.
#pragma once

#include "water/vectors.hpp"

namespace wildfire::water {

/// The default drag tensor minus the identity, for hulls with this second moment of volume. It is
/// exactly 0 for a cube or a sphere.
Matrix computeDragAnisotropy(const Matrix& secondMoment, bool planar);

} // namespace wildfire::water
