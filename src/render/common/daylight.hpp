#pragma once

#include "render/common/frame.h"

#include <wildfire/render_options.hpp>

namespace wildfire::render {

/// Returns the sky and light colours, interpolated between keyframes of the sun's elevation.
Daylight computeDaylight(Sun sun);

/// Dims the sun and desaturates the sky. `rain` is 0 to 1, and at 0 nothing changes.
Daylight applyOvercast(Daylight daylight, float rain);

} // namespace wildfire::render
