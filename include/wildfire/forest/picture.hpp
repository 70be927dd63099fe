// Camera helpers and the 2D map of a forest; the Renderer draws it in 3D. Link wildfire::render.
#pragma once

#include <wildfire/camera.hpp>
#include <wildfire/fire/picture.hpp>
#include <wildfire/forest/plan.hpp>

namespace wildfire {

class ForestSim;

/// Cameras and markers have z up, and a forest has y up. Both are in metres. The forest's x runs
/// east, and its z south.
constexpr Vector3 toPicture(ForestPoint point) {
    return {point.x, -point.z, point.y};
}

constexpr ForestPoint toForest(Vector3 point) {
    return {point.x, point.z, -point.y};
}

/// The point of a forest under a pixel.
struct ForestPick {
    ForestPoint point;
    std::optional<std::uint32_t> module = {}; ///< Empty for the ground.
};

/// The region of interest, in the camera's axes: the fire with a margin, or the burnt area if the
/// fire is nearly out, or else the whole plot. Waits for the solver and reads it back.
Bounds findAction(const ForestSim& sim);

/// The plot from above, north up: crowns, litter, flames and what has burnt. Waits for the solver
/// and reads it back.
Image drawMap(const ForestSim& sim, const MapOptions& options = {});

} // namespace wildfire
