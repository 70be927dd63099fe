// The part of a box that lies under a plane. It is inline, so that the floater kernels vectorise
// it.
#pragma once

#include "water/immersion.hpp"

namespace wildfire::water {

/// The fraction of a unit shape (-1 to 1) under a plane, and that fraction times its centroid.
struct ClipResult {
    float fraction = 0;
    Vector3 moment;
};

/// With g = max(level - slope * x, 0), the integrals of g^2, g^3 and x g^2 from x = 0 to 1.
struct LineIntegrals {
    float square = 0;
    float cube = 0;
    float squareMoment = 0;
};

inline LineIntegrals integrateLine(float level, float slope) {
    if (level <= 0)
        return {};
    const float limit = level < slope ? level / slope : 1;
    const float end = level - slope * limit;
    const float squares = level * level + end * end;
    return {limit * (squares + level * end) * (1.0F / 3), limit * (level + end) * squares * 0.25F,
            limit * limit * (squares + 2 * end * (level + end)) * (1.0F / 12)};
}

/// With g = max(level - minorSlope * x - majorSlope * y, 0), the integrals of g, x g, y g and g^2 /
/// 2 over the unit square. Nothing divides by `minorSlope`, which may be 0.
struct SquareIntegrals {
    float value = 0;
    float momentX = 0;
    float momentY = 0;
    float halfSquare = 0;
};

inline SquareIntegrals integrateSquare(float level, float minorSlope, float majorSlope) {
    if (level <= 0)
        return {};
    const LineIntegrals start = integrateLine(level, minorSlope);
    const LineIntegrals end = integrateLine(level - majorSlope, minorSlope);
    const float half = 0.5F / majorSlope;
    const float halfSquare = (start.cube - end.cube) * half * (1.0F / 3);
    return {(start.square - end.square) * half, (start.squareMoment - end.squareMoment) * half,
            (2 * halfSquare - end.square) * half, halfSquare};
}

/// Requires 0 <= normal.x <= normal.y <= normal.z and level <= 0.
inline ClipResult clipSortedCube(Vector3 normal, float level) {
    const float perZ = 1 / normal.z;
    const float x = normal.x * perZ;
    const float y = normal.y * perZ;
    const float middle = level * perZ;

    // The plane crosses only the four edges along z, or is almost perpendicular to them.
    constexpr float kMinSlope = 1e-6F;
    const float corner = (middle + x + y + 1) / 2;
    if (corner >= x + y || y < kMinSlope) {
        const float meanSquare = middle * middle + (x * x + y * y) * (1.0F / 3);
        return {(1 + middle) / 2, {x * (-1.0F / 6), y * (-1.0F / 6), (meanSquare - 1) / 4}};
    }

    // Integrals over the cube from 0 to 1: the volume above its bottom face, minus that above its
    // top face.
    const SquareIntegrals bottom = integrateSquare(corner, x, y);
    const SquareIntegrals topFace = integrateSquare(corner - 1, x, y);
    const float fraction = bottom.value - topFace.value;
    const Vector3 moment = {bottom.momentX - topFace.momentX, bottom.momentY - topFace.momentY,
                            bottom.halfSquare - topFace.halfSquare - topFace.value};
    return {fraction, moment * 2 - Vector3{fraction, fraction, fraction}};
}

inline ClipResult clipCube(Vector3 normal, float level) {
    const Vector3 size = absolute(normal);
    const float minXY = std::min(size.x, size.y);
    const float maxXY = std::max(size.x, size.y);
    const Vector3 sorted = {std::min(minXY, size.z), std::max(minXY, std::min(maxXY, size.z)),
                            std::max(maxXY, size.z)};

    // The dry part of a cube that is mostly wet has the same moment, mirrored twice.
    const ClipResult result = clipSortedCube(sorted, -std::abs(level));
    const auto getMoment = [moment = result.moment](int rank) {
        return rank == 0 ? moment.x : (rank == 1 ? moment.y : moment.z);
    };
    const int rankX = int{size.x > size.y} + int{size.x > size.z};
    const int rankY = int{size.y >= size.x} + int{size.y > size.z};
    return {level > 0 ? 1 - result.fraction : result.fraction,
            {std::copysign(getMoment(rankX), -normal.x), std::copysign(getMoment(rankY), -normal.y),
             std::copysign(getMoment(3 - rankX - rankY), -normal.z)}};
}

/// Any kind of part, whose extents along `up` from its centre are `below` and `above`.
/// `clip(level)` gives its ClipResult.
template <typename Clip>
Immersion clipPart(const PartFrame& part, Vector3 up, float level, float below, float above,
                   const Clip& clip) {
    const float centre = dot(up, part.centre);
    const float localLevel = level - centre;
    ClipResult result = {.fraction = localLevel >= above ? 1.0F : 0.0F};
    if (localLevel > -below && localLevel < above)
        result = clip(localLevel);
    return {result.fraction * part.volume,
            (part.centre * result.fraction + part.axes * result.moment) * part.volume,
            below - centre, above + centre};
}

inline Immersion computeCubeImmersion(const PartFrame& cube, Vector3 up, float level) {
    const Vector3 normal = multiplyTransposed(cube.axes, up);
    const Vector3 size = absolute(normal);
    const float extent = size.x + size.y + size.z;
    return clipPart(cube, up, level, extent, extent,
                    [&](float localLevel) { return clipCube(normal, localLevel); });
}

} // namespace wildfire::water
