// Floaters, emitters, probes and height fields on flowing water.
#include "flow_fixtures.hpp"

#include <wildfire/water/height_field.hpp>

namespace wildfire::test {
namespace {

/// Still water from y = 8 to y = 10, around x = z = 0.
FlowingWater makeRaisedPool() {
    return {.id = FlowId{3},
            .name = "Pool",
            .origin = {-6, 8, -6},
            .columns = 24,
            .rows = 24,
            .cellSize = 0.5F,
            .level = {2}};
}

/// 1.41 m deep, and running along z at 3.5 m/s once it is steady.
FlowingWater makeSlopingRiver() {
    FlowingWater river = {.columns = 3,
                          .rows = 64,
                          .cellSize = 2,
                          .settings = {.roughness = 0.05F, .openBorders = {.maxZ = true}},
                          .sources = {{{0, 0, 3, 1}, 30}}};
    river.ground = fillCells(river, [](int, int row) { return -0.04F * static_cast<float>(row); });
    return river;
}

TEST(FlowFloaters, CrateMakesWavesAndThenRestsAtItsDraft) {
    const FlowingWater pool = makeRaisedPool();
    WaterSim water(getSharedDevice(), kExact,
                   {.floaters = {makeCrate(1, {0.2F, 11, 0}, 0.25F)}, .flows = {pool}});
    for (int tick = 0; tick < 60; ++tick)
        tickAndMove(water);
    const auto [low, high] =
        std::ranges::minmax(readAllCells(water, pool.id), {}, &FlowCell::depth);
    EXPECT_GT(toMetres(high.depth - low.depth), 0.005);
    EXPECT_TRUE(runUntilFlowSleeps(water, 6000));
    EXPECT_NEAR(water.content().floaters[0].motion.position.y, 10.25, 0.01);
    EXPECT_NEAR(water.tick().forces[0].submerged, 0.25, 0.01);
}

TEST(FlowFloaters, CrowdedBasinComesToRest) {
    WaterContent content = {
        .flows = {{.columns = 32, .rows = 32, .cellSize = 0.25F, .level = {5}}}};
    for (std::uint32_t id = 0; id < 12; ++id) {
        const auto toMetre = [](std::uint32_t index) {
            return 1.5F * static_cast<float>(index);
        };
        content.floaters.push_back(
            makeCrate(id, {1.75F + toMetre(id % 4), 6.2F, 2.5F + toMetre(id / 4)}));
        content.floaters.back().hulls[0].size = {1.5F, 0.75F, 1.5F};
    }
    WaterSim water = makeSim(content);
    for (int tick = 0; tick < 60; ++tick)
        tickAndMove(water);
    EXPECT_TRUE(runUntilFlowSleeps(water, 60 * kWaterTicksPerSecond));
}

TEST(FlowFloaters, CrateDriftsWithTheCurrentDownTheSlope) {
    WaterSim water = makeFlowSim(makeSlopingRiver());
    runTicks(water, 90 * kWaterTicksPerSecond);
    water.queue(makeCrate(1, {3, water.sample({{3, 0, 20}}).height, 20}));
    for (int tick = 0; tick < 10 * kWaterTicksPerSecond; ++tick)
        tickAndMove(water);
    const Motion motion = water.content().floaters[0].motion;
    const WaterSample sample = water.sample({motion.position});
    EXPECT_NEAR(sample.velocity.z, 3.55, 0.1);
    EXPECT_NEAR(sample.normal.z, 0.02, 0.003);
    EXPECT_NEAR(sample.foam, 0.39, 0.03);
    EXPECT_NEAR(motion.velocity.z, sample.velocity.z, 0.2);
    EXPECT_NEAR(motion.position.y, sample.height, 0.1);
}

TEST(FlowFloaters, EventsNameTheFlowUntilItIsRemoved) {
    const FlowingWater pool = makeRaisedPool();
    const std::uint32_t body = toBodyIndex(pool.id);
    WaterSim water(
        getSharedDevice(), kExact,
        {.floaters = {makeCrate(1, {0, 10, 0}), makeCrate(2, {0, 5, 0}), makeCrate(3, {7, 9, 0})},
         .flows = {pool}});
    const WaterTick first = water.tick();
    ASSERT_EQ(first.events.size(), 2U);
    EXPECT_EQ(first.events[0], (WaterEvent{WaterEventKind::Entered, body, FloaterId{1}}));
    EXPECT_EQ(water.signalName(first.events[0]), "Pool_Entered");
    water.queueRemoval(pool.id);
    water.tick();
    water.restoreSnapshot(water.snapshot());
    const WaterTick last = water.tick();
    ASSERT_EQ(last.events.size(), 1U);
    EXPECT_EQ(last.events[0], (WaterEvent{WaterEventKind::Exited, body, FloaterId{1}}));
    EXPECT_TRUE(last.forces.empty());
}

TEST(FlowFloaters, ProbesFindTheHigherOfAFlowAndALake) {
    const FlowingWater pool = makeRaisedPool();
    WaterSim water(getSharedDevice(), kExact, {.bodies = {makePool(40, 5)}, .flows = {pool}});
    const std::array<WaterProbe, 3> probes = {{{{0, 20, 0}}, {{0, 1, 0}}, {{10, 20, 0}}}};
    water.watch(probes);
    const std::span<const WaterSample> watched = water.tick().watched;
    for (const std::vector<WaterSample>& samples :
         {std::vector(watched.begin(), watched.end()), water.query(probes)}) {
        EXPECT_EQ(samples[0].body, toBodyIndex(pool.id));
        EXPECT_EQ(samples[0].height, 10);
        EXPECT_EQ(samples[1].body, 0U);
        EXPECT_EQ(samples[2].body, 0U);
    }
}

TEST(FlowFloaters, SplashMakesACraterAndKeepsTheVolume) {
    FlowingWater pool = makeRaisedPool();
    pool.id = kFlowId;
    WaterSim water = makeFlowSim(pool);
    const std::int64_t volume = sumDepths(water);
    water.queue(Splash{.position = {0, 10, 0}, .radius = 3, .depth = 0.3F});
    const std::vector<float> series = [&] {
        std::vector<float> heights;
        for (int tick = 0; tick < 30; ++tick, water.tick())
            heights.push_back(water.sample({{0, 10, 0}}).height);
        return heights;
    }();
    EXPECT_NEAR(std::ranges::min(series), 9.7, 0.15);
    EXPECT_EQ(sumDepths(water), volume);
}

TEST(FlowFloaters, HeightFieldHoldsDepthSlopeAndFoam) {
    WaterSim water = makeFlowSim(makeSlopingRiver());
    HeightField heights(water, {.body = toBodyIndex(kFlowId), .form = VisualForm::Host});
    HeightField coarse(water, {toBodyIndex(kFlowId), 1, 5, VisualForm::Host});
    for (int update = 0; update < 6; ++update) {
        runTicks(water, 15 * kWaterTicksPerSecond);
        heights.update(water);
    }
    coarse.update(water);
    EXPECT_EQ(heights.size(), (Size{3, 64, 1}));
    const HeightTexel texel = heights.read()[32 * 3 + 1];
    EXPECT_NEAR(fromHalf(texel.height), 1.41, 0.02);
    EXPECT_NEAR(fromHalf(texel.slopeX), 0, 1e-4);
    EXPECT_NEAR(fromHalf(texel.slopeZ), -0.02, 0.002);
    EXPECT_NEAR(fromHalf(texel.foam), 0.39, 0.03);
    EXPECT_EQ(coarse.read()[2], texel);
    EXPECT_EQ(coarse.read()[4], heights.read()[57 * 3 + 1]);
}

TEST(FlowFloaters, HeightFieldChangesKeepAMirrorEqualToTheField) {
    for (const int side : {0, 2, 150}) {
        WaterSim water = makeFlowSim({.columns = 130, .rows = 100});
        HeightField heights(water, {toBodyIndex(kFlowId), side, side, VisualForm::Host});
        const Grid grid(heights.size());
        std::vector<HeightTexel> mirror(grid.cellCount());
        for (int frame = 0; frame < 12; ++frame) {
            if (frame % 5 == 0)
                water.queue(FlowPour{.rect = {10 * frame + 20, 8 * frame, 6, 6}, .volume = 20});
            water.queueFlowSettings(kFlowId, {.foamSpeed = frame == 7 ? 0.1F : 3});
            runTicks(water, 3);
            heights.update(water);
            const FieldChanges<HeightTexel> changes = heights.changes();
            for (const auto& [box, firstTexel] : changes.patches) {
                for (int row = 0; row < box.size.height; ++row)
                    std::copy_n(&changes.texels[firstTexel + row * box.size.width], box.size.width,
                                &mirror[grid.index(box.origin.x, box.origin.y + row, 0)]);
            }
            ASSERT_TRUE(mirror == heights.read()) << "side " << side << ", frame " << frame;
        }
    }
}

TEST(FlowFloaters, DigestAfterEachTickEqualsThatOfALoadedSolver) {
    WaterSim water = makeFlowSim({.columns = 130, .rows = 100});
    const WaterCheckpoint checkpoint = water.createCheckpoint();
    for (int tick = 0; tick < 8; ++tick) {
        if (tick == 5)
            water.restoreCheckpoint(checkpoint);
        water.queue(FlowPour{.rect = {17 * tick, 13 * tick, 6, 6}, .volume = 20});
        water.tick();
        EXPECT_EQ(water.digest(), WaterSim(getSharedDevice(), water.snapshot()).digest());
    }
}

} // namespace
} // namespace wildfire::test
