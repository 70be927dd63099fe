#pragma once

#include <wildfire/forest/model.hpp>

#include <cmath>
#include <numbers>

namespace wildfire::forest {

inline float distance(ForestPoint from, ForestPoint to) {
    const float x = to.x - from.x;
    const float y = to.y - from.y;
    const float z = to.z - from.z;
    return std::sqrt(x * x + y * y + z * z);
}

/// The truncated cone between two nodes.
struct Branch {
    float length;
    float area;
    float volume;

    Branch(const ForestNode& from, const ForestNode& to)
        : length(distance(from.position, to.position)) {
        constexpr float kPi = std::numbers::pi_v<float>;
        const float a = from.radius;
        const float b = to.radius;
        area = kPi * (a + b) * std::sqrt((a - b) * (a - b) + length * length);
        volume = kPi * length * (a * a + a * b + b * b) / 3;
    }
};

} // namespace wildfire::forest
