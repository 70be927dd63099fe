// Cameras that look straight down, north up, with almost no perspective.
#pragma once

#include <wildfire/camera.hpp>

namespace wildfire {
class WaterSim;
struct Ensemble;
} // namespace wildfire

namespace wildfire::render {

Camera makeMapCamera(const Bounds& subject, Resolution resolution);

/// Shows the whole of the ensemble's forest and 3D water. It must have either, and no fire grid.
Camera makeMapCamera(const Ensemble& ensemble, Resolution resolution);

/// Encloses every body that a 2D or a 3D image shows, in camera space.
Bounds getWaterBounds(const WaterSim& sim, bool isPlanarView);

} // namespace wildfire::render
