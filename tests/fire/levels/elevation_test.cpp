// Elevations as surveys and tools write them: voids, degrees, Terrain-RGB and raw samples.
#include "base/format.hpp"
#include "fire/levels/raster_files.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::test {
namespace {

Raster readAscRow(std::string_view values) {
    return readAsc(makeSource(formatText(
        "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -1\n{}", values)));
}

TEST(AscVoids, StandardValuesAreNoDataBesideTheDeclaredOne) {
    for (const char* value : {"-9999", "-9999.0", "-32768", "-32767", "-99999", "-999", "32767",
                              "65535", "-2147483648", "2147483647"})
        EXPECT_EQ(writeAsc(readAscRow(formatText("102 165 -1 {}", value))),
                  writeAsc(readAscRow("102 165 -1 -1")))
            << value;
}

TEST(AscVoids, RealHeightsWithThoseValuesAreKept) {
    EXPECT_EQ(readAscRow("0 32767 60000 65535").values,
              (std::vector<float>{0, 32767, 60000, 65535}));
    EXPECT_EQ(readAscRow("-1200 -999 -400 20").at(1, 0), -999);
}

TEST(AscVoids, AGridOfOnlyVoidsHasNoData) {
    for (const char* values : {"32767 32767 32767 32767", "65535 -1 65535 -9999"})
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"none of its squares has data"}, [&] {
            makeLandscape(readAscRow(values));
        })) << values;
}

TEST(SlopeNotice, HasNoExponent) {
    const Raster plain = makeRaster(24, 24, [](int x, int) { return x / 12; });
    EXPECT_TRUE(makeLandscape(plain, {.relief = 4}).notices.back().contains("is 120 times"));
}

TEST(GeographicGrids, HaveTheReliefOfTheSameGroundInMetres) {
    Raster raster = makeRaster(24, 24, [](int x, int) { return 20 * x; });
    const auto makeLevel = [&](const Georeference& georeference) {
        raster.georeference = georeference;
        return makeLandscape(raster, {.woodsPercent = 0});
    };
    // One arc second is 30.9 m north to south, and half of that west to east at 60 degrees.
    constexpr double kArcSecond = 1.0 / 3600;
    EXPECT_EQ(groundTop(makeLevel({-120, 0, kArcSecond, kArcSecond}).map, 23, 0), 15);
    const Georeference northern = {10, 60, kArcSecond, kArcSecond};
    const Level level = makeLevel(northern);
    EXPECT_EQ(groundTop(level.map, 23, 0), 21);
    EXPECT_EQ(level.georeference, northern);
    EXPECT_TRUE(level.notices.back().contains("is 1 times the true slope"));
    EXPECT_EQ(groundTop(makeLevel({10, 60, 1, 1}).map, 23, 0), 48) << "metres, near the origin";
}

constexpr int kTileSide = 32;

double getHillHeight(int x, int row) {
    return 200 + 600 * std::exp(-(std::pow(x - 12, 2) + std::pow(row - 18, 2)) / 90);
}

/// `getColour(x, row)` returns 0xRRGGBB.
template <typename GetColour>
std::string makeTile(const GetColour& getColour) {
    std::string rows;
    for (int pixel = 0; pixel < kTileSide * kTileSide; ++pixel) {
        const auto colour = static_cast<int>(getColour(pixel % kTileSide, pixel / kTileSide));
        rows += {static_cast<char>(colour >> 16), static_cast<char>(colour >> 8),
                 static_cast<char>(colour)};
    }
    return encodeTestPng(kTileSide, kTileSide, 8, SPNG_COLOR_TYPE_TRUECOLOR, rows);
}

TEST(HeightEncodings, TerrainRgbDecodesToMetres) {
    for (const auto& [name, offset, scale] :
         {std::tuple("terrarium", 32768, 256), {"mapbox", 10000, 10}}) {
        const std::string tile = makeTile([&](int x, int row) {
            return x + row == 0 ? 0 : (getHillHeight(x, row) + offset) * scale;
        });
        for (const Raster& raster :
             {readHeightmap(makeSource(tile)),
              decodeHeightmap(makeSource(tile), parseHeightEncoding(name))}) {
            EXPECT_TRUE(std::isnan(raster.at(0, kTileSide - 1))) << name;
            for (int x = 1; x < kTileSide; ++x)
                EXPECT_NEAR(raster.at(x, kTileSide - 1 - x), getHillHeight(x, x), 0.11) << name;
        }
    }
}

TEST(HeightEncodings, ATintedRampIsReadByBrightness) {
    const auto getSepia = [](int x, int) {
        return (90 + 2 * x) << 16 | (60 + 2 * x) << 8 | x;
    };
    const auto getRed = [](int x, int) {
        return 8 * x << 16;
    };
    for (const std::string& tile : {makeTile(getSepia), makeTile(getRed)})
        EXPECT_EQ(readHeightmap(makeSource(tile)).values,
                  decodeHeightmap(makeSource(tile), HeightEncoding::Gray).values);
}

