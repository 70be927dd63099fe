// A body of water: its shape, waves, physics and look.
#pragma once

#include <wildfire/water/space.hpp>

#include <optional>
#include <string>

namespace wildfire {

/// In 3D the rest surface is the local y = 0, and the water hangs below it. In 2D the shape is
/// centred on its position, and the rest surface is its top edge.
enum class WaterShape {
    Box,
    Cylinder,
    Quad,   ///< 2D.
    Circle, ///< 2D.
};

WILDFIRE_ENUM_NAMES(WaterShape, "box", "cylinder", "quad", "circle")

constexpr bool isPlanar(WaterShape shape) {
    return shape == WaterShape::Quad || shape == WaterShape::Circle;
}

enum class WaterQuality { Low, Medium, High, Ultra };

WILDFIRE_ENUM_NAMES(WaterQuality, "low", "medium", "high", "ultra")

struct WaterTier {
    int gridSide = 0;         ///< Cells along each axis of the surface; a 2D surface has one axis.
    float readbackRate = 0;   ///< Samples a second.
    float trianglePixels = 0; ///< The edge of a drawn triangle, on screen.
};

constexpr WaterTier getWaterTier(WaterQuality quality) {
    switch (quality) {
    case WaterQuality::Medium:
        return {96, 20, 20};
    case WaterQuality::High:
        return {160, 30, 12};
    case WaterQuality::Ultra:
        return {256, 60, 8};
    default:
        return {64, 10, 32};
    }
}

/// The analytic waves, which are present without any disturbance.
enum class IdleMode {
    Calm,
    Sine,  ///< One wave component along the wind.
    Chop,  ///< Several crossing components.
    Storm, ///< Higher components on a steep swell.
    River, ///< Short waves advected by the flow, or along the wind if there is no flow.
};

WILDFIRE_ENUM_NAMES(IdleMode, "calm", "sine", "chop", "storm", "river")

/// Where water meets a solid or its own border.
struct Coastline {
    Rgba foamColour = {0.9F, 0.97F, 1, 1};
    float foamStrength = 0.75F;
    float foamWidth = 1.5F;       ///< Metres.
    float cutoffSoftness = 0.42F; ///< Metres over which the water fades out.
    float waveReflection = 0.42F; ///< 0 to 1: at 1 the coast is a hard wall.
    float waveDamping = 0.52F;    ///< 0 to 1: the attenuation of waves near the coast.
    float edgeNoise = 0.2F;       ///< The amplitude of the noise on the drawn edge.

    bool operator==(const Coastline&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Coastline,
    WILDFIRE_FIELD(foamColour),
    WILDFIRE_FIELD(foamStrength, water_limits::kFactor),
    WILDFIRE_FIELD(foamWidth, water_limits::kFactor, "m"),
    WILDFIRE_FIELD(cutoffSoftness, water_limits::kFactor, "m"),
    WILDFIRE_FIELD(waveReflection, water_limits::kFraction),
    WILDFIRE_FIELD(waveDamping, water_limits::kFraction),
    WILDFIRE_FIELD(edgeNoise, water_limits::kFactor))
// clang-format on

/// Only a renderer reads these.
struct WaterLook {
    Rgba deepColour = {0.02F, 0.16F, 0.28F, 0.94F};
    Rgba shallowColour = {0.08F, 0.46F, 0.62F, 0.74F};
    float shallowDepth = -1; ///< Metres at which the deep colour is reached; below 0, automatic.
    float skyBias = 0;       ///< 0 to 1: how far the colour is pulled towards the sky's.
    float transparency = 0.08F;
    float reflectivity = 0.62F;
    float roughness = 0.18F;
    float fresnelPower = 4.2F;
    float normalStrength = 0.95F;
    float rippleScale = 1.1F;
    Rgba foamColour = {0.9F, 0.97F, 1, 1};
    float foamAmount = 0.72F;
    float crestFoamThreshold = 0.58F; ///< The fraction of the highest crest that starts foam.
    float causticStrength = 0;
    float refractionStrength = 0.1F;
    float scatteringStrength = 0.18F;
    float distanceFogStrength = 0.3F;
    bool debug = false;
    bool visible = true;
    int zIndex = 0; ///< In 2D, higher is drawn later.

    bool operator==(const WaterLook&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterLook,
    WILDFIRE_FIELD(deepColour),
    WILDFIRE_FIELD(shallowColour),
    WILDFIRE_FIELD(shallowDepth, water_limits::kOffset, "m"),
    WILDFIRE_FIELD(skyBias, water_limits::kFraction),
    WILDFIRE_FIELD(transparency, water_limits::kFraction),
    WILDFIRE_FIELD(reflectivity, water_limits::kFraction),
    WILDFIRE_FIELD(roughness, water_limits::kFraction),
    WILDFIRE_FIELD(fresnelPower, water_limits::kFactor),
    WILDFIRE_FIELD(normalStrength, water_limits::kFactor),
    WILDFIRE_FIELD(rippleScale, water_limits::kFactor),
    WILDFIRE_FIELD(foamColour),
    WILDFIRE_FIELD(foamAmount, water_limits::kFactor),
    WILDFIRE_FIELD(crestFoamThreshold, water_limits::kFactor),
    WILDFIRE_FIELD(causticStrength, water_limits::kFactor),
    WILDFIRE_FIELD(refractionStrength, water_limits::kFactor),
    WILDFIRE_FIELD(scatteringStrength, water_limits::kFactor),
    WILDFIRE_FIELD(distanceFogStrength, water_limits::kFactor),
    WILDFIRE_FIELD(debug),
    WILDFIRE_FIELD(visible),
    WILDFIRE_FIELD(zIndex))
// clang-format on

/// Bodies that intersect, and whose filters allow it, blend into one another.
struct WaterLink {
    LayerFilter filter = {};
    float blendWidth = 0;   ///< Metres inwards from the border; 0 takes the overlap's width.
    float waveTransfer = 1; ///< Multiplies the waves and wakes that it passes to the others.
    float flowTransfer = 1; ///< Likewise for its flow.

