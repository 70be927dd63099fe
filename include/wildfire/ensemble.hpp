// Several solvers in one image, which Renderer draws. docs/rendering.md describes it.
#pragma once

#include <wildfire/render_options.hpp>
#include <wildfire/water/picture.hpp>
#include <wildfire/world/placement.hpp>

namespace wildfire {

class FireSim;
class ForestSim;

/// Solvers that share one space, such as those of a World. At least one must not be null.
/// The camera and the markers are in metres with z up: toCameraSpace() of the world's points.
struct Ensemble {
    const FireSim* fire = nullptr; ///< Its cells are the ground, in place of the forest's own.
    const ForestSim* forest = nullptr;
    const WaterSim* water = nullptr; ///< Its 3D bodies, in place of the water cells within them.
    GridPlacement placement = {};

    /// Each solver keeps its own time, so these replace RenderOptions::blend. The options'
    /// clock, if given, is that of the first solver that is not null.
    float fireBlend = 1;
    float forestBlend = 1;
    float waterBlend = 1;
};

/// The result of a pick. At most one optional is set; with none, it hit a forest's or lake's
/// ground.
struct EnsemblePick {
    Vector3 point; ///< In the world's axes.
    std::optional<Position> cell = {};
    std::optional<std::uint32_t> module = {};
    std::optional<std::uint32_t> body = {};
    std::optional<FloaterId> floater = {};
    std::optional<SolidId> solid = {};
    Position face = {0, 0, 1}; ///< As Pick::face, if `cell` is set.
};

/// Converts a marker, such as a creature, from the grid's cells to an ensemble's camera space.
constexpr Marker inCameraSpace(Marker marker, const GridPlacement& placement) {
    const float scale = placement.cellSize;
    marker.foot = toCameraSpace(placement.toWorld(marker.foot));
    marker.size = {marker.size.x * scale, marker.size.y * scale, marker.size.z * scale};
    return marker;
}

} // namespace wildfire
