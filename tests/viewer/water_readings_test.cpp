#include "adapter_fixture.hpp"
#include "headless_ui.hpp"

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using namespace viewer;

using WaterReadings = AdapterTest;

TEST_F(WaterReadings, APinFollowsItsFloaterWhileThePointerIsElsewhere) {
    WaterBody pool = WaterBody::planar();
    pool.size = {10, 10};
    pool.transform.position.y = -5;
    HeadlessUi ui;
    SceneLoop scene(device, notifier, makeAdapter(WaterScene{"pool", {.bodies = {pool}}}, "pool"),
                    {64, 48});
    constexpr int kStoneTool = 2;
    constexpr Vector3 kDropPoint = {0, -1, 0};
    scene.adapter().applyTool({.tool = kStoneTool, .point = kDropPoint});
    runTicks(scene, 1);

    scene.togglePin(projectToViewport(scene, kDropPoint));
    scene.hover(projectToViewport(scene, {3, -1, 0}));
    runTicks(scene, 90);
    const Hit pinned = scene.pinned().value_or(Hit());
    EXPECT_TRUE(pinned.objectId);
    EXPECT_LT(pinned.point.y, kDropPoint.y - 1);
    const std::string withStone = ui.readTab(scene.adapter(), "Readings");
    EXPECT_THAT(withStone, testing::Not(testing::ContainsRegex("INSPECTOR\\s+Surface")));

    scene.reset();
    advanceUntilIdle(scene);
    EXPECT_FALSE(scene.pinned().value_or(pinned).objectId);
    EXPECT_THAT(ui.readTab(scene.adapter(), "Readings"),
                testing::ContainsRegex("INSPECTOR\\s+Surface"));
}

} // namespace
} // namespace wildfire::test
