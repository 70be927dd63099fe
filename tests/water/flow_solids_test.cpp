// Solids in flowing water.
#include "flow_fixtures.hpp"

#include <cmath>

namespace wildfire::test {
namespace {

constexpr int kChannelColumns = 16;

/// Flat, with water 1 m deep in its first four columns.
FlowingWater makeChannel() {
    FlowingWater channel = {.columns = kChannelColumns, .rows = 8};
    channel.level = fillCells(channel, [](int column, int) { return column < 4 ? 1.0F : 0; });
    return channel;
}

Hull makeChannelBox(Vector3 centre, Vector3 size) {
    return {.size = size, .transform = {centre}};
}

double readGround(const WaterSim& water, int column, int row) {
    return toMetres(water.readFlow(kFlowId, {column, row}).front().ground);
}

/// Returns the volume, in m^3, that reaches the last four columns in six seconds.
double measurePassedVolume(const WaterSolid& solid) {
    WaterSim water = makeFlowSim(makeChannel());
    const std::int64_t initialVolume = sumDepths(water);
    water.queue(solid);
    for (int tick = 0; tick < 360; ++tick)
        water.tick();
    EXPECT_EQ(sumDepths(water), initialVolume);
    std::int64_t sum = 0;
    for (const FlowCell& cell : water.readFlow(kFlowId, {kChannelColumns - 4, 0, 4, 8}))
        sum += cell.depth;
    return toMetres(sum);
}

TEST(FlowSolids, WallOfAnyThicknessAndDirectionHoldsTheWater) {
    for (const float thickness : {2.0F, 0.1F}) {
        for (const float angle : {0.0F, 0.6F}) {
            Hull wall = makeChannelBox({8.2F, 1, 4}, {thickness, 2, 20});
            wall.transform.rotation = {.y = std::sin(angle / 2), .w = std::cos(angle / 2)};
            EXPECT_EQ(measurePassedVolume({.hull = wall}), 0) << thickness << ", " << angle;
            EXPECT_EQ(measurePassedVolume({.hull = makeBoxMesh(wall)}), 0)
                << thickness << ", " << angle;
        }
    }
}

TEST(FlowSolids, WaterPassesUnderABridgeAndThroughAnotherLayer) {
    const double expected = measurePassedVolume({.hull = makeChannelBox({-9, 0, 0}, {1, 1, 1})});
    EXPECT_GT(expected, 1);
    const Hull bridge = makeChannelBox({8, 2, 4}, {2, 1, 20});
    EXPECT_EQ(measurePassedVolume({.hull = bridge}), expected);
    EXPECT_EQ(measurePassedVolume({.hull = makeBoxMesh(bridge)}), expected);
    EXPECT_EQ(measurePassedVolume({.hull = makeChannelBox({8, 1, 4}, {2, 2, 20}),
                                   .collision = {.layers = 2, .mask = 2}}),
              expected);
}

TEST(FlowSolids, WaterGoesRoundARock) {
    const WaterSolid rock = {
        .hull = {.shape = HullShape::Sphere, .size = {4, 4, 4}, .transform = {{8.5F, 0, 4.5F}}}};
    EXPECT_GT(measurePassedVolume(rock), 1);
    FlowingWater flooded = makeChannel();
    flooded.level = {1};
    const WaterSim water(getSharedDevice(), kExact, {.solids = {rock}, .flows = {flooded}});
    EXPECT_EQ(readGround(water, 8, 4), 2);
    EXPECT_EQ(water.readFlow(kFlowId, {8, 4}).front().depth, 0);
    EXPECT_EQ(toMetres(water.readFlow(kFlowId, {8, 1}).front().depth), 1);
}

TEST(FlowSolids, StackAndLeaveTheEditedGroundWhenRemoved) {
    WaterSim water = makeFlowSim(makeChannel());
    water.queue(WaterSolid{SolidId{1}, makeChannelBox({8, 3, 4}, {2, 2, 2})});
    water.queue(WaterSolid{SolidId{2}, makeBoxMesh(makeChannelBox({8, 1, 4}, {2, 2, 2}))});
    water.queue(FlowEdit{.rect = {7, 3}, .ground = {0.25F}, .addsToGround = true}, {.tick = 2});
    water.queueRemoval(SolidId{2}, {.tick = 3});
    water.tick();
    water.tick();
    EXPECT_EQ(readGround(water, 7, 3), 4);
    EXPECT_EQ(readGround(water, 6, 3), 0);
    EXPECT_EQ(readGround(water, 9, 3), 0);
    water.tick();
    EXPECT_EQ(readGround(water, 7, 3), 0.25);
    EXPECT_EQ(readGround(water, 8, 4), 0);
}

TEST(FlowSolids, SurviveASaveAndACheckpoint) {
    FlowingWater channel = makeChannel();
    channel.ground = {0.5F};
    const WaterSolid wall = {.hull = makeChannelBox({8, 1, 4}, {2, 2, 20})};
    WaterSim water(getSharedDevice(), kExact, {.solids = {wall}, .flows = {channel}});
    const WaterCheckpoint checkpoint = water.createCheckpoint();
    WaterSim loaded(getSharedDevice(), water.snapshot());
    EXPECT_EQ(inspect(water.snapshot()).content.flows.at(0).ground.at(8), 0.5F);
    const auto moveWall = [](WaterSim& sim) {
        EXPECT_EQ(readGround(sim, 8, 0), 2);
        sim.queue(WaterSolid{.hull = makeChannelBox({12, 1, 4}, {2, 2, 20})});
        sim.tick();
        EXPECT_EQ(readGround(sim, 8, 0), 0.5);
        EXPECT_EQ(readGround(sim, 12, 0), 2);
        return sim.digest();
    };
    const Digest expected = moveWall(water);
    EXPECT_EQ(moveWall(loaded), expected);
    water.restoreCheckpoint(checkpoint);
    EXPECT_EQ(moveWall(water), expected);
}

} // namespace
} // namespace wildfire::test
