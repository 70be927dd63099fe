// The coasts and shallows that a triangle mesh makes.
#pragma once

#include "water/solid_raster.hpp"

namespace wildfire::water {

/// Of any shape of hull, after its transform.
Bounds getHullBounds(const Hull& hull);

/// A cell is land if the triangles above it have a winding number other than 0. So the inside of a
/// closed mesh is land, as is all that lies under an open one, but a closed bridge is not.
void rasterizeMesh(const BodyGrid& grid, const Hull& hull, SolidPatch& patch);

} // namespace wildfire::water
