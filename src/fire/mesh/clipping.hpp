// Cuts a triangle into the pieces that lie in rows and columns of cells.
#pragma once

#include "fire/mesh/geometry.hpp"

#include <algorithm>

namespace wildfire::meshes {

struct Interval {
    double min = 0;
    double max = 0;
};

/// A triangle after at most four clips.
class Polygon {
public:
    explicit Polygon(const Triangle& triangle) : count_(3) {
        std::ranges::copy(triangle, points_.begin());
    }

    /// The part of `whole` whose coordinate along `axis` is from `cell` to `cell` + 1. There must
    /// be such a part.
    Polygon(const Polygon& whole, int axis, int cell) {
        points_[0] = whole.points_[0]; // So that getExtent never reads an uninitialised point.
        Polygon half;
        half.assignClipped(whole, axis, cell, 1);
        assignClipped(half, axis, cell + 1, -1);
    }

    Interval getExtent(int axis) const {
        Interval extent = {points_[0][axis], points_[0][axis]};
        for (int index = 1; index < count_; ++index) {
            extent.min = std::min(extent.min, points_[index][axis]);
            extent.max = std::max(extent.max, points_[index][axis]);
        }
        return extent;
    }

    /// The area of its projection on the plane of two axes.
    double getProjectedArea(int u, int v) const {
        double sum = 0;
        for (int index = 2; index < count_; ++index) {
            const Point a = subtract(points_[index - 1], points_[0]);
            const Point b = subtract(points_[index], points_[0]);
            sum += a[u] * b[v] - a[v] * b[u];
        }
        return std::max(sum, -sum) / 2;
    }

private:
    /// Exact arithmetic needs 7. With rounding, each clip can add half as many again.
    static constexpr int kCapacity = 13;

    Polygon() = default;

    /// Sutherland-Hodgman: keeps the side of the plane on which `sign` * offset is not negative.
    void assignClipped(const Polygon& whole, int axis, double plane, double sign) {
        for (int index = 0, previous = whole.count_ - 1; index < whole.count_; previous = index++) {
            const Point& from = whole.points_[previous];
            const Point& to = whole.points_[index];
            const double fromDistance = sign * (from[axis] - plane);
            const double toDistance = sign * (to[axis] - plane);
            if (fromDistance * toDistance < 0) {
                const double fraction = fromDistance / (fromDistance - toDistance);
                Point& point = points_[count_++];
                for (int each = 0; each < 3; ++each)
                    point[each] = from[each] + fraction * (to[each] - from[each]);
                point[axis] = plane;
            }
            if (toDistance >= 0)
                points_[count_++] = to;
        }
    }

    std::array<Point, kCapacity> points_; ///< Uninitialised past `count_`, for speed.
    int count_ = 0;
};

} // namespace wildfire::meshes
