#include "water/sampling.hpp"

namespace wildfire::water {
namespace {

/// False on land.
bool findSurface(const WaterProbe& probe, const BodySet& bodySet, SurfacePoint& surface) {
    constexpr LayerFilter kMatchAll = {.layers = 0, .mask = 0};
    const Vector3 position = flatten(probe.position, probe.planar);
    const bool isAboveBottom =
        bodySet.locate(position, position.y, probe.planar, kMatchAll, surface);
    if (surface.hits.empty())
        return false;
    if (!isAboveBottom)
        surface.main =
            std::ranges::min_element(surface.hits, {}, &BodyHit::rest) - surface.hits.begin();
    const BodyHit& main = surface.hits[surface.main];
    return main.grid->getShoreDistance(main.u, main.v) >= 0;
}

} // namespace

void addProbes(std::span<const WaterProbe> probes, const BodySet& bodySet,
               std::span<const char> isSampled, RippleInputs& rippleInputs, SurfacePoint& surface) {
    for (std::uint32_t index = 0; index < probes.size(); ++index) {
        if (!findSurface(probes[index], bodySet, surface))
            continue;
        if (surface.hits.size() > 1)
            BodySet::computeWeights(surface);
        for (const BodyHit& hit : surface.hits) {
            if (hit.weight > 0 && isSampled[hit.body] != 0)
                rippleInputs.addProbe(hit, index, 0);
        }
    }
}

void resolveRippleSamples(const ProbeReadback& samples, std::uint64_t tick, const BodySet& bodySet,
                          std::span<RippleSample> rippleSamples) {
    std::ranges::fill(rippleSamples, RippleSample{.tick = tick});
    for (std::size_t index = 0; index < samples.requests.size(); ++index) {
        const ProbeRequest& request = samples.requests[index];
        if (request.ownerId >= rippleSamples.size())
            continue;
        RippleSample& sample = rippleSamples[request.ownerId];
        addProbeResult(sample.ripple, bodySet.grids()[request.body], request,
                       samples.results[index]);
        addProbeResult(sample.foamPair, request, samples.results[index]);
    }
}

WaterSample makeWaterSample(const WaterProbe& probe, const RippleSample& sample,
                            const BodySet& bodySet, SurfacePoint& surface) {
    if (!findSurface(probe, bodySet, surface))
        return {};
    BodySet::blend(flatten(probe.position, probe.planar), 0, surface);
    const Ripple& ripple = sample.ripple;
    const Vector3 up = {-surface.restSlope.x - surface.idle.slopeX - ripple.slopeX, 1,
                        -surface.restSlope.y - surface.idle.slopeZ - ripple.slopeZ};
    return {.body = surface.hits[surface.main].body,
            .height = surface.rest + surface.idle.height + ripple.height,
            .normal = normalizeOr(up, {}),
            .velocity =
                surface.flow + surface.idle.velocity + Vector3{ripple.flowX, 0, ripple.flowZ},
            .ripple = ripple.height,
            .foam = sample.foamPair.foam,
            .cavitation = sample.foamPair.cavitation,
            .tick = sample.tick};
}

} // namespace wildfire::water
