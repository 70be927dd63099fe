#include <wildfire/fire.hpp>
#include <wildfire/level.hpp>

#include "fire/levels/raster_files.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace wildfire::test {
namespace {

TEST(Heightmaps, RampOf65536LevelsSurvivesEveryFormat) {
    std::string bigEndian;
    std::string littleEndian;
    for (int level = 0; level < 65536; ++level) {
        bigEndian += {static_cast<char>(level >> 8), static_cast<char>(level)};
        littleEndian += {static_cast<char>(level), static_cast<char>(level >> 8)};
    }
    const Raster png = readHeightmap(
        makeSource(encodeTestPng(256, 256, 16, SPNG_COLOR_TYPE_GRAYSCALE, bigEndian)));
    for (int level = 0; level < 65536; ++level)
        ASSERT_EQ(png.at(level % 256, 255 - level / 256), level);
    EXPECT_EQ(readRawHeightmap(makeSource(littleEndian)).values, png.values);
    EXPECT_EQ(readRawHeightmap(makeSource(bigEndian), {.isBigEndian = true}).values, png.values);
    EXPECT_TRUE(readRawHeightmap(makeSource(littleEndian)).notices.empty());
    EXPECT_EQ(readRawHeightmap(makeSource(bigEndian)).values, png.values);
    EXPECT_NE(readRawHeightmap(makeSource(bigEndian)).notices.at(0).find("with --big-endian"),
              std::string::npos);

    // Only the first 256 levels, which 8 bits could not tell apart.
    const Raster foot = readRawHeightmap(makeSource(littleEndian.substr(0, 512)), {.width = 256});
    const FireMap map = makeLandscape(foot, {.verticalScale = 1, .woodsPercent = 0}).map;
    for (int x = 0; x < 256; ++x)
        ASSERT_EQ(groundTop(map, x, 0), x);
}

TEST(Heightmaps, EveryColourTypeGivesTheSameHeights) {
    using namespace std::string_literals;
    const std::vector<float> expected = {200, 100, 0, 100};
    EXPECT_EQ(readHeightmap(makeSource(encodeTestPng(2, 2, 8, SPNG_COLOR_TYPE_GRAYSCALE,
                                                     "\0d\xc8"
                                                     "d"s)))
                  .values,
              expected);
    EXPECT_EQ(readHeightmap(makeSource(encodeTestPng(2, 2, 8, SPNG_COLOR_TYPE_TRUECOLOR,
                                                     "\0\0\0ddd\xc8\xc8\xc8"
                                                     "ddd"s)))
                  .values,
              expected);
    EXPECT_EQ(
        readHeightmap(makeSource(encodeTestPng(2, 2, 8, SPNG_COLOR_TYPE_INDEXED, "\0\1\2\1"s)))
            .values,
        expected);
}

TEST(Heightmaps, TransparentPixelHasNoData) {
    using namespace std::string_literals;
    EXPECT_TRUE(std::isnan(
        readHeightmap(makeSource(encodeTestPng(1, 1, 8, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, "d\0"s)))
            .values[0]));
}

TEST(Heightmaps, ErrorsAreNamed) {
    const auto readRaw = [](const Source& source) {
        return readRawHeightmap(source);
    };
    EXPECT_TRUE(rejectsInput(readHeightmap, "", {"input", "empty"}));
    EXPECT_TRUE(rejectsInput(
        readHeightmap, "\xff\xd8\xff\xe0 is how a JPEG starts, and this is as long as a header",
        {"not a PNG"}));
    EXPECT_TRUE(rejectsInput(readHeightmap,
                             encodeTestPng(2, 1, 8, SPNG_COLOR_TYPE_GRAYSCALE, "ab").substr(0, 44),
                             {"cut short"}));
    EXPECT_TRUE(rejectsInput(readRaw, "abc", {"odd number"}));
    EXPECT_TRUE(rejectsInput(readRaw, "aabbcc", {"no square", "width"}));
}

const char* const kGrid = "ncols 3\nnrows 2\nxllcorner 100.5\nyllcorner 200\ncellsize 10\n"
                          "NODATA_value -9999\n1.25 2 -9999\n4 5.5 6\n";

TEST(Asc, ReadsNorthFirst) {
    const Raster grid = readAsc(makeSource(kGrid));
    EXPECT_EQ(grid.at(0, 1), 1.25F);
    EXPECT_EQ(grid.at(1, 0), 5.5F);
    EXPECT_TRUE(std::isnan(grid.at(2, 1)));
    EXPECT_EQ(grid.georeference, (Georeference{100.5, 200, 10, 10}));
}

TEST(Asc, RoundTrips) {
    EXPECT_EQ(writeAsc(readAsc(makeSource(kGrid))), kGrid);

    const std::string oblong = replaced(kGrid, "cellsize 10", "dx 10\ndy 20");
    EXPECT_EQ(writeAsc(readAsc(makeSource(oblong))), oblong);
}

TEST(Asc, FormattingVariantsReadAlike) {
    const auto withNoData = [](const std::string& spelling) {
        return replaced(replaced(kGrid, "-9999", spelling), "-9999", spelling);
    };
    const std::vector<std::string> variants = {
        ("\xEF\xBB\xBFNCOLS\t3\r\nNRows  2\r\n\r\nXLLCORNER 100.5\r\nyllcorner 200\r\n"
         "CellSize 10\r\n 1.25\t2\r\n-9999 4\r\n\r\n5.5 6e0 \r\n\r\n"),
        "ncols 3\nnrows 2\nxllcorner 100,5\nyllcorner 200\ncellsize 10\n1,250 2 -9999,0\n4 5,500 6",
        replaced(replaced(kGrid, "xllcorner 100.5", "xllcenter 105.5"), "yllcorner 200",
                 "YLLCENTER 205"),
        replaced(kGrid, "cellsize 10", "dx 10\ndy 10"),
        replaced(kGrid, "2 -9999", "2 -3.4028235e+38"),
        withNoData("nan"),
        withNoData("*"),
        withNoData("-1.#IND"),
        withNoData("-3.40282346638529e+038"),
        withNoData("0"),
    };
    for (const std::string& variant : variants)
        EXPECT_EQ(writeAsc(readAsc(makeSource(variant))), kGrid) << variant;
}

TEST(Asc, ErrorsNameTheLine) {
    EXPECT_TRUE(rejectsInput(readAsc, "", {"empty"}));
    EXPECT_TRUE(rejectsInput(readAsc, replaced(kGrid, "nrows", "nrow"), {"line 2", "nrows"}));
    EXPECT_TRUE(rejectsInput(readAsc, replaced(kGrid, "nrows", "height"), {"; expected ncols, "}));
    EXPECT_TRUE(rejectsInput(readAsc, replaced(kGrid, "cellsize 10\n", ""), {"without cellsize"}));
    EXPECT_TRUE(
        rejectsInput(readAsc, replaced(kGrid, "cellsize 10", "cellsize 0"), {"line 5", "above 0"}));
    EXPECT_TRUE(
        rejectsInput(readAsc, replaced(kGrid, "ncols 3", "ncols 2000000"), {"line 1", "limit"}));
    EXPECT_TRUE(
        rejectsInput(readAsc, replaced(kGrid, "1.25 2", "1.25"), {"line 7", "5 values", "3x2"}));
    EXPECT_TRUE(
        rejectsInput(readAsc, replaced(kGrid, "5.5", "5.5m"), {"line 8, column 3", "5.5m"}));
    EXPECT_TRUE(rejectsInput(readAsc, replaced(kGrid, "4 5.5 6", "4,5,6"), {"line 8", "spaces"}));
    EXPECT_TRUE(rejectsInput(readAsc, replaced(kGrid, "5.5", "5,5"), {"line 8", "decimal point"}));
    EXPECT_TRUE(rejectsInput(readAsc, replaced(replaced(kGrid, "5.5", "5"), "1.25", "1,250"),
                             {"line 7", "decimals or thousands"}));
}

/// It rises to the east by 10 a square.
Raster ramp(int width, int height) {
    Raster raster = {"ramp.asc", width, height, {}, Georeference{1000, 2000, 5, 5}};
    for (int square = 0; square < width * height; ++square)
        raster.values.push_back(static_cast<float>(100 + square % width * 10));
    return raster;
}

TEST(Landscapes, KeepTheTrueSlopeByDefault) {
    const FireMap toScale = makeLandscape(ramp(20, 4), {.woodsPercent = 0}).map;
    EXPECT_EQ(toScale.name, "ramp");
    EXPECT_EQ(groundTop(toScale, 19, 0), 38);
}

TEST(Landscapes, AreFloodedBelowTheWaterLevel) {
    const FireMap flooded =
        makeLandscape(ramp(20, 4), {.relief = 19, .waterLevel = 150, .cover = MaterialKind::Crop})
            .map;
    EXPECT_EQ(topKind(flooded, 0, 0), MaterialKind::Water);
    EXPECT_EQ(groundTop(flooded, 0, 0), 5);
    EXPECT_EQ(topKind(flooded, 5, 0), MaterialKind::Crop);
}

TEST(Landscapes, HaveTheRequestedFractionOfWoods) {
    const auto wooded = [](int percent) {
        const FireMap map =
            makeLandscape(ramp(120, 120), {.relief = 2, .woodsPercent = percent}).map;
        return std::ranges::count(map.materials, MaterialKind::Trunk, &Material::kind);
    };
    EXPECT_EQ(wooded(0), 0);
    EXPECT_NEAR(static_cast<int>(wooded(35) * 100 / wooded(100)), 35, 7);
}

TEST(Landscapes, OverTheCellLimitAreResampledWithTheirGeoreference) {
    const Level level =
        makeLandscape(ramp(64, 64), {.relief = 12, .woodsPercent = 0, .maxCells = 20'000});
    EXPECT_EQ(level.map.grid.size(), (Size{32, 32, 15}));
    EXPECT_EQ(level.georeference, (Georeference{1000, 2000, 10, 10}));
    EXPECT_NE(level.notices.at(0).find("resampled to 1/2"), std::string::npos);
}

TEST(Landscapes, OverTheSideLimitAreResampled) {
    EXPECT_EQ(makeLandscape(ramp(3000, 2)).map.grid.width(), 1500) << "too long to draw";
    EXPECT_EQ(makeLandscape(ramp(3000, 2), {.maxCells = 2 * kDefaultMaxCells}).map.grid.width(),
              3000);
}

TEST(Landscapes, FuelCodesBecomeMaterials) {
    Raster fuels = ramp(6, 1);
    fuels.name = "fuels.asc";
    fuels.values = {102, 98, 145, 165, 500, std::nanf("")};
    const Level level = makeLandscape(
        ramp(6, 1), {.fuels = fuels, .materials = {parseMaterialRule("500", "building")}});
    using enum MaterialKind;
    int x = 0;
    for (const MaterialKind kind : {Grass, Water, Brush, Foliage, Building, Rock})
        EXPECT_EQ(topKind(level.map, x++, 0), kind);
}

TEST(Landscapes, AnInvalidFuelGridIsRejected) {
    Raster fuels = ramp(6, 1);
    fuels.name = "fuels.asc";
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"fuels.asc", "6x1", "7x1"},
                          [&] { makeLandscape(ramp(7, 1), {.fuels = fuels}); }));
    fuels.values[1] = 1.5F;
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"column 2", "1.5"},
                          [&] { makeLandscape(ramp(6, 1), {.fuels = fuels}); }));
    fuels.georeference = Georeference{0, 0, 5, 5};
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"same ground"},
                          [&] { makeLandscape(ramp(6, 1), {.fuels = fuels}); }));
}

