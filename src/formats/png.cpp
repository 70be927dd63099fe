#include "formats/png.hpp"

#include "base/checks.hpp"

#include <png.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <vector>

namespace wildfire::formats {
namespace {

/// Its callbacks throw through libpng, instead of a longjmp that would skip destructors.
class PngDecoder {
public:
    explicit PngDecoder(const Source& source) : source_(source), unread_(source.bytes) {
        constexpr std::size_t kSignatureBytes = 8;
        if (source.bytes.empty())
            fail(ErrorCode::BadFile, "{}: it is empty", source.name);
        if (png_sig_cmp(reinterpret_cast<png_const_bytep>(source.bytes.data()), 0,
                        std::min(source.bytes.size(), kSignatureBytes)) != 0)
            fail(ErrorCode::BadFile, "{}: it is not a PNG: the signature is missing", source.name);

        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, throwDamaged, ignoreWarning);
        info_ = png_create_info_struct(png_);
    }

    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;

    Png decode(std::uint64_t maxPixels, const PngRowVisitor& visit) {
        const Png png = readHeader(maxPixels);
        png_set_expand_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        if constexpr (std::endian::native == std::endian::little)
            png_set_swap(png_);
        const int passCount = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);

        // Only an interlaced file needs all its rows at once. They are left uninitialised, so that
        // a damaged file takes memory only for the rows that it really has.
        const std::size_t stride = passCount > 1 ? png.width : 0;
        const auto pixels =
            std::make_unique_for_overwrite<Rgba16Pixel[]>(stride * (png.height - 1) + png.width);
        for (int pass = 1; pass <= passCount; ++pass) {
            for (int y = 0; y < png.height; ++y) {
                const std::span row(pixels.get() + stride * y, png.width);
                png_read_row(png_, reinterpret_cast<png_bytep>(row.data()), nullptr);
                if (pass == passCount)
                    visit(png, row);
            }
        }
        return png;
    }

private:
    [[noreturn]] static void throwDamaged(png_structp png, png_const_charp cause) {
        const auto& decoder = *static_cast<const PngDecoder*>(png_get_error_ptr(png));
        fail(ErrorCode::BadFile, "{}: it is a damaged PNG: {}", decoder.source_.name, cause);
    }

    static void ignoreWarning(png_structp /*png*/, png_const_charp /*message*/) {}

    static void readBytes(png_structp png, png_bytep destination, std::size_t count) {
        auto& decoder = *static_cast<PngDecoder*>(png_get_io_ptr(png));
        if (count > decoder.unread_.size())
            decoder.throwTruncated();
        std::ranges::copy(decoder.unread_.first(count), reinterpret_cast<std::byte*>(destination));
        decoder.unread_ = decoder.unread_.subspan(count);
    }

    [[noreturn]] void throwTruncated() const {
        fail(ErrorCode::BadFile, "{}: it is cut short, at byte {}", source_.name,
             source_.bytes.size());
    }

    Png readHeader(std::uint64_t maxPixels) {
        if (info_ == nullptr)
            throw std::bad_alloc();
        png_set_read_fn(png_, this, readBytes);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Checked below.
        // Skips every ancillary chunk but tRNS, so comments and profiles are never inflated.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);

        /// Deflate expands by at most 1,032, and a pixel takes at least a bit.
        constexpr std::uint64_t kMaxPixelsPerByte = std::uint64_t{1032} * 8;
        const std::uint32_t width = png_get_image_width(png_, info_);
        const std::uint32_t height = png_get_image_height(png_, info_);
        const std::uint64_t count = std::uint64_t{width} * height;
        if (count > maxPixels || std::max(width, height) > Grid::kMaxSide)
            fail(ErrorCode::BadFile,
                 "{}: {}x{} pixels are more than the limit of {}, or of {} a side", source_.name,
                 width, height, maxPixels, Grid::kMaxSide);
        if (count > source_.bytes.size() * kMaxPixelsPerByte)
            throwTruncated();
        return {static_cast<int>(width), static_cast<int>(height),
                png_get_bit_depth(png_, info_) == 16};
    }

    const Source& source_;
    std::span<const std::byte> unread_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
};

} // namespace

Png decodePng(const Source& source, std::uint64_t maxPixels, const PngRowVisitor& visit) {
    return PngDecoder(source).decode(maxPixels, visit);
}

} // namespace wildfire::formats
