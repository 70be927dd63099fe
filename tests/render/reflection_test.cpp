// Reflections off a grid's water.
#include "fire_fixture.hpp"

namespace wildfire::test {
namespace {

/// A pond in front of a dark wall, seen from so low that the wall's reflection fills the image.
class PondReflection : public FireImageTest {
protected:
    PondReflection() {
        forEachInSquare(0, 0, kSide, [&](int x, int y) {
            map.set({x, y, kGround}, cells::kWater, {MaterialKind::Water});
        });
        for (int x = 0; x < kSide; ++x) {
            for (int z = kGround; z < map.grid.depth(); ++z)
                map.set({x, kSide - 1, z}, cells::kBare, {MaterialKind::Soil});
        }
        options.sun = {.azimuth = 0, .elevation = 30};
        options.camera = Camera{.target = {kSide / 2.0F, kSide - 12, kGround + 1},
                                .azimuth = 180,
                                .elevation = 12,
                                .distance = 25,
                                .fieldOfView = 4};
    }

    /// Returns the mean brightness of each column of pixels.
    std::vector<double> drawColumns(Resolution resolution, Quality quality) {
        options.resolution = resolution;
        options.quality = quality;
        const Image image = draw(makeSim());
        std::vector<double> columns(resolution.width);
        for (std::size_t index = 0; const Pixel pixel : image.pixels())
            columns[index++ % columns.size()] += getBrightness(pixel);
        for (double& sum : columns)
            sum /= resolution.height;
        return columns;
    }
};

TEST_F(PondReflection, ShowsTheWallInsteadOfTheSky) {
    EXPECT_LT(drawColumns({9, 719}, Quality::Normal)[4] + 10,
              drawColumns({9, 719}, Quality::Draft)[4]);
}

TEST_F(PondReflection, ReachesEveryPixelThatSharesARay) {
    const std::vector<double> separate = drawColumns({9, 719}, Quality::Normal);
    const std::vector<double> shared = drawColumns({9, 721}, Quality::Normal);
    for (std::size_t column = 0; column < separate.size(); ++column)
        EXPECT_NEAR(shared[column], separate[column], 0.5) << "in column " << column;
}

} // namespace
} // namespace wildfire::test
