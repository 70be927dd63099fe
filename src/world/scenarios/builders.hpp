// Each builder throws if `size` is outside the range that its layout fits.
#pragma once

#include <wildfire/world/plan.hpp>

namespace wildfire::scene {

WorldPlan buildLakeside(Size size, std::uint32_t seed);
WorldPlan buildHouseFire(Size size, std::uint32_t seed);
WorldPlan buildFirestorm(Size size, std::uint32_t seed);
WorldPlan buildFlood(Size size, std::uint32_t seed);
WorldPlan buildPowderTrail(Size size, std::uint32_t seed);

} // namespace wildfire::scene