TEST(HeightEncodings, OtherColourImagesAreRejected) {
    const auto getHypsometricTint = [](int x, int) {
        return 8 * x << 16 | (200 - 4 * x) << 8 | 40;
    };
    const auto getNormal = [](int x, int row) {
        return (112 + x) << 16 | (112 + row) << 8 | 255;
    };
    const auto getPixelArt = [](int x, int) {
        return x < 9 ? 0xe0c060 : 0xffffff;
    };
    for (const std::string& tile :
         {makeTile(getHypsometricTint), makeTile(getNormal), makeTile(getPixelArt)})
        EXPECT_TRUE(rejectsInput(readHeightmap, tile, {"--height-encoding"}));
}

TEST(RawHeightmaps, OnlyIntegerBitDepthsAreDetected) {
    std::string bytes;
    std::string floats;
    for (int pixel = 0; pixel < kTileSide * kTileSide; ++pixel) {
        const auto height = static_cast<float>(getHillHeight(pixel % kTileSide, pixel / kTileSide));
        bytes += static_cast<char>(static_cast<int>(height / 4));
        floats.append(reinterpret_cast<const char*>(&height), sizeof height);
    }
    const auto readRaw = [](const Source& source) {
        return readRawHeightmap(source, {.allows8Bit = true});
    };
    EXPECT_EQ(readRaw(makeSource(bytes)).at(12, kTileSide - 1 - 18), 200);
    EXPECT_TRUE(rejectsInput(readRaw, floats, {"no square"}));
}

/// Encodes `getSample(x, row)` as raw files in both byte orders and as a PNG, and expects each to
/// decode to those heights, with no data where the sample is `voidSample`.
template <typename GetSample>
void expectDecodedSamples(const GetSample& getSample, std::optional<int> voidSample = {}) {
    std::string bigEndian;
    std::string littleEndian;
    Raster expected = makeRaster(kTileSide, kTileSide, [&](int x, int y) {
        const auto sample = static_cast<int>(getSample(x, kTileSide - 1 - y));
        return sample == voidSample ? std::nanf("") : static_cast<float>(sample);
    });
    expected.georeference.reset();
    for (int pixel = 0; pixel < kTileSide * kTileSide; ++pixel) {
        const auto sample = static_cast<int>(getSample(pixel % kTileSide, pixel / kTileSide));
        bigEndian += {static_cast<char>(sample >> 8), static_cast<char>(sample)};
        littleEndian += {static_cast<char>(sample), static_cast<char>(sample >> 8)};
    }
    const std::string png =
        encodeTestPng(kTileSide, kTileSide, 16, SPNG_COLOR_TYPE_GRAYSCALE, bigEndian);
    EXPECT_EQ(writeAsc(readRawHeightmap(makeSource(littleEndian))), writeAsc(expected));
    EXPECT_EQ(writeAsc(readRawHeightmap(makeSource(bigEndian))), writeAsc(expected));
    EXPECT_EQ(writeAsc(readHeightmap(makeSource(png))), writeAsc(expected));
}

TEST(SixteenBitHeightmaps, NegativeHeightsAreSigned) {
    for (const int offset : {201, 230, 700})
        expectDecodedSamples([&](int x, int row) { return getHillHeight(x, row) - offset; });
}

TEST(SixteenBitHeightmaps, VoidsHaveNoDataInEitherByteOrder) {
    for (const int voidSample : {-32768, -32767, -9999, 32767, 65535}) {
        for (const int divisor : {1, 4}) {
            SCOPED_TRACE(formatText("void {}, divisor {}", voidSample, divisor));
            const auto getSample = [&](int x, int row) {
                return x == 5 && row == 5 ? voidSample : getHillHeight(x, row) / divisor;
            };
            expectDecodedSamples(getSample, voidSample);
        }
    }
    expectDecodedSamples(
        [](int x, int row) { return x < 9 ? -32768 : getHillHeight(x, row) - 300; }, -32768);
}

TEST(SixteenBitHeightmaps, ExtremeTerrainStaysUnsigned) {
    expectDecodedSamples(
        [](int x, int row) { return 20 * getHillHeight(x, row) + (x > 24 ? 40000 : 0); });
    expectDecodedSamples(
        [](int x, int row) { return x > 24 ? 65535 : 20 * getHillHeight(x, row); });
    expectDecodedSamples([](int x, int) { return x > 24 ? 65535 : 0; });
    expectDecodedSamples([](int, int) { return 65535; });
}

} // namespace
} // namespace wildfire::test
