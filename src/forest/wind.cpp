#include "forest/wind.hpp"

#include "forest/dimensions.hpp"

#include <cmath>
#include <numbers>

namespace wildfire::forest {
namespace {

constexpr float kWindResponseTime = 4; ///< Seconds: the time constant of the air's response.

/// A sum of two sines with seeded phases, from -1 to 1.
float sampleGust(double time, std::uint32_t seed) {
    const auto wave = [&](double period, std::uint32_t waveIndex) {
        const double phase = std::ldexp(shared::scramble(shared::scramble(seed) + waveIndex), -32);
        return std::sin(2 * std::numbers::pi * (time / period + phase));
    };
    return static_cast<float>(0.6 * wave(17.3, 1) + 0.4 * wave(6.1, 2));
}

} // namespace

Edit makeWindEdit(const ForestSettings& settings, ForestWind mean, std::uint64_t substep,
                  float substepSeconds) {
    const double time = getElapsedSeconds(substep, substepSeconds);
    const float along = 1 + settings.physics.gustiness * sampleGust(time, settings.seed);
    const float across = settings.physics.gustiness * sampleGust(time, ~settings.seed);
    const std::uint32_t random =
        shared::scramble(shared::scramble(settings.seed) + static_cast<std::uint32_t>(substep));
    return {.kind = kWindEdit,
            .x = along * mean.x - across * mean.z,
            .y = static_cast<float>(random >> 8U), // A float holds 24 bits exactly.
            .z = along * mean.z + across * mean.x,
            // The wind is blowing already when the run starts.
            .amount = substep == 1 ? 1 : -std::expm1(-substepSeconds / kWindResponseTime)};
}

} // namespace wildfire::forest
