// Sampling the surface at a host's probes.
#pragma once

#include "water/floater_pass.hpp"

namespace wildfire::water {

/// The simulated part of a sample.
struct RippleSample {
    Ripple ripple;
    FoamSample foamPair;
    std::optional<std::uint64_t> tick;
};

/// Adds the GPU probes for `probes`, in the bodies for which `isSampled` is set.
void addProbes(std::span<const WaterProbe> probes, const BodySet& bodySet,
               std::span<const char> isSampled, RippleInputs& rippleInputs, SurfacePoint& surface);

/// Overwrites `rippleSamples` with the results of `tick`.
void resolveRippleSamples(const ProbeReadback& samples, std::uint64_t tick, const BodySet& bodySet,
                          std::span<RippleSample> rippleSamples);

WaterSample makeWaterSample(const WaterProbe& probe, const RippleSample& sample,
                            const BodySet& bodySet, SurfacePoint& surface);

} // namespace wildfire::water
