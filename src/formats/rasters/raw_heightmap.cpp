#include <wildfire/raster.hpp>

#include "base/checks.hpp"
#include "formats/rasters/voids.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire {
namespace {

/// The total absolute difference between the bytes that are `stride` apart.
std::uint64_t measureVariation(std::span<const std::byte> bytes, std::size_t stride) {
    std::uint64_t total = 0;
    for (std::size_t offset = stride; offset < bytes.size(); ++offset)
        total += std::abs(std::to_integer<int>(bytes[offset]) -
                          std::to_integer<int>(bytes[offset - stride]));
    return total;
}

/// Terrain is smooth, so its high bytes vary far less than its low bytes, except at a minority of
/// jumps: cliffs, voids and the ends of rows. Differences are modular, for signed samples.
bool isHighByte(std::span<const std::byte> bytes, std::size_t byteIndex, std::size_t rowBytes) {
    constexpr int kMinJump = 32;
    std::uint64_t highTotal = 0;
    std::uint64_t lowTotal = 0;
    std::uint64_t jumpCount = 0;
    std::uint64_t unequalCount = 0;
    bool usesHighByte = false; // If not, the samples are 8-bit heights in either order.
    for (std::size_t offset = 2; offset + 1 < bytes.size(); offset += 2) {
        const auto getDifference = [&](std::size_t index) {
            return std::to_integer<int>(bytes[offset + index]) -
                   std::to_integer<int>(bytes[offset + index - 2]);
        };
        const int high = getDifference(byteIndex);
        const int low = getDifference(1 - byteIndex);
        const int highStep = std::abs(static_cast<std::int8_t>(high));
        unequalCount += high != 0 || low != 0 ? 1 : 0;
        if (highStep >= kMinJump) {
            ++jumpCount;
        } else {
            highTotal += highStep;
            lowTotal += std::abs(static_cast<std::int8_t>(low));
        }
        // A change between 0 and 255 counts only as a gradual crossing of zero within a row.
        if (!usesHighByte && high != 0)
            usesHighByte =
                std::abs(high) != 255 || (high * low > 255 * 128 && offset % rowBytes != 0);
    }
    return usesHighByte && jumpCount * 3 <= unequalCount && lowTotal > 3 * highTotal;
}

std::optional<std::size_t> findSquareSide(std::uint64_t count) {
    const auto side = static_cast<std::size_t>(std::llround(std::sqrt(count)));
    return side * side == count ? std::optional(side) : std::nullopt;
}

/// In 8-bit terrain, adjacent bytes differ less than bytes four apart. In 16-bit and 32-bit samples
/// they differ more, and such a file can have a square size too.
bool is8BitSquare(std::span<const std::byte> bytes) {
    if (!findSquareSide(bytes.size()))
        return false;
    const std::uint64_t stridedTotal = measureVariation(bytes, 4);
    return measureVariation(bytes, 1) <= stridedTotal + stridedTotal / 8;
}

int resolveWidth(const Source& source, std::uint64_t sampleCount,
                 std::optional<int> requestedWidth) {
    if (requestedWidth) {
        requireRange("the heightmap's width", *requestedWidth, 1, Grid::kMaxSide);
        if (sampleCount % *requestedWidth != 0)
            fail(ErrorCode::BadFile, "{}: its {} heights are not a multiple of the width, {}",
                 source.name, sampleCount, *requestedWidth);
        return *requestedWidth;
    }
    const std::optional<std::size_t> side = findSquareSide(sampleCount);
    if (!side)
        fail(ErrorCode::BadFile,
             "{}: its {} heights make no square: it is cut short, or its width must be given "
             "(--width)",
             source.name, sampleCount);
    return static_cast<int>(*side);
}

} // namespace

Raster readRawHeightmap(const Source& source, const RawHeightmapSettings& settings) {
    const std::span<const std::byte> bytes = source.bytes;
    if (bytes.empty())
        fail(ErrorCode::BadFile, "{}: it is empty", source.name);
    const std::size_t sampleBytes =
        settings.allows8Bit && !settings.width && is8BitSquare(bytes) ? 1 : 2;
    if (bytes.size() % sampleBytes != 0)
        fail(ErrorCode::BadFile, "{}: it has an odd number of bytes, {}, and a height takes two",
             source.name, bytes.size());
    const std::uint64_t sampleCount = bytes.size() / sampleBytes;
    const int width = resolveWidth(source, sampleCount, settings.width);
    if (sampleCount > Raster::kMaxValues || sampleCount / width > Grid::kMaxSide)
        fail(ErrorCode::BadFile, "{}: {}x{} heights are more than the limit of {}, or of {} a side",
             source.name, width, sampleCount / width, Raster::kMaxValues, Grid::kMaxSide);

    Raster raster = {source.name, width, static_cast<int>(sampleCount / width)};
    const std::size_t rowBytes = sampleBytes * width;
    bool isBigEndian = settings.isBigEndian;
    if (sampleBytes == 1) {
        raster.notices.push_back(formatText("it is read as {0}x{0} heights of 8 bits; give --width "
                                            "if they have 16 bits",
                                            width));
    } else if (!isBigEndian && isHighByte(bytes, 0, rowBytes)) {
        isBigEndian = true;
        raster.notices.emplace_back("its high bytes come first, so it is read with --big-endian");
    } else if (isBigEndian && isHighByte(bytes, 1, rowBytes)) {
        raster.notices.emplace_back("its heights look like noise; try it without --big-endian");
    }

    raster.values.reserve(sampleCount);
    for (std::size_t row = raster.height; row-- > 0;) {
        for (std::size_t offset = row * rowBytes; offset < (row + 1) * rowBytes;
             offset += sampleBytes) {
            int height = 0;
            for (std::size_t byte = 0; byte < sampleBytes; ++byte)
                height = height << 8 |
                         std::to_integer<int>(
                             bytes[offset + (isBigEndian ? byte : sampleBytes - 1 - byte)]);
            raster.values.push_back(static_cast<float>(height));
        }
    }
    if (sampleBytes == 2)
        formats::interpret16BitSamples(raster);
    return raster;
}

} // namespace wildfire
