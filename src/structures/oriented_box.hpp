// A rotated box in fixed point, so that contacts are the same on every machine.
#pragma once

#include <wildfire/flammable_objects.hpp>

#include <array>
#include <cstdlib>

namespace wildfire::structures {

/// Lengths are in 256ths of a cell.
inline constexpr int kLengthShift = 8;
inline constexpr int kCellLength = 1 << kLengthShift;

/// Inclusive bounds in world cells, by axis.
struct CellRange {
    std::array<std::int64_t, 3> min = {};
    std::array<std::int64_t, 3> max = {};
};

/// Throws InvalidArgument if a value is out of range.
void validatePose(const ObjectPose& pose);

class OrientedBox {
public:
    /// The box of world cell 0,0,0.
    OrientedBox() = default;

    /// Throws InvalidArgument if a value is out of range.
    OrientedBox(Vector3 size, const ObjectPose& pose);

    static OrientedBox makeCell(std::int64_t x, std::int64_t y, std::int64_t z) {
        OrientedBox box;
        box.centre_ = {x * kCellLength + kHalfCell, y * kCellLength + kHalfCell,
                       z * kCellLength + kHalfCell};
        return box;
    }

    /// `pose` must be valid.
    void setPose(const ObjectPose& pose);

    /// These two give values from which the constructor makes an equal box.
    Vector3 getSize() const;
    ObjectPose getPose() const;

    /// The cells that are nearer than `margin` to its axis-aligned bounds.
    CellRange getCellRange(int margin) const {
        CellRange range;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            range.min[axis] = (centre_[axis] - extent_[axis] - margin) >> kLengthShift;
            range.max[axis] = (centre_[axis] + extent_[axis] + margin - 1) >> kLengthShift;
        }
        return range;
    }

    /// Whether no axis of the grid or of either box separates the two by `margin` or more.
    bool isNear(const OrientedBox& other, int margin) const {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (std::abs(centre_[axis] - other.centre_[axis]) >=
                extent_[axis] + other.extent_[axis] + margin)
                return false;
        }
        return (!isRotated() || isNearOnOwnAxes(other, margin)) &&
               (!other.isRotated() || other.isNearOnOwnAxes(*this, margin));
    }

private:
    static constexpr int kHalfCell = kCellLength / 2;
    static constexpr int kAxisShift = 14;
    static constexpr std::int16_t kAxisOne = 1 << kAxisShift;
    static constexpr std::int16_t kRotationOne = 1 << 13;

    using Axis = std::array<std::int16_t, 3>;

    bool isRotated() const { return (rotation_[0] | rotation_[1] | rotation_[2]) != 0; }
    bool isNearOnOwnAxes(const OrientedBox& other, int margin) const;
    void updateAxes();

    std::array<std::int64_t, 3> centre_ = {kHalfCell, kHalfCell, kHalfCell};
    std::array<std::int16_t, 4> rotation_ = {0, 0, 0, kRotationOne};
    Axis halfSize_ = {kHalfCell, kHalfCell, kHalfCell};
    Axis extent_ = halfSize_; ///< Half the size of its axis-aligned bounds.
    std::array<Axis, 3> axes_ = {{{kAxisOne, 0, 0}, {0, kAxisOne, 0}, {0, 0, kAxisOne}}};
};

} // namespace wildfire::structures
