#include "water/io/vertices.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::formats::scn {

std::vector<Vector3> makePrismVertices(Vector3 size) {
    const auto [x, y, z] = Vector3{size.x / 2, size.y / 2, size.z / 2};
    return {{-x, -y, -z}, {x, -y, -z}, {0, y, -z}, {-x, -y, z}, {x, -y, z}, {0, y, z}};
}

std::vector<Vector3> makeTriangularPyramidVertices(Vector3 size) {
    const auto [x, y, z] = Vector3{size.x / 2, size.y / 2, size.z / 2};
    return {{0, y, 0}, {-x, -y, -z}, {x, -y, -z}, {0, -y, z}};
}

std::vector<Vector3> makeSquarePyramidVertices(Vector3 size) {
    const auto [x, y, z] = Vector3{size.x / 2, size.y / 2, size.z / 2};
    return {{0, y, 0}, {-x, -y, -z}, {x, -y, -z}, {x, -y, z}, {-x, -y, z}};
}

std::vector<Vector3> makeConeVertices(float radius, float height) {
    constexpr int kSideCount = 48; // The volume is within 0.3% of the cone's.
    std::vector<Vector3> vertices = {{0, height / 2, 0}};
    for (int side = 0; side < kSideCount; ++side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / kSideCount;
        vertices.push_back({radius * std::cos(angle), -height / 2, radius * std::sin(angle)});
    }
    return vertices;
}

std::vector<Vector3> makeCapsuleVertices(float radius, float height) {
    constexpr int kSides = 16;
    constexpr int kRings = 4;
    constexpr float kPi = std::numbers::pi_v<float>;
    std::vector<Vector3> points = {{0, height / 2 + radius, 0}, {0, -height / 2 - radius, 0}};
    for (int ring = 0; ring < kRings; ++ring) {
        const float latitude = kPi / 2 * static_cast<float>(ring) / kRings;
        const float y = height / 2 + radius * std::sin(latitude);
        for (int side = 0; side < kSides; ++side) {
            const float angle = 2 * kPi * static_cast<float>(side) / kSides;
            const float x = radius * std::cos(latitude) * std::cos(angle);
            const float z = radius * std::cos(latitude) * std::sin(angle);
            points.insert(points.end(), {{x, y, z}, {x, -y, z}});
        }
    }
    return points;
}

std::vector<Vector3> makeTriangleVertices(TriangleKind kind, float width, float height) {
    if (kind == TriangleKind::Equilateral)
        height = std::max(height, std::numbers::sqrt3_v<float> / 2 * width);
    const bool isRight = kind == TriangleKind::Right;
    const float left = -width / (isRight ? 3.0F : 2.0F);
    const float bottom = -height / (kind == TriangleKind::Isosceles ? 2.0F : 3.0F);
    return {{left, bottom, 0}, {left + width, bottom, 0}, {isRight ? left : 0, bottom + height, 0}};
}

} // namespace wildfire::formats::scn
