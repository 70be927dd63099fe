#include "sand/bodies/units.hpp"

#include "base/fields.hpp"

#include <cmath>
#include <numbers>

namespace wildfire::sand {
namespace {

constexpr double kMaxCellsPerStep = 64;
constexpr double kMaxFixedMass = 0x1p40;
constexpr double kMaxGyration = 0x1p20; ///< In cells squared.
constexpr std::int64_t kMaxRoundingPercent = 75;

/// `value` times `unit`, with `value` limited to `max` in magnitude.
std::int64_t toFixed(double value, std::int64_t unit, double max) {
    return std::llround(std::clamp(value, -max, max) * static_cast<double>(unit));
}

double getStepsPerRadian(const Body& body) {
    return body.getQuarterTurnSteps() * 2 / std::numbers::pi;
}

/// Rounds to a multiple of `unit`, and returns the multiplier and the remainder. It prefers a
/// multiplier that `isCurrent` accepts, so that a body at rest between two poses stays at one.
std::pair<std::int64_t, std::int64_t> splitRounded(std::int64_t value, std::int64_t unit,
                                                   const auto& isCurrent) {
    const std::int64_t shifted = value + (unit / 2);
    std::int64_t multiplier = (shifted / unit) - (shifted % unit < 0 ? 1 : 0);
    const std::int64_t second = multiplier + (value < multiplier * unit ? -1 : 1);
    if (std::abs(value - (second * unit)) <= unit * kMaxRoundingPercent / 100 && isCurrent(second))
        multiplier = second;
    return {multiplier, value - (multiplier * unit)};
}

} // namespace

FixedSettings toFixedSettings(const SandBodySettings& settings) {
    const double timeStep = settings.timeStep;
    const double cellSize = settings.cellSize;
    const double gravity = double{settings.gravity} * timeStep * timeStep / cellSize;
    return {toFixed(gravity, kUnitSpeed, kMaxCellsPerStep),
            toFixed(std::sqrt(gravity), kUnitSpeed, kMaxCellsPerStep),
            toFixed(double{settings.bearingDepth} / cellSize, kUnitLength, 65536)};
}

FixedMotion toFixedMotion(const SandBodyMotion& motion, const Body& body,
                          const SandBodySettings& settings) {
    validateFields(motion, "motion");
    const double timeStep = settings.timeStep;
    const double cellSize = settings.cellSize;
    const auto toLength = [&](float metres, double maxCells) {
        return toFixed(double{metres} / cellSize, kUnitLength, maxCells);
    };
    const auto toSpeed = [&](float speed, double unitLength) {
        return toFixed(double{speed} * timeStep / unitLength, kUnitSpeed, kMaxCellsPerStep);
    };
    const auto [x, offsetX] =
        splitRounded(toLength(motion.position.x, kMaxPoseCoordinate), kUnitLength,
                     [&](std::int64_t cell) { return body.pose && body.pose->position.x == cell; });
    const auto [y, offsetY] =
        splitRounded(toLength(motion.position.y, kMaxPoseCoordinate), kUnitLength,
                     [&](std::int64_t cell) { return body.pose && body.pose->position.y == cell; });
    const double stepsPerRadian = getStepsPerRadian(body);
    const auto wrapStep = [turnSteps = 4 * body.getQuarterTurnSteps()](std::int64_t step) {
        return static_cast<int>(((step % turnSteps) + turnSteps) % turnSteps);
    };
    const auto [angleStep, stepOffset] = splitRounded(
        toFixed(double{motion.angle} * stepsPerRadian, kUnitSpeed, 0x1p40), kUnitSpeed,
        [&](std::int64_t step) { return body.pose && body.pose->angleStep == wrapStep(step); });

    FixedMotion fixed = {
        .pose = {{static_cast<int>(x), static_cast<int>(y)}, wrapStep(angleStep)},
        .offset = {static_cast<int>(offsetX), static_cast<int>(offsetY)},
        .angleOffset = std::llround(static_cast<double>(stepOffset) / stepsPerRadian),
        .centreOfMass = {static_cast<int>(toLength(motion.centreOfMass.x, SandShape::kMaxExtent)),
                         static_cast<int>(toLength(motion.centreOfMass.y, SandShape::kMaxExtent))},
        .velocity = {toSpeed(motion.velocity.x, cellSize), toSpeed(motion.velocity.y, cellSize),
                     toSpeed(motion.angularVelocity, 1)}};
    const double cellArea = cellSize * cellSize;
    if (motion.mass > 0)
        fixed.mass =
            std::max<std::int64_t>(toFixed(double{motion.mass} / cellArea, 1, kMaxFixedMass), 1);
    if (motion.mass > 0 && motion.inertia > 0)
        fixed.gyration = std::max(toFixed(double{motion.inertia} / double{motion.mass} / cellArea,
                                          kUnitLength, kMaxGyration),
                                  kUnitLength / 8);
    return fixed;
}

SandBodyReport makeBodyReport(const Body& body, const SandBodySettings& settings) {
    const BodyPose pose = body.pose.value_or(BodyPose());
    const double cellSize = settings.cellSize;
    return {.id = body.id,
            .position = {static_cast<float>(pose.position.x * cellSize),
                         static_cast<float>(pose.position.y * cellSize)},
            .angle = static_cast<float>(pose.angleStep / getStepsPerRadian(body)),
            .cellCount = static_cast<int>(body.cells.size()),
            .hasNewShape = body.hasNewShape,
            .boxes = body.boxes};
}

void setForces(SandBodyReport& report, const BodyImpulse& impulse, const SandBodyMotion& motion,
               const SandBodySettings& settings) {
    const double timeStep = settings.timeStep;
    const auto toForce = [&](std::int64_t change, float inertia, float unitLength) {
        return static_cast<float>(static_cast<double>(change) / kUnitSpeed * double{unitLength} /
                                  (timeStep * timeStep) * double{inertia});
    };
    report.force = {toForce(impulse.change.x, motion.mass, settings.cellSize),
                    toForce(impulse.change.y, motion.mass, settings.cellSize)};
    report.torque = toForce(impulse.change.angular, motion.inertia, 1);
    report.liquidContacts = impulse.liquidContacts;
    report.powderContacts = impulse.powderContacts;
}

} // namespace wildfire::sand
