// A grid, a forest and water in one image.
#include "support/expect_error.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/renderer.hpp>
#include <wildfire/water.hpp>

#include <gtest/gtest.h>

#include <array>

namespace wildfire {
namespace {

/// A pool in the south, a lawn with a fir in the north, and a wall in the east. Cells are half a
/// metre, the lawn is at height 0, and the shore runs along z = 2.
class EnsembleTest : public testing::Test {
protected:
    static constexpr int kSide = 40;
    static constexpr int kLawn = 3;
    static constexpr int kShore = 16;
    static constexpr float kLevel = -0.3F;
    static constexpr GridPlacement kPlacement = {.cellSize = 0.5F, .origin = {-10, -2, 10}};

    static FireMap makeMap(bool hasWaterCells) {
        FireMap map({kSide, kSide, 10});
        for (int column = 0; column < kSide * kSide; ++column) {
            const int x = column % kSide;
            const int y = column / kSide;
            const bool isWall = x >= 34 && y >= 24;
            for (int z = 0; z <= (isWall ? 9 : kLawn); ++z) {
                if (y >= kShore && z == kLawn && !isWall)
                    map.set({x, y, z}, cells::kGrass, {MaterialKind::Grass});
                else if (y >= kShore || z == 0)
                    map.set({x, y, z}, cells::kBare, {MaterialKind::Soil});
                else if (hasWaterCells)
                    map.set({x, y, z}, Cell({.water = 3}), {MaterialKind::Water});
            }
        }
        return map;
    }

    static WaterContent makePool() {
        WaterBody body = {.size = {20, 12}, .depth = 2, .idleMode = IdleMode::Calm, .flow = {}};
        body.transform.position = {0, kLevel, 4};
        return {.bodies = {body},
                .floaters = {{.id = FloaterId{4},
                              .hulls = {{.size = {1.5F, 1.5F, 1.5F}}},
                              .motion = {.position = {-6, kLevel, 6}},
                              .colour = {1, 0, 0, 1}}}};
    }

    Ensemble all() const { return {&fire, &forest, &water, kPlacement}; }

    ScreenPoint projectPoint(Vector3 inWorld) const {
        return options.camera.value_or(Camera{})
            .project(toCameraSpace(inWorld), options.resolution)
            .value_or(ScreenPoint{});
    }

    /// The mean of nine pixels.
    Vector3 getColour(const Image& image, Vector3 inWorld) const {
        const ScreenPoint position = projectPoint(inWorld);
        Vector3 sum;
        for (int near = 0; near < 9; ++near) {
            const Pixel pixel = image.at(static_cast<int>(position.x) + near % 3 - 1,
                                         static_cast<int>(position.y) + near / 3 - 1);
            sum = {sum.x + static_cast<float>(pixel.red) / 9,
                   sum.y + static_cast<float>(pixel.green) / 9,
                   sum.z + static_cast<float>(pixel.blue) / 9};
        }
        return sum;
    }

    /// Where the pool shows a point's mirror image.
    static Vector3 reflectInPool(Vector3 point) { return {point.x, 2 * kLevel - point.y, point.z}; }

    EnsemblePick pickPoint(Vector3 inWorld) {
        return renderer.pick(all(), options, projectPoint(inWorld)).value_or(EnsemblePick{});
    }

