#include <wildfire/raster.hpp>

#include "base/error_context.hpp"
#include "formats/rasters/geo_keys.hpp"
#include "formats/rasters/rows.hpp"
#include "formats/rasters/tiff_band.hpp"
#include "formats/rasters/voids.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace wildfire {
namespace geotiff {
namespace {

using namespace formats;

constexpr std::size_t kKeyEntrySize = 4;
constexpr std::size_t kMaxKeyTagSize = 16384;
constexpr int kMaxSearchedImages = 64;

/// From a pixel's column and row to map coordinates.
struct PixelTransform {
    double originX;
    double originY;
    double stepX;
    double stepY; ///< Negative if the first row is the northernmost.
};

std::optional<PixelTransform> readPixelTransform(const TiffFile& file) {
    constexpr std::size_t kTiepointSize = 6;
    constexpr std::size_t kMatrixSize = 16;
    const std::vector<double> scale = file.getDoubles(PixelScaleTag);
    const std::vector<double> tiepoint = file.getDoubles(TiepointTag);
    if (scale.size() >= 2 && tiepoint.size() >= kTiepointSize)
        return PixelTransform{tiepoint[3] - tiepoint[0] * scale[0],
                              tiepoint[4] + tiepoint[1] * scale[1], scale[0], -scale[1]};
    const std::vector<double> matrix = file.getDoubles(TransformationTag);
    if (matrix.size() != kMatrixSize)
        return std::nullopt;
    if (std::abs(matrix[1]) + std::abs(matrix[4]) > 1e-9 * std::abs(matrix[0]))
        file.failBecause("its grid is rotated; resample it north up with gdalwarp");
    return PixelTransform{matrix[3], matrix[7], matrix[0], matrix[5]};
}

GeoKeys readGeoKeys(const TiffFile& file) {
    GeoKeys keys = {file.getShorts(KeyDirectoryTag), file.getDoubles(KeyDoublesTag),
                    file.getText(KeyTextTag)};
    if (keys.directory.size() <= kKeyEntrySize)
        return {};
    if (std::max({keys.directory.size(), keys.doubles.size(), keys.text.size()}) > kMaxKeyTagSize)
        file.failBecause(
            formatText("a GeoTIFF key tag has more than the limit of {} values", kMaxKeyTagSize));
    if ((keys.directory[3] + 1U) * kKeyEntrySize > keys.directory.size())
        file.failBecause("its GeoTIFF key directory is truncated");
    return keys;
}

/// Makes coordinates refer to a pixel's corner, if they refer to its centre.
void convertToPixelIsArea(GeoKeys& keys, PixelTransform& transform) {
    for (std::size_t entry = kKeyEntrySize; entry + kKeyEntrySize <= keys.directory.size();
         entry += kKeyEntrySize) {
        std::uint16_t& value = keys.directory[entry + 3];
        if (keys.directory[entry] == GTRasterTypeGeoKey && value == RasterPixelIsPoint) {
            value = RasterPixelIsArea;
            transform.originX -= transform.stepX / 2;
            transform.originY -= transform.stepY / 2;
        }
    }
}

/// Sets the georeference, and returns whether the file's first row is the northernmost.
bool readGeoreference(const TiffFile& file, Raster& raster) {
    constexpr double kMaxCoordinate = 1e12;
    std::optional<PixelTransform> transform = readPixelTransform(file);
    if (!transform) {
        raster.notices.emplace_back("it has no georeference");
        return true;
    }
    GeoKeys keys = readGeoKeys(file);
    convertToPixelIsArea(keys, *transform);
    const auto [x, y, stepX, stepY] = *transform;
    if (!(stepX > 0 && stepY != 0 &&
          std::abs(x) + std::abs(y) + stepX + std::abs(stepY) < kMaxCoordinate))
        file.failBecause(formatText("its origin, {}, {}, or its pixel size, {} by {}, is invalid",
                                    x, y, stepX, stepY));
    Georeference& georeference = raster.georeference.emplace(
        x, std::min(y, y + raster.height * stepY), stepX, std::abs(stepY));
    if (!keys.directory.empty())
        georeference.wkt = callWithContext(raster.name, [&] { return convertGeoKeysToWkt(keys); });
    if (!keys.directory.empty() && georeference.wkt.empty())
        raster.notices.emplace_back("its GeoTIFF keys describe no known coordinate system");
    georeference.geoKeys = std::move(keys);
    return stepY < 0;
}

/// The number of a GDAL metadata item such as `<Item name="SCALE" sample="0" role="scale">0.1<`.
std::optional<double> findBandItem(std::string_view metadata, int band, std::string_view role) {
    const std::string attributes = formatText(R"(sample="{}" role="{}">)", band, role);
    const std::size_t start = metadata.find(attributes);
    if (start == std::string_view::npos)
        return std::nullopt;
    metadata.remove_prefix(start + attributes.size());
    return parseNumber(metadata.substr(0, metadata.find('<')));
}

void applyScaleAndOffset(const TiffFile& file, int band, std::vector<float>& values) {
    const std::string metadata = file.getText(GdalMetadataTag);
    const double scale = findBandItem(metadata, band, "scale").value_or(1);
    const double offset = findBandItem(metadata, band, "offset").value_or(0);
    if (std::abs(scale) > 1e6 || std::abs(offset) > 1e12)
        file.failBecause(formatText("its scale, {}, or its offset, {}, is invalid", scale, offset));
    for (float& value : values)
        value = static_cast<float>(value * scale + offset);
}

std::optional<double> readNoData(const TiffFile& file) {
    std::string text = file.getText(GdalNoDataTag);
    if (text.empty())
        return std::nullopt;
    std::ranges::replace(text, ',', '.');
    return parseNumber(text).value_or(std::numeric_limits<double>::quiet_NaN());
}

bool hasAlphaBand(const TiffFile& file) {
    const std::vector<std::uint16_t> types = file.getShorts(TIFFTAG_EXTRASAMPLES);
    return !types.empty() &&
           (types.back() == EXTRASAMPLE_ASSOCALPHA || types.back() == EXTRASAMPLE_UNASSALPHA);
}

/// Advances to the mask that has the size of `raster`, if there is one.
bool seekMaskImage(const TiffFile& file, const Raster& raster) {
    for (int image = 1; image < kMaxSearchedImages; ++image) {
        if (file.tiff.TIFFReadDirectory(file.handle()) != 1)
            break;
        if (file.getInteger<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK &&
            std::cmp_equal(file.getInteger<std::uint32_t>(TIFFTAG_IMAGEWIDTH), raster.width) &&
            std::cmp_equal(file.getInteger<std::uint32_t>(TIFFTAG_IMAGELENGTH), raster.height))
            return true;
    }
    return false;
}

void applyMask(const TiffFile& file, int maskBand, std::vector<float>& values) {
    const std::vector<float> mask = decodeTiffBand(file, maskBand, std::nullopt);
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (mask[index] == 0)
            values[index] = std::numeric_limits<float>::quiet_NaN();
    }
}

void readSize(const TiffFile& file, Raster& raster) {
    const std::uint64_t width = file.getInteger<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const std::uint64_t height = file.getInteger<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    file.require(width > 0 && height > 0);
    if (std::max(width, height) > Grid::kMaxSide || width * height > Raster::kMaxValues)
        file.failBecause(formatText("{}x{} squares are more than the limit of {}, or of {} a side; "
                                    "crop or shrink it with gdal_translate",
                                    width, height, Raster::kMaxValues, Grid::kMaxSide));
    raster.width = static_cast<int>(width);
    raster.height = static_cast<int>(height);
}

/// Returns the index of the band to read, from 0. `bandCount` excludes an alpha band.
int selectBand(const TiffFile& file, std::optional<int> band, int bandCount, Raster& raster) {
    const int photometric = file.getInteger<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    if (photometric == PHOTOMETRIC_YCBCR || (photometric == PHOTOMETRIC_RGB && !band))
        file.failBecause("it is a colour image, and not a raster of values");
    if (band && (*band < 1 || *band > bandCount))
        file.failBecause(formatText("it has no band {}; its last is {}", *band, bandCount));
    if (!band && bandCount > 1)
        raster.notices.push_back(formatText("it has {} bands, and band 1 is read", bandCount));
    return band.value_or(1) - 1;
}

} // namespace
} // namespace geotiff

Raster readGeoTiff(const Source& source, std::optional<int> band) {
    using namespace geotiff;
    const TiffFile file(source);
    Raster raster = {source.name};
    readSize(file, raster);
    const int sampleCount = file.getInteger<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const bool hasAlpha = sampleCount > 1 && hasAlphaBand(file);
    const int bandIndex = selectBand(file, band, sampleCount - (hasAlpha ? 1 : 0), raster);
    const bool isNorthFirst = readGeoreference(file, raster);

    raster.values = decodeTiffBand(file, bandIndex, readNoData(file));
    clearVoids(raster.values);
    applyScaleAndOffset(file, bandIndex, raster.values);
    if (hasAlpha)
        applyMask(file, sampleCount - 1, raster.values);
    if (seekMaskImage(file, raster))
        applyMask(file, 0, raster.values);
    if (isNorthFirst)
        reverseRows(raster);
    return raster;
}

} // namespace wildfire
