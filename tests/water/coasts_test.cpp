// The effect of solids on ripples and idle waves.
#include "fixtures.hpp"

#include <cmath>

namespace wildfire::test {
namespace {

TEST(Coasts, LakeAtRestOverUnevenTerrainStaysFlat) {
    WaterBody body = makePool(32, 4);
    body.foamStrength = 1;
    WaterSim water = makeSim({{body}, makeHarbour().solids});

    // Foam keeps it awake, so that the kernel does run.
    water.queue(Splash{.radius = 10, .depth = 0, .foam = 1});
    runTicks(water, 100);
    EXPECT_EQ(water.tick().awakeBodies, 1U);
    EXPECT_EQ(getMaxAmplitude(water.field(0)), 0);
}

TEST(Coasts, EveryShapeCutsItsOutlineUnlessMaskedOrRemoved) {
    Hull wedge = makeHull(HullShape::Convex, {}, {0, -2, 0});
    wedge.points = {{-6, 0, -6}, {6, 0, -6}, {6, 0, 6}, {-6, 0, 6}, {0, 4, 0}};
    Hull ridge = wedge;
    ridge.shape = HullShape::Polygon;

    // Each meets the surface at x = 3.
    for (const Hull& hull :
         {makeHull(HullShape::Box, {4.243F, 9, 4.243F}, {}, makeRotation({0, 1, 0}, 45)),
          makeHull(HullShape::Sphere, {10, 10, 10}, {0, -4, 0}),
          makeHull(HullShape::Cylinder, {2, 6, 2}, {}, makeRotation({0, 0, 1}, 90)), wedge,
          makeHull(HullShape::Rectangle, {6, 1, 0}),
          makeHull(HullShape::Circle, {10, 10, 0}, {0, -4, 0}), ridge}) {
        SCOPED_TRACE(static_cast<int>(hull.shape));
        const bool planar = isPlanar(hull.shape);
        WaterSolid solid = {SolidId{4}, hull};
        WaterSim water = makeSim({{makePool(16, 4), makePond(16, 4)}, {solid}});
        EXPECT_FALSE(water.idleSample(makeProbe(2.75F, 0, planar)).body);
        EXPECT_TRUE(water.idleSample(makeProbe(3.1F, 0, planar)).body);
        EXPECT_TRUE(water.idleSample(makeProbe(0, 0, !planar)).body);

        solid.collision.mask = 1;
        water.queue(solid);
        water.tick();
        EXPECT_TRUE(water.idleSample(makeProbe(0, 0, planar)).body);
        water.queue(WaterSolid{solid.id, hull});
        water.tick();
        EXPECT_FALSE(water.idleSample(makeProbe(0, 0, planar)).body);
        water.queueRemoval(solid.id);
        water.tick();
        EXPECT_TRUE(water.idleSample(makeProbe(0, 0, planar)).body);
    }
}

TEST(Coasts, WallThinnerThanACellBlocksWavesUntilRemoved) {
    const WaterSolid wall = {SolidId{1}, makeHull(HullShape::Box, {0.02F, 20, 60}, {2.1F, 0, 0},
                                                  makeRotation({0, 1, 0}, 20))};
    WaterSim water = makeSim({{makePool(32, 8)}, {wall}});
    water.queue(Splash{{-6, 0, 0}, 3, 0.5F});
    const auto held = recordRipples(water, {makeProbe(0), makeProbe(6)}, 120);
    EXPECT_GT(getPeak(held[0]), 0.02);
    EXPECT_EQ(getPeak(held[1]), 0);
    EXPECT_EQ(sumHeights(water.field(0)), 0);

    water.queueRemoval(wall.id);
    EXPECT_GT(getPeak(recordRipples(water, {makeProbe(6)}, 90)[0]), 0.01);
    EXPECT_EQ(sumHeights(water.field(0)), 0);
}

TEST(Coasts, CoastlineSettingsSetTheReflectedAmplitude) {
    const auto measureReflection = [](float reflection, float damping) {
        WaterBody body = makePond(256, 40);
        body.quality = WaterQuality::Ultra;
        body.coastline = {.waveReflection = reflection, .waveDamping = damping};
        WaterSim water = makeSim(
            {{body}, {{SolidId{1}, makeHull(HullShape::Rectangle, {20, 99, 0}, {60, 0, 0})}}});
        water.queue(Splash{.radius = 8, .planar = true});
        const std::vector<float> series = recordRipples(water, {makeProbe(20, 0, true)}, 300)[0];
        return getPeak(std::span(series).subspan(150)) / getPeak(std::span(series).first(150));
    };
    EXPECT_NEAR(measureReflection(1, 0), 1, 0.12);
    EXPECT_NEAR(measureReflection(0.5F, 0), 0.5, 0.12);
    EXPECT_LT(measureReflection(0, 0), 0.3);
    EXPECT_LT(measureReflection(1, 1), 0.6);
}

TEST(Coasts, ShallowSlowsRipples) {
    WaterSim shallow =
        makeSim({{makePond(128, 16)},
                 {{SolidId{1}, makeHull(HullShape::Rectangle, {200, 12, 0}, {0, -10, 0})}}});
    shallow.queue(Splash{.position = {-30, 0, 0}, .radius = 20, .planar = true});
    const auto series =
        recordRipples(shallow, {makeProbe(-8, 0, true), makeProbe(24, 0, true)}, 560);
    const float seconds =
        (findFallingCrossings(series[1]).at(0) - findFallingCrossings(series[0]).at(0)) *
        kTickSeconds;
    EXPECT_NEAR(32 / seconds, std::sqrt(kGravity * 4), 0.2);
}

TEST(Coasts, SolidAttenuatesIdleWaves) {
    const WaterBody sea = {.size = {64, 64},
                           .idleMode = IdleMode::Sine,
                           .wind = {1, 0},
                           .coastline = {.waveDamping = 0.75F}};
    const WaterSim water = makeSim({{sea}, {{SolidId{1}, makeHull(HullShape::Box, {30, 9, 8})}}});
    EXPECT_NEAR(water.idleSample(makeProbe(0, 4.1F)).height /
                    water.idleSample(makeProbe(0, 20)).height,
                0.25, 0.02);
}

} // namespace
} // namespace wildfire::test
