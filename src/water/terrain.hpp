// Converts solids, borders and links into the kernels' per-cell data.
#pragma once

#include "water/solid_raster.hpp"

#include <wildfire/water/objects.hpp>

#include <span>

namespace wildfire::water {

struct Terrain {
    std::vector<Texel> texels; ///< See layout.h.
    std::vector<float> shore;  ///< See BodyGrid.
};

/// What a body's outline and links do to a cell. No solid changes it.
struct BorderCell {
    std::array<std::uint8_t, 2> friction = {}; ///< Of its faces towards +u and +v.
    bool isOutside = false;
};

std::vector<BorderCell> buildBorder(std::span<const BodyGrid> grids, std::uint32_t index,
                                    const WaterBody& body);

Terrain buildTerrain(const BodyGrid& grid, const WaterBody& body,
                     std::span<const BorderCell> border, SolidRaster& solids);

/// For each cell of a linked body: the first of the four surrounding cells in the other body, the
/// offsets of the next column and row there, the bilinear weights, and the Q32 coupling.
std::vector<Texel> buildLinkTexels(std::span<const BodyGrid> grids, std::uint32_t index);

/// The smaller extent of the intersection of `grid` and `other`, in metres; 0 if there is none.
float getOverlapWidth(const BodyGrid& grid, const BodyGrid& other);

} // namespace wildfire::water
