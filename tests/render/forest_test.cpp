// Images of a forest: rendering, picking, framing and the map.
#include "support/expect_error.hpp"

#include <wildfire/fire/picture.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/renderer.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::test {
namespace {

constexpr Resolution kSmallResolution = {96, 64};
constexpr ForestPoint kNorthEast = {3, 0, -3};
constexpr ForestPoint kSouthWest = {-3, 0, 3};

/// A fir 2 m high at each of the two positions, on a plot that rises to the east.
Forest growTwoFirs() {
    const ForestPlan fir = growDouglasFir({.mass = 5});
    ForestPlan plan = {.ground = {.width = 12,
                                  .length = 12,
                                  .height = {.columns = 2, .values = {-0.6F, 0.6F}},
                                  .litter = {.values = {0}}}};
    for (const ForestPoint foot : {kNorthEast, kSouthWest}) {
        const auto first = static_cast<std::int32_t>(plan.nodes.size());
        for (NodePlan node : fir.nodes) {
            node.tree = static_cast<std::uint32_t>(plan.trees.size());
            node.parent += node.parent < 0 ? 0 : first;
            node.position = {node.position.x + foot.x, node.position.y + foot.x / 10,
                             node.position.z + foot.z};
            plan.nodes.push_back(node);
        }
        plan.trees.push_back(fir.trees.front());
    }
    return Forest(plan);
}

bool isFoliage(Pixel pixel) {
    return pixel.green > 1.15 * pixel.red && pixel.green > pixel.blue;
}

bool isFlamePixel(Pixel pixel) {
    return pixel.red > 215 && pixel.red > pixel.blue + 50;
}

int countPixels(const Image& image, ScreenPoint centre, int reach, bool (*matches)(Pixel)) {
    int count = 0;
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column)
            count += matches(
                image.at(static_cast<int>(centre.x) + column, static_cast<int>(centre.y) + row));
    }
    return count;
}

double getMeanDifference(const Image& one, const Image& other) {
    double sum = 0;
    for (std::size_t pixel = 0; pixel < one.pixels().size(); ++pixel)
        sum += std::abs(one.pixels()[pixel].green - other.pixels()[pixel].green);
    return sum / static_cast<double>(one.pixels().size());
}

class ForestImage : public testing::Test {
protected:
    ForestSim makeSim() const { return {device, forest, {.air = {1, 14, 8, 14}}}; }

    ScreenPoint projectCrown(ForestPoint foot) const {
        const Vector3 crown = toPicture({foot.x, foot.x / 10 + 0.8F, foot.z});
        return camera.project(crown, kSmallResolution).value_or(ScreenPoint());
    }

    int countAroundCrown(const Image& image, ForestPoint foot, bool (*matches)(Pixel)) const {
        return countPixels(image, projectCrown(foot), 4, matches);
    }

    static void burn(ForestSim& sim, ForestPoint foot, double seconds) {
        sim.queue(ForestIgnition{.area = {foot.x, foot.z, 1.5F}});
        runFor(sim, seconds);
    }

    static void runFor(ForestSim& sim, double seconds) {
        const double end = sim.totals().time + seconds;
        while (sim.totals().time < end)
            sim.tick();
    }

    Device device;
    Renderer renderer{device};
    Forest forest = growTwoFirs();
    Camera camera = {.target = {0, 0, 1}, .azimuth = 180, .elevation = 30, .distance = 16};
    RenderOptions options = {.resolution = kSmallResolution, .camera = camera, .sun = {180, 50}};
};

TEST_F(ForestImage, ShowsFlamesOnlyOnTheBurningTree) {
    ForestSim sim = makeSim();
    ASSERT_GT(projectCrown(kNorthEast).x, projectCrown(kSouthWest).x)
        << "east is right, looking north";
    ASSERT_LT(projectCrown(kNorthEast).y, projectCrown(kSouthWest).y) << "north is farther";
    const Image living = renderer.draw(sim, options);
    EXPECT_GT(countAroundCrown(living, kNorthEast, isFoliage), 25);
    EXPECT_GT(countAroundCrown(living, kSouthWest, isFoliage), 25);
    EXPECT_EQ(std::ranges::count_if(living.pixels(), isFlamePixel), 0);

    burn(sim, kNorthEast, 1);
    const Image burning = renderer.draw(sim, options);
    EXPECT_GT(countAroundCrown(burning, kNorthEast, isFlamePixel), 25);
    EXPECT_EQ(countAroundCrown(burning, kSouthWest, isFlamePixel), 0);
}

