#include <wildfire/fire/map.hpp>
#include <wildfire/fire/picture.hpp>

#include "support/expect_error.hpp"

#include <spng.h>

#include <algorithm>
#include <array>
#include <memory>

namespace wildfire {
namespace {

using test::failsWith;

constexpr int kPixelsPerCell = 8;
constexpr Cell kBurningGrass = cells::kGrass.withHeat(15);

/// Grass on layer 0, under air.
FireMap makeMeadow(Size size) {
    FireMap map(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            map.set({x, y, 0}, cells::kGrass, {MaterialKind::Grass});
    }
    return map;
}

Image draw(const FireMap& map, const MapOptions& options) {
    return drawMap(map.grid, map.cells, map.materials, {}, options);
}

Image draw(const FireMap& map) {
    return draw(
        map, {Resolution{map.grid.width() * kPixelsPerCell, map.grid.height() * kPixelsPerCell}});
}

Pixel getCellPixel(const FireMap& map, int x, int y) {
    const Image image = draw(map);
    return image.at(x * kPixelsPerCell + kPixelsPerCell / 2,
                    image.height() - y * kPixelsPerCell - kPixelsPerCell / 2);
}

/// How the centre of a small meadow looks with these cells stacked there.
Pixel drawStack(std::initializer_list<Cell> stack, MaterialKind kind) {
    FireMap map = makeMeadow({5, 5, 8});
    int z = 0;
    for (const Cell cell : stack)
        map.set({2, 2, z++}, cell, {kind});
    return getCellPixel(map, 2, 2);
}

int getBrightness(Pixel pixel) {
    return pixel.red + pixel.green + pixel.blue;
}

bool isFlame(Pixel pixel) {
    return pixel.red > 200 && pixel.red > pixel.blue + 30 && pixel.red >= pixel.green;
}

bool isGreen(Pixel pixel) {
    return pixel.green > pixel.red && pixel.green > pixel.blue;
}

bool isBlue(Pixel pixel) {
    return pixel.blue > pixel.red + 40 && pixel.blue >= pixel.green - 10;
}

Image decodePng(std::span<const std::byte> file) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0),
                                                                      spng_ctx_free);
    spng_ihdr header{};
    spng_set_png_buffer(decoder.get(), file.data(), file.size());
    EXPECT_EQ(spng_get_ihdr(decoder.get(), &header), SPNG_OK);
    Image image({static_cast<int>(header.width), static_cast<int>(header.height)});
    EXPECT_EQ(spng_decode_image(decoder.get(), image.pixels().data(), image.pixels().size_bytes(),
                                SPNG_FMT_RGBA8, 0),
              SPNG_OK);
    return image;
}

TEST(Png, DecodesToTheSamePixels) {
    Image image = draw(makeMeadow({7, 3, 1}));
    EXPECT_TRUE(decodePng(encodePng(image)) == image);
    image.pixels()[5].alpha = 17;
    EXPECT_TRUE(decodePng(encodePng(image)) == image);
    EXPECT_TRUE(decodePng(encodePng(Image())) == Image());
}

TEST(Image, RejectsAnInvalidSizeOrPosition) {
    constexpr ErrorCode kCode = ErrorCode::InvalidArgument;
    EXPECT_TRUE(failsWith(kCode, {"width", "0", "16384"}, [] { Image({0, 4}); }));
    EXPECT_TRUE(failsWith(kCode, {"height", "16385"}, [] { Image({4, 16385}); }));
    EXPECT_TRUE(failsWith(kCode, {"row", "2"}, [] { Image({4, 2}).at(0, 2); }));
}

TEST(Map, NorthEastIsTopRight) {
    FireMap map = makeMeadow({4, 4, 1});
    map.set({3, 3, 0}, cells::kWater, {MaterialKind::Water});
    const Image image = draw(map);
    const int last = image.width() - 1;
    EXPECT_TRUE(isBlue(image.at(last, 0)));
    EXPECT_TRUE(isGreen(image.at(0, 0)));
    EXPECT_TRUE(isGreen(image.at(0, last)));
    EXPECT_TRUE(isGreen(image.at(last, last)));
}