    bool operator==(const WaterLink&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterLink,
    WILDFIRE_FIELD(filter),
    WILDFIRE_FIELD(blendWidth, {0, 1e5}, "m"),
    WILDFIRE_FIELD(waveTransfer, water_limits::kFactor),
    WILDFIRE_FIELD(flowTransfer, water_limits::kFactor))
// clang-format on

/// The defaults are those of 3D water. Start 2D water from planar().
struct WaterBody {
    std::string name = "Water";
    WaterShape shape = WaterShape::Box;
    Vector2 size = {500, 500}; ///< Along local x and z, or x and y in 2D. Diameters, if round.

    /// Sets the speed of waves. In 3D it is also how far down the water goes, and scales with y.
    float depth = 35;

    Transform transform = {};
    WaterQuality quality = WaterQuality::Low;

    /// Samples a second, up to 60; 0 disables them. Defaults to the tier's. A solver uses the
    /// maximum over its bodies.
    std::optional<float> readbackRate = {};

    IdleMode idleMode = IdleMode::Chop;
    Vector2 flow = {0.1F, 0.03F}; ///< Metres a second, along the same local axes as `size`.
    Vector2 wind = {0.8F, 0.2F};  ///< The direction in which idle waves travel, in world x and z.
    float waveSpeed = 0.38F;      ///< At 1, idle waves travel as fast as real ones.
    float waveScale = 0.55F;      ///< Multiplies their height.
    float waveLength = 22;        ///< Metres.

    float damping = 0.988F; ///< The fraction of ripple flow kept each tick; clamped to 0 to 1.
    float buoyancy = 1;     ///< Multiplies lift.
    float drag = 0.85F;
    float wakeStrength = 1.2F;
    float foamStrength = 0.72F;

    LayerFilter collision = {}; ///< Against floaters, solids and emitters.
    WaterLink link = {};
    Coastline coastline = {};
    WaterLook look = {};

    /// Marks a vacant index of WaterContent::bodies, which holds no water.
    bool removed = false;

    static WaterBody planar() {
        return {
            .shape = WaterShape::Quad,
            .size = {32, 32},
            .depth = 4,
            .idleMode = IdleMode::Calm,
            .flow = {0, 0},
            .wind = {1, 0},
            .waveSpeed = 1,
            .waveScale = 1,
            .waveLength = 18,
            .damping = 0.985F,
            .drag = 0.75F,
            .wakeStrength = 1.35F,
            .foamStrength = 0.9F,
            .coastline = {.cutoffSoftness = 0.34F, .waveReflection = 0.45F, .waveDamping = 0.42F}};
    }

    bool operator==(const WaterBody&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterBody,
    WILDFIRE_FIELD(name),
    WILDFIRE_FIELD(shape),
    WILDFIRE_FIELD(size, water_limits::kLength, "m"),
    WILDFIRE_FIELD(depth, water_limits::kLength, "m"),
    WILDFIRE_FIELD(transform),
    WILDFIRE_FIELD(quality),
    WILDFIRE_FIELD(readbackRate, water_limits::kFactor, "Hz"),
    WILDFIRE_FIELD(idleMode),
    WILDFIRE_FIELD(flow, {-1e3, 1e3}, "m/s"),
    WILDFIRE_FIELD(wind, {-1e3, 1e3}),
    WILDFIRE_FIELD(waveSpeed, water_limits::kFactor),
    WILDFIRE_FIELD(waveScale, water_limits::kFactor),
    WILDFIRE_FIELD(waveLength, {1e-3, 1e5}, "m"),
    WILDFIRE_FIELD(damping, {-1e7, 1e7}),
    WILDFIRE_FIELD(buoyancy, water_limits::kFactor),
    WILDFIRE_FIELD(drag, water_limits::kFactor),
    WILDFIRE_FIELD(wakeStrength, water_limits::kFactor),
    WILDFIRE_FIELD(foamStrength, water_limits::kFactor),
    WILDFIRE_FIELD(collision),
    WILDFIRE_FIELD(link),
    WILDFIRE_FIELD(coastline),
    WILDFIRE_FIELD(look),
    WILDFIRE_FIELD(removed))
// clang-format on

/// Throws InvalidArgument, naming the body and the field. It needs no GPU.
void validate(const WaterBody& body);

} // namespace wildfire