TEST_F(ForestImage, DrawingAffectsNeitherTheSolverNorLaterImages) {
    ForestSim sim = makeSim();
    burn(sim, kNorthEast, 1);
    const Digest digest = sim.digest();
    const Image burning = renderer.draw(sim, options);
    RenderOptions other = options;
    other.sun = {90, 5};
    other.clock = 1000;
    EXPECT_FALSE(renderer.draw(sim, other) == burning);
    EXPECT_TRUE(renderer.draw(sim, options) == burning);
    EXPECT_TRUE(Renderer(device).draw(sim, options) == burning);
    EXPECT_EQ(sim.digest(), digest);
}

TEST_F(ForestImage, EveryQualityShowsTheSameScene) {
    ForestSim sim = makeSim();
    burn(sim, kNorthEast, 1);
    const Image burning = renderer.draw(sim, options);
    for (const Quality quality : {Quality::Draft, Quality::High}) {
        options.quality = quality;
        EXPECT_LT(getMeanDifference(renderer.draw(sim, options), burning), 4);
    }
}

TEST_F(ForestImage, FelledTreeDisappears) {
    ForestSim felled = makeSim();
    felled.queue(ForestFelling{.area = {kSouthWest.x, kSouthWest.z}});
    felled.submit();
    const Image cleared = renderer.draw(felled, options);
    EXPECT_GT(countAroundCrown(cleared, kNorthEast, isFoliage), 25);
    EXPECT_LT(countAroundCrown(cleared, kSouthWest, isFoliage), 5);
}

TEST_F(ForestImage, MarkersAreOccludedByTheGround) {
    const ForestSim sim = makeSim();
    // One marker stands before a tree, and one under the ground.
    const std::array markers = {
        Marker{.foot = toPicture({2.6F, 1.6F, -1}), .size = {1, 1, 1}, .colour = {0, 0, 255}},
        Marker{.foot = {0, 0, -3}, .size = {1, 1, 1}, .colour = {255, 0, 255}}};
    options.markers = markers;
    const Image marked = renderer.draw(sim, options);
    const auto isMarker = [](Pixel pixel) {
        return pixel.blue > pixel.green + 60;
    };
    EXPECT_GT(countAroundCrown(marked, kNorthEast, isMarker), 10);
    EXPECT_EQ(std::ranges::count_if(marked.pixels(), isMarker),
              countPixels(marked, projectCrown(kNorthEast), 10, isMarker));
}

TEST_F(ForestImage, PickFindsTheStandingTreeOrTheGround) {
    ForestSim sim = makeSim();
    const ForestPick tree =
        renderer.pick(sim, options, projectCrown(kSouthWest)).value_or(ForestPick());
    EXPECT_EQ(forest.modules()[tree.module.value_or(0)].tree, 1U);
    EXPECT_NEAR(tree.point.x, kSouthWest.x, 0.9);
    EXPECT_NEAR(tree.point.z, kSouthWest.z, 0.9);

    const ScreenPoint onGround =
        camera.project(toPicture({4, 0.4F, 2}), kSmallResolution).value_or(ScreenPoint());
    const ForestPick ground = renderer.pick(sim, options, onGround).value_or(tree);
    EXPECT_FALSE(ground.module);
    EXPECT_NEAR(ground.point.x, 4, 0.01);
    EXPECT_NEAR(ground.point.z, 2, 0.01);
    EXPECT_FALSE(renderer.pick(sim, options, {48, -40}));

    sim.queue(ForestFelling{.area = {kSouthWest.x, kSouthWest.z}});
    sim.tick();
    EXPECT_FALSE(renderer.pick(sim, options, projectCrown(kSouthWest)).value_or(tree).module);
}

