#include "water/cavity.hpp"

#include "water/buoyancy.hpp"
#include "water/surface.h"

namespace wildfire::water {
namespace {

bool hasPoints(const Hull& hull) {
    return hull.shape == HullShape::Convex || hull.shape == HullShape::Polygon;
}

/// Before Hull::transform.
Bounds getLocalBounds(const Hull& hull) {
    const bool planar = isPlanar(hull.shape);
    Bounds bounds = {hull.size * -0.5F, hull.size * 0.5F};
    if (hasPoints(hull)) {
        bounds = makeEmptyBounds();
        for (const Vector3 point : hull.points)
            extend(bounds, point);
    }
    if (planar) {
        bounds.minCorner.z = -0.5F;
        bounds.maxCorner.z = 0.5F;
    }
    return bounds;
}

/// The hull, shrunk about the centre of its top.
Part makeInnerPart(const Hull& hull) {
    const bool planar = isPlanar(hull.shape);
    const Vector3 size = getScaledHullSize(hull);
    const float wall = hull.wallThickness;
    const Matrix shrink = {{1 - 2 * wall / size.x, 0, 0},
                           {0, 1 - wall / size.y, 0},
                           {0, 0, planar ? 1 : 1 - 2 * wall / size.z}};
    const auto [min, max] = getLocalBounds(hull);
    const Vector3 top = {(min.x + max.x) / 2, max.y, (min.z + max.z) / 2};

    Hull inner = hull;
    inner.transform.scale = shrink * hull.transform.scale;
    inner.transform.position += toMatrix(hull.transform, planar) * (top - shrink * top);
    return makeHullPart(inner);
}

/// The vertices of the faces that are within 45 degrees of facing +y.
std::vector<Vector3> findDeckVertices(const ConvexMesh& mesh) {
    std::vector<Vector3> deck;
    for (const ConvexMesh::Triangle triangle : mesh.triangles) {
        const Vector3 first = mesh.vertices[triangle[0]];
        const Vector3 normal =
            cross(mesh.vertices[triangle[1]] - first, mesh.vertices[triangle[2]] - first);
        if (normal.y <= length({normal.x, 0, normal.z}))
            continue;
        for (const std::uint16_t index : triangle) {
            if (std::ranges::find(deck, mesh.vertices[index]) == deck.end())
                deck.push_back(mesh.vertices[index]);
        }
    }
    return deck;
}

/// The level at which the cavity holds `volume`, and that water.
std::pair<float, Immersion> findInnerLevel(const Cavity& cavity, Vector3 up, float volume) {
    constexpr int kBisectionCount = 14;
    Immersion water = computeImmersion(cavity.parts, up, std::numeric_limits<float>::max());
    float low = -water.below;
    float high = water.above;
    for (int step = 0; step < kBisectionCount && volume < cavity.volume; ++step) {
        const float middle = (low + high) / 2;
        const Immersion candidate = computeImmersion(cavity.parts, up, middle);
        (candidate.volume > volume ? high : low) = middle;
        water = candidate.volume > volume ? candidate : water;
    }
    return {high, water};
}

} // namespace

Vector3 getScaledHullSize(const Hull& hull) {
    const auto [min, max] = getLocalBounds(hull);
    const Vector3 scale = absolute(hull.transform.scale);
    return {(max.x - min.x) * scale.x, (max.y - min.y) * scale.y,
            isPlanar(hull.shape) ? 1 : (max.z - min.z) * scale.z};
}

std::vector<Vector3> findRim(const Hull& hull) {
    const Vector3 half = getLocalBounds(hull).maxCorner;
    std::vector<Vector3> rim;
    if (hasPoints(hull)) {
        rim = findDeckVertices(makeConvexMesh(hull));
    } else if (hull.shape == HullShape::Cylinder) {
        constexpr int kPointCount = 16;
        for (int point = 0; point < kPointCount; ++point) {
            const float turns = static_cast<float>(point) / kPointCount;
            rim.push_back({half.x * cosTurns(turns), half.y, half.z * cosTurns(turns - 0.25F)});
        }
    } else {
        rim = {
            half, {-half.x, half.y, half.z}, {half.x, half.y, -half.z}, {-half.x, half.y, -half.z}};
    }
    const bool planar = isPlanar(hull.shape);
    const Matrix axes = toMatrix(hull.transform, planar);
    for (Vector3& point : rim)
        point = flatten(hull.transform.position + axes * point, planar);
    return rim;
}

Cavity makeCavity(const Floater& floater) {
    Cavity cavity;
    for (const Hull& hull : floater.hulls) {
        if (hull.wallThickness == 0)
            continue;
        const Part& part = cavity.parts.emplace_back(makeInnerPart(hull));
        cavity.volume += part.volume;
        cavity.openingArea += part.volume / (getScaledHullSize(hull).y - hull.wallThickness);
        const std::vector<Vector3> rim = findRim(hull);
        cavity.rim.insert(cavity.rim.end(), rim.begin(), rim.end());
    }
    return cavity;
}

FloodWater floodCavity(const Cavity& cavity, Vector3 up, float level, float gravity,
                       float& flooded) {
    float rimLevel = std::numeric_limits<float>::max();
    for (const Vector3 point : cavity.rim)
        rimLevel = std::min(rimLevel, dot(up, point));
    if (flooded == 0 && level <= rimLevel)
        return {};
    const float volume = flooded * cavity.volume;
    const auto [innerLevel, water] = findInnerLevel(cavity, up, volume);

    // Water crosses the submerged part of the rim as it does a weir, from the higher side.
    constexpr float kDischargeCoefficient = 0.6F;
    const float outside = std::max(level, rimLevel);
    const float inside = std::max(innerLevel, rimLevel);
    const float upperLevel = std::max(outside, inside);
    const auto wetCount = std::ranges::count_if(
        cavity.rim, [&](Vector3 point) { return dot(up, point) < upperLevel; });
    const float wetLength = 4 * std::sqrt(cavity.openingArea) * static_cast<float>(wetCount) /
                            static_cast<float>(cavity.rim.size());
    const float area = std::min(wetLength * (upperLevel - rimLevel), cavity.openingArea);
    const float maxChange = kDischargeCoefficient * area * kTickSeconds *
                            std::sqrt(2 * gravity * std::abs(outside - inside));
    if (maxChange > 0) {
        const float balanced = computeImmersion(cavity.parts, up, outside).volume;
        const float next = std::clamp(balanced, volume - maxChange, volume + maxChange);
        flooded = std::clamp(next / cavity.volume, 0.0F, 1.0F);
    }
    return {volume, water.moment * (1 / water.volume)};
}

} // namespace wildfire::water
