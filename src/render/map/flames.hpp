// Flames and firelight on the top-down map.
#pragma once

#include "render/map/columns.hpp"

namespace wildfire::render {

/// Returns the firelight intensity of each column, from 0 to about 1.
Array2d<float> computeFireGlow(const Array2d<MapColumn>& columns);

/// Blends a surface from daylight to firelight, under which it stays darker than a flame.
inline Colour applyGlow(Colour byDay, Colour surface, float glow) {
    constexpr Colour kOnSurfaces{0.85F, 0.26F, 0.04F};
    constexpr Colour kInTheAir{0.24F, 0.028F, 0.002F};
    constexpr float kFullGlow = 0.55F;
    return mix(byDay, surface * kOnSurfaces + kInTheAir, ramp(0, kFullGlow, glow));
}

/// Draws a flame over `behind` at (x, y). `strength` is MapColumn::flame, interpolated.
Colour applyFlame(Colour behind, float strength, float x, float y, std::uint64_t frame);

} // namespace wildfire::render
