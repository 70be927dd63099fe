// Flowing water through C.
#include <wildfire/water.hpp>
#include <wildfire/wildfire.h>

#include <gtest/gtest.h>

#include <array>

namespace wildfire::test {
namespace {

/// Flow 5 has 40x2 cells, and a step in its ground.
class CFlow : public testing::Test {
protected:
    void SetUp() override {
        expectSuccess(wfDeviceCreate(nullptr, &device));
        expectSuccess(wfWaterCreate(device, nullptr, 0, nullptr, &water));
        WfFlowingWater flow;
        expectSuccess(wfDefaultFlowingWater(&flow, sizeof flow));
        flow.id = 5;
        flow.columns = 40;
        flow.rows = 2;
        expectSuccess(wfWaterQueueFlow(water, &flow, nullptr));
        WfFlowEdit edit;
        expectSuccess(wfDefaultFlowEdit(&edit, sizeof edit));
        const std::array<float, 2> ground = {1, -1};
        const float level = 2;
        edit.flow = 5;
        edit.rect = {3, 0, 2, 1};
        edit.ground = ground.data();
        edit.groundCount = ground.size();
        edit.level = &level;
        edit.levelCount = 1;
        expectSuccess(wfWaterQueueFlowEdit(water, &edit, nullptr));
    }

    void TearDown() override { wfDestroyAllHandles(); }

    static void expectSuccess(WfResult result) { EXPECT_EQ(result, WF_OK) << wfLastError(); }

    WfDevice device = {};
    WfWater water = {};
};

TEST_F(CFlow, GivesTheCellsOfTheCppCalls) {
    WfFlowSettings settings;
    expectSuccess(wfDefaultFlowSettings(&settings, sizeof settings));
    settings.openBorders.minX = true;
    expectSuccess(wfWaterQueueFlowSettings(water, 5, &settings, nullptr));
    WfFlowPour pour;
    expectSuccess(wfDefaultFlowPour(&pour, sizeof pour));
    pour.flow = 5;
    pour.contamination = 0.5F;
    expectSuccess(wfWaterQueueFlowPour(water, &pour, nullptr));
    const WfFlowSource source = {{9, 1, 2, 1}, 3, 1};
    expectSuccess(wfWaterQueueSources(water, 5, &source, 1, nullptr));
    expectSuccess(wfWaterQueueRain(water, 5, 900, nullptr));

    constexpr auto kId = FlowId{5};
    WaterSim expected(Device(), {},
                      {.flows = {{.id = kId,
                                  .columns = 40,
                                  .rows = 2,
                                  .settings = {.openBorders = {.minX = true}},
                                  .rain = 900,
                                  .sources = {{{9, 1, 2, 1}, 3, 1}}}}});
    expected.queue(FlowEdit{.flow = kId, .rect = {3, 0, 2, 1}, .ground = {1, -1}, .level = {2}});
    expected.queue(FlowPour{.flow = kId, .contamination = 0.5F});
    for (int tick = 0; tick < 20; ++tick) {
        expectSuccess(wfWaterTick(water, nullptr));
        expected.tick();
    }
    const WfFlowRect rect = {0, 0, 40, 2};
    std::array<WfFlowCell, 80> cells = {};
    EXPECT_EQ(wfWaterReadFlow(water, 5, &rect, cells.data(), 79), WF_SHORT_BUFFER);
    expectSuccess(wfWaterReadFlow(water, 5, &rect, cells.data(), cells.size()));
    EXPECT_TRUE(
        std::ranges::equal(cells, expected.readFlow(kId, {0, 0, 40, 2}), {}, [](WfFlowCell cell) {
            return FlowCell{cell.ground, cell.depth, cell.velocityX, cell.velocityZ,
                            cell.contamination};
        }));
}

TEST_F(CFlow, ShortBufferKeepsTheRevision) {
    expectSuccess(wfWaterTick(water, nullptr));
    std::uint64_t revision = 0;
    std::size_t count = 0;
    std::array<WfFlowRect, 2> tiles = {};
    EXPECT_EQ(wfWaterFindFlowChanges(water, 5, &revision, tiles.data(), 1, &count),
              WF_SHORT_BUFFER);
    expectSuccess(wfWaterFindFlowChanges(water, 5, &revision, tiles.data(), count, &count));
    EXPECT_EQ(tiles[1].columns, 8);
    expectSuccess(wfWaterFindFlowChanges(water, 5, &revision, nullptr, 0, &count));
    EXPECT_EQ(count, 0U);
}

} // namespace
} // namespace wildfire::test
