// The placement of bodies, and the links between them.
#include "fixtures.hpp"

#include <cmath>

namespace wildfire::test {
namespace {

TEST(Bodies, RestSurfaceFollowsTheTransform) {
    WaterBody box = makePool(10, 2);
    box.transform = {{100, 5, 0}, makeRotation({0, 1, 0}, 90), {2, 3, -1}};
    WaterBody slope = makePool(10, 2);
    slope.shape = WaterShape::Cylinder;
    slope.transform.rotation = makeRotation({0, 0, 1}, 10);
    WaterBody diamond = makePond(10, 10);
    diamond.transform = {{}, makeRotation({0, 0, 1}, 135)};
    WaterBody disc = makePond(10, 10);
    disc.shape = WaterShape::Circle;
    disc.transform.position = {50, 1, 0};
    WaterBody roof = makePool(2, 1);
    roof.transform.position = {100, 20, 0};
    const WaterSim water = makeSim({{box, slope, diamond, disc, roof}});

    EXPECT_EQ(water.idleSample(makeProbe(104.9F, 9.9F)).height, 5);
    EXPECT_FALSE(water.idleSample(makeProbe(105.1F)).body);
    EXPECT_FALSE(water.idleSample(makeProbe(100, 10.1F)).body);
    EXPECT_NEAR(water.idleSample(makeProbe(4)).height, 4 * std::tan(kPi / 18), 1e-3);
    EXPECT_FALSE(water.idleSample(makeProbe(4, 4)).body);
    EXPECT_NEAR(water.idleSample(makeProbe(-3, 0, true)).height, std::sqrt(50) - 3, 1e-3);
    EXPECT_NEAR(water.idleSample(makeProbe(3, 0, true)).height, std::sqrt(50) - 3, 1e-3);
    EXPECT_NEAR(water.idleSample(makeProbe(53, 9, true)).height, 5, 1e-3);
    EXPECT_EQ(water.idleSample({{100, 10, 0}}).body, 0U);
    EXPECT_EQ(water.idleSample({{100, 19.5F, 0}}).body, 4U);
}

/// They overlap from x = -4 to 4.
WaterContent makeOverlappingPools() {
    WaterContent content = {{makePool(32, 4), makePool(32, 4)}};
    content.bodies[0].transform.position.x = -12;
    content.bodies[1].transform.position.x = 12;
    content.bodies[1].quality = WaterQuality::Medium;
    return content;
}

TEST(Links, OverlapBlendsByACubic) {
    WaterContent content = makeOverlappingPools();
    WaterBody& east = content.bodies[1];
    east.transform.position.y = 1;
    east.flow = {2, 0};
    east.buoyancy = 3;
    content.floaters = {makeCrate(1, {2, -2, 0}, 1)};
    WaterSim water = makeSim(content);
    for (const float z : {0.0F, 15.9F}) {
        for (const float x : {-5.0F, -3.9F, -2.0F, 0.0F, 2.0F, 3.9F, 5.0F}) {
            const float along = std::clamp((x + 4) / 8, 0.0F, 1.0F);
            const float cubic = along * along * (3 - 2 * along);
            EXPECT_NEAR(water.idleSample(makeProbe(x, z)).height, cubic, 1e-3);
            EXPECT_NEAR(water.idleSample(makeProbe(x, z)).velocity.x, 2 * cubic, 2e-3);
        }
    }
    east.drag = content.bodies[0].drag = 0;
    water.queueBody(0, content.bodies[0]);
    water.queueBody(1, east);
    EXPECT_NEAR(water.tick().forces[0].force.y, 1000 * kGravity * (1 + 2 * 0.84375), 10);
    EXPECT_EQ(water.tick().events.size(), 2U);

    east.link = {.blendWidth = 1, .flowTransfer = 0};
    water.queueBody(1, east);
    water.tick();
    EXPECT_NEAR(water.idleSample(makeProbe(0)).height, 2.0 / 3, 1e-3);
    EXPECT_NEAR(water.idleSample(makeProbe(0)).velocity.x, 2 * 4.0 / 9, 1e-3);

    east.link.filter.mask = 1;
    water.queueBody(1, east);
    water.tick();
    EXPECT_EQ(water.idleSample(makeProbe(-3.9F)).height, 1);
}

TEST(Links, TransmissionFollowsTheLinkSettings) {
    const auto measureTransmission = [](WaterLink link) {
        WaterContent content = makeOverlappingPools();
        content.bodies[0].link = link;
        WaterSim water = makeSim(content);
        queueWaveFront(water, -12, 5, 32);
        const auto series = recordRipples(water, {makeProbe(-6), makeProbe(8)}, 240);
        return getPeak(series[1]) / getPeak(std::span(series[0]).first(100));
    };
    const float whole = measureTransmission({});
    EXPECT_GT(whole, 0.5);
    EXPECT_LT(whole, 1);
    EXPECT_LT(measureTransmission({.waveTransfer = 0.3F}), whole / 2);
    EXPECT_EQ(measureTransmission({.waveTransfer = 0}), 0);
    EXPECT_EQ(measureTransmission({.filter = {.layers = 2, .mask = 1}}), 0);
}

TEST(Links, WakeInTheOverlapDecaysInBothBodies) {
    WaterContent content = makeOverlappingPools();
    content.bodies[0].wakeStrength = content.bodies[1].wakeStrength = 1;
    content.bodies[1].quality = WaterQuality::Low;
    content.bodies[1].depth = 9;
    content.bodies[1].transform.rotation = makeRotation({0, 1, 0}, 20);
    content.floaters = {makeCrate(1, {})};
    content.floaters[0].motion.velocity.y = -8;
    WaterSim water = makeSim(content);
    runTicks(water, 8);
    const float start = getMaxAmplitude(water.field(0));
    EXPECT_GT(start, 0.05);
    EXPECT_NEAR(getMaxAmplitude(water.field(1)), start, start / 2);
    water.queueRemoval(FloaterId{1});
    runTicks(water, 900);
    EXPECT_LT(std::max(getMaxAmplitude(water.field(0)), getMaxAmplitude(water.field(1))),
              start / 4);
}

} // namespace
} // namespace wildfire::test
