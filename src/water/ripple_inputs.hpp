// The GPU's inputs for one tick: wake stamps and probes.
#pragma once

#include "water/body_set.hpp"

namespace wildfire::water {

/// A round patch of pressure for one tick, in metres of water. Above 0 it pushes the surface down.
struct Wake {
    float radius = 0;
    float pressure = 0;
    Vector3 tilt; ///< The pressure that is added at the rim, in this direction.
    float foam = 0;
    float cavitation = 0;
};

/// The host's record of a Probe, which it needs to interpret the result.
struct ProbeRequest {
    std::uint32_t ownerId = 0; ///< A floater's id, or an index into a list of WaterProbe.
    std::uint32_t body = 0;
    float weight = 0;
    float radius = 0;
};

/// The simulated waves at one position.
struct Ripple {
    float height = 0;
    float slopeX = 0;
    float slopeZ = 0;
    float flowX = 0;
    float flowZ = 0;
};

struct FoamSample {
    float foam = 0;
    float cavitation = 0;
};

struct RippleInputs {
    std::vector<Stamp> stamps;
    std::vector<Probe> probes;
    std::vector<ProbeRequest> requests; ///< One for each probe.
    std::vector<char> isStamped;        ///< For each body.

    void clear(std::size_t bodyCount);

    /// The wake may extend past the body's border, or lie outside it.
    void addWake(const BodyGrid& grid, std::uint32_t body, Vector2 uv, const Wake& wake);

    /// Adds a probe of the ripples averaged over a patch of `radius` metres.
    void addProbe(const BodyHit& hit, std::uint32_t ownerId, float radius);
};

/// Adds one body's weighted contribution to `sum`.
void addProbeResult(Ripple& sum, const BodyGrid& grid, const ProbeRequest& request,
                    const ProbeResult& result);
void addProbeResult(FoamSample& sum, const ProbeRequest& request, const ProbeResult& result);

} // namespace wildfire::water
