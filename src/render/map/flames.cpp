#include "render/map/flames.hpp"

#include <array>

namespace wildfire::render {
namespace {

/// Black through red to near white, in equal steps of temperature.
constexpr std::array kHeatColours = {
    Colour::hex(0x000000), Colour::hex(0x7a1604), Colour::hex(0xd9400a), Colour::hex(0xfa7a12),
    Colour::hex(0xffb62e), Colour::hex(0xffe378), Colour::hex(0xfff8d6)};

constexpr int kNearGlow = 1; ///< Columns.
constexpr int kFarGlow = 7;  ///< Columns.

constexpr float kTonguesPerColumn = 0.55F;
constexpr float kFlickersPerColumn = 1.5F;
constexpr float kDriftPerFrame = 0.3F;       ///< Of a tongue's width.
constexpr std::uint64_t kDriftFrames = 4096; ///< The drift wraps to preserve float precision.

// Fractions of the range of kHeatColours, at full flame strength.
constexpr float kSteadyHeat = 0.35F; ///< Independent of turbulence.
constexpr float kTroughHeat = 0.16F; ///< Added between tongues of flame.
constexpr float kCrestHeat = 0.76F;  ///< Added on them.

enum FlamePattern : std::uint32_t { Tongues = 11, Flickers };

Colour getHeatColour(float temperature) {
    constexpr std::size_t kSteps = kHeatColours.size() - 1;
    const float position = ramp(0, 1, temperature) * kSteps;
    const std::size_t step = std::min(static_cast<std::size_t>(position), kSteps - 1);
    return mix(kHeatColours[step], kHeatColours[step + 1], position - static_cast<float>(step));
}

} // namespace

Array2d<float> computeFireGlow(const Array2d<MapColumn>& columns) {
    const Array2d<float> flames =
        columns.transform([&](int x, int y) { return columns.at(x, y).flame; });
    const Array2d<float> close = blur(flames, kNearGlow);
    const Array2d<float> wide = blur(flames, kFarGlow);
    return columns.transform(
        [&](int x, int y) { return mix(close.at(x, y), wide.at(x, y), 0.6F); });
}

Colour applyFlame(Colour behind, float strength, float x, float y, std::uint64_t frame) {
    const float drift = static_cast<float>(frame % kDriftFrames) * kDriftPerFrame;
    const float tongues =
        sampleValueNoise(x * kTonguesPerColumn + drift, y * kTonguesPerColumn, Tongues);
    const float flickers =
        sampleValueNoise(x * kFlickersPerColumn, y * kFlickersPerColumn + drift, Flickers);
    const float turbulence = mix(tongues, flickers, 0.45F);
    // A weak fire breaks up into embers, and a strong one only ripples.
    const float temperature =
        strength * (kSteadyHeat * strength + mix(kTroughHeat, kCrestHeat, turbulence));
    // Thin flame is additive; only thick flame occludes the background.
    return behind * ramp(0.5F, 0.1F, temperature) + getHeatColour(temperature);
}

} // namespace wildfire::render
