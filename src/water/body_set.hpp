// All of a solver's bodies of water, with their links and coasts.
#pragma once

#include "water/body_lookup_grid.hpp"
#include "water/terrain.hpp"

#include <wildfire/water.hpp>

namespace wildfire::water {

inline bool hasBody(const WaterContent& content, std::uint32_t index) {
    return index < content.bodies.size() && !content.bodies[index].removed;
}

/// New contents for part of a device buffer.
struct Upload {
    enum class Target { Bodies, Terrain, Links, Cells };

    Target target = Target::Bodies;
    std::uint32_t firstTexel = 0;
    std::vector<Texel> texels;
};

/// The bounds of a solid before or after a change.
struct SolidChange {
    SolidId id = {};
    Bounds bounds;
};

/// A body whose footprint contains a query position.
struct BodyHit {
    const BodyGrid* grid = nullptr;
    std::uint32_t body = 0;
    float u = 0;
    float v = 0;
    float rest = 0;
    float bottom = 0;
    float weight = 0; ///< Its blend weight: 0 unless it is the main body or linked to it.
};

/// The bodies at one position, and their blended surface.
struct SurfacePoint {
    std::vector<BodyHit> hits; ///< By ascending body index.
    std::size_t main = 0;      ///< The index of the highest hit whose bottom is low enough.

    float rest = 0;
    Vector2 restSlope;
    WaveSample idle;
    Vector3 flow;
    float buoyancy = 0;
    float drag = 0;
};

class BodySet {
public:
    /// Recomputes all derived data, except the terrain of bodies that no change touches. With
    /// `replacedBodies`, the uploads are for a new back end that has copied the other bodies.
    std::vector<Upload> rebuild(const WaterContent& content, float gravity,
                                std::span<const SolidChange> changedSolids,
                                std::span<const std::uint32_t> replacedBodies = {});

    void setTick(std::uint64_t tick);

    /// Fills `surface.hits`. Returns false if `top` is below the bottom of every hit.
    bool locate(Vector3 position, float top, bool planar, LayerFilter filter,
                SurfacePoint& surface) const;

    /// After locate(), for several hits: sets only their weights.
    static void computeWeights(SurfacePoint& surface);

    /// After locate(): weights the hits and sums the surface, averaged over `radius` metres.
    /// `mainIdle` is null, or the idle waves of the main hit if the caller has them.
    static void blend(Vector3 position, float radius, SurfacePoint& surface,
                      const WaveSample* mainIdle = nullptr);

    std::span<const BodyGrid> grids() const { return grids_; }
    std::span<const BodyParams> params() const { return params_; }

    /// The group of each body.
    std::vector<std::uint32_t> groups() const;

    /// The maximum over the bodies, in samples a second.
    float readbackRate() const { return readbackRate_; }

private:
    void linkBodies(std::span<const WaterBody> bodies);
    Upload makeBodyUpload();
    bool updateSolids(std::uint32_t index, const WaterContent& content, bool hasMoved,
                      std::span<const SolidChange> changes);

    std::vector<BodyGrid> grids_;
    std::vector<BodyParams> params_;
    std::vector<SolidRaster> rasters_;
    std::vector<std::vector<BorderCell>> borders_;
    std::vector<WaterBody> terrainInputs_; ///< The fields of each body that its terrain depends on.
    std::array<BodyLookupGrid, 2> lookupGrids_; ///< 3D and 2D.
    float readbackRate_ = 0;
};

} // namespace wildfire::water
