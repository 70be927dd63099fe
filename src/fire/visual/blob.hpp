#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace wildfire::fire {

using Int64x3 = std::array<std::int64_t, 3>;

/// The accumulated statistics of a set of fire or smoke cells. Integers make it order-independent.
struct Blob {
    static constexpr std::int64_t kMaxCoordinate = std::numeric_limits<std::int32_t>::max();

    /// Fixed-point steps per cell in centre().
    static constexpr std::int64_t kCentreSteps = 256;

    std::int64_t cells = 0;
    std::int64_t weight = 0; ///< The sum of their intensities.
    Int64x3 moments = {};    ///< The sum of intensity times position.
    Int64x3 min = {kMaxCoordinate, kMaxCoordinate, kMaxCoordinate};
    Int64x3 max = {-1, -1, -1};

    void add(const Blob& other) {
        cells += other.cells;
        weight += other.weight;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            moments[axis] += other.moments[axis];
            min[axis] = std::min(min[axis], other.min[axis]);
            max[axis] = std::max(max[axis], other.max[axis]);
        }
    }

    void translate(const Int64x3& offset) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            moments[axis] += offset[axis] * weight;
            min[axis] += offset[axis];
            max[axis] += offset[axis];
        }
    }

    /// Requires at least one cell.
    Int64x3 centre() const {
        Int64x3 steps = {};
        for (std::size_t axis = 0; axis < 3; ++axis)
            steps[axis] = moments[axis] * kCentreSteps / weight + kCentreSteps / 2;
        return steps;
    }
};

/// The number of cells between two blobs' bounds, on the axis where it is largest.
inline std::int64_t getGap(const Blob& one, const Blob& other) {
    std::int64_t gap = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        gap = std::max(
            {gap, one.min[axis] - other.max[axis] - 1, other.min[axis] - one.max[axis] - 1});
    }
    return gap;
}

inline std::int64_t squaredDistance(const Int64x3& one, const Int64x3& other) {
    std::int64_t sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        sum += (one[axis] - other[axis]) * (one[axis] - other[axis]);
    return sum;
}

} // namespace wildfire::fire
