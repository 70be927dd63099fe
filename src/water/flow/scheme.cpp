#include "water/flow/scheme.hpp"

#include <wildfire/water.hpp>

#include <algorithm>
#include <cmath>

namespace wildfire::flow {
namespace {

constexpr double kOneQ32 = 4294967296.0;
constexpr double kUnitsPerMetre = FlowCell::kUnitsPerMetre;
constexpr double kRateUnitsPerSpeed = 3.6e6; ///< mm/h in 1 m/s.

/// A DepthRate repeats after 2^20 ticks, so its resolution is 0.8 micrometres an hour.
constexpr unsigned kPeriodBits = 20;

/// 64 m, which keeps a dithered flux and the rise of a substep within 31 bits.
constexpr double kMaxStepDepth = 1 << 24;

/// The squared Courant number of the fastest wave.
constexpr double kMaxWaveCourantSquared = 0.1;

/// Water slower than this many m/s meets the constant friction of this slope.
constexpr double kSlowSpeed = 0.1;
constexpr double kRestSlope = 2e-4;

/// In units of 2^-kLogBits, rounded down. 0 gives a logarithm far below any other.
int computeLog2(double value) {
    int exponent = 0;
    double mantissa = 2 * std::frexp(std::max(value, 1e-60), &exponent);
    int logarithm = exponent - 1;
    for (int bit = 0; bit < kLogBits; ++bit) {
        mantissa *= mantissa;
        logarithm *= 2;
        if (mantissa >= 2) {
            mantissa /= 2;
            ++logarithm;
        }
    }
    return logarithm;
}

int toWord(double value, double max) {
    return static_cast<int>(std::clamp(value, 1.0, max));
}

/// `acceleration` is the change in the velocity word for each unit of drop.
void setGravity(FlowParams& params, double acceleration) {
    constexpr int kMaxShift = 20;
    while (acceleration >= 0.5 && params.dropShift < kMaxShift) {
        acceleration /= 2;
        ++params.dropShift;
    }
    params.gravity = toWord(acceleration * kOneQ32, kOneQ32 / 2 - 1);
    params.maxDrop = (1 << 30) >> params.dropShift;
}

} // namespace

DepthRate::DepthRate(double metresPerSecond)
    : unitsPerPeriod_(static_cast<std::uint64_t>(std::llround(
          std::min(metresPerSecond * kUnitsPerMetre / kWaterTicksPerSecond, kMaxStepDepth / 2) *
          (1U << kPeriodBits)))) {}

int DepthRate::getAmount(std::uint64_t tick) const {
    const std::uint64_t phase = (tick - 1) % (1U << kPeriodBits);
    return static_cast<int>(((phase + 1) * unitsPerPeriod_ >> kPeriodBits) -
                            (phase * unitsPerPeriod_ >> kPeriodBits));
}

FlowParams Scheme::getSubstepParams(std::uint64_t tick, int substep) const {
    FlowParams result = params;
    // An odd multiplier visits every value, and this one spreads consecutive values evenly.
    constexpr std::uint64_t kDitherStep = 19;
    result.dither =
        static_cast<int>((tick * substeps + substep) * kDitherStep % (1U << kDitherBits));
    if (substep == 0) {
        result.rain = rain.getAmount(tick);
        result.evaporation = evaporation.getAmount(tick);
    }
    return result;
}

Scheme makeScheme(const FlowingWater& flow, float gravity) {
    const double cellSize = flow.cellSize;
    const double cellsPerTick = double{flow.maxSpeed} / kWaterTicksPerSecond / cellSize;
    Scheme scheme = {
        .substeps = toWord(std::ceil(cellsPerTick * kOneQ32 / kMaxVelocity), kMaxSubsteps),
        .rain = DepthRate(double{flow.rain} / kRateUnitsPerSpeed),
        .evaporation = DepthRate(double{flow.settings.evaporation} / kRateUnitsPerSpeed)};
    const double seconds = 1.0 / (kWaterTicksPerSecond * scheme.substeps);
    const double perSpeed = scheme.velocityUnitsPerSpeed = seconds / cellSize * kOneQ32;

    // The squared Courant number of a wave, for each unit of depth.
    const double stiffness =
        double{gravity} * seconds * seconds / (cellSize * cellSize) / kUnitsPerMetre;
    const double roughness = flow.settings.roughness;
    FlowParams& params = scheme.params;
    params.maxVelocity = toWord(double{flow.maxSpeed} * perSpeed, kMaxVelocity);
    params.maxFaceDepth = toWord(kMaxWaveCourantSquared / stiffness, kMaxStepDepth);
    setGravity(params, stiffness * kOneQ32);
    params.frictionLog = computeLog2(double{gravity} * roughness * roughness * cellSize) +
                         (kHeightBits * 4 / 3 << kLogBits);
    params.criticalLog = computeLog2(std::sqrt(stiffness) * kOneQ32);
    params.slowVelocity = toWord(kSlowSpeed * perSpeed, kMaxVelocity);
    params.restFriction = toWord(double{gravity} * kRestSlope * seconds * perSpeed, kMaxVelocity);
    return scheme;
}

} // namespace wildfire::flow
