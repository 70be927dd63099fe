#include "render/map/array2d.hpp"

#include <wildfire/fire/cell.hpp>

namespace wildfire::render {
namespace {

/// Box-filters the rows and transposes, so that two calls blur both axes.
Array2d<float> blurRowsAndTranspose(const Array2d<float>& values, int radius) {
    Array2d<float> transposed(values.height(), values.width());
    const double weight = 1.0 / (2 * radius + 1);
    for (int y = 0; y < values.height(); ++y) {
        double sum = 0;
        for (int x = -radius; x <= radius; ++x)
            sum += values.atClamped(x, y);
        for (int x = 0; x < values.width(); ++x) {
            transposed.at(y, x) = static_cast<float>(sum * weight);
            sum += static_cast<double>(values.atClamped(x + radius + 1, y)) -
                   values.atClamped(x - radius, y);
        }
    }
    return transposed;
}

float smoothRamp(float along) {
    return along * along * (3 - 2 * along);
}

} // namespace

Array2d<float> blur(const Array2d<float>& values, int radius) {
    const Array2d<float> once = blurRowsAndTranspose(blurRowsAndTranspose(values, radius), radius);
    return blurRowsAndTranspose(blurRowsAndTranspose(once, radius), radius);
}

float sampleWhiteNoise(int x, int y, std::uint32_t pattern) {
    constexpr std::uint32_t kSpread = 0x9e3779b9U;
    constexpr float kPerStep = 1.0F / 0xffffU;
    return static_cast<float>(cellHash(x, y, pattern * kSpread) & 0xffffU) * kPerStep;
}

float sampleValueNoise(float x, float y, std::uint32_t pattern) {
    const int west = static_cast<int>(x);
    const int south = static_cast<int>(y);
    const float alongX = smoothRamp(x - static_cast<float>(west));
    const auto row = [&](int rowY) {
        return mix(sampleWhiteNoise(west, rowY, pattern), sampleWhiteNoise(west + 1, rowY, pattern),
                   alongX);
    };
    return mix(row(south), row(south + 1), smoothRamp(y - static_cast<float>(south)));
}

} // namespace wildfire::render
