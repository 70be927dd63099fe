// Daylight on the map: the sky, and a sun in the north-west as on printed maps.
#pragma once

#include "render/map/columns.hpp"

namespace wildfire::render {

/// Returns the sun intensity on each column's slope; level ground has 1.
Array2d<float> computeSlopeLighting(const Array2d<MapColumn>& columns);

/// Returns the height below which each column is in shadow.
Array2d<float> computeShadowHeights(const Array2d<MapColumn>& columns);

/// Returns the mean height of each column's neighbourhood.
Array2d<float> computeMeanHeights(const Array2d<MapColumn>& columns);

/// Returns the light at a point, from its depth below the shadow height and below the mean height.
inline Colour getDaylight(float sunOnSlope, float belowShadow, float belowSurroundings) {
    constexpr Colour kSun{0.76F, 0.69F, 0.54F};
    constexpr Colour kSky{0.30F, 0.35F, 0.46F};
    constexpr float kDeepestOcclusion = 0.5F;
    const float sun = sunOnSlope * ramp(1.8F, 0.1F, belowShadow);
    const float openness = 1 - kDeepestOcclusion * ramp(0, 3, belowSurroundings);
    return (kSun * sun + kSky) * openness;
}

} // namespace wildfire::render
