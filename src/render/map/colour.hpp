#pragma once

#include <wildfire/image.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wildfire::render {

/// A linear colour in which 1 is white. A gamma of 2 approximates sRGB.
struct Colour {
    float red = 0;
    float green = 0;
    float blue = 0;

    /// From 0xRRGGBB.
    static constexpr Colour hex(std::uint32_t code) {
        const auto channel = [code](unsigned shift) {
            const float level = static_cast<float>((code >> shift) & 0xffU) / 255;
            return level * level;
        };
        return {channel(16), channel(8), channel(0)};
    }

    Pixel pixel() const {
        const auto channel = [](float light) {
            return static_cast<std::uint8_t>(std::sqrt(std::clamp(light, 0.0F, 1.0F)) * 255.9F);
        };
        return {channel(red), channel(green), channel(blue)};
    }

    constexpr Colour operator+(Colour other) const {
        return {red + other.red, green + other.green, blue + other.blue};
    }

    constexpr Colour operator*(Colour other) const {
        return {red * other.red, green * other.green, blue * other.blue};
    }

    constexpr Colour operator*(float scale) const {
        return {red * scale, green * scale, blue * scale};
    }
};

template <typename Value>
constexpr Value mix(Value from, Value to, float amount) {
    return from * (1 - amount) + to * amount;
}

/// Returns 0 at `start` and 1 at `end`, clamped outside that range.
constexpr float ramp(float start, float end, float value) {
    return std::clamp((value - start) * (1 / (end - start)), 0.0F, 1.0F);
}

} // namespace wildfire::render
