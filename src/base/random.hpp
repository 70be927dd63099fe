// Deterministic, integer-only random numbers and noise for scenario generators.
#pragma once

#include <cstdint>

namespace wildfire::scene {

/// The fixed-point 1: fractions are in thousandths.
inline constexpr int kPermilleOne = 1000;

/// `thousandths` of `value`, rounded towards zero.
constexpr int scalePermille(int value, int thousandths) {
    return static_cast<int>(std::int64_t{value} * thousandths / kPermilleOne);
}

/// Smoothstep from 0 at `start` to kPermilleOne at `end`. Requires `end` > `start`.
int smoothstepPermille(int start, int end, int value);

/// Selects one of a seed's independent random sequences.
enum class Stream : std::uint32_t { Hills, Woods, Scrub, Species, River, Trees, Village, Fields };

/// A counter-based random number generator. Draw once per statement: C++ does not specify the
/// evaluation order of arguments.
class SeededRandom {
public:
    /// Each `x`, `y` has an independent sequence.
    SeededRandom(std::uint32_t seed, Stream stream, int x = 0, int y = 0);

    /// Returns a value from `min` to `max`, inclusive.
    int between(int min, int max);

    bool chance(int thousandths) { return between(0, kPermilleOne - 1) < thousandths; }

private:
    std::uint32_t key_;
    std::uint32_t drawCount_ = 0;
};

/// Fractal value noise from 0 to kPermilleOne, concentrated near the middle.
class Noise {
public:
    /// `wavelength` is the size of the largest features, in cells.
    Noise(std::uint32_t seed, Stream stream, int wavelength, int octaves = 3);

    /// Neither coordinate may be negative.
    int at(int x, int y) const;

private:
    std::uint32_t key_;
    int wavelength_;
    int octaves_;
};

} // namespace wildfire::scene
