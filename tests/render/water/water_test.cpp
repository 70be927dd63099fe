#include "support/expect_error.hpp"

#include <wildfire/renderer.hpp>
#include <wildfire/water.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace wildfire {
namespace {

constexpr Rgba kRed = {1, 0, 0, 1};
constexpr Rgba kBlack = {0, 0, 0, 1};
constexpr WaterPicture kBare = {.surroundings = Surroundings::None};

int getMaxChannelDifference(Pixel one, Pixel other) {
    return std::max({std::abs(one.red - other.red), std::abs(one.green - other.green),
                     std::abs(one.blue - other.blue)});
}

/// Counts the pixels that differ by a visible amount.
int countVisibleChanges(const Image& one, const Image& other) {
    int count = 0;
    for (std::size_t pixel = 0; pixel < one.pixels().size(); ++pixel)
        count += getMaxChannelDifference(one.pixels()[pixel], other.pixels()[pixel]) >= 8 ? 1 : 0;
    return count;
}

/// Also true of a pixel on an edge, if it is about half red.
bool isRed(Pixel pixel) {
    return pixel.red > std::max(pixel.green, pixel.blue) + 45;
}

Floater makeRedFloater(int id, const Hull& hull, Vector3 position) {
    return {.id = static_cast<FloaterId>(id),
            .hulls = {hull},
            .motion = {.position = position},
            .colour = kRed};
}

WaterBody makeCalmLake() {
    return {.size = {40, 40}, .depth = 4, .idleMode = IdleMode::Calm, .flow = {}};
}

WaterBody makeCalmPond() {
    WaterBody pond = WaterBody::planar();
    pond.size = {16, 5};
    pond.transform.position.y = -2.5F;
    return pond;
}

struct LookChange {
    const char* field;
    std::function<void(WaterBody&)> apply;
};

/// Every field of a scene that only a renderer reads, but for `visible` and `z_index`.
const std::vector<LookChange> kLookChanges = {
    {"deep_color", [](WaterBody& body) { body.look.deepColour.red = 0.5F; }},
    {"deep_color's alpha", [](WaterBody& body) { body.look.deepColour.alpha = 0.4F; }},
    {"shallow_color", [](WaterBody& body) { body.look.shallowColour.red = 0.6F; }},
    {"shallow_color's alpha", [](WaterBody& body) { body.look.shallowColour.alpha = 0.2F; }},
    {"shallow_depth", [](WaterBody& body) { body.look.shallowDepth = 12; }},
    {"sky_bias", [](WaterBody& body) { body.look.skyBias = 0.35F; }},
    {"transparency", [](WaterBody& body) { body.look.transparency = 0.5F; }},
    {"reflectivity", [](WaterBody& body) { body.look.reflectivity = 0.1F; }},
    {"roughness", [](WaterBody& body) { body.look.roughness = 0.7F; }},
    {"fresnel_power", [](WaterBody& body) { body.look.fresnelPower = 1.5F; }},
    {"normal_strength", [](WaterBody& body) { body.look.normalStrength = 2.5F; }},
    {"ripple_scale", [](WaterBody& body) { body.look.rippleScale = 0.5F; }},
    {"foam_color", [](WaterBody& body) { body.look.foamColour = kRed; }},
    {"foam_amount", [](WaterBody& body) { body.look.foamAmount = 0; }},
    {"crest_foam_threshold", [](WaterBody& body) { body.look.crestFoamThreshold = 0.9F; }},
    {"caustic_strength", [](WaterBody& body) { body.look.causticStrength = 1; }},
    {"refraction_strength", [](WaterBody& body) { body.look.refractionStrength = 0.8F; }},
    {"scattering_strength", [](WaterBody& body) { body.look.scatteringStrength = 0.8F; }},
    {"distance_fog_strength", [](WaterBody& body) { body.look.distanceFogStrength = 1; }},
    {"debug", [](WaterBody& body) { body.look.debug = true; }},
    {"coastline foam_color", [](WaterBody& body) { body.coastline.foamColour = kRed; }},
    {"coastline foam_strength", [](WaterBody& body) { body.coastline.foamStrength = 0; }},
    {"coastline foam_width", [](WaterBody& body) { body.coastline.foamWidth = 4; }},
    {"coastline cutoff_softness", [](WaterBody& body) { body.coastline.cutoffSoftness = 3; }},
    {"coastline edge_noise", [](WaterBody& body) { body.coastline.edgeNoise = 1; }},
};

class WaterImage : public testing::Test {
protected:
    WaterSim makeSim(const WaterContent& content) const { return {device, {}, content}; }