TEST(Map, FlamesShowOnlyOverBurningCells) {
    FireMap map = makeMeadow({24, 24, 1});
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        const std::array choices = {kBurningGrass, cells::kGrass, cells::kGrass.withHeat(8),
                                    kBurningGrass.withFuel(0),
                                    cells::kGrass.withHeat(12).withWater(3)};
        map.cells[index] = choices[cellHash(index, 0, 0) % choices.size()];
    }
    const Image image = draw(map);
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        const Position at = map.grid.position(index);
        const Pixel pixel = image.at(at.x * kPixelsPerCell + kPixelsPerCell / 2,
                                     image.height() - at.y * kPixelsPerCell - kPixelsPerCell / 2);
        EXPECT_EQ(isFlame(pixel), map.cells[index] == kBurningGrass) << at.x << "," << at.y;
    }
}

TEST(Map, TheRulesDecideWhatIsAFlame) {
    FireMap map = makeMeadow({1, 1, 1});
    map.cells[0] = cells::kGrass.withHeat(9);
    const auto hasFlame = [&](const FireRules& rules) {
        const Image image = drawMap(map.grid, map.cells, map.materials, rules, {Resolution{9, 9}});
        return std::ranges::any_of(image.pixels(), isFlame);
    };
    EXPECT_TRUE(hasFlame(FireRules::classic()));
    EXPECT_FALSE(hasFlame(FireRules::outline()));
}

TEST(Map, FireShowsThroughACanopyOrACaveRoof) {
    for (const Cell roof : {cells::kTimber, cells::kBare}) {
        const Pixel cold = drawStack({cells::kGrass, cells::kAir, roof}, MaterialKind::Air);
        const Pixel burning = drawStack({kBurningGrass, cells::kAir, roof}, MaterialKind::Air);
        EXPECT_LT(cold.red, cold.green + 50);
        EXPECT_GT(burning.red, burning.green + 80);
    }
}

TEST(Map, OneFlameSurvivesShrinking) {
    FireMap map = makeMeadow({200, 200, 1});
    map.set({101, 57, 0}, kBurningGrass, {MaterialKind::Grass});
    EXPECT_EQ(std::ranges::count_if(draw(map, {Resolution{20, 20}}).pixels(), isFlame), 1);
}

TEST(Map, OnlyFlamesMoveBetweenFrames) {
    FireMap map = makeMeadow({8, 8, 1});
    const MapOptions first{Resolution{64, 64}, 1};
    const MapOptions second{Resolution{64, 64}, 2};
    EXPECT_TRUE(draw(map, first) == draw(map, second));
    map.cells[27] = kBurningGrass;
    EXPECT_TRUE(draw(map, first) == draw(map, first));
    EXPECT_FALSE(draw(map, first) == draw(map, second));
}

TEST(Map, FuelDarkensAsItBurns) {
    const std::array<std::pair<Cell, MaterialKind>, 4> fuels = {
        {{cells::kGrass, MaterialKind::Grass},
         {cells::kBrush, MaterialKind::Brush},
         {cells::kTimber, MaterialKind::Trunk},
         {cells::kBuilding, MaterialKind::Building}}};
    for (const auto& [cell, kind] : fuels) {
        const int fresh = getBrightness(drawStack({cell}, kind));
        const int scorched = getBrightness(drawStack({cell.withFuel(1)}, kind));
        const int burnt = getBrightness(drawStack({cell.withFuel(0)}, kind));
        EXPECT_TRUE(fresh > scorched && fresh > burnt + 70)
            << fresh << ", " << scorched << ", " << burnt;
    }
}

TEST(Map, GroundWithoutFuelIsColouredByItsMaterial) {
    const int bare = getBrightness(drawStack({cells::kBare}, MaterialKind::Soil));
    const int ash = getBrightness(drawStack({cells::kGrass.withFuel(0)}, MaterialKind::Grass));
    const int charred = getBrightness(drawStack({cells::kTimber.withFuel(0)}, MaterialKind::Trunk));
    EXPECT_GT(bare, ash + 80);
    EXPECT_GT(ash, charred + 80);
}

TEST(Map, FirebreakCutInGrassLooksLikeSoil) {
    EXPECT_TRUE(drawStack({cells::kBare}, MaterialKind::Grass) ==
                drawStack({cells::kBare}, MaterialKind::Soil));
}

TEST(Map, WetGroundIsDarker) {
    EXPECT_LT(getBrightness(drawStack({cells::kGrass.withWater(2)}, MaterialKind::Grass)),
              getBrightness(drawStack({cells::kGrass}, MaterialKind::Grass)) - 30);
}

