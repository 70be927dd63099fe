#include "structures/oriented_box.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::structures {
namespace {

constexpr double kMaxPoseCoordinate = 2.0 * kMaxWorldCoordinate;

/// Rounds down. The bias makes the value positive, where a conversion is cheaper than std::floor.
std::int64_t toFixedLength(double cellCount) {
    constexpr std::int64_t kBias = std::int64_t{1} << 40U;
    return static_cast<std::int64_t>(cellCount * kCellLength + kBias) - kBias;
}

template <typename First, typename Second>
std::int64_t getDotProduct(const First& first, const Second& second) {
    return std::int64_t{first[0]} * second[0] + std::int64_t{first[1]} * second[1] +
           std::int64_t{first[2]} * second[2];
}

} // namespace

void validatePose(const ObjectPose& pose) {
    requireRange("pose.x", pose.x, -kMaxPoseCoordinate, kMaxPoseCoordinate);
    requireRange("pose.y", pose.y, -kMaxPoseCoordinate, kMaxPoseCoordinate);
    requireRange("pose.z", pose.z, -kMaxPoseCoordinate, kMaxPoseCoordinate);
    const auto [x, y, z, w] = pose.rotation;
    // The lower bound is below 0.25, so that it accepts every rotation that getPose returns.
    if (const float squared = x * x + y * y + z * z + w * w; !(squared >= 0.249F && squared <= 4))
        fail(ErrorCode::InvalidArgument, "pose.rotation has length {}, but must have 0.5 to 2",
             std::sqrt(squared));
}

OrientedBox::OrientedBox(Vector3 size, const ObjectPose& pose) {
    validatePose(pose);
    const std::array sides = {size.x, size.y, size.z};
    constexpr std::array kNames = {"size.x", "size.y", "size.z"};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        requireRange(kNames[axis], sides[axis], 0, ObjectDefinition::kMaxSide);
        halfSize_[axis] =
            std::max<std::int16_t>(static_cast<std::int16_t>(sides[axis] * kHalfCell), 1);
    }
    setPose(pose);
    updateAxes();
}

void OrientedBox::setPose(const ObjectPose& pose) {
    centre_ = {toFixedLength(pose.x), toFixedLength(pose.y), toFixedLength(pose.z)};
    const auto toFixed = [](float part) {
        return static_cast<std::int16_t>(part * kRotationOne);
    };
    const auto [x, y, z, w] = pose.rotation;
    const std::array rotation = {toFixed(x), toFixed(y), toFixed(z), toFixed(w)};
    if (rotation != rotation_) {
        rotation_ = rotation;
        updateAxes();
    }
}

Vector3 OrientedBox::getSize() const {
    const auto toSide = [](std::int16_t half) {
        return static_cast<float>(half) / kHalfCell;
    };
    return {toSide(halfSize_[0]), toSide(halfSize_[1]), toSide(halfSize_[2])};
}

ObjectPose OrientedBox::getPose() const {
    const auto toCells = [](std::int64_t length) {
        return static_cast<double>(length) / kCellLength;
    };
    const auto toPart = [&](std::size_t index) {
        return static_cast<float>(rotation_[index]) / kRotationOne;
    };
    return {toCells(centre_[0]),
            toCells(centre_[1]),
            toCells(centre_[2]),
            {toPart(0), toPart(1), toPart(2), toPart(3)}};
}

void OrientedBox::updateAxes() {
    constexpr int kScaleShift = 30;
    const std::int64_t x = rotation_[0];
    const std::int64_t y = rotation_[1];
    const std::int64_t z = rotation_[2];
    const std::int64_t w = rotation_[3];
    const std::int64_t norm = x * x + y * y + z * z + w * w;
    const std::int64_t scale = (std::int64_t{kAxisOne} << kScaleShift) / norm;
    const auto normalise = [&](std::int64_t value) {
        return static_cast<std::int16_t>(value * scale >> kScaleShift);
    };
    axes_ = {{{normalise(norm - 2 * (y * y + z * z)), normalise(2 * (x * y + z * w)),
               normalise(2 * (x * z - y * w))},
              {normalise(2 * (x * y - z * w)), normalise(norm - 2 * (x * x + z * z)),
               normalise(2 * (y * z + x * w))},
              {normalise(2 * (x * z + y * w)), normalise(2 * (y * z - x * w)),
               normalise(norm - 2 * (x * x + y * y))}}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::array lengths = {std::abs(axes_[0][axis]), std::abs(axes_[1][axis]),
                                    std::abs(axes_[2][axis])};
        extent_[axis] = static_cast<std::int16_t>(getDotProduct(lengths, halfSize_) >> kAxisShift);
    }
}

bool OrientedBox::isNearOnOwnAxes(const OrientedBox& other, int margin) const {
    const std::array offset = {other.centre_[0] - centre_[0], other.centre_[1] - centre_[1],
                               other.centre_[2] - centre_[2]};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::int64_t reach = std::int64_t{halfSize_[axis] + margin} << kAxisShift;
        for (std::size_t otherAxis = 0; otherAxis < 3; ++otherAxis)
            reach += std::abs(getDotProduct(axes_[axis], other.axes_[otherAxis])) *
                         other.halfSize_[otherAxis] >>
                     kAxisShift;
        if (std::abs(getDotProduct(offset, axes_[axis])) >= reach)
            return false;
    }
    return true;
}

} // namespace wildfire::structures
