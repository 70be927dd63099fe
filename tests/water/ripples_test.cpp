// The propagation, damping and sleep of simulated ripples.
#include "fixtures.hpp"

#include "support/faulty_device.hpp"

#include <cmath>

namespace wildfire::test {
namespace {

TEST(Ripples, SpeedIsSqrtOfGravityTimesDepthAtEveryQuality) {
    constexpr float kDepth = 30;
    const float speed = std::sqrt(kGravity * kDepth);
    for (const bool planar : {false, true}) {
        for (const WaterQuality quality :
             {WaterQuality::Low, WaterQuality::Medium, WaterQuality::High, WaterQuality::Ultra}) {
            WaterBody body = planar ? makePond(128, kDepth) : makePool(128, kDepth);
            body.quality = quality;
            WaterSim water = makeSim({{body}});
            EXPECT_EQ(water.field(0).columns, getWaterTier(quality).gridSide);
            if (planar)
                water.queue(Splash{.position = {-30, 0, 0}, .radius = 20, .planar = true});
            else
                queueWaveFront(water, -30, 20, 128);
            const auto series =
                recordRipples(water, {makeProbe(-8, 0, planar), makeProbe(24, 0, planar)}, 210);
            const float ticks =
                findFallingCrossings(series[1]).at(0) - findFallingCrossings(series[0]).at(0);
            EXPECT_NEAR(32 / (ticks * kTickSeconds), speed, 0.03 * speed)
                << getWaterTier(quality).gridSide;
        }
    }
}

WaterSim makeSloshingSim(const WaterBody& body) {
    WaterSim water = makeSim({{body}});
    water.queue(Splash{{-body.size.x / 2, 0, 0}, body.size.x, 0.05F, 0, 0, isPlanar(body.shape)});
    return water;
}

TEST(Ripples, SloshingConservesVolume) {
    for (const WaterBody& body : {makePool(12, 4), makePond(12, 4), makePond(1, 0.5F)}) {
        WaterSim water = makeSloshingSim(body);
        for (int tick = 0; tick < 490; ++tick) {
            water.tick();
            ASSERT_EQ(sumHeights(water.field(0)), 0);
        }
    }
}

TEST(Ripples, SloshingHasTheAnalyticPeriod) {
    // The small one needs many substeps.
    for (const WaterBody& body : {makePool(12, 4), makePond(12, 4), makePond(1, 0.5F)}) {
        const float side = body.size.x;
        WaterSim water = makeSloshingSim(body);
        const float period = 2 * side / std::sqrt(kGravity * body.depth) / kTickSeconds;
        std::vector<float> tilts;
        for (int tick = 0; tick < static_cast<int>(2.1F * period); ++tick) {
            water.tick();
            const WaterField field = water.field(0);
            float tilt = 0;
            for (int column = 0; column < field.columns; ++column) {
                const float along =
                    (static_cast<float>(column) + 0.5F) / static_cast<float>(field.columns);
                for (int row = 0; row < field.rows; ++row)
                    tilt -= static_cast<float>(field.heights[row * field.columns + column]) *
                            std::cos(kPi * along);
            }
            tilts.push_back(tilt);
        }
        const std::vector<float> crossings = findFallingCrossings(tilts);
        EXPECT_NEAR(crossings.at(1) - crossings.at(0), period, 0.03 * period) << side;
    }
}

/// One tick after a splash in the centre.
WaterSim makeSplashedSim(float cavitation) {
    WaterBody body = makePool(32, 4);
    body.foamStrength = 1;
    WaterSim water = makeSim({{body}});
    water.queue(Splash{.radius = 4, .depth = 0.2F, .foam = 0.5F, .cavitation = cavitation});
    water.tick();
    return water;
}

TEST(Ripples, CavitationDoublesTheDepthOfASplash) {
    for (const float cavitation : {0.0F, 1.0F}) {
        WaterSim water = makeSplashedSim(cavitation);
        EXPECT_NEAR(water.sample(makeProbe(0)).cavitation, 0.9 * cavitation, 0.1);
        EXPECT_NEAR(water.sample(makeProbe(0)).foam, 0.5, 0.1);
        const float depth = 0.2F * (1 + cavitation);
        EXPECT_NEAR(std::ranges::min(recordRipples(water, {makeProbe(0)}, 40)[0]), -depth,
                    0.25 * depth);
    }
}

TEST(Ripples, SplashIsSymmetric) {
    for (const float cavitation : {0.0F, 1.0F}) {
        WaterSim water = makeSplashedSim(cavitation);
        runTicks(water, 40);
        std::vector<std::int32_t> heights = water.field(0).heights;
        const std::vector<std::int32_t> mirrored(heights.rbegin(), heights.rend());
        EXPECT_TRUE(heights == mirrored);
    }
}

TEST(Ripples, DampingIsTheFractionOfFlowKeptPerTick) {
    // Damping acts on the flow, which holds half of the energy. The pond has five substeps.
    std::vector<float> peaks;
    for (const float damping : {7.0F, 0.98F, -1.0F}) {
        WaterBody body = makePond(2, 3);
        body.damping = damping;
        WaterSim water = makeSim({{body}});
        water.queue(Splash{.radius = 0.5F, .depth = 0.05F, .planar = true});
        runTicks(water, 100);
        peaks.push_back(getPeak(recordRipples(water, {makeProbe(0, 0, true)}, 22)[0]));
    }
    EXPECT_NEAR(peaks[1] / peaks[0], std::pow(0.98, 110 / 2), 0.05);
    EXPECT_EQ(peaks[2], 0);
}

TEST(Ripples, AProbeSweptAcrossCellsReadsAContinuousSurface) {
    WaterContent content = makeHarbour();
    content.floaters.clear();
    WaterSim water = makeSim(content);
    runTicks(water, 45);
    constexpr float kStep = 0.004F;
    std::vector<WaterProbe> probes;
    probes.reserve(5000);
    for (int step = 0; step < 5000; ++step)
        probes.push_back(makeProbe(2 + static_cast<float>(step) * kStep,
                                   1 + static_cast<float>(step) * kStep / 7));
    const std::vector<WaterSample> samples = water.query(probes);
    float max = 0;
    for (std::size_t step = 1; step < samples.size(); ++step) {
        ASSERT_TRUE(samples[step].body);
        ASSERT_NEAR(samples[step].height, samples[step - 1].height, kStep) << step;
        max = std::max(max, std::abs(samples[step].ripple));
    }
    EXPECT_GT(max, 0.02);
}

/// After 10 ticks in which floater 1 moves at 3 m/s across a flow along z.
WaterSim makeWakeSim(float wakeStrength) {
    WaterBody body = makePool(16, 2);
    body.wakeStrength = wakeStrength;
    body.foamStrength = 1;
    body.flow = {0, 2};
    Floater boat = makeCrate(1, {});
    boat.motion.velocity = {3, 0, 2};
    WaterSim water = makeSim({.bodies = {body}, .floaters = {boat}});
    runTicks(water, 10);
    return water;
}

TEST(Ripples, WakeHeightFollowsWakeStrength) {
    std::vector<float> heights;
    for (const float strength : {1.0F, 2.0F}) {
        const WaterSim water = makeWakeSim(strength);
        EXPECT_GT(water.sample(makeProbe(0.4F)).ripple, 0.01);
        EXPECT_LT(water.sample(makeProbe(-0.4F)).ripple, -0.01);
        heights.push_back(getMaxAmplitude(water.field(0)));
    }
    EXPECT_NEAR(heights[1] / heights[0], 2, 0.1);
}

TEST(Ripples, WakeFoamDriftsWithTheFlow) {
    for (const float strength : {1.0F, 2.0F}) {
        WaterSim water = makeWakeSim(strength);
        water.queueRemoval(FloaterId{1});
        runTicks(water, 90);
        EXPECT_GT(water.sample(makeProbe(0, 3)).foam, 0.1);
        EXPECT_EQ(water.sample(makeProbe(0, -3)).foam, 0);
        EXPECT_EQ(sumHeights(water.field(0)), 0);
    }
}

TEST(Ripples, BatchedBodiesMatchSeparateSolvers) {
    std::vector bodies = {makePool(32, 4), makePool(8, 4), makePool(24, 2), makePool(30, 3)};
    bodies[2].damping = 0.9F;
    bodies[3].quality = WaterQuality::Medium;
    std::vector<Splash> splashes;
    for (WaterBody& body : bodies) {
        body.transform.position.x = 100 * static_cast<float>(splashes.size());
        splashes.push_back({body.transform.position, 3});
    }
    WaterSim together = makeSim({bodies});
    for (const Splash& splash : splashes)
        together.queue(splash);
    runTicks(together, 9);
    for (std::uint32_t body = 0; body < bodies.size(); ++body) {
        WaterSim single = makeSim({{bodies[body]}});
        single.queue(splashes[body]);
        runTicks(single, 9);
        EXPECT_GT(getMaxAmplitude(single.field(0)), 0.01);
        EXPECT_TRUE(single.field(0).heights == together.field(body).heights) << body;
    }
}

TEST(Sleep, DecayedWaterFallsAsleep) {
    const FaultyDevice faulty;
    const WaterBody lake = {.size = {24, 24}, .depth = 4};
    WaterBody far = lake;
    far.transform.position.x = 100;
    const WaterSolid island = {SolidId{1}, makeHull(HullShape::Cylinder, {5, 20, 5}, {4, 0, 4})};
    WaterSim water(faulty.device(), kExact, {{lake, far}, {island}});
    const Digest flat = water.digest();

    for (const float depth : {0.5F, 0.0002F}) {
        const int submissions = faulty.faults().submissions;
        for (int tick = 0; tick < 30; ++tick)
            ASSERT_EQ(water.tick().awakeBodies, 0U);
        EXPECT_EQ(faulty.faults().submissions, submissions);

        water.queue(Splash{.radius = 2, .depth = depth, .foam = depth});
        EXPECT_EQ(water.tick().awakeBodies, 1U);
        EXPECT_NE(water.digest(), flat);
        const std::uint64_t start = water.tickCount();
        while (water.tick().awakeBodies > 0)
            ASSERT_LT(water.tickCount(), start + 1200);
        EXPECT_EQ(water.digest(), flat);
        for (int plane = 0; plane < 2; ++plane, water.tick())
            EXPECT_EQ(getMaxAmplitude(water.field(0)), 0);
    }
}

} // namespace
} // namespace wildfire::test
