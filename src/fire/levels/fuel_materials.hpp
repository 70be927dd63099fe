#pragma once

#include <wildfire/level.hpp>

namespace wildfire::scene {

/// The material of a surface fire in `model`, for FireRules::natural().
FireMaterial makeFuelMaterial(const FuelModel& model, MaterialKind kind);

/// The fraction of full wind that speeds those materials as much as a slope does. `slopeEffect` is
/// that of the rules, and scales it relative to the preset's.
double convertSlopeToWind(double tangent, int slopeEffect);

} // namespace wildfire::scene
