// Transforms and bounds of the water solver's objects, in camera space.
#pragma once

#include "render/water/visible_chunks.hpp"

#include <wildfire/water.hpp>
#include <wildfire/water/picture.hpp>

#include <glm/mat3x3.hpp>

namespace wildfire::water {
struct BodyParams;
}

namespace wildfire::render {

/// A rigid transform: a rotation followed by a translation.
struct Placement {
    glm::mat3 axes = glm::mat3(1);
    vec3 origin = {};

    vec3 operator()(vec3 point) const { return origin + axes * point; }
    Placement operator*(const Placement& inner) const {
        return {axes * inner.axes, (*this)(inner.origin)};
    }
};

Placement makePlacement(Vector3 position, Quaternion rotation);

/// Converts to camera space. 2D objects keep their axes, and are projected onto z = 0.
Placement inCameraSpace(Placement placement, bool isPlanarView);

inline bool isPlanarView(const WaterSim& sim, const WaterPicture& picture) {
    return picture.planar ? *picture.planar : isPlanar(sim);
}

/// An alpha of 0 hides an object, such as a fence that confines floaters.
inline bool isVisible(const WaterSolid& solid, bool isPlanarView) {
    return solid.colour.alpha > 0 && isPlanar(solid.hull.shape) == isPlanarView;
}

inline bool isVisible(const Floater& floater, bool isPlanarView) {
    return floater.colour.alpha > 0 && !floater.sensor &&
           isPlanar(floater.hulls.front().shape) == isPlanarView;
}

/// Returns the indices of the visible bodies, sorted by z index.
std::vector<std::uint32_t> listVisibleBodies(const WaterContent& content, bool isPlanarView);

/// The resting surface in 3D, and the whole shape in 2D.
Outline getOutline(const WaterBody& body, const water::BodyParams& params);

struct BoundingBox {
    vec3 minCorner = vec3(1e30F);
    vec3 maxCorner = vec3(-1e30F);

    static BoundingBox around(vec3 centre, vec3 half) { return {centre - half, centre + half}; }
    static BoundingBox around(const Outline& outline) {
        return around(outline.centre, glm::abs(outline.halfX) + glm::abs(outline.halfY));
    }

    void add(const BoundingBox& other) {
        minCorner = glm::min(minCorner, other.minCorner);
        maxCorner = glm::max(maxCorner, other.maxCorner);
    }

    bool isEmpty() const { return minCorner.x > maxCorner.x; }
    vec3 centre() const { return (minCorner + maxCorner) / 2.0F; }
    vec3 size() const { return maxCorner - minCorner; }
};

} // namespace wildfire::render
