#include "water/emitters.hpp"

#include "water/portable_math.hpp"

namespace wildfire::water {
namespace {

constexpr Vector3 kUp = {0, 1, 0};
constexpr float kVortexInflow = 0.25F;

// Wake depth in metres, per m/s of a pulse and per m/s^2 of a continuous emitter, and its limit
// relative to the wake's radius.
constexpr float kPulseDepthPerSpeed = 0.06F;
constexpr float kDepthPerAcceleration = 0.03F;
constexpr float kMaxDepthPerRadius = 0.2F;

// The strengths of a pulse and of a continuous emitter at which cavitation saturates.
constexpr float kCavitationSpeed = 20;
constexpr float kCavitationAcceleration = 100;

/// Foam saturates at this fraction of those strengths.
constexpr float kFullFoamIntensity = 0.2F;

/// The wake's radius, relative to the emitter's radius on the surface.
constexpr float kWakeRadiusRatio = 0.6F;

/// A continuous emitter's pressure oscillates with this period, so that it radiates ripples.
constexpr std::uint64_t kOscillationTicks = 40;

/// A crater of depth D needs the pressure D for this many times the time that a ripple takes to
/// cross its radius.
constexpr float kImpulseDuration = 0.4F;

bool isPulse(const WaterEmitter& emitter) {
    return emitter.pulse || emitter.profile == EmitterProfile::Explosion;
}

std::uint64_t toTickCount(float seconds) {
    return std::max(std::llround(double{seconds} * kWaterTicksPerSecond), 1LL);
}

float getStrength(const WaterEmitter& emitter, float distance) {
    return emitter.strength *
           static_cast<float>(power(1 - distance / emitter.radius, emitter.falloff));
}

Vector3 getDirection(const WaterEmitter& emitter, Vector3 offset, float distance) {
    switch (emitter.profile) {
    case EmitterProfile::Lift:
        return kUp;
    case EmitterProfile::Explosion:
        return normalizeOr(offset, kUp);
    case EmitterProfile::Current:
        return emitter.vectors.empty() ? Vector3{1, 0, 0} : emitter.vectors.front();
    case EmitterProfile::Vortex: {
        const Vector3 axis = emitter.planar ? Vector3{0, 0, 1} : kUp;
        const Vector3 outward = normalizeOr(offset - axis * dot(axis, offset), {});
        return normalizeOr(cross(axis, outward) - outward * kVortexInflow, {});
    }
    default:
        const std::size_t last = emitter.vectors.size() - 1;
        const float along = distance / emitter.radius * static_cast<float>(last);
        const std::size_t index = std::min(static_cast<std::size_t>(along), last);
        const Vector3 from = emitter.vectors[index];
        return from + (emitter.vectors[std::min(index + 1, last)] - from) *
                          (along - static_cast<float>(index));
    }
}

/// The intersection of a sphere with a body's rest surface.
struct SurfaceContact {
    std::uint32_t body = 0;
    Vector2 uv;
    float gap = 0; ///< From its centre to the surface.
};

/// `Source` is an emitter or a splash.
template <typename Source, typename Visit>
void forEachContact(const Source& source, std::span<const BodyGrid> grids, const Visit& visit) {
    const Vector3 position = flatten(source.position, source.planar);
    const Vector3 halfExtent = {source.radius, source.radius, source.radius};
    for (std::uint32_t body = 0; body < grids.size(); ++body) {
        const BodyGrid& grid = grids[body];
        if (grid.isRemoved() || grid.planar != source.planar ||
            !interact(grid.collision, source.collision) ||
            !intersect(grid.bounds, {position - halfExtent, position + halfExtent}))
            continue;
        const Footprint& footprint = grid.params.footprint;
        const float gap = std::abs(position.y - restHeight(footprint, position.x, position.z));
        if (gap >= source.radius)
            continue;
        visit(SurfaceContact{body,
                             {evaluateLinear(footprint.u, position.x, position.z),
                              evaluateLinear(footprint.v, position.x, position.z)},
                             gap});
    }
}

/// Cavitation deepens a wake, up to the body's depth.
float applyCavitation(const WakeMedium& medium, float depth, float cavitation) {
    return std::clamp(depth * (1 + cavitation), -medium.depth, medium.depth);
}

/// The number of ticks of pressure that an impulse applies in one tick.
float getImpulseTicks(const WakeMedium& medium, float radius) {
    const float effectiveRadius = std::max(radius, 2 * medium.cellSize);
    return kImpulseDuration * effectiveRadius / medium.waveSpeed * kWaterTicksPerSecond;
}

/// The radius of a sphere's intersection with a surface that is `gap` from its centre.
float getContactRadius(float radius, float gap) {
    return std::sqrt(radius * radius - gap * gap);
}

WakeMedium getWakeMedium(const BodyGrid& grid) {
    return {grid.params.depth, std::min(grid.u.cellSize, grid.v.cellSize), grid.rippleSpeed,
            grid.wakeStrength, grid.foamStrength};
}

} // namespace

Wake computeWake(const WaterEmitter& emitter, std::uint64_t age, const WakeMedium& medium,
                 float gap) {
    const bool pulse = isPulse(emitter);
    const float radius = kWakeRadiusRatio * getContactRadius(emitter.radius, gap);

    // An explosion or a vortex depresses the surface. The others raise it along their direction.
    const bool isDepression =
        emitter.profile == EmitterProfile::Explosion || emitter.profile == EmitterProfile::Vortex;
    const float strength = getStrength(emitter, gap);
    const Vector3 acceleration =
        isDepression ? Vector3{0, -std::abs(strength), 0}
                     : flatten(getDirection(emitter, {}, gap), emitter.planar) * strength;
    const float magnitude = length(acceleration);
    const float intensity = magnitude / (pulse ? kCavitationSpeed : kCavitationAcceleration);
    const float cavitation = std::min(intensity, 1.0F);

    const float rawDepth = magnitude * (pulse ? kPulseDepthPerSpeed : kDepthPerAcceleration);
    const float depth = applyCavitation(
        medium, std::min(rawDepth, kMaxDepthPerRadius * radius) * medium.wakeStrength, cavitation);
    const float oscillation =
        1 - 0.5F * cosTurns(static_cast<float>(age % kOscillationTicks) / kOscillationTicks);
    const Vector3 displacement = normalizeOr(acceleration, {}) *
                                 (depth * (pulse ? getImpulseTicks(medium, radius) : oscillation));
    return {.radius = radius,
            .pressure = -displacement.y,
            .tilt = Vector3{displacement.x, 0, displacement.z} * -3,
            .foam = std::min(intensity / kFullFoamIntensity, 1.0F) * medium.foamStrength,
            .cavitation = cavitation};
}

Wake computeWake(const Splash& splash, const WakeMedium& medium, float gap) {
    const float radius = getContactRadius(splash.radius, gap);
    const float fraction = radius / splash.radius;
    const float depth = applyCavitation(medium, splash.depth * fraction, splash.cavitation);
    return {.radius = radius,
            .pressure = depth * getImpulseTicks(medium, radius),
            .foam = splash.foam * medium.foamStrength,
            .cavitation = splash.cavitation};
}

bool isActiveAt(const WaterEmitter& emitter, std::uint64_t age) {
    return !isPulse(emitter) || age % toTickCount(emitter.interval) == 0;
}

bool expiresAt(const WaterEmitter& emitter, std::uint64_t age) {
    return (isPulse(emitter) && emitter.interval == 0) ||
           (emitter.duration > 0 && age + 1 >= toTickCount(emitter.duration));
}

std::optional<Vector3> getEmitterAcceleration(const WaterEmitter& emitter, Vector3 position) {
    const Vector3 offset = flatten(position - emitter.position, emitter.planar);
    const float distance = length(offset);
    if (distance >= emitter.radius)
        return std::nullopt;
    const float scale =
        getStrength(emitter, distance) * (isPulse(emitter) ? float{kWaterTicksPerSecond} : 1.0F);
    return flatten(getDirection(emitter, offset, distance), emitter.planar) * scale;
}

void addWakes(const WaterEmitter& emitter, std::uint64_t age, std::span<const BodyGrid> grids,
              RippleInputs& rippleInputs) {
    forEachContact(emitter, grids, [&](const SurfaceContact& contact) {
        const BodyGrid& grid = grids[contact.body];
        rippleInputs.addWake(grid, contact.body, contact.uv,
                             computeWake(emitter, age, getWakeMedium(grid), contact.gap));
    });
}

void addWakes(const Splash& splash, std::span<const BodyGrid> grids, RippleInputs& rippleInputs) {
    forEachContact(splash, grids, [&](const SurfaceContact& contact) {
        const BodyGrid& grid = grids[contact.body];
        rippleInputs.addWake(grid, contact.body, contact.uv,
                             computeWake(splash, getWakeMedium(grid), contact.gap));
    });
}

} // namespace wildfire::water