    Image draw(const WaterContent& content, const WaterPicture& picture = {}) {
        return renderer.draw(makeSim(content), options, picture);
    }

    /// The point is in the camera's space.
    ScreenPoint projectPoint(Vector3 point) const {
        return options.camera.value_or(Camera{})
            .project(point, options.resolution)
            .value_or(ScreenPoint{-1, -1});
    }

    Pixel getPixel(const Image& image, Vector3 point) const {
        const ScreenPoint position = projectPoint(point);
        return image.at(static_cast<int>(position.x), static_cast<int>(position.y));
    }

    WaterPick pickPoint(const WaterSim& sim, Vector3 point) {
        return renderer.pick(sim, options, projectPoint(point), kBare).value_or(WaterPick{});
    }

    /// The area of red in an image from straight above, in square units.
    double getRedArea(const Image& image) const {
        const float pixelsInUnit = projectPoint({1, 0, 0}).x - projectPoint({}).x;
        return static_cast<double>(std::ranges::count_if(image.pixels(), isRed)) /
               (pixelsInUnit * pixelsInUnit);
    }

    void lookDown(float distance) {
        options.camera = {.azimuth = 180, .elevation = 90, .distance = distance, .fieldOfView = 2};
    }

    void expectEveryLookToShow(const WaterContent& content, int minPixelCount) {
        const Image plain = draw(content);
        EXPECT_EQ(draw(content), plain);
        for (const auto& [field, apply] : kLookChanges) {
            WaterContent changed = content;
            apply(changed.bodies.front());
            EXPECT_GE(countVisibleChanges(draw(changed), plain), minPixelCount) << field;
        }
    }

