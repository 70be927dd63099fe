// Gives a window access to a renderer's frames on the device, without a readback.
#pragma once

#include "gpu/buffer.hpp"

#include <wildfire/image.hpp>

namespace wildfire {
class Renderer;
}

namespace wildfire::render {

/// Pixels on the device in Image's layout: one sRGB word each, with red in the low byte.
struct Output {
    const gpu::Buffer* pixels = nullptr; ///< May be larger than the image.
    Resolution resolution;
};

/// Returns the last submitted frame. Commands submitted later see it complete without a wait. They
/// must finish before a frame of another resolution is submitted, which replaces the buffer.
Output getOutput(const Renderer& renderer);

} // namespace wildfire::render
