// Converts the solver's bodies to the kernels' per-frame constants.
#pragma once

#include "render/water/constants.h"
#include "render/water/placement.hpp"
#include "water/gpu/view.hpp"

namespace wildfire::render {

struct WaterFrame {
    std::vector<WaterMesh> meshes;
    std::vector<Outline> outlines; ///< One for each mesh.
    WaterConstants constants = {}; ///< All but those of the pass, the props and the draw.
};

/// `clock` is in ticks.
WaterFrame makeWaterFrame(const WaterSim& sim, const water::View& view, const WaterPicture& picture,
                          double clock);

/// Returns the thickness of the slab under `mesh` in a cutaway.
float getSlabThickness(const WaterMesh& mesh);

/// Converts sRGB to linear, leaving alpha unchanged.
vec4 toLinear(Rgba colour);

/// A mesh of flowing water, without its geometry.
WaterMesh makeFlowLook(const WaterLook& look);

} // namespace wildfire::render
