// Points, affine transforms and fixed-point vertices, for the voxeliser and the glTF reader.
#pragma once

#include <wildfire/camera.hpp>

#include <array>
#include <cstdint>

namespace wildfire::meshes {

using Point = std::array<double, 3>;
using Triangle = std::array<Point, 3>;

inline Point toPoint(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline Point subtract(const Point& a, const Point& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

inline double dot(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Points out of the side from which the vertices are anticlockwise. Its length is twice the area.
inline Point getNormal(const Triangle& triangle) {
    return cross(subtract(triangle[1], triangle[0]), subtract(triangle[2], triangle[0]));
}

/// Whether the angle between `normal` and +z has a cosine above `minCosine`, which is positive.
inline bool isFacingUp(const Point& normal, double minCosine = 0.6) {
    return normal[2] > 0 && normal[2] * normal[2] > minCosine * minCosine * dot(normal, normal);
}

struct Affine {
    std::array<Point, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Point origin = {};

    Point transformVector(const Point& vector) const {
        const auto getRow = [&](int row) {
            return axes[0][row] * vector[0] + axes[1][row] * vector[1] + axes[2][row] * vector[2];
        };
        return {getRow(0), getRow(1), getRow(2)};
    }

    Point transformPoint(const Point& point) const {
        const Point offset = transformVector(point);
        return {origin[0] + offset[0], origin[1] + offset[1], origin[2] + offset[2]};
    }

    bool isMirrored() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }

    /// Applies `first`, and then this.
    Affine operator*(const Affine& first) const {
        return {{transformVector(first.axes[0]), transformVector(first.axes[1]),
                 transformVector(first.axes[2])},
                transformPoint(first.origin)};
    }
};

/// The transform of GridPlacement::toGrid.
inline Affine makeWorldToGrid(double cellSize, const Point& origin = {}) {
    const double scale = 1 / cellSize;
    return Affine{{{{scale, 0, 0}, {0, 0, scale}, {0, -scale, 0}}}} *
           Affine{.origin = subtract({}, origin)};
}

/// A position in units of 2^-kSubcellBits cells. Rounding to it puts a face that float error left
/// beside a cell boundary on that boundary, and makes the edge functions exact.
using FixedPoint = std::array<std::int32_t, 3>;
inline constexpr int kSubcellBits = 8;

/// Three indices of vertices.
using VertexIndices = std::array<std::uint32_t, 3>;

} // namespace wildfire::meshes
