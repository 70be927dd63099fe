// The water solver's space: metres and seconds, right-handed, y up. 2D objects lie in the x-y
// plane.
#pragma once

#include <wildfire/camera.hpp>
#include <wildfire/fields.hpp>

#include <cstdint>

namespace wildfire {

/// The ranges of the water's fields. Within them, no sum or product in the solver overflows.
namespace water_limits {
inline constexpr FieldRange kCoordinate = {-1e7, 1e7};
inline constexpr FieldRange kOffset = {-1e5, 1e5};
inline constexpr FieldRange kLength = {1e-4, 1e5};
inline constexpr FieldRange kFactor = {0, 1e3};
inline constexpr FieldRange kFraction = {0, 1};
} // namespace water_limits

struct Vector2 {
    float x = 0;
    float y = 0;

    bool operator==(const Vector2&) const = default;
};

WILDFIRE_FIELDS(Vector2, WILDFIRE_FIELD(x), WILDFIRE_FIELD(y))

/// Need not be normalised, but must not be 0. A 2D rotation by a is {0, 0, sin(a / 2), cos(a / 2)}.
struct Quaternion {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    bool operator==(const Quaternion&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Quaternion,
    WILDFIRE_FIELD(x), WILDFIRE_FIELD(y), WILDFIRE_FIELD(z), WILDFIRE_FIELD(w))
// clang-format on

/// Applied in the order scale, rotation, translation.
struct Transform {
    Vector3 position = {};
    Quaternion rotation = {};
    Vector3 scale = {1, 1, 1};

    bool operator==(const Transform&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Transform,
    WILDFIRE_FIELD(position, water_limits::kCoordinate, "m"),
    WILDFIRE_FIELD(rotation, water_limits::kCoordinate),
    WILDFIRE_FIELD(scale))
// clang-format on

/// Each channel is 0 to 1.
struct Rgba {
    float red = 1;
    float green = 1;
    float blue = 1;
    float alpha = 1;

    bool operator==(const Rgba&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Rgba,
    WILDFIRE_FIELD(red, water_limits::kFraction),
    WILDFIRE_FIELD(green, water_limits::kFraction),
    WILDFIRE_FIELD(blue, water_limits::kFraction),
    WILDFIRE_FIELD(alpha, water_limits::kFraction))
// clang-format on

/// Layers 1 to 32 are bits 0 to 31.
struct LayerFilter {
    std::uint32_t layers = 0xffffffff; ///< The layers that the object is on.
    std::uint32_t mask = 0;            ///< The layers that it ignores.

    bool operator==(const LayerFilter&) const = default;
};

WILDFIRE_FIELDS(LayerFilter, WILDFIRE_FIELD(layers), WILDFIRE_FIELD(mask))

/// False if either mask includes a layer of the other filter.
constexpr bool interact(LayerFilter one, LayerFilter other) {
    return (one.mask & other.layers) == 0 && (other.mask & one.layers) == 0;
}

} // namespace wildfire
