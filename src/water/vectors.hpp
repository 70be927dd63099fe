// Linear algebra with a fixed order of operations, for determinism.
#pragma once

#include <wildfire/water/space.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire::water {

inline Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vector3 operator*(Vector3 a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

inline Vector3& operator+=(Vector3& a, Vector3 b) {
    return a = a + b;
}

inline float dot(Vector3 a, Vector3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector3 cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float length(Vector3 a) {
    return std::sqrt(dot(a, a));
}

inline Vector3 normalizeOr(Vector3 a, Vector3 fallback) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : fallback;
}

inline Vector3 absolute(Vector3 a) {
    return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

/// Sets z to 0 if `planar`.
inline Vector3 flatten(Vector3 a, bool planar) {
    return {a.x, a.y, planar ? 0 : a.z};
}

/// Column-major: the images of the three axes.
struct Matrix {
    Vector3 x;
    Vector3 y;
    Vector3 z;
};

inline Vector3 operator*(const Matrix& matrix, Vector3 a) {
    return matrix.x * a.x + matrix.y * a.y + matrix.z * a.z;
}

inline Vector3 multiplyTransposed(const Matrix& matrix, Vector3 a) {
    return {dot(matrix.x, a), dot(matrix.y, a), dot(matrix.z, a)};
}

inline Matrix scaleColumns(const Matrix& matrix, Vector3 scale) {
    return {matrix.x * scale.x, matrix.y * scale.y, matrix.z * scale.z};
}

/// Adds weight * a * transpose(a).
inline void addOuterProduct(Matrix& sum, Vector3 a, float weight) {
    sum.x += a * (a.x * weight);
    sum.y += a * (a.y * weight);
    sum.z += a * (a.z * weight);
}

inline float squaredLength(Quaternion q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

inline Matrix toMatrix(Quaternion q) {
    const float scale2 = 2 / squaredLength(q);
    const float x = q.x * scale2;
    const float y = q.y * scale2;
    const float z = q.z * scale2;
    return {{1 - (q.y * y + q.z * z), q.x * y + q.w * z, q.x * z - q.w * y},
            {q.x * y - q.w * z, 1 - (q.x * x + q.z * z), q.y * z + q.w * x},
            {q.x * z + q.w * y, q.y * z - q.w * x, 1 - (q.x * x + q.y * y)}};
}

/// If `planar`, only the rotation about z applies, and the z scale is 1.
inline Matrix toMatrix(const Transform& transform, bool planar) {
    if (!planar)
        return scaleColumns(toMatrix(transform.rotation), transform.scale);
    const Quaternion rotation = {0, 0, transform.rotation.z, transform.rotation.w};
    return scaleColumns(toMatrix(squaredLength(rotation) > 0 ? rotation : Quaternion{}),
                        {transform.scale.x, transform.scale.y, 1});
}

inline Bounds makeEmptyBounds() {
    constexpr float kMax = std::numeric_limits<float>::max();
    return {{kMax, kMax, kMax}, {-kMax, -kMax, -kMax}};
}

inline void extend(Bounds& bounds, Vector3 point) {
    const auto [low, high] = bounds;
    bounds = {{std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
              {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
}

inline bool intersect(const Bounds& a, const Bounds& b) {
    return a.minCorner.x <= b.maxCorner.x && b.minCorner.x <= a.maxCorner.x &&
           a.minCorner.y <= b.maxCorner.y && b.minCorner.y <= a.maxCorner.y &&
           a.minCorner.z <= b.maxCorner.z && b.minCorner.z <= a.maxCorner.z;
}

} // namespace wildfire::water
