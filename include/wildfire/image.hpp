#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wildfire {

/// A size in pixels.
struct Resolution {
    static constexpr int kMaxSide = 16384;

    int width = 1;
    int height = 1;

    bool operator==(const Resolution&) const = default;
};

/// Throws unless each side is 1 to Resolution::kMaxSide.
void validate(Resolution resolution);

/// A colour in sRGB, laid out as the RGBA8 textures of every graphics API.
struct Pixel {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    bool operator==(const Pixel&) const = default;
};

/// Tightly packed rows of pixels, the top row first.
class Image {
public:
    /// Opaque black. Throws if the resolution is out of range.
    explicit Image(Resolution resolution = {});

    Resolution resolution() const { return resolution_; }
    int width() const { return resolution_.width; }
    int height() const { return resolution_.height; }

    std::span<const Pixel> pixels() const { return pixels_; }
    std::span<Pixel> pixels() { return pixels_; }

    /// Throws InvalidArgument if the pixel is outside the image.
    Pixel at(int column, int row) const;

    bool operator==(const Image&) const = default;

private:
    Resolution resolution_;
    std::vector<Pixel> pixels_;
};

/// The bytes of a PNG file. An opaque image is stored without its alpha.
std::vector<std::byte> encodePng(const Image& image);

} // namespace wildfire
