// Decodes the heights of a PNG: grayscale, a tinted ramp, or a Terrain-RGB tile.
#include <wildfire/raster.hpp>

#include "base/checks.hpp"
#include "formats/names.hpp"
#include "formats/png.hpp"
#include "formats/rasters/voids.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>

namespace wildfire {
namespace heightmap {
namespace {

using formats::Png;
using formats::Rgba16Pixel;
using Rgb = std::array<int, 3>;

constexpr auto kEncodingNames = std::to_array<std::string_view>({"gray", "terrarium", "mapbox"});
constexpr float kMissingHeight = std::numeric_limits<float>::quiet_NaN();

/// In 8-bit levels. Paint programs dither a gray by this much.
constexpr int kChannelTolerance = 8;
/// One pixel in this many may contradict an encoding, as a marker or a data spike does.
constexpr std::size_t kPixelsPerOutlier = 100;

// Bounds on the Earth's surface, in metres.
constexpr double kMinElevation = -11'100;
constexpr double kMinLandElevation = -500;
constexpr double kMaxElevation = 9000;

Rgb toRgb(Rgba16Pixel pixel) {
    return {pixel.red >> 8, pixel.green >> 8, pixel.blue >> 8};
}

/// Uses Rec. 601's weights, in thousandths. They sum to 1, so a gray keeps its level exactly.
float decodeBrightness(Rgba16Pixel pixel, bool is16Bit) {
    const double thousandths = 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue;
    return static_cast<float>(thousandths / (is16Bit ? 1000 : 1000 * Png::kScale8To16));
}

/// In metres. NaN for black, which tiles use for no data.
float decodeTerrainRgb(Rgb rgb, HeightEncoding encoding) {
    const int packed = rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    const double metres =
        encoding == HeightEncoding::Terrarium ? packed / 256.0 - 32768 : packed / 10.0 - 10000;
    return packed == 0 ? kMissingHeight : static_cast<float>(metres);
}

/// Accumulates the statistics that identify the encoding of a colour image.
class EncodingDetector {
public:
    void addRow(std::span<const Rgba16Pixel> row) {
        std::optional<Rgb> previous;
        for (const Rgba16Pixel pixel : row) {
            const Rgb rgb = toRgb(pixel);
            if (pixel.alpha == 0 || rgb == Rgb{})
                continue;
            ++pixelCount_;
            terrarium_.add(decodeTerrainRgb(rgb, HeightEncoding::Terrarium));
            mapbox_.add(decodeTerrainRgb(rgb, HeightEncoding::Mapbox));
            LevelRange& level = levels_[rgb[0] + rgb[1] + rgb[2]];
            for (int channel = 0; channel < 3; ++channel) {
                variation_[channel] += std::abs(rgb[channel] - previous.value_or(rgb)[channel]);
                level.min[channel] = std::min(level.min[channel], rgb[channel]);
                level.max[channel] = std::max(level.max[channel], rgb[channel]);
            }
            previous = rgb;
        }
    }

    std::optional<HeightEncoding> detect() const {
        // The channels are the digits of one number, so the less significant vary far more.
        const auto [red, green, blue] = variation_;
        if (isPlausible(terrarium_) && green >= 4 * red)
            return HeightEncoding::Terrarium;
        if (isPlausible(mapbox_) && blue >= 2 * green)
            return HeightEncoding::Mapbox;
        return isMonotonicRamp() ? std::optional(HeightEncoding::Gray) : std::nullopt;
    }

private:
    struct HeightStatistics {
        std::size_t outlierCount = 0;
        bool hasLand = false;

        void add(double metres) {
            const bool isOutlier = metres < kMinElevation || metres > kMaxElevation;
            outlierCount += isOutlier ? 1 : 0;
            hasLand = hasLand || (!isOutlier && metres >= kMinLandElevation);
        }
    };

    /// The range of each channel among the pixels with one sum of channels.
    struct LevelRange {
        Rgb min = {255, 255, 255};
        Rgb max = {};
    };

    bool isPlausible(const HeightStatistics& heights) const {
        return heights.hasLand && heights.outlierCount * kPixelsPerOutlier <= pixelCount_;
    }

