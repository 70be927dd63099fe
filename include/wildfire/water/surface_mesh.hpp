// The triangles of a water surface, for a game's own renderer. Link wildfire::water_mesh.
#pragma once

#include <wildfire/water/space.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace wildfire {

class WaterSim;

struct SurfaceMeshSettings {
    std::uint32_t body = 0; ///< The index of a 3D body, or toBodyIndex(FlowId).
    Vector3 eye = {};       ///< The camera's position.
    float fieldOfView = 60; ///< Vertical, in degrees.
    int screenHeight = 1080;

    /// Metres: triangles get no smaller than about this. 0 selects the lesser of a ripple cell and
    /// 1/32 of WaterBody::waveLength, or for flowing water a cell.
    float minEdge = 0;

    /// If false, the vertices lie on the rest surface, for a vertex shader that adds a HeightField.
    /// An update then never waits, and costs little until the level of detail changes.
    bool displaced = true;
};

// clang-format off
WILDFIRE_FIELDS(SurfaceMeshSettings,
    WILDFIRE_FIELD(body),
    WILDFIRE_FIELD(eye, water_limits::kCoordinate, "m"),
    WILDFIRE_FIELD(fieldOfView, {1, 179}, "degrees"),
    WILDFIRE_FIELD(screenHeight, {1, 16384}, "pixels"),
    WILDFIRE_FIELD(minEdge, {0, 1e5}, "m"),
    WILDFIRE_FIELD(displaced))
// clang-format on

/// In world axes.
struct SurfaceVertex {
    Vector3 position = {};
    Vector3 normal = {};
    Vector2 uv = {}; ///< The texture coordinates of a HeightField of the same body.
    float foam = 0;  ///< 0 to 1.
};

/// One body's surface, without cracks, at the level of detail that the built-in renderer uses: a
/// triangle is about WaterTier::trianglePixels long on screen. It needs no Vulkan.
///
/// The rest surface of flowing water is level with its origin. Where it is dry, a displaced vertex
/// lies a quarter of a cell under the ground.
class SurfaceMesh {
public:
    /// Empty until the first update.
    SurfaceMesh();

    ~SurfaceMesh();
    SurfaceMesh(SurfaceMesh&&) noexcept;
    SurfaceMesh& operator=(SurfaceMesh&&) noexcept;

    /// Call it on the thread that ticks. If `displaced`, it waits as WaterSim::query does, and
    /// moves every vertex. Returns whether anything else has changed, such as the indices.
    bool update(const WaterSim& water, const SurfaceMeshSettings& settings);

    /// Both are valid until the next update.
    std::span<const SurfaceVertex> vertices() const;

    /// Three for each triangle, anticlockwise from above.
    std::span<const std::uint32_t> indices() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
