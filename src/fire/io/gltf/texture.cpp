#include "fire/io/gltf/texture.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numeric>

namespace wildfire::gltf {
namespace {

/// stb_image allocates whatever a chunk's header declares.
void* reallocateBounded(void* memory, std::size_t size) {
    constexpr std::size_t kMaxBytes = std::size_t{400} << 20U;
    return size <= kMaxBytes ? std::realloc(memory, std::max<std::size_t>(size, 1)) : nullptr;
}

} // namespace
} // namespace wildfire::gltf

#define STBI_MALLOC(size) wildfire::gltf::reallocateBounded(nullptr, size)
#define STBI_REALLOC wildfire::gltf::reallocateBounded
#define STBI_FREE std::free
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#include <stb_image.h>

namespace wildfire::gltf {
namespace {

constexpr int kMaxReducedSide = 512;
constexpr std::uint64_t kMaxImagePixels = 1U << 26U;
/// Deflate expands by at most 1,032, and a pixel takes at least a bit.
constexpr std::uint64_t kMaxPixelsPerByte = std::uint64_t{1032} * 8;
constexpr int kOpaqueAlpha = 128;

using LevelTable = std::array<double, 256>;

/// The linear value of each sRGB level plus `offset`.
LevelTable makeLevelTable(double offset) {
    LevelTable table;
    for (int level = 0; level < std::ssize(table); ++level) {
        const double value = (level + offset) / 255;
        table[level] = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    }
    return table;
}

meshes::Point decodeSrgb(const std::array<std::uint8_t, 4>& texel) {
    static const LevelTable kLevels = makeLevelTable(0);
    return {kLevels[texel[0]], kLevels[texel[1]], kLevels[texel[2]]};
}

int findTexelIndex(double coordinate, int size, WrapMode wrap) {
    if (!std::isfinite(coordinate))
        return 0;
    if (wrap == WrapMode::Repeat)
        coordinate -= std::floor(coordinate);
    else if (wrap == WrapMode::Mirror)
        coordinate = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
    return static_cast<int>(std::clamp(coordinate * size, 0.0, size - 1.0));
}

/// Whether each table of a JPEG's DHT segment is complete and has at most 256 codes.
bool areHuffmanTablesValid(std::span<const stbi_uc> tables) {
    constexpr std::size_t kHeaderBytes = 17; // An identifier, and a count for each code length.
    while (tables.size() >= kHeaderBytes) {
        const std::span counts = tables.subspan(1, kHeaderBytes - 1);
        const std::size_t codeCount = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
        if (codeCount > 256 || kHeaderBytes + codeCount > tables.size())
            return false;
        tables = tables.subspan(kHeaderBytes + codeCount);
    }
    return tables.empty();
}

/// stb_image 2.27, which Debian 12 has, writes past its arrays for a Huffman table that is too
/// long.
void checkJpegSegments(std::span<const stbi_uc> file) {
    constexpr int kHuffmanTables = 0xc4;
    constexpr int kFirstRestart = 0xd0;
    constexpr int kEndOfImage = 0xd9;
    for (std::size_t offset = 0; offset + 4 <= file.size(); ++offset) {
        const int marker = file[offset + 1];
        if (file[offset] != 0xff || marker == 0 || marker == 0xff ||
            (marker >= kFirstRestart && marker < kEndOfImage))
            continue;
        if (marker == kEndOfImage)
            return;
        const std::size_t length = file[offset + 2] * 256U + file[offset + 3];
        if (length < 2 || length + 2 > file.size() - offset ||
            (marker == kHuffmanTables &&
             !areHuffmanTablesValid(file.subspan(offset + 4, length - 2))))
            fail(ErrorCode::BadFile, "its JPEG segment at byte {} is damaged", offset);
        offset += length + 1;
    }
}

/// A box filter. Colours are weighted by alpha, so that transparent pixels do not tint the rest.
Image reduceImage(const stbi_uc* pixels, int width, int height) {
    Image image = {std::min(width, kMaxReducedSide), std::min(height, kMaxReducedSide)};
    const auto getBoundary = [](int index, int reducedSide, int side) {
        return static_cast<std::size_t>(index) * side / reducedSide;
    };
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            std::array<std::uint64_t, 4> sums = {};
            std::uint64_t count = 0;
            const std::size_t rowEnd = getBoundary(y + 1, image.height, height);
            const std::size_t columnEnd = getBoundary(x + 1, image.width, width);
            for (std::size_t row = getBoundary(y, image.height, height); row < rowEnd; ++row) {
                for (std::size_t column = getBoundary(x, image.width, width); column < columnEnd;
                     ++column, ++count) {
                    const stbi_uc* pixel = pixels + 4 * (row * width + column);
                    const std::uint64_t weight = pixel[3] + 1;
                    for (int channel = 0; channel < 4; ++channel)
                        sums[channel] += channel < 3 ? weight * pixel[channel] : weight;
                }
            }
            const auto getMean = [&](int channel) {
                return static_cast<std::uint8_t>(sums[channel] /
                                                 std::max(sums[3], std::uint64_t{1}));
            };
            const auto alpha =
                static_cast<std::uint8_t>(sums[3] / std::max(count, std::uint64_t{1}) - 1);
            image.texels.push_back({getMean(0), getMean(1), getMean(2), alpha});
        }
    }
    return image;
}

