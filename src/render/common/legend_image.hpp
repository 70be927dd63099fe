#pragma once

#include <wildfire/render_options.hpp>

namespace wildfire::render {

/// Draws the title above a row of labelled swatches on a translucent background, scaled for an
/// image of `imageSize`.
Image drawLegend(const Legend& legend, Resolution imageSize);

} // namespace wildfire::render
