#include <wildfire/image.hpp>

#include "base/checks.hpp"

#include <png.h>

#include <algorithm>

namespace wildfire {
namespace {

/// Its callbacks throw through libpng, instead of a longjmp that would skip destructors.
class PngEncoder {
public:
    PngEncoder() = default;
    ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }
    PngEncoder(const PngEncoder&) = delete;
    PngEncoder& operator=(const PngEncoder&) = delete;

    std::vector<std::byte> encode(const Image& image) {
        if (info_ == nullptr)
            throw std::bad_alloc();
        std::vector<std::byte> file;
        png_set_write_fn(png_, &file, appendBytes, [](png_structp /*png*/) {});

        // One cheap filter and light compression, because a video writes hundreds of frames.
        png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
        png_set_compression_level(png_, 2);

        const bool isOpaque = std::ranges::all_of(
            image.pixels(), [](Pixel pixel) { return pixel.alpha == Pixel{}.alpha; });
        const Resolution size = image.resolution();
        png_set_IHDR(png_, info_, size.width, size.height, 8,
                     isOpaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
        png_write_info(png_, info_);
        if (isOpaque)
            png_set_filler(png_, 0, PNG_FILLER_AFTER); // Strips the alpha bytes.
        for (std::size_t start = 0; start < image.pixels().size(); start += size.width)
            png_write_row(png_, reinterpret_cast<png_const_bytep>(&image.pixels()[start]));
        png_write_end(png_, nullptr);
        return file;
    }

private:
    [[noreturn]] static void throwWriteFailed(png_structp /*png*/, png_const_charp cause) {
        fail(ErrorCode::WriteFailed, "cannot encode a PNG: {}", cause);
    }

    static void appendBytes(png_structp png, png_bytep data, std::size_t count) {
        auto& file = *static_cast<std::vector<std::byte>*>(png_get_io_ptr(png));
        const auto* first = reinterpret_cast<const std::byte*>(data);
        file.insert(file.end(), first, first + count);
    }

    png_structp png_ =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throwWriteFailed,
                                [](png_structp /*png*/, png_const_charp /*warning*/) {});
    png_infop info_ = png_create_info_struct(png_);
};

} // namespace

std::vector<std::byte> encodePng(const Image& image) {
    return PngEncoder().encode(image);
}

} // namespace wildfire
