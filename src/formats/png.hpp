#pragma once

#include <wildfire/import.hpp>

#include <cstdint>
#include <functional>
#include <span>

namespace wildfire::formats {

struct Rgba16Pixel {
    std::uint16_t red;
    std::uint16_t green;
    std::uint16_t blue;
    std::uint16_t alpha;

    bool operator==(const Rgba16Pixel&) const = default;
};

struct Png {
    /// The factor from an 8-bit level to a 16-bit one.
    static constexpr int kScale8To16 = 257;

    int width = 0;
    int height = 0;
    bool is16Bit = false; ///< The file has 16 bits per channel.

    std::size_t pixelCount() const { return static_cast<std::size_t>(width) * height; }
};

using PngRowVisitor = std::function<void(const Png& png, std::span<const Rgba16Pixel> row)>;

/// Visits the rows of a PNG of any kind, from the top, widened to 16 bits a channel. Throws
/// BadFile, also for more than `maxPixels`.
Png decodePng(const Source& source, std::uint64_t maxPixels, const PngRowVisitor& visit);

} // namespace wildfire::formats
