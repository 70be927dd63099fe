// The chunks of a water mesh that a camera sees.
#pragma once

#include "render/common/camera_basis.hpp"
#include "render/common/frame.h"
#include "water/mesh/tessellation.hpp"

namespace wildfire::render {

using water::mesh::Outline;
using water::mesh::WaterChunk;

/// Every chunk of `outline`, which is in the camera's space.
std::vector<WaterChunk> tessellate(const Outline& outline, const CameraBasis& basis);

/// Conservative frustum test: false only if the chunk is entirely outside the view.
bool mayBeVisible(const WaterChunk& chunk, const Outline& outline, const CameraBasis& basis);

} // namespace wildfire::render
