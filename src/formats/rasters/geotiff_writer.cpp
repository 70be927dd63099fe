#include <wildfire/raster.hpp>

#include "base/checks.hpp"
#include "formats/rasters/geo_keys.hpp"
#include "formats/rasters/tiff_file.hpp"
#include "formats/rasters/voids.hpp"

#include <array>
#include <cmath>

namespace wildfire {
namespace geotiff {
namespace {

using namespace formats;

void registerGeoTags(TiffFile& file) {
    const auto describeTag = [](GeoTag tag, TIFFDataType type) {
        const auto hasCount = static_cast<unsigned char>(type != TIFF_ASCII);
        return TIFFFieldInfo{tag,           TIFF_VARIABLE,
                             TIFF_VARIABLE, type,
                             FIELD_CUSTOM,  1,
                             hasCount,      const_cast<char*>("GeoTIFF")};
    };
    const std::array tags = {
        describeTag(PixelScaleTag, TIFF_DOUBLE),  describeTag(TiepointTag, TIFF_DOUBLE),
        describeTag(KeyDirectoryTag, TIFF_SHORT), describeTag(KeyDoublesTag, TIFF_DOUBLE),
        describeTag(KeyTextTag, TIFF_ASCII),      describeTag(GdalNoDataTag, TIFF_ASCII)};
    file.require(file.tiff.TIFFMergeFieldInfo(file.handle(), tags.data(), tags.size()) == 0);
}

/// A user-defined model whose citation is `wkt`, as ArcGIS and GDAL write and read it.
GeoKeys makeCitationKeys(const std::string& wkt) {
    const std::string text = formatText("{}{}|", kEsriCitationPrefix, wkt);
    const auto length = static_cast<std::uint16_t>(text.size());
    // clang-format off
    return {{1, 1, 0, 3,
             GTModelTypeGeoKey, 0, 1, KvUserDefined,
             GTRasterTypeGeoKey, 0, 1, RasterPixelIsArea,
             PCSCitationGeoKey, KeyTextTag, length, 0}, {}, text};
    // clang-format on
}

void writeGeoreference(TiffFile& file, const Georeference& georeference, int height) {
    const auto setArray = [&](GeoTag tag, const auto& elements) {
        if (!elements.empty())
            file.setTag(tag, static_cast<int>(elements.size()), elements.data());
    };
    const double north = georeference.south + height * georeference.cellHeight;
    setArray(PixelScaleTag, std::array{georeference.cellWidth, georeference.cellHeight, 0.0});
    setArray(TiepointTag, std::array{0.0, 0.0, 0.0, georeference.west, north, 0.0});
    const GeoKeys keys = georeference.geoKeys.directory.empty() && georeference.wkt.contains('[')
                             ? makeCitationKeys(georeference.wkt)
                             : georeference.geoKeys;
    setArray(KeyDirectoryTag, keys.directory);
    setArray(KeyDoublesTag, keys.doubles);
    if (!keys.text.empty())
        file.setTag(KeyTextTag, keys.text.c_str());
}

} // namespace
} // namespace geotiff

bool canWriteGeoTiff() {
    try {
        formats::loadTiffFunctions();
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::byte> writeGeoTiff(const Raster& raster) {
    using namespace geotiff;
    constexpr int kRowsPerStrip = 16;
    validate(raster);
    TiffFile file(raster.name);
    registerGeoTags(file);
    file.setTag(TIFFTAG_IMAGEWIDTH, raster.width);
    file.setTag(TIFFTAG_IMAGELENGTH, raster.height);
    file.setTag(TIFFTAG_ROWSPERSTRIP, kRowsPerStrip);
    file.setTag(TIFFTAG_SAMPLESPERPIXEL, 1);
    file.setTag(TIFFTAG_BITSPERSAMPLE, 32);
    file.setTag(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    file.setTag(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    file.setTag(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    // Deflate's bytes would depend on the compressor that libtiff was built with.
    file.setTag(TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    file.setTag(GdalNoDataTag, std::to_string(kWrittenNoData).c_str());
    if (raster.georeference)
        writeGeoreference(file, *raster.georeference, raster.height);

    std::vector<float> samples(raster.width);
    for (int row = 0; row < raster.height; ++row) {
        for (int x = 0; x < raster.width; ++x) {
            const float value = raster.at(x, raster.height - 1 - row);
            samples[x] = std::isfinite(value) ? value : kWrittenNoData;
        }
        file.require(file.tiff.TIFFWriteScanline(file.handle(), samples.data(), row, 0) == 1);
    }
    return file.finish();
}

} // namespace wildfire