    Device device;
    Renderer renderer{device};
    RenderOptions options = {.resolution = {128, 72}, .sun = {.elevation = 35}};
};

TEST_F(WaterImage, OpenHullShowsItsFloorUntilItFloods) {
    lookDown(400);
    for (const HullShape shape : {HullShape::Box, HullShape::Cylinder}) {
        const Hull tub = {.shape = shape, .size = {6, 4, 6}, .wallThickness = 0.5F};
        WaterContent content = {.bodies = {makeCalmLake()},
                                .floaters = {makeRedFloater(1, tub, {})}};
        const Image dry = draw(content, kBare);
        EXPECT_TRUE(isRed(getPixel(dry, {})));
        content.floaters.front().flooded = 1;
        EXPECT_GT(getMaxChannelDifference(getPixel(draw(content, kBare), {}), getPixel(dry, {})),
                  8);

        content.bodies.clear();
        const WaterSim ashore = makeSim(content);
        EXPECT_NEAR(pickPoint(ashore, {}).point.y, -1.5F, 0.01F);
        EXPECT_NEAR(pickPoint(ashore, {2.75F, 0, 2}).point.y, 2, 0.01F);
    }
}

TEST_F(WaterImage, EveryLookFieldHasAVisibleEffect) {
    WaterContent content = {.bodies = {makeCalmLake()}};
    WaterBody& lake = content.bodies.front();
    lake.idleMode = IdleMode::Chop;
    lake.waveLength = 9;
    lake.waveScale = 1;
    lake.look.crestFoamThreshold = 0.3F;
    content.solids = {{.hull = {.shape = HullShape::Sphere,
                                .size = {9, 6, 9},
                                .transform = {.position = {3, -2, 0}}}}};
    content.floaters = {makeRedFloater(1, {.size = {3, 1, 3}}, {-3, -1.5F, 4})};
    options.camera = {.azimuth = 150, .elevation = 22, .distance = 17, .fieldOfView = 45};
    expectEveryLookToShow(content, 40);

    lake = makeCalmPond();
    lake.idleMode = IdleMode::Chop;
    lake.waveLength = 6;
    lake.look.crestFoamThreshold = 0.1F;
    content.solids = {{.hull = {.shape = HullShape::Circle,
                                .size = {5, 7, 1},
                                .transform = {.position = {4, -2, 0}}}}};
    content.floaters = {
        makeRedFloater(1, {.shape = HullShape::Rectangle, .size = {2, 2, 1}}, {-3, -2, 0})};
    options.camera = {.target = {0, -2, 0}, .distance = 14};
    expectEveryLookToShow(content, 20);
}

TEST_F(WaterImage, NoSkyShowsThroughStormyWaterFromManyCameras) {
    WaterBody sea = {.size = {300, 200}, .idleMode = IdleMode::Storm, .waveLength = 9};
    sea.transform = {.position = {7, 0, -3}, .rotation = {0, 0.2F, 0, 1}};
    sea.look = {.deepColour = kBlack,
                .shallowColour = kBlack,
                .transparency = 0,
                .reflectivity = 0,
                .foamAmount = 0,
                .distanceFogStrength = 0};
    options.quality = Quality::Draft;
    for (const WaterShape shape : {WaterShape::Box, WaterShape::Cylinder}) {
        sea.shape = shape;
        const WaterSim sim = makeSim({.bodies = {sea}});
        for (int view = 0; view < 16; ++view) {
            const auto turn = static_cast<float>(view);
            options.camera = {.target = {20 * std::sin(turn), 20 * std::cos(3 * turn), 0},
                              .azimuth = 47 * turn,
                              .elevation = 88 - 2 * turn,
                              .distance = 9 + 2 * static_cast<float>(view % 5),
                              .fieldOfView = 70};
            const Image image = renderer.draw(sim, options, kBare);
            const auto isSky = [](Pixel pixel) {
                return pixel.blue > 70;
            };
            EXPECT_EQ(std::ranges::count_if(image.pixels(), isSky), 0) << "view " << view;
        }
    }
    sea.look.visible = false;
    EXPECT_GT(draw({.bodies = {sea}}, kBare).at(64, 36).blue, 140) << "a crack would not show";
}

TEST_F(WaterImage, EveryShapeIsDrawnOnEitherSideOfTheSurface) {
    constexpr double kPi = std::numbers::pi;
    const Transform onItsSide = {.rotation = {1, 0, 0, 1}};
    const Transform mirrored = {.scale = {-2, 1, 1}};
    const std::vector<std::pair<Hull, double>> shapes = {
        {{.size = {6, 1, 4}, .transform = {.rotation = {0, 0.3F, 0, 1}}}, 24},
        {{.shape = HullShape::Sphere, .size = {8, 1, 4}}, 8 * kPi},
        {{.shape = HullShape::Cylinder, .size = {6, 1, 6}}, 9 * kPi},
        {{.shape = HullShape::Cylinder, .size = {2, 6, 2}, .transform = onItsSide},
         12 * 0.76}, // Less its band.
        {{.shape = HullShape::Convex,
          .points = {{-1, 0, -3}, {3, 0, -3}, {0, 0, 3}, {0, 1, 0}},
          .transform = mirrored},
         24},
        {{.shape = HullShape::Rectangle,
          .size = {7, 3, 1},
          .transform = {.rotation = {0, 0, 0.3F, 1}}},
         21},
        {{.shape = HullShape::Circle, .size = {6, 6, 1}}, 9 * kPi * 0.7}, // Likewise.
        {{.shape = HullShape::Polygon,
          .points = {{-1, -3, 0}, {3, -3, 0}, {0, 3, 0}},
          .transform = mirrored},
         24},
    };
    lookDown(260);
    for (const auto& [hull, area] : shapes) {
        WaterBody water = isPlanar(hull.shape) ? makeCalmPond() : makeCalmLake();
        water.transform.position.y = -9;
        // 2D shapes have a dark outline, whose width is in pixels.
        options.resolution = isPlanar(hull.shape) ? Resolution{256, 144} : Resolution{128, 72};
        const WaterContent content = {.bodies = {water}, .floaters = {makeRedFloater(1, hull, {})}};
        const Image dry = draw(content, kBare);
        EXPECT_NEAR(getRedArea(dry), area, 0.1 * area) << static_cast<int>(hull.shape);

        // Under water it still shows, but the water takes its red first.
        water.size = {40, 40};
        water.depth = 20;
        water.transform.position.y = isPlanar(hull.shape) ? -16 : 3;
        const Image wet = draw({.bodies = {water}, .floaters = content.floaters}, kBare);
        const Image empty = draw({.bodies = {water}}, kBare);
        const Vector3 onIt = {0.3F, 1.3F, 0};
        EXPECT_GT(getPixel(wet, onIt).red, getPixel(wet, onIt).green)
            << static_cast<int>(hull.shape);
        EXPECT_LT(getPixel(wet, onIt).red, getPixel(dry, onIt).red - 20);
        EXPECT_GT(getMaxChannelDifference(getPixel(wet, onIt), getPixel(empty, onIt)), 40);
    }
}

TEST_F(WaterImage, PickMatchesTheImageWithNorthAtMinusZ) {
    WaterBody makePool = {
        .shape = WaterShape::Cylinder, .size = {30, 30}, .depth = 3, .waveScale = 1};
    makePool.transform = {.position = {4, 2, 0}, .rotation = {0.03F, 0.2F, 0, 1}};
    WaterBody hidden = makeCalmLake();
    hidden.look.visible = false;
    WaterSim sim =
        makeSim({.bodies = {hidden, makePool},
                 .solids = {{.id = SolidId{5},
                             .hull = {.size = {3, 8, 3}, .transform = {.position = {0, 1, 8}}}}},
                 .floaters = {makeRedFloater(7, {.size = {3, 3, 3}}, {12, 3, -8})}});
    sim.tick();
    options.camera = mapCamera(sim, options.resolution);
    const Image map = renderer.draw(sim, options, kBare);
    const ScreenPoint crate = projectPoint(toCameraSpace({12, 4.5F, -8}));
    EXPECT_TRUE(crate.x > 64 && crate.y < 36) << "+x is right, and -z up";
    EXPECT_TRUE(isRed(map.at(static_cast<int>(crate.x), static_cast<int>(crate.y))));
    EXPECT_NEAR(projectPoint(toCameraSpace({4, 2, -15})).y, 6, 6) << "the map fits the water";
    EXPECT_FALSE(renderer.pick(sim, options, projectPoint({17, 13, 2}), kBare)) << "it is round";

    options.camera = {.target = {4, 0, 2}, .azimuth = 160, .elevation = 40, .distance = 50};
    const WaterPick top = pickPoint(sim, toCameraSpace({12, 4.5F, -8}));
    EXPECT_EQ(top.floater, FloaterId{7});
    EXPECT_NEAR(top.point.z, -8, 0.01);
    EXPECT_NEAR(top.normal.y, 1, 1e-4);
    EXPECT_EQ(pickPoint(sim, toCameraSpace({0, 5, 8})).solid, SolidId{5});
    const WaterPick water = pickPoint(sim, {-3, 4, 2});
    EXPECT_EQ(water.body, 1U);
    EXPECT_FALSE(water.floater || water.solid);
    EXPECT_NEAR(water.point.y, sim.sample({water.point}).height, 0.01);

    sim.queue(FloaterMove{FloaterId{7}, {.position = {-3, 3, -4}}});
    sim.queueRemoval(SolidId{5});
    sim.tick();
    EXPECT_EQ(pickPoint(sim, toCameraSpace({-3, 4.5F, -4})).floater, FloaterId{7});
    EXPECT_FALSE(pickPoint(sim, toCameraSpace({0, 5, 8})).solid);
}

TEST_F(WaterImage, PlanarBodiesAreDrawnInZIndexOrder) {
    WaterBody quad = makeCalmPond();
    WaterBody circle = makeCalmPond();
    circle.shape = WaterShape::Circle;
    circle.size = {7, 7};
    circle.transform.position.y = 0;
    circle.link.filter.mask = 0xffffffff;
    circle.look = {.deepColour = kRed, .shallowColour = kRed, .reflectivity = 0, .zIndex = 1};
    lookDown(260);
    EXPECT_NEAR(getRedArea(draw({.bodies = {circle, quad}}, kBare)), 38.5, 2);
    circle.look.zIndex = -1;
    const WaterSim sim =
        makeSim({.bodies = {quad, circle},
                 .floaters = {makeRedFloater(3, {.shape = HullShape::Circle}, {6, 3, 0})}});
    EXPECT_TRUE(isPlanar(sim));
    EXPECT_NEAR(getRedArea(renderer.draw(sim, options, kBare)), 38.5 / 2, 2);

    EXPECT_EQ(pickPoint(sim, {0, -1, 0}).body, 0U);
    EXPECT_EQ(pickPoint(sim, {0, 2, 0}).body, 1U);
    EXPECT_NEAR(pickPoint(sim, {0, 2, 0}).point.y, 2, 0.01);
    EXPECT_EQ(pickPoint(sim, {6, 3, 0}).floater, FloaterId{3});
    EXPECT_FALSE(renderer.pick(sim, options, projectPoint({-6, 3, 0})));
}

TEST_F(WaterImage, ColourFollowsDepthUpToTheShore) {
    WaterContent content = {.bodies = {makeCalmLake()}};
    content.bodies.front().quality = WaterQuality::Medium;
    lookDown(1250);
    const Image map = draw(content);
    EXPECT_GT(getPixel(map, {0, 14, 0}).green, getPixel(map, {}).green + 15)
        << "shallows are paler";
    EXPECT_GT(getPixel(map, {21, 0, 0}).red, getPixel(map, {21, 0, 0}).blue) << "the shore is dry";
}

TEST_F(WaterImage, SplashLeavesFoam) {
    WaterContent content = {.bodies = {makeCalmLake()}};
    content.bodies.front().quality = WaterQuality::Medium;
    lookDown(1250);
    WaterSim sim = makeSim(content);
    sim.queue(Splash{.position = {-6, 0, -5}, .radius = 3, .foam = 1});
    sim.tick();
    const Image splashed = renderer.draw(sim, options);
    EXPECT_GT(getPixel(splashed, {-6, 5, 0}).red, getPixel(splashed, {-6, -5, 0}).red + 60);
}

TEST_F(WaterImage, OnlyNearWaterReflectsProps) {
    WaterContent content = {.bodies = {makeCalmLake()}};
    content.bodies.front().quality = WaterQuality::Medium;
    // A wall shows in near water. Far water, and a draft, mirror only the sky.
    content.floaters = {makeRedFloater(1, {.size = {12, 8, 1}}, {0, 4, 0})};
    const auto getReflectedRed = [&](float scale) {
        content.bodies.front().transform.scale = {scale, 1, scale};
        content.floaters.front().hulls.front().transform.scale = {scale, scale, scale};
        content.floaters.front().motion.position.y = 4 * scale;
        options.camera = {.azimuth = 180, .elevation = 12, .distance = 18 * scale};
        options.sun.azimuth = 180;
        const Pixel pixel = getPixel(draw(content, kBare), {0, -3 * scale, 0});
        return pixel.red - pixel.blue;
    };
    EXPECT_GT(getReflectedRed(1), 0);
    EXPECT_LT(getReflectedRed(8), -20);
    options.quality = Quality::Draft;
    EXPECT_LT(getReflectedRed(1), -20);
}

TEST_F(WaterImage, ViewFromBelowIsBlue) {
    options.quality = Quality::Draft;
    options.sun.azimuth = 180;
    options.camera = {.target = {0, 0, -2}, .elevation = 0, .distance = 3};
    const Image below = draw({.bodies = {makeCalmLake()}});
    for (const int row : {2, 36, 69})
        EXPECT_GT(below.at(64, row).blue, below.at(64, row).red + 30) << row;
}

TEST_F(WaterImage, FindActionFramesTheFloatersInTheWater) {
    const WaterBody sea;
    EXPECT_NEAR(findAction(makeSim({.bodies = {sea}})).maxCorner.x, 250, 0.1);
    const WaterSim sim = makeSim(
        {.bodies = {sea},
         .floaters = {makeRedFloater(1, {}, {100, 0, -50}), makeRedFloater(2, {}, {-100, -900, 0}),
                      makeRedFloater(3, {}, {900, 0, 0})}});
    const Bounds action = findAction(sim);
    EXPECT_TRUE(action.minCorner.x > 85 && action.minCorner.x < 99 && action.maxCorner.x < 115);
    EXPECT_TRUE(action.minCorner.y > 35 && action.maxCorner.y > 51 && action.maxCorner.y < 65);
    EXPECT_TRUE(isRed(renderer.draw(sim, options, kBare).at(64, 35)));
    EXPECT_EQ(draw({}).resolution(), options.resolution) << "an empty scene still draws";
}

TEST_F(WaterImage, RejectsInvalidOptions) {
    const WaterSim sim = makeSim({.bodies = {makeCalmLake()}});
    options.overlay = Overlay::Heat;
    EXPECT_TRUE(test::failsWith(ErrorCode::InvalidArgument, {"no overlay"},
                                [&] { renderer.draw(sim, options); }));
    EXPECT_TRUE(test::failsWith(ErrorCode::InvalidArgument, {"blend"},
                                [&] { renderer.draw(sim, {.blend = 2}); }));
}

TEST_F(WaterImage, RejectsAnotherDevice) {
    const WaterSim sim = makeSim({.bodies = {makeCalmLake()}});
    EXPECT_TRUE(test::failsWith(ErrorCode::InvalidArgument, {"different devices"},
                                [&] { Renderer(Device()).draw(sim); }));
}

} // namespace
} // namespace wildfire
