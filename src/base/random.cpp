#include "base/random.hpp"

#include <wildfire/shared/words.h>

#include <algorithm>

namespace wildfire::scene {
namespace {

std::uint32_t makeStreamKey(std::uint32_t seed, Stream stream) {
    return shared::hashCell(seed, static_cast<std::uint32_t>(stream) + 1, 0);
}

int interpolate(int from, int to, int thousandths) {
    return from + scalePermille(to - from, thousandths);
}

int sampleOctave(std::uint32_t key, int wavelength, int x, int y) {
    const int column = x / wavelength;
    const int row = y / wavelength;
    const auto corner = [&](int east, int north) {
        return static_cast<int>(shared::hashCell(column + east, row + north, key) %
                                (kPermilleOne + 1));
    };
    const int fractionX = smoothstepPermille(0, wavelength, x % wavelength);
    const int fractionY = smoothstepPermille(0, wavelength, y % wavelength);
    return interpolate(interpolate(corner(0, 0), corner(1, 0), fractionX),
                       interpolate(corner(0, 1), corner(1, 1), fractionX), fractionY);
}

} // namespace

int smoothstepPermille(int start, int end, int value) {
    const int fraction = (std::clamp(value, start, end) - start) * kPermilleOne / (end - start);
    return scalePermille(fraction * fraction, 3 * kPermilleOne - 2 * fraction) / kPermilleOne;
}

SeededRandom::SeededRandom(std::uint32_t seed, Stream stream, int x, int y)
    : key_(shared::hashCell(x, y, makeStreamKey(seed, stream))) {}

int SeededRandom::between(int min, int max) {
    const auto valueCount = static_cast<std::uint32_t>(max - min + 1);
    return min + static_cast<int>(shared::hashCell(key_, ++drawCount_, 0) % valueCount);
}

Noise::Noise(std::uint32_t seed, Stream stream, int wavelength, int octaves)
    : key_(makeStreamKey(seed, stream)), wavelength_(wavelength), octaves_(octaves) {}

int Noise::at(int x, int y) const {
    // Shifting each octave keeps their lattices from lining up.
    constexpr int kShift = 7;
    int sum = 0;
    for (int octave = 0; octave < octaves_; ++octave) {
        const int wavelength = std::max(1, wavelength_ >> octave);
        const int shift = kShift * octave;
        sum = 2 * sum +
              sampleOctave(shared::hashCell(octave, 0, key_), wavelength, x + shift, y + shift);
    }
    return sum / std::max(1, (1 << octaves_) - 1);
}

} // namespace wildfire::scene
