// Base colour images, and conversions between sRGB and linear colours.
#pragma once

#include "fire/mesh/geometry.hpp"

#include <span>
#include <string>
#include <vector>

namespace wildfire::gltf {

enum class WrapMode { Repeat, Clamp, Mirror };

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::array<std::uint8_t, 4>> texels = {}; ///< sRGB and alpha, from the top row.
    std::string error = {};                               ///< Why it has no texels.

    /// The linear colour of the nearest texel. If `usesAlpha`, a transparent one has `meanColour`.
    meshes::Point sample(double u, double v, std::array<WrapMode, 2> wrap, bool usesAlpha) const;

    meshes::Point meanColour = {}; ///< Of the opaque texels, linear.
};

/// Decodes a PNG or a JPEG, and reduces it to at most 512 texels a side. Subtracts its pixels from
/// `remainingPixelCount`. Throws BadFile.
Image decodeImage(std::span<const std::byte> bytes, std::uint64_t& remainingPixelCount);

/// As 0xRRGGBB.
int encodeSrgb(const meshes::Point& linearColour);

} // namespace wildfire::gltf
