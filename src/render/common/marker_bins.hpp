#pragma once

#include "render/common/frame.h"

#include <wildfire/render_options.hpp>

#include <vector>

namespace wildfire::render {

/// The buffers of markers.glsl.
struct MarkerBins {
    std::vector<MarkerInstance> bodies;

    /// The offset of each screen bin's marker list, the end of the last list, then the lists.
    std::vector<std::uint32_t> words;
};

MarkerBins binMarkers(std::span<const Marker> markers, const Camera& camera, Resolution resolution);

} // namespace wildfire::render
