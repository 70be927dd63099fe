#pragma once

#include "water/flow/grid.hpp"
#include "water/ripple_inputs.hpp"

namespace wildfire::flow {

/// Accelerates the water by the wake's pressure for one tick, which cannot change the volume.
/// `damping` adds that many metres of pressure for each m/s at which the surface rises.
void applyWake(FlowGrid& grid, Vector3 position, water::Wake wake, float damping);

} // namespace wildfire::flow
