#pragma once

#include <wildfire/water.hpp>

namespace wildfire::water {

/// WaterSim::query into `samples`, whose storage is reused.
void query(const WaterSim& sim, std::span<const WaterProbe> probes,
           std::vector<WaterSample>& samples);

/// View::revision, without any use of Vulkan.
std::uint64_t getRevision(const WaterSim& sim);

/// Throws InvalidState in a listener of `sim`, or if it has ticks in flight.
void requireRestorable(const WaterSim& sim);

} // namespace wildfire::water