    /// Whether no channel falls as brightness rises, over too many levels for pixel art.
    bool isMonotonicRamp() const {
        constexpr int kMinLevelCount = 16;
        int levelCount = 0;
        Rgb runningMax = {};
        for (const LevelRange& level : levels_) {
            levelCount += level.min[0] <= level.max[0] ? 1 : 0;
            for (int channel = 0; channel < 3; ++channel) {
                runningMax[channel] = std::max(runningMax[channel], level.max[channel]);
                if (runningMax[channel] > level.min[channel] + kChannelTolerance)
                    return false;
            }
        }
        return levelCount >= kMinLevelCount;
    }

    std::size_t pixelCount_ = 0;
    HeightStatistics terrarium_;
    HeightStatistics mapbox_;
    std::array<std::uint64_t, 3> variation_ = {}; ///< Total, between horizontal neighbours.
    std::array<LevelRange, 3 * 255 + 1> levels_;
};

bool isColoured(Rgba16Pixel pixel) {
    const auto [min, max] = std::minmax({pixel.red, pixel.green, pixel.blue});
    return pixel.alpha != 0 && max - min > kChannelTolerance * Png::kScale8To16;
}

struct DecodedImage {
    Raster raster;
    bool isGrayscale = true;
    bool is16Bit = false;
};

DecodedImage decodeImage(const Source& source, HeightEncoding encoding) {
    Raster raster = {source.name};
    std::size_t opaqueCount = 0;
    std::size_t colouredCount = 0;
    const auto addRow = [&](const Png& png, std::span<const Rgba16Pixel> row) {
        raster.values.reserve(png.pixelCount());
        for (const Rgba16Pixel pixel : std::views::reverse(row)) {
            const float height = encoding == HeightEncoding::Gray
                                     ? decodeBrightness(pixel, png.is16Bit)
                                     : decodeTerrainRgb(toRgb(pixel), encoding);
            raster.values.push_back(pixel.alpha == 0 ? kMissingHeight : height);
            opaqueCount += pixel.alpha == 0 ? 0 : 1;
            colouredCount += isColoured(pixel) ? 1 : 0;
        }
    };
    const Png png = formats::decodePng(source, Raster::kMaxValues, addRow);
    raster.width = png.width;
    raster.height = png.height;
    // Each row was appended reversed, so this puts the south row first and keeps west on the left.
    std::ranges::reverse(raster.values);
    return {std::move(raster), colouredCount * kPixelsPerOutlier <= opaqueCount, png.is16Bit};
}

HeightEncoding detectEncoding(const Source& source) {
    EncodingDetector detector;
    formats::decodePng(source, Raster::kMaxValues,
                       [&](const Png&, std::span<const Rgba16Pixel> row) { detector.addRow(row); });
    if (const std::optional<HeightEncoding> encoding = detector.detect())
        return *encoding;
    fail(ErrorCode::BadFile,
         "{}: its colours are neither a heightmap's ramp nor a Terrain-RGB tile; give "
         "--height-encoding {}, or --as-sand if it is a picture of sand",
         source.name, formats::formatAlternatives(kEncodingNames));
}

} // namespace
} // namespace heightmap

HeightEncoding parseHeightEncoding(std::string_view name) {
    const std::optional<std::size_t> index = formats::findName(
        formats::namesMatch(name, "grey") ? "gray" : name, heightmap::kEncodingNames);
    if (!index)
        fail(ErrorCode::InvalidArgument, "the height encoding is \"{}\", expected {}", name,
             formats::formatAlternatives(heightmap::kEncodingNames));
    return static_cast<HeightEncoding>(*index);
}

Raster decodeHeightmap(const Source& source, HeightEncoding encoding) {
    requireRange("the height encoding", static_cast<int>(encoding), 0,
                 static_cast<int>(HeightEncoding::Mapbox));
    return heightmap::decodeImage(source, encoding).raster;
}

Raster readHeightmap(const Source& source) {
    if (auto image = heightmap::decodeImage(source, HeightEncoding::Gray); image.isGrayscale) {
        if (image.is16Bit)
            formats::interpret16BitSamples(image.raster);
        return std::move(image.raster);
    }
    const HeightEncoding encoding = heightmap::detectEncoding(source);
    Raster raster = decodeHeightmap(source, encoding);
    raster.notices.push_back(
        formatText("its colours are decoded as heights with --height-encoding {}",
                   heightmap::kEncodingNames[static_cast<std::size_t>(encoding)]));
    return raster;
}

} // namespace wildfire
