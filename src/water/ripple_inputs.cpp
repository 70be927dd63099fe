#include "water/ripple_inputs.hpp"

namespace wildfire::water {
namespace {

/// In cells. A smaller wake is widened to this, which the grid can resolve.
constexpr float kMinWakeRadius = 1.5F;

/// In cells, so that a stamp's fields fit in 16 bits.
constexpr float kMaxWakeRadius = 700;

constexpr float kMaxStrength = 4e9F;

std::uint32_t packHalves(int low, int high) {
    return (static_cast<std::uint32_t>(low) & 0xffffU) | static_cast<std::uint32_t>(high) << 16U;
}

std::uint32_t packBytes(int first, int second, int third) {
    return (static_cast<std::uint32_t>(first) & 0xffU) |
           (static_cast<std::uint32_t>(second) & 0xffU) << 8U |
           (static_cast<std::uint32_t>(third) & 0xffU) << 16U;
}

std::uint32_t packGridSize(const BodyGrid& grid) {
    return (grid.params.columns - 1) | (grid.params.rows - 1) << 8U;
}

/// A wake along one axis.
struct WakeExtent {
    int centre = 0; ///< These two are in kStampUnits.
    int radius = 0;
    int first = 0; ///< The range of cells whose faces it affects.
    int last = -1;
    float amplitudeScale = 1; ///< Below 1 if it had to be widened.
};

inline WakeExtent getWakeExtent(const Axis& axis, std::uint32_t count, float centre, float metres) {
    const float requestedRadius = metres * axis.perMetre;
    const float radius = std::clamp(requestedRadius, kMinWakeRadius, kMaxWakeRadius);
    const auto last = static_cast<float>(count - 1);
    if (centre + radius < 0 || centre - radius > last)
        return {};
    return {static_cast<int>(roundEven(centre * kStampUnits)),
            static_cast<int>(radius * kStampUnits),
            static_cast<int>(std::max(centre - radius, 0.0F)),
            static_cast<int>(std::min(centre + radius, last)),
            requestedRadius > 0 && requestedRadius < radius ? requestedRadius / radius : 1};
}

int quantizeFoam(float fraction) {
    return static_cast<int>(std::min(fraction, 1.0F) * kFullFoam);
}

/// The half-width of a probe's finite difference, in cells.
float getProbeSpan(const Axis& axis, float radius) {
    return std::clamp(radius * axis.perMetre, 1.0F, 64.0F);
}

} // namespace

void RippleInputs::clear(std::size_t bodyCount) {
    stamps.clear();
    probes.clear();
    requests.clear();
    isStamped.assign(bodyCount, 0);
}

void RippleInputs::addWake(const BodyGrid& grid, std::uint32_t body, Vector2 uv, const Wake& wake) {
    const Vector2 cell = grid.toCellCoordinates(uv.x, uv.y);
    const WakeExtent u = getWakeExtent(grid.u, grid.params.columns, cell.x, wake.radius);
    const WakeExtent v = getWakeExtent(grid.v, grid.params.rows, cell.y, wake.radius);
    const float tiltU = dot(wake.tilt, grid.u.direction);
    const float tiltV = dot(wake.tilt, grid.v.direction);
    const float maxPressure = std::max({std::abs(wake.pressure), std::abs(tiltU), std::abs(tiltV)});
    const float amplitudeScale = u.amplitudeScale * v.amplitudeScale;
    const float foamScale = std::min(u.amplitudeScale, v.amplitudeScale);
    const std::uint32_t foamPair =
        packHalves(quantizeFoam(wake.foam * foamScale), quantizeFoam(wake.cavitation * foamScale));
    if (u.first > u.last || v.first > v.last || (maxPressure == 0 && foamPair == 0))
        return;

    const float strength =
        maxPressure * amplitudeScale * static_cast<float>(grid.substeps) * kStrengthUnitsPerMetre;
    const auto strengthAlong = [&](const Axis& axis) {
        return static_cast<std::uint32_t>(std::min(strength * axis.stiffness, kMaxStrength));
    };
    const float perPressure = kFullTilt / std::max(maxPressure, 1 / kStrengthUnitsPerMetre);
    const Stamp stamp = {.firstCell = grid.params.firstCell,
                         .centre = packHalves(u.centre, v.centre),
                         .radius = packHalves(u.radius, v.radius),
                         .strengthU = strengthAlong(grid.u),
                         .strengthV = strengthAlong(grid.v),
                         .tilt = packBytes(static_cast<int>(wake.pressure * perPressure),
                                           static_cast<int>(tiltU * perPressure),
                                           static_cast<int>(tiltV * perPressure)),
                         .foamPair = foamPair};
    for (int row = v.first; row <= v.last; row += kPatchSide) {
        for (int column = u.first; column <= u.last; column += kPatchSide) {
            stamps.emplace_back() = stamp;
            stamps.back().grid = packGridSize(grid) | packBytes(column, row, 0) << 16U;
        }
    }
    isStamped[body] = 1;
}

void RippleInputs::addProbe(const BodyHit& hit, std::uint32_t ownerId, float radius) {
    const BodyGrid& grid = *hit.grid;
    const Vector2 cell = grid.toCellCoordinates(hit.u, hit.v);
    const auto toProbeUnits = [](float cells) {
        return static_cast<int>(std::max(cells, 0.0F) * kProbeUnits);
    };
    Probe& probe = probes.emplace_back();
    probe.firstCell = grid.params.firstCell;
    probe.grid = packGridSize(grid);
    probe.position = packHalves(toProbeUnits(cell.x), toProbeUnits(cell.y));
    probe.span = packHalves(toProbeUnits(getProbeSpan(grid.u, radius)),
                            toProbeUnits(getProbeSpan(grid.v, radius)));
    requests.emplace_back() = {ownerId, hit.body, hit.weight, radius};
}

void addProbeResult(Ripple& sum, const BodyGrid& grid, const ProbeRequest& request,
                    const ProbeResult& result) {
    constexpr float kFlowUnits = 1U << kFlowFractionBits;
    const float metres =
        getTransferWeight(request.weight, grid.params.waveTransfer) * (1 / kHeightUnitsPerMetre);

    // A floater wider than a cell uses the mean height under it.
    const float meanWeight = std::min(request.radius * grid.u.perMetre, 1.0F) * 0.75F;
    sum.height += metres * ((1 - meanWeight) * static_cast<float>(result.height) +
                            meanWeight * static_cast<float>(result.meanAround));

    const float speed = metres * static_cast<float>(grid.substeps) * kWaterTicksPerSecond /
                        (kFlowUnits * grid.params.depth);
    const auto addAlong = [&](const Axis& axis, int rise, int flow) {
        const float slope = metres * static_cast<float>(rise) * axis.perMetre /
                            (2 * getProbeSpan(axis, request.radius));
        const float velocity = speed * static_cast<float>(flow) * axis.cellSize;
        sum.slopeX += slope * axis.direction.x;
        sum.slopeZ += slope * axis.direction.z;
        sum.flowX += velocity * axis.direction.x;
        sum.flowZ += velocity * axis.direction.z;
    };
    addAlong(grid.u, result.riseU, result.flowU);
    addAlong(grid.v, result.riseV, result.flowV);
}

void addProbeResult(FoamSample& sum, const ProbeRequest& request, const ProbeResult& result) {
    sum.foam += request.weight * static_cast<float>(result.foam) / kFullFoam;
    sum.cavitation += request.weight * static_cast<float>(result.cavitation) / kFullFoam;
}

} // namespace wildfire::water
