#include "water/hull_drag.hpp"

#include "water/surface.h"

#include <array>

namespace wildfire::water {
namespace {

/// Skin friction, which remains however slender a hull is.
constexpr float kMinDragCoefficient = 1.0F / 32;

/// The eigenvectors of a symmetric matrix, by Jacobi rotations.
std::array<Vector3, 3> findPrincipalAxes(const Matrix& matrix, bool planar) {
    constexpr int kSweepCount = 6;
    const float tolerance = 1e-6F * (matrix.x.x + matrix.y.y + matrix.z.z);
    std::array<Vector3, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int step = 0; step < (planar ? 1 : 3 * kSweepCount); ++step) {
        const Vector3 first = axes.at(step % 3);
        const Vector3 second = axes.at((step + 1) % 3);
        const float product = dot(first, matrix * second);
        if (std::abs(product) <= tolerance)
            continue;
        const float ratio =
            (dot(second, matrix * second) - dot(first, matrix * first)) / (2 * product);
        const float tangent = 1 / (ratio + std::copysign(std::sqrt(ratio * ratio + 1), ratio));
        const float cosine = 1 / std::sqrt(tangent * tangent + 1);
        axes.at(step % 3) = (first - second * tangent) * cosine;
        axes.at((step + 1) % 3) = (second + first * tangent) * cosine;
    }
    return axes;
}

} // namespace

Matrix computeDragAnisotropy(const Matrix& secondMoment, bool planar) {
    // The sides of the equivalent box, up to a common factor. In 2D the longer one is repeated.
    const std::array<Vector3, 3> axes = findPrincipalAxes(secondMoment, planar);
    std::array<float, 3> sides = {};
    std::ranges::transform(axes, sides.begin(), [&](Vector3 axis) {
        constexpr float kMinMoment = 1e-30F;
        return std::sqrt(std::max(dot(axis, secondMoment * axis), kMinMoment));
    });
    if (planar)
        sides[2] = std::max(sides[0], sides[1]);
    const float harmonicMean = 3 / (1 / sides[0] + 1 / sides[1] + 1 / sides[2]);
    const float middle =
        std::clamp(sides[2], std::min(sides[0], sides[1]), std::max(sides[0], sides[1]));

    Matrix anisotropy;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        // Drag follows the frontal area, and falls further along a hull that is longer than wide.
        const float beamPerLength = std::min(middle / sides.at(index), 1.0F);
        const float coefficient =
            std::clamp(harmonicMean / sides.at(index) * beamPerLength * beamPerLength,
                       kMinDragCoefficient, 1.0F);
        constexpr float kSteps = 1024; // Rounds away the error in the second moment.
        addOuterProduct(anisotropy, axes.at(index), roundEven(coefficient * kSteps) / kSteps - 1);
    }
    return anisotropy;
}

} // namespace wildfire::water
