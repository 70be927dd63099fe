// Changes to the temperature and the velocity of sand cells, as plain data.
#pragma once

#include <wildfire/sand/map.hpp>

namespace wildfire {

/// Each component is -1 to 1, as a fraction of the top speed: one cell a tick along y, and half of
/// that along x. y runs down.
struct SandVelocity {
    float x = 0;
    float y = 0;

    bool operator==(const SandVelocity&) const = default;
};

WILDFIRE_FIELDS(SandVelocity, WILDFIRE_FIELD(x, {-1, 1}), WILDFIRE_FIELD(y, {-1, 1}))

enum class SandEffectKind : std::uint8_t {
    Temperature, ///< Sets the temperature of the cells that conduct heat.
    Velocity,    ///< Sets the velocity of the cells that have momentum.
    Blast,       ///< Throws the cells that have momentum away from `from`, and upwards.
};

WILDFIRE_ENUM_NAMES(SandEffectKind, "temperature", "velocity", "blast")

/// Applies to the cells that a SandStroke with the same `from`, `to`, `radius` and `brush` covers.
/// It changes no cell's material.
struct SandEffect {
    SandEffectKind kind = SandEffectKind::Temperature;
    SandPoint from = {};
    std::optional<SandPoint> to = {};
    int radius = 0;
    SandBrush brush = SandBrush::Round;

    /// `kind` selects one of these three.
    float temperature = SandHeat::kAmbientTemperature; ///< In Celsius.
    SandVelocity velocity = {};
    float strength = 1; ///< 0 to 1: a blast's speed, as a fraction of the top speed.

    bool operator==(const SandEffect&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(SandEffect,
    WILDFIRE_FIELD(kind),
    WILDFIRE_FIELD(from, {-SandStroke::kMaxCoordinate, SandStroke::kMaxCoordinate}, "cells"),
    WILDFIRE_FIELD(to, {-SandStroke::kMaxCoordinate, SandStroke::kMaxCoordinate}, "cells"),
    WILDFIRE_FIELD(radius, {0, SandStroke::kMaxRadius}, "cells"),
    WILDFIRE_FIELD(brush),
    WILDFIRE_FIELD(temperature, {SandHeat::kMinTemperature, SandHeat::kMaxTemperature}),
    WILDFIRE_FIELD(velocity),
    WILDFIRE_FIELD(strength, {0, 1}))
// clang-format on

} // namespace wildfire
