// The forest's tools and panels, without a window.
#include "adapter_fixture.hpp"
#include "headless_ui.hpp"

#include <wildfire/forest/growth.hpp>
#include <wildfire/forest/picture.hpp>

namespace wildfire::test {
namespace {

class ForestViewer : public AdapterTest {
protected:
    ForestViewer() {
        open(WorldForest{Forest(growStand({.width = 16, .length = 12, .height = 5})),
                         {.timeStep = 0.1F, .air = {.cellSize = 2}}});
    }

    /// Holds a tool for eight ticks, and returns a solver loaded from a save made afterwards.
    ForestSim holdTool(std::string_view name, ForestPoint position, float reach) const {
        for (int tick = 0; tick < 8; ++tick) {
            applyTool(name,
                      {.point = toPicture(position), .from = toPicture(position), .reach = reach});
            advance(1);
        }
        return {device, saveAndRead().forest.value_or(ForestSnapshot())};
    }
};

TEST_F(ForestViewer, ToolsApplyReplayablyAtThePointer) {
    const std::vector<ForestPoint> positions = {{1, 0, 3}, {1, 0, -3}};
    const ForestSim lit = holdTool("Fire", positions[0], 2);
    EXPECT_GT(lit.totals().burningModules, 0U);
    EXPECT_TRUE(lit.litter(positions)[0].burning);
    EXPECT_FALSE(lit.litter(positions)[1].burning);
    const ForestSim doused = holdTool("Water", positions[0], 12);
    EXPECT_EQ(doused.totals().burningModules, 0U);
    const ForestSim felled = holdTool("Fell", {}, 0.5F);
    EXPECT_GT(felled.totals().fallen, doused.totals().fallen);
    EXPECT_GT(felled.totals().standingModules, 0U);
    EXPECT_EQ(felled.digest(), adapter->session().digest());
    expectLogToReplay();
}

TEST_F(ForestViewer, LastWindEditIsSaved) {
    HeadlessUi ui;
    ui.dragWindDial(*adapter, "Forest", 1, 0);
    ui.dragWindDial(*adapter, "Forest", 0, -1);
    ForestSim loaded(device, saveAndRead().forest.value_or(ForestSnapshot()));
    loaded.tick();
    EXPECT_NEAR(loaded.wind().x, 0, 0.2);
    EXPECT_NEAR(loaded.wind().z, 20, 0.2);
}

TEST_F(ForestViewer, LastWindEditSurvivesAReset) {
    HeadlessUi ui;
    ui.dragWindDial(*adapter, "Forest", 1, 0);
    ui.dragWindDial(*adapter, "Forest", 0, -1);
    ForestSim loaded(device, saveAndRead().forest.value_or(ForestSnapshot()));
    loaded.tick();

    advance(2);
    adapter->reset();
    EXPECT_EQ(adapter->tickCount(), 0U);
    advance(1);
    EXPECT_EQ(adapter->session().digest(), loaded.digest());
}

} // namespace
} // namespace wildfire::test
