#include "water/immersion.hpp"

#include "water/cube_immersion.hpp"
#include "water/portable_math.hpp"

#include <numbers>

namespace wildfire::water {
namespace {

ClipResult clipSphere(Vector3 normal, float level) {
    const float perLength = 1 / length(normal);
    const float height = level * perLength;
    const float rim = 1 - height * height;
    return {(1 + height) * (1 + height) * (2 - height) / 4,
            normal * (-3 * rim * rim / 16 * perLength)};
}

/// The circular segment of the unit disc with x < `chord`.
struct Segment {
    double fraction = 0;
    double moment = 0;
};

Segment computeSegment(double chord) {
    const double half = std::sqrt(1 - chord * chord);
    return {(arcCosine(-chord) + chord * half) / std::numbers::pi,
            -2 * half * half * half / (3 * std::numbers::pi)};
}

/// The cross-section has a fully submerged segment, a band that the plane crosses, and a dry
/// segment. The band's area is exact; Gauss-Legendre quadrature averages the depth over it.
ClipResult clipCylinder(Vector3 normal, float level) {
    constexpr std::array kNodes = {0.1834346425, 0.5255324099, 0.7966664774, 0.9602898565};
    constexpr std::array kWeights = {0.3626837834, 0.3137066459, 0.2223810345, 0.1012285363};
    constexpr double kEpsilon = 1e-9;

    const Vector3 radial = {normal.x, 0, normal.z};
    const double along = std::abs(normal.y);
    const double across = std::max<double>(length(radial), kEpsilon * along);
    const double first = std::clamp((level - along) / across, -1.0, 1.0);
    const double last = std::clamp((level + along) / across, -1.0, 1.0);
    Segment submerged = computeSegment(first);
    double momentAlong = 0;
    if (last - first > kEpsilon) {
        double area = 0;
        Segment band;
        for (std::size_t node = 0; node < 2 * kNodes.size(); ++node) {
            const double offset = node % 2 == 0 ? kNodes[node / 2] : -kNodes[node / 2];
            const double chord = (first + last + offset * (last - first)) / 2;
            const double weight = kWeights[node / 2] * std::sqrt(1 - chord * chord);
            const double top = (level - across * chord) / along;
            area += weight;
            band.fraction += weight * (top + 1) / 2;
            band.moment += weight * chord * (top + 1) / 2;
            momentAlong += weight * (top * top - 1) / 4;
        }
        const double scale = (computeSegment(last).fraction - submerged.fraction) / area;
        submerged = {submerged.fraction + band.fraction * scale,
                     submerged.moment + band.moment * scale};
        momentAlong *= normal.y < 0 ? -scale : scale;
    }
    return {static_cast<float>(submerged.fraction),
            radial * static_cast<float>(submerged.moment / across) +
                Vector3{0, static_cast<float>(momentAlong), 0}};
}

/// Sums tetrahedra from a point on the plane to the clipped triangles, so the cap on the plane
/// contributes nothing.
ClipResult clipMesh(const ConvexMesh& mesh, Vector3 normal, float level) {
    const Vector3 apex = normal * (level / dot(normal, normal));
    float totalVolume = 0;
    float submerged = 0;
    Vector3 moment;
    for (const ConvexMesh::Triangle triangle : mesh.triangles) {
        const std::array corners = {mesh.vertices[triangle[0]], mesh.vertices[triangle[1]],
                                    mesh.vertices[triangle[2]]};
        totalVolume += dot(corners[0], cross(corners[1], corners[2]));
        std::array<Vector3, 4> outline;
        std::size_t count = 0;
        Vector3 from = corners[2] - apex;
        float fromHeight = dot(normal, from);
        for (const Vector3 corner : corners) {
            const Vector3 to = corner - apex;
            const float toHeight = dot(normal, to);
            if ((fromHeight < 0) != (toHeight < 0))
                outline[count++] = from + (to - from) * (fromHeight / (fromHeight - toHeight));
            if (toHeight < 0)
                outline[count++] = to;
            from = to;
            fromHeight = toHeight;
        }
        for (std::size_t last = 2; last < count; ++last) {
            const float volume = dot(outline[0], cross(outline[last - 1], outline[last]));
            submerged += volume;
            moment += (outline[0] + outline[last - 1] + outline[last]) * (volume / 4);
        }
    }
    return {submerged / totalVolume, (moment + apex * submerged) * (1 / totalVolume)};
}

/// For any kind but a cube.
ClipResult clipUnitShape(const Part& part, Vector3 normal, float level) {
    switch (part.kind) {
    case PartKind::Sphere:
        return clipSphere(normal, level);
    case PartKind::Cylinder:
        return clipCylinder(normal, level);
    default:
        return clipMesh(*part.mesh, normal, level);
    }
}

Immersion computePartImmersion(const Part& part, Vector3 up, float level) {
    if (part.kind == PartKind::Cube)
        return computeCubeImmersion(part.getFrame(), up, level);
    const float above = getSupportDistance(part, up);
    const float below = part.kind == PartKind::Mesh ? getSupportDistance(part, up * -1) : above;
    return clipPart(part.getFrame(), up, level, below, above, [&](float localLevel) {
        return clipUnitShape(part, multiplyTransposed(part.axes, up), localLevel);
    });
}

Immersion sumImmersions(const Part& first, std::span<const Part> others, Vector3 up, float level) {
    Immersion sum = computePartImmersion(first, up, level);
    for (const Part& part : others) {
        const Immersion next = computePartImmersion(part, up, level);
        sum = {sum.volume + next.volume, sum.moment + next.moment, std::max(sum.below, next.below),
               std::max(sum.above, next.above)};
    }
    return sum;
}

} // namespace

Immersion computeImmersion(const FloaterShape& shape, Vector3 up, float level) {
    return sumImmersions(shape.first, shape.others, up, level);
}

Immersion computeImmersion(std::span<const Part> parts, Vector3 up, float level) {
    return sumImmersions(parts.front(), parts.subspan(1), up, level);
}

} // namespace wildfire::water
