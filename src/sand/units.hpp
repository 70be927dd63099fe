// Conversions between the public units of temperature and velocity, and those of rule/state.h.
#pragma once

#include "sand/cell.h"

#include <wildfire/sand/effects.hpp>

#include <bit>
#include <cmath>

namespace wildfire::sand {

/// Rounds to a whole number of heat units at every capacity.
inline std::uint32_t encodeTemperature(double celsius) {
    const double kelvins = celsius - SandHeat::kAmbientTemperature;
    const long steps = std::lround(kelvins * kTemperaturePerKelvin / kMaxCapacity);
    return kAmbientTemperature + (static_cast<std::uint32_t>(steps) * kMaxCapacity);
}

inline float decodeTemperature(std::uint32_t temperature) {
    return static_cast<float>(
        SandHeat::kAmbientTemperature +
        ((static_cast<double>(temperature) - kAmbientTemperature) / kTemperaturePerKelvin));
}

inline std::uint32_t getCapacityShift(const SandHeat& heat) {
    return std::countr_zero(kMaxCapacity / static_cast<std::uint32_t>(heat.capacity));
}

inline std::uint32_t encodeVelocity(SandVelocity velocity) {
    const auto encode = [](float component, std::uint32_t bias) {
        return bias + static_cast<std::uint32_t>(std::lround(double{component} * (bias - 1)));
    };
    return packVelocity(encode(velocity.x, kBiasX), encode(velocity.y, kBiasY));
}

inline SandVelocity decodeVelocity(std::uint32_t velocity) {
    const auto decode = [](std::uint32_t component, std::uint32_t bias) {
        return static_cast<float>((static_cast<double>(component) - bias) / (bias - 1));
    };
    return {decode(getVelocityX(velocity), kBiasX), decode(getVelocityY(velocity), kBiasY)};
}

} // namespace wildfire::sand
