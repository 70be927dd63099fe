#pragma once

#include "render/map/colour.hpp"

#include <vector>

namespace wildfire::render {

/// A value for each map position: x runs east and y north.
template <typename Value>
class Array2d {
public:
    Array2d(int width, int height)
        : width_(width), height_(height), values_(static_cast<std::size_t>(width) * height) {}

    int width() const { return width_; }
    int height() const { return height_; }

    Value& at(int x, int y) { return values_[y * width_ + x]; }
    const Value& at(int x, int y) const { return values_[y * width_ + x]; }

    /// Clamps (x, y) to the edges.
    const Value& atClamped(int x, int y) const {
        return at(std::clamp(x, 0, width_ - 1), std::clamp(y, 0, height_ - 1));
    }

    /// Returns an array of the same size that holds `function(x, y)`.
    template <typename Make>
    auto transform(const Make& function) const {
        Array2d<decltype(function(0, 0))> result(width_, height_);
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x)
                result.at(x, y) = function(x, y);
        }
        return result;
    }

private:
    int width_;
    int height_;
    std::vector<Value> values_;
};

/// An approximately Gaussian blur with a support of 2 * `radius` elements.
Array2d<float> blur(const Array2d<float>& values, int radius);

/// Returns 0 to 1, uncorrelated between positions.
float sampleWhiteNoise(int x, int y, std::uint32_t pattern);

/// Returns 0 to 1, varying smoothly over about one unit. `x` and `y` must not be negative.
float sampleValueNoise(float x, float y, std::uint32_t pattern);

} // namespace wildfire::render