meshes::Point computeMeanColour(const Image& image) {
    meshes::Point sum = {};
    double count = 0;
    for (const auto& texel : image.texels) {
        if (texel[3] < kOpaqueAlpha)
            continue;
        const meshes::Point colour = decodeSrgb(texel);
        sum = {sum[0] + colour[0], sum[1] + colour[1], sum[2] + colour[2]};
        ++count;
    }
    return count > 0 ? meshes::Point{sum[0] / count, sum[1] / count, sum[2] / count}
                     : decodeSrgb(image.texels.front());
}

} // namespace

meshes::Point Image::sample(double u, double v, std::array<WrapMode, 2> wrap,
                            bool usesAlpha) const {
    const std::size_t row = findTexelIndex(v, height, wrap[1]);
    const auto& texel = texels[row * width + findTexelIndex(u, width, wrap[0])];
    return usesAlpha && texel[3] < kOpaqueAlpha ? meanColour : decodeSrgb(texel);
}

Image decodeImage(std::span<const std::byte> bytes, std::uint64_t& remainingPixelCount) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    if (size > 0 && data[0] == 0xff)
        checkJpegSegments({data, bytes.size()});
    int width = 0;
    int height = 0;
    if (size == 0 || stbi_info_from_memory(data, size, &width, &height, nullptr) == 0)
        fail(ErrorCode::BadFile, "it is neither a PNG nor a JPEG, or its header is damaged");
    const std::uint64_t pixelCount = static_cast<std::uint64_t>(width) * height;
    if (pixelCount > std::min(kMaxImagePixels, remainingPixelCount))
        fail(ErrorCode::BadFile, "its {}x{} pixels exceed the limit for one image or for all",
             width, height);
    if (pixelCount > bytes.size() * kMaxPixelsPerByte)
        fail(ErrorCode::BadFile, "it is truncated, at byte {}", bytes.size());
    remainingPixelCount -= pixelCount;

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, size, &width, &height, nullptr, STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels)
        fail(ErrorCode::BadFile, "it is damaged");
    Image image = reduceImage(pixels.get(), width, height);
    image.meanColour = computeMeanColour(image);
    return image;
}

int encodeSrgb(const meshes::Point& linearColour) {
    static const LevelTable kUpperBounds = makeLevelTable(0.5);
    const auto encode = [&](int channel) {
        const auto first = kUpperBounds.begin();
        return static_cast<int>(std::lower_bound(first, first + 255, linearColour[channel]) -
                                first);
    };
    return encode(0) << 16 | encode(1) << 8 | encode(2);
}

} // namespace wildfire::gltf
