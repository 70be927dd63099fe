// The .tif seeds of the fuzzer are hill.asc, converted by gdal_translate.
#include <wildfire/raster.hpp>

#include "base/text.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace wildfire::test {
namespace {

using testing::HasSubstr;

std::string readRasterSeed(const std::string& name) {
    return readText(WILDFIRE_SOURCE "/tests/fuzz/seeds/raster/" + name);
}

Raster readTiffSeed(const std::string& name, std::optional<int> band = {}) {
    return readGeoTiff(makeSource(readRasterSeed(name)), band);
}

Raster readFirstBand(const Source& source) {
    return readGeoTiff(source);
}

std::string getWkt(const Raster& raster) {
    return raster.georeference.value_or(Georeference()).wkt;
}

/// Overwrites the type and the value of a tag in a little-endian TIFF that has it as one SHORT.
std::string patchShortTag(std::string tiff, std::uint16_t tag, std::uint32_t value) {
    const std::string entry = {
        static_cast<char>(tag), static_cast<char>(tag >> 8U), 3, 0, 1, 0, 0, 0};
    const std::size_t offset = tiff.find(entry);
    tiff.at(offset + 2) = 4;
    return tiff.replace(offset + entry.size(), 4, asText(std::as_bytes(std::span(&value, 1))));
}

TEST(GeoTiff, EveryLayoutEqualsTheAsciiGrid) {
    const std::string expected = writeAsc(readAsc(makeSource(readRasterSeed("hill.asc"))));
    for (const char* name :
         {"hill-tiled.tif", "hill-bigtiff.tif", "hill-scaled.tif", "hill-masked.tif"})
        EXPECT_EQ(writeAsc(readTiffSeed(name)), expected) << name;
    for (const char* name : {"hill-planes.tif", "hill-bands.tif"}) {
        EXPECT_EQ(writeAsc(readTiffSeed(name, 2)), expected) << name;
        const Raster first = readTiffSeed(name);
        EXPECT_EQ(first.at(5, 0), 8) << name;
        EXPECT_THAT(first.notices, testing::ElementsAre(HasSubstr("2 bands")));
    }
}

TEST(GeoTiff, KeysBecomeWellKnownText) {
    EXPECT_THAT(getWkt(readTiffSeed("hill-tiled.tif")), HasSubstr("WGS_1984_UTM_Zone_33N"));
    EXPECT_THAT(getWkt(readTiffSeed("hill-bigtiff.tif")),
                testing::AllOf(HasSubstr("Albers"), HasSubstr("D_North_American_1983"),
                               HasSubstr("\"Central_Meridian\",-72")));
    EXPECT_EQ(getWkt(readTiffSeed("hill-masked.tif")), "");
}

TEST(GeoTiff, WrittenFileKeepsValuesAndCoordinateSystem) {
    Raster raster = readTiffSeed("hill-bigtiff.tif");
    const Raster copy = readGeoTiff({writeGeoTiff(raster), "copy"});
    EXPECT_EQ(writeAsc(copy), writeAsc(raster));
    EXPECT_EQ(copy.georeference, raster.georeference);

    raster.georeference = Georeference{.wkt = getWkt(raster)};
    EXPECT_EQ(getWkt(readGeoTiff({writeGeoTiff(raster), "from a .prj"})), getWkt(raster));
    raster.georeference.reset();
    EXPECT_FALSE(readGeoTiff({writeGeoTiff(raster), "plain"}).georeference);
}

TEST(GeoTiff, InvalidFilesAreRejected) {
    const std::string tiff = readRasterSeed("hill-tiled.tif");
    EXPECT_TRUE(rejectsInput(readFirstBand, "ncols 3\nnrows 3\n", {"input", "TIFF"}));
    for (std::size_t size = 0; size < tiff.size(); size += 53)
        EXPECT_TRUE(rejectsInput(readFirstBand, tiff.substr(0, size), {"input"})) << size;
    EXPECT_TRUE(rejectsInput(readFirstBand, patchShortTag(tiff, 256, 70000), {"70000x5", "limit"}));
    EXPECT_TRUE(rejectsInput(readFirstBand, patchShortTag(tiff, 322, 1U << 28U), {"limit"}));
    EXPECT_TRUE(rejectsInput(readFirstBand, patchShortTag(tiff, 258, 16), {"16 bits"}));
    EXPECT_TRUE(rejectsInput(readFirstBand, patchShortTag(tiff, 262, 2), {"colour image"}));
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"no band 3"}, [] { readTiffSeed("hill-bands.tif", 3); }));
}

TEST(GeoTiff, LandfireElevationMatchesGdal) {
    DATA_FILE_OR_SKIP(path, "grids/landfire-elevation.tif");
    Raster raster = readGeoTiff(makeSource(readText(path)));
    const Georeference georeference = raster.georeference.value_or(Georeference());
    EXPECT_EQ(georeference.west, 1833825);
    EXPECT_EQ(georeference.south, 2599215);
    EXPECT_THAT(georeference.wkt, HasSubstr("NAD_1983_Contiguous_USA_Albers"));
    std::erase_if(raster.values, [](float value) { return std::isnan(value); });
    EXPECT_EQ(std::ranges::min(raster.values), 201);
    EXPECT_EQ(std::ranges::max(raster.values), 1101);
}

} // namespace
} // namespace wildfire::test