TEST(Landscapes, FireClimbsASteepSlope) {
    const FireMap map = makeLandscape(ramp(16, 8), {.woodsPercent = 0}).map;
    FireSim fire(Device(), map);
    for (const std::uint32_t cell : findKindling(map))
        fire.queue({.cell = cell, .setHeat = 15});
    while (fire.tick().burningCells > 0)
        continue;
    EXPECT_LT(fire.cell(map.grid.index(15, 4, groundTop(map, 15, 4))).fuel(), cells::kGrass.fuel());
}

TEST(Landscapes, TheBurnFollowsEachOfEightWinds) {
    // The file's first row is its northernmost, and here the only high one.
    std::string text = "ncols 48\nnrows 48\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int square = 0; square < 48 * 48; ++square)
        text += square < 48 ? "1 " : "0 ";
    FireMap map = makeLandscape(readAsc(makeSource(text)), {.relief = 1, .woodsPercent = 0}).map;
    ASSERT_EQ(groundTop(map, 0, 47), 1);

    const Device device;
    for (const auto& [east, north] :
         {std::pair{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
        map.wind = {0.7F * static_cast<float>(east), 0.7F * static_cast<float>(north)};
        FireSim fire(device, map);
        for (const std::uint32_t cell : findKindling(map))
            fire.queue({.cell = cell, .setHeat = 15});
        double x = 0;
        double y = 0;
        while (fire.tickCount() < 30) {
            for (const CellDelta& delta : fire.tick().cells) {
                const int burnt = delta.before.fuel() - delta.after.fuel();
                x += burnt * (map.grid.position(delta.index).x - 24);
                y += burnt * (map.grid.position(delta.index).y - 24);
            }
        }
        EXPECT_GT((x * east + y * north) / std::hypot(x, y) / std::hypot(east, north), 0.9)
            << east << "," << north;
    }
}

TEST(Landscapes, RealFilesHaveTheirKnownHeights) {
    DATA_FILE_OR_SKIP(elevation, "grids/portezuelo-elevation.asc");
    DATA_FILE_OR_SKIP(fuels, "grids/portezuelo-fuels.asc");
    DATA_FILE_OR_SKIP(fuji, "heightmaps/mt_fuji_16bit.png");
    const Raster ground = readAsc(makeSource(readText(elevation)));
    EXPECT_EQ(ground.at(0, 79), 134);
    const Level level = makeLandscape(ground, {.fuels = readAsc(makeSource(readText(fuels)))});
    EXPECT_EQ(level.materials.at(0).number, 3);
    EXPECT_EQ(level.materials.at(0).count, 3113U);
    EXPECT_EQ(level.notices.back(), "the fuel codes of input match the table kitral");

    const std::vector<float> heights = readHeightmap(makeSource(readText(fuji))).values;
    EXPECT_GT(std::set(heights.begin(), heights.end()).size(), 1000U);
}

} // namespace
} // namespace wildfire::test
