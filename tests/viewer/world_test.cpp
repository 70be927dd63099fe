// The tools of a World, without a window.
#include "adapter_fixture.hpp"

namespace wildfire::test {
namespace {

using WorldViewer = AdapterTest;

TEST_F(WorldViewer, ToolsApplyReplayablyAtThePointer) {
    FireMap map({16, 16, 2});
    for (std::uint32_t index = 0; index < 16 * 16; ++index) {
        const MaterialKind kind = index < 16 * 8 ? MaterialKind::Water : MaterialKind::Grass;
        map.set(map.grid.position(index), getDefaultCell(kind), {kind});
    }
    WorldPlan plan = {.settings = {.placement = GridPlacement::centred(map.grid.size())},
                      .fire = WorldFire{map}};
    addLake(plan, {.idleMode = IdleMode::Calm});

    open(plan);
    const auto useTool = [&](std::string_view name, Vector3 point, float reach) {
        applyTool(name, {.point = point, .from = point, .reach = reach});
        advance(18);
        return World(device, saveAndRead());
    };
    const Vector3 onLand = {3.5F, 5.5F, 1};
    const Vector3 onWater = {0, -4, 0.7F};
    EXPECT_GT(useTool("Fire", onLand, 1).fire()->cell(map.grid.index(11, 13, 0)).heat(), 8);
    EXPECT_EQ(useTool("Water", onLand, 8).fire()->counts().burningCells, 0U);
    EXPECT_NE(useTool("Splash", onWater, 2).water()->sample({toWaterSpace(onWater)}).ripple, 0);
    applyTool("Build", {.cell = {2, 14, 0}});
    advance(6);
    EXPECT_TRUE(adapter->session().fire()->cell(map.grid.index(2, 14, 1)).canBurn());
    const World last = useTool("Crate", onWater, 0);
    EXPECT_NEAR(last.water()->content().floaters.at(0).motion.position.z, 4, 0.01F);

    EXPECT_EQ(last.digest(), adapter->session().digest());
    expectLogToReplay();
    adapter->reset();
    EXPECT_EQ(adapter->tickCount(), 0U);
}

TEST_F(WorldViewer, FlowToolsPourDamAndDigOnAGridAndOnAHeightMap) {
    FireMap map({16, 16, 6});
    for (std::uint32_t index = 0; index < 16 * 16 * 2; ++index)
        map.set(map.grid.position(index), cells::kBare, {MaterialKind::Soil});
    WorldPlan plan = {.settings = {.placement = GridPlacement::centred(map.grid.size())},
                      .fire = WorldFire{map}};
    addFlowingWater(plan);
    const WaterScene heightMap = plan.water.value_or(WorldWater()).scene;

    for (const SceneDescription& scene : {SceneDescription(plan), SceneDescription(heightMap)}) {
        logs = viewer::LogWriter(directory / "play.wfr");
        open(scene);
        const auto readCell = [&](int column, int row) {
            return adapter->session().water()->readFlow({}, {column, row}).front();
        };
        applyTool("Dam", {.point = {0.5F, 7.5F, 2}, .from = {0.5F, -7.5F, 2}});
        applyTool("Trench", {.point = {-4.5F, 6.5F, 2}, .from = {-4.5F, 6.5F, 2}, .reach = 0.5F});
        applyTool("Pour", {.point = {-3.5F, 4.5F, 2}, .from = {-3.5F, 4.5F, 2}, .reach = 2.5F});
        advance(240);
        EXPECT_EQ(readCell(8, 9).ground, 3 * FlowCell::kUnitsPerMetre);
        EXPECT_EQ(readCell(3, 1).ground, FlowCell::kUnitsPerMetre);
        EXPECT_GT(readCell(3, 1).depth, FlowCell::kUnitsPerMetre / 10);
        EXPECT_EQ(readCell(9, 3).depth, 0);
        expectLogToReplay();
    }
}

} // namespace
} // namespace wildfire::test