TEST(Map, DeepWaterIsDarker) {
    constexpr Cell kWater = cells::kWater;
    EXPECT_LT(getBrightness(drawStack({kWater, kWater, kWater, kWater}, MaterialKind::Water)),
              getBrightness(drawStack({cells::kBare, cells::kBare, cells::kBare, kWater},
                                      MaterialKind::Water)) -
                  30);
}

TEST(Map, ShadowsFallToTheSouthEast) {
    const FireMap open = makeMeadow({12, 12, 9});
    FireMap withTree = open;
    for (int z = 1; z < 9; ++z)
        withTree.set({6, 6, z}, cells::kTimber, {MaterialKind::Trunk});
    EXPECT_LT(getBrightness(getCellPixel(withTree, 9, 3)),
              getBrightness(getCellPixel(open, 9, 3)) - 50);
    EXPECT_TRUE(getCellPixel(withTree, 3, 9) == getCellPixel(open, 3, 9));
}

TEST(Map, ACharredTrunkCastsAShorterShadowThanALivingOne) {
    const auto besideTrunk = [](Cell wood) {
        FireMap map = makeMeadow({12, 12, 9});
        for (int z = 1; z < 9; ++z)
            map.set({6, 6, z}, wood, {MaterialKind::Trunk});
        return getBrightness(getCellPixel(map, 9, 3));
    };
    EXPECT_GT(besideTrunk(cells::kTimber.withFuel(0)), besideTrunk(cells::kTimber) + 50);
}

TEST(Map, HillsShowThroughALevelCanopy) {
    const auto canopyOver = [](bool risesEast) {
        FireMap map({12, 12, 14});
        for (int y = 0; y < 12; ++y) {
            for (int x = 0; x < 12; ++x) {
                map.set({x, y, risesEast ? x : 11 - x}, cells::kBare, {MaterialKind::Soil});
                map.set({x, y, 13}, cells::kBrush, {MaterialKind::Foliage});
            }
        }
        return getBrightness(getCellPixel(map, 6, 6));
    };
    EXPECT_GT(canopyOver(true), canopyOver(false) + 40);
}

TEST(Map, KeepsItsShapeAtAnyResolution) {
    const Image image = draw(makeMeadow({10, 5, 1}), {Resolution{100, 100}});
    EXPECT_EQ(std::ranges::count_if(image.pixels(), isGreen), 100 * 50);
    EXPECT_TRUE(isGreen(image.at(0, 25)) && isGreen(image.at(99, 74)));

    for (const Size size : {Size{1, 1, 1}, Size{37, 19, 5}, Size{3000, 1, 1}, Size{2, 900, 2}}) {
        for (const Resolution resolution : {Resolution{1, 1}, {7, 300}, {301, 2}}) {
            const Image fitted = draw(makeMeadow(size), {resolution});
            EXPECT_TRUE(fitted.resolution() == resolution &&
                        std::ranges::any_of(fitted.pixels(), isGreen))
                << toString(size) << " at " << resolution.width << "x" << resolution.height;
        }
    }
}

TEST(Map, IsAboutAThousandPixelsByDefault) {
    EXPECT_TRUE((draw(makeMeadow({1, 1, 1}), {}).resolution() == Resolution{1024, 1024}));
    EXPECT_TRUE((draw(makeMeadow({12, 5, 1}), {}).resolution() == Resolution{1020, 425}));
    EXPECT_TRUE((draw(makeMeadow({4096, 8, 1}), {}).resolution() == Resolution{1024, 2}));
}

TEST(Map, GuessesMaterialsWhenThereAreNone) {
    FireMap map = makeMeadow({4, 4, 1});
    map.set({1, 1, 0}, cells::kGrass.withFuel(0), {MaterialKind::Grass});
    map.set({2, 1, 0}, cells::kWater, {MaterialKind::Water});
    const Image expected = draw(map);
    map.materials.clear();
    EXPECT_TRUE(draw(map) == expected);
}

TEST(Map, RejectsSpansOfTheWrongSize) {
    FireMap map = makeMeadow({4, 4, 1});
    map.materials.pop_back();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"16 materials", "15"}, [&] { draw(map); }));
    map.cells.clear();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"4x4x1", "16 cells"}, [&] { draw(map); }));
}

} // namespace
} // namespace wildfire