TEST_F(ForestImage, OverviewsFollowTheFire) {
    ForestSim sim = makeSim();
    EXPECT_EQ(findAction(sim).minCorner.x, -6);
    EXPECT_EQ(findAction(sim).maxCorner.y, 6);
    const MapOptions map = {.resolution = Resolution{120, 120}};
    EXPECT_GT(countPixels(drawMap(sim, map), {90, 30}, 4, isFoliage), 40);

    burn(sim, kNorthEast, 1);
    const Bounds action = findAction(sim);
    // It holds the burning tree as near its centre as the plot allows, and not the other.
    EXPECT_NEAR(action.maxCorner.x, 6, 0.01);
    EXPECT_NEAR(action.maxCorner.y, 6, 0.01);
    EXPECT_NEAR(action.minCorner.x, -1.5, 0.5);
    EXPECT_NEAR(action.minCorner.y, -1.5, 0.5);
    const Image burning = drawMap(sim, map);
    EXPECT_GT(countPixels(burning, {90, 30}, 3, isFlamePixel), 30);
    EXPECT_GT(countPixels(burning, {30, 90}, 4, isFoliage), 40);
}

TEST_F(ForestImage, RejectsAnOverlay) {
    const ForestSim sim = makeSim();
    options.overlay = Overlay::Heat;
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"forest", "overlay"},
                          [&] { renderer.draw(sim, options); }));
}

TEST_F(ForestImage, RejectsAnotherDevice) {
    const ForestSim sim = makeSim();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"different devices"},
                          [&] { Renderer(Device()).draw(sim); }));
}

TEST(ForestMap, ShowCharOnlyWhereLitterBurnt) {
    // Stripes of litter finer than its patches, on a plot that is no whole number of them.
    ForestPlan plan = {.ground = {.width = 12.4F, .length = 12.4F, .litter = {.columns = 21}}};
    for (int column = 0; column < plan.ground.litter.columns; ++column)
        plan.ground.litter.values.push_back(column % 2 == 0 || column > 12 ? 0.8F : 0);
    ForestSim sim(Device(), Forest(plan), {.timeStep = 5, .air = {2, 8, 4, 8}});
    const MapOptions map = {.resolution = Resolution{120, 120}};
    const auto isChar = [](Pixel pixel) {
        return pixel.red < 60;
    };
    EXPECT_EQ(std::ranges::count_if(drawMap(sim, map).pixels(), isChar), 0);

    sim.queue(ForestFelling{.area = {.z = 3, .sweepX = 6}});
    sim.tick();
    const Image raked = drawMap(sim, map);
    EXPECT_EQ(std::ranges::count_if(raked.pixels(), isChar), 0);
    EXPECT_GT(raked.at(100, 90).green, raked.at(100, 30).green + 30) << "bare ground is paler";

    sim.queue(ForestIgnition{.area = {.x = 4, .z = -3, .radius = 3}});
    while (sim.tick().totals.burningPatches > 0) {
    }
    const Image burnt = drawMap(sim, map);
    EXPECT_TRUE(isChar(burnt.at(100, 30)));
    EXPECT_FALSE(isChar(burnt.at(100, 90)));
}

TEST_F(ForestImage, ABurnerHasAFlameOfItsOwn) {
    ForestSim sim(device, forest, {.air = {0.25F, 16, 12, 16}});
    sim.queue(ForestBurner{});
    runFor(sim, 1);
    ASSERT_EQ(sim.totals().burningModules, 0U);
    options.camera = Camera{{0, 0, 0.5F}, 180, 10, 4};
    EXPECT_GT(countPixels(renderer.draw(sim, options), {48, 32}, 24, isFlamePixel), 20);
}

TEST_F(ForestImage, CrownsKeepTheirDensityAtAnyLevelOfDetail) {
    const ForestSim sim = makeSim();
    const auto getFoliageFraction = [&](int side) {
        options.resolution = {side, side};
        options.camera = Camera{toPicture({3, 1.3F, -3}), 180, 25, 5};
        const Image image = renderer.draw(sim, options);
        return static_cast<double>(std::ranges::count_if(image.pixels(), isFoliage)) /
               (side * side);
    };
    const double near = getFoliageFraction(160);
    EXPECT_GT(near, 0.1);
    EXPECT_NEAR(getFoliageFraction(24) / near, 1, 0.3);

    // From inside a crown, where strokes fill the image; and with no trees at all.
    options.camera = Camera{toPicture({3, 1, -3}), 180, 0, 0.2F};
    EXPECT_GT(std::ranges::count_if(renderer.draw(sim, options).pixels(), isFoliage), 50);
    const Image bare = renderer.draw(ForestSim(device, Forest(), {.air = {1, 14, 8, 14}}),
                                     {.resolution = kSmallResolution});
    EXPECT_GT(bare.at(48, 60).green, 20);
}

} // namespace
} // namespace wildfire::test