    Device device;
    Renderer renderer{device};
    FireSim fire{device, makeMap(true)};
    ForestSim forest{
        device,
        Forest(growDouglasFir({.height = 5, .crownHeight = 4.5F, .crownWidth = 3.5F, .mass = 120})),
        {.air = {.cellSize = 1}}};
    WaterSim water{device, {}, makePool()};
    RenderOptions options = {
        .resolution = {128, 72},
        .camera = Camera{.target = {0, -2, 0}, .azimuth = 180, .elevation = 25, .distance = 24},
        .sun = {.azimuth = 270, .elevation = 35}};
};

TEST_F(EnsembleTest, SolversShareOneLitScene) {
    const Image image = renderer.draw(all(), options);
    const Image treeless = renderer.draw(Ensemble{&fire, nullptr, &water, kPlacement}, options);
    const Vector3 crown = {0, 2, 0};
    EXPECT_LT(getColour(image, crown).y, getColour(treeless, crown).y - 15);
    EXPECT_LT(getColour(image, {3, 0, 0}).y, getColour(treeless, {3, 0, 0}).y - 20) << "its shadow";
    EXPECT_NEAR(getColour(image, {-6, 0, 0}).y, getColour(treeless, {-6, 0, 0}).y, 2)
        << "the grid is the ground";
    EXPECT_LT(getColour(image, reflectInPool(crown)).z,
              getColour(treeless, reflectInPool(crown)).z - 8);
    const Vector3 crate = getColour(image, {-6, 0.45F, 6});
    EXPECT_GT(crate.x, crate.z + 80);

    const FireSim dryBed(device, makeMap(false));
    EXPECT_EQ(getColour(renderer.draw(Ensemble{&dryBed, &forest, &water, kPlacement}, options),
                        {4, kLevel, 7}),
              getColour(image, {4, kLevel, 7}))
        << "the body replaces the water cells";

    // From behind the wall, which also puts the tree in the shade of a low sun.
    options.camera = {.target = {0, 1, 1}, .azimuth = 62, .elevation = 2, .distance = 24};
    const Vector3 hidden = {0, 1.2F, 0};
    EXPECT_EQ(
        getColour(renderer.draw(all(), options), hidden),
        getColour(renderer.draw(Ensemble{&fire, nullptr, &water, kPlacement}, options), hidden));
}

TEST_F(EnsembleTest, FireEffectsReachTheOtherSolvers) {
    options.sun.elevation = -10;
    options.clock = 5;
    const Image unlit = renderer.draw(all(), options);
    for (int cell = 0; cell < 24; ++cell)
        fire.queue(
            {.cell = fire.grid().index(26 + cell % 8, kShore + cell / 8, kLawn), .addHeat = 15});
    fire.tick();
    forest.queue(ForestIgnition{.area = {.radius = 3}});
    forest.tick();
    const Image lit = renderer.draw(all(), options);
    for (const Vector3 flame : {Vector3{5, 0.9F, 1.5F}, Vector3{0, 3, 0}}) {
        EXPECT_GT(getColour(lit, flame).x, 200) << flame.x;
        const Vector3 image = getColour(lit, reflectInPool(flame));
        EXPECT_GT(image.x, getColour(unlit, reflectInPool(flame)).x + 60) << flame.x;
        EXPECT_GT(image.x, image.z + 30) << flame.x;
    }
    EXPECT_GT(getColour(lit, {-2.5F, 0, 0}).x, getColour(unlit, {-2.5F, 0, 0}).x + 25)
        << "the tree lights the lawn";

    options.sun.elevation = 35;
    FireMap smoky = makeMap(true);
    smoky.transport.resize(smoky.grid.cellCount());
    for (int cell = 0; cell < 14 * 10 * 4; ++cell)
        smoky.transport[smoky.grid.index(14 + cell % 14, 3 + cell / 14 % 10, 5 + cell / 140)] =
            Transport({.steam = 7});
    const FireSim steaming(device, smoky);
    const Ensemble withSteam = {&steaming, &forest, &water, kPlacement};
    const Image steam = renderer.draw(withSteam, options);
    EXPECT_GT(getColour(steam, {2, 1, 7}).x, getColour(unlit, {2, 1, 7}).x + 60);
    const Vector3 behindSteam = getColour(steam, {0, 3, 0});
    EXPECT_LT(behindSteam.x, behindSteam.z + 60) << "the grid's steam hides the forest's flames";
}

TEST_F(EnsembleTest, PickFindsTheNearestSolver) {
    const EnsemblePick lawn = pickPoint({-4.25F, 0, -0.25F});
    EXPECT_EQ(lawn.cell, (Position{11, 20, kLawn}));
    EXPECT_NEAR(lawn.point.x, -4.25, 0.05);
    EXPECT_TRUE(pickPoint({0, 2, 0}).module);
    EXPECT_EQ(pickPoint({-6, 0.45F, 6}).floater, FloaterId{4});
    EXPECT_EQ(pickPoint({4, kLevel, 7}).body, 0U);
    EXPECT_NEAR(findAction(Ensemble{.fire = &fire, .placement = kPlacement}).minCorner.y, -10,
                1e-3);
}

TEST_F(EnsembleTest, MarkersAreInCameraSpace) {
    const std::array markers = {
        inCameraSpace({.foot = {8, 20, 4}, .size = {3, 3, 4}, .colour = {0, 0, 255}}, kPlacement)};
    options.markers = markers;
    for (const Ensemble& ensemble : {all(), Ensemble{.forest = &forest, .water = &water}}) {
        const Vector3 marker = getColour(renderer.draw(ensemble, options), {-6, 1, 0});
        EXPECT_GT(marker.z, marker.y + 80);
    }
}

TEST_F(EnsembleTest, RejectsInvalidArguments) {
    const auto rejects = [&](const Ensemble& ensemble, const char* cause) {
        return test::failsWith(ErrorCode::InvalidArgument, {cause},
                               [&] { renderer.draw(ensemble, options); });
    };
    EXPECT_TRUE(rejects({}, "no solver"));
    EXPECT_TRUE(rejects({.fire = &fire, .placement = {.cellSize = 0}}, "cell size"));
    EXPECT_TRUE(rejects({.fire = &fire, .waterBlend = 2}, "water's blend"));
    options.layer = 10;
    EXPECT_TRUE(rejects(all(), "layer"));
    EXPECT_TRUE(rejects({.water = &water}, "only a fire grid"));
}

} // namespace
} // namespace wildfire
