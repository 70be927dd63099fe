// The analytic waves.
#include "fixtures.hpp"

#include "water/portable_math.hpp"

#include <cmath>

namespace wildfire::test {
namespace {

TEST(IdleWaves, PhaseSpeedFollowsTheDispersionRelation) {
    for (const float depth : {2.0F, 50.0F}) {
        const WaterBody sea = {.depth = depth,
                               .idleMode = IdleMode::Sine,
                               .wind = {-3, 4},
                               .waveSpeed = 0.5F,
                               .waveScale = 2,
                               .waveLength = 20};
        const float number = 2 * kPi / 20;
        const float speed =
            0.5F * std::sqrt(kGravity * number * std::tanh(number * depth)) / number;
        WaterSim water = makeSim({{sea}});
        EXPECT_NEAR(water.idleSample(makeProbe(0)).height, 0.6, 1e-3);
        const float start = water.idleSample(makeProbe(-0.6F * 3, 0.8F * 3)).height;
        runTicks(water, 60);
        for (const float way : {3 + speed, 23 + speed})
            EXPECT_NEAR(water.idleSample(makeProbe(-0.6F * way, 0.8F * way)).height, start, 1e-3);
    }
}

TEST(IdleWaves, ModesIncreaseInHeight) {
    std::vector<float> max;
    for (const IdleMode mode :
         {IdleMode::Calm, IdleMode::River, IdleMode::Sine, IdleMode::Chop, IdleMode::Storm}) {
        const WaterSim water = makeSim({{{.idleMode = mode}}});
        std::vector<float> heights;
        for (int step = 0; step < 400; ++step) {
            const float x = static_cast<float>(step % 20) * 4.3F;
            const float z = static_cast<float>(step - step % 20) * 0.31F;
            heights.push_back(water.idleSample(makeProbe(x, z)).height);
        }
        max.push_back(getPeak(heights));
    }
    EXPECT_EQ(max[0], 0);
    EXPECT_TRUE(std::ranges::adjacent_find(max, std::greater_equal{}) == max.end());
}

TEST(IdleWaves, NormalsMatchTheGradient) {
    for (const IdleMode mode :
         {IdleMode::Calm, IdleMode::River, IdleMode::Sine, IdleMode::Chop, IdleMode::Storm}) {
        const WaterSim water = makeSim({{{.idleMode = mode}}});
        for (int step = 0; step < 400; ++step) {
            const float x = static_cast<float>(step % 20) * 4.3F;
            const float z = static_cast<float>(step - step % 20) * 0.31F;
            const WaterSample sample = water.idleSample(makeProbe(x, z));
            const float rise = water.idleSample(makeProbe(x, z + 0.05F)).height -
                               water.idleSample(makeProbe(x, z - 0.05F)).height;
            ASSERT_NEAR(-sample.normal.z / sample.normal.y, rise / 0.1F, 2e-3);
        }
    }
}

TEST(IdleWaves, RiverWavesFollowTheFlowOrElseTheWind) {
    WaterBody river = {.idleMode = IdleMode::River, .flow = {3, 0}, .wind = {0, 1}, .waveSpeed = 0};
    river.transform.rotation = makeRotation({0, 1, 0}, 90);
    WaterSim water = makeSim({{river}});
    const float start = water.idleSample(makeProbe(1, 1)).height;
    runTicks(water, 60);
    EXPECT_NEAR(water.idleSample(makeProbe(1, -2)).height, start, 1e-3);
    EXPECT_NEAR(water.idleSample(makeProbe(0)).velocity.z, -3, 1e-3);

    river.flow = {};
    river.wind = {0, -1};
    water.queueBody(0, river);
    water.tick();
    EXPECT_NEAR(water.idleSample(makeProbe(1, 1)).height, start, 1e-3);
}

TEST(IdleWaves, AreIndependentOfTheBodyGrid) {
    const WaterBody other = {.size = {40, 90},
                             .transform = {{7, 0, -3}, makeRotation({0, 1, 0}, 70)},
                             .quality = WaterQuality::High};
    const WaterSim one = makeSim({{WaterBody{}}});
    const WaterSim two = makeSim({.bodies = {other}, .camera = Vector3{5000, 0, 0}});
    EXPECT_NE(one.idleSample(makeProbe(3, 4)).height, 0);
    EXPECT_EQ(one.idleSample(makeProbe(3, 4)).height, two.idleSample(makeProbe(3, 4)).height);
    EXPECT_EQ(two.field(0).columns, 160);
}

TEST(IdleWaves, PortableMathMatchesTheStandardLibrary) {
    for (int step = 0; step <= 100; ++step) {
        const double x = step / 100.0;
        EXPECT_NEAR(water::power(x, 2.7), std::pow(x, 2.7), 1e-10);
        EXPECT_NEAR(water::hyperbolicTangent(5 * x), std::tanh(5 * x), 1e-10);
        EXPECT_NEAR(water::arcCosine(2 * x - 1), std::acos(2 * x - 1), 1e-7);
    }
}

} // namespace
} // namespace wildfire::test
