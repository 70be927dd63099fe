// The layout of a map within its image.
#pragma once

#include <wildfire/render_options.hpp>

namespace wildfire::render {

/// Returns the largest resolution with the aspect ratio `width`:`height` that fits in `maxSize`.
Resolution fitResolution(Resolution maxSize, double width, double height);

/// Draws an outlined dot on a map that covers `ground` and is centred in `image` at `size` pixels.
void drawMapMarker(const Marker& marker, const Bounds& ground, Resolution size, Image& image);

} // namespace wildfire::render
