// The viewer with water.
#include "adapter_fixture.hpp"
#include "base/format.hpp"
#include "meadow.hpp"
#include "virtual_display.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

using namespace viewer;

/// Calm water with its surface at y = 0. The parameter is whether it is 2D.
class WaterViewer : public AdapterTest, public testing::WithParamInterface<bool> {
protected:
    WaterViewer() {
        WaterBody pool = planar ? WaterBody::planar() : WaterBody();
        pool.size = {40, planar ? 20.0F : 40.0F};
        pool.depth = planar ? 4 : 20;
        pool.transform.position.y = planar ? -10 : 0;
        pool.idleMode = IdleMode::Calm;
        pool.flow = {};
        open(WaterScene{"pool", {.bodies = {pool}}});
    }

    /// A drag along x, at the surface.
    void dragTool(std::string_view tool, float x) {
        applyTool(tool, {.point = {x, 0, 0}, .from = {x - 1, 0, 0}, .reach = 2});
    }

    SceneDescription saveAfter(int tickCount) const {
        advance(tickCount);
        return saveAndRead();
    }

    static Motion getMotion(const SceneDescription& saved, std::size_t floater) {
        return saved.water().scene.content.floaters.at(floater).motion;
    }

    const bool planar = GetParam();
};

INSTANTIATE_TEST_SUITE_P(, WaterViewer, testing::Bool(),
                         [](const auto& test) { return test.param ? "Flat" : "Deep"; });

TEST_P(WaterViewer, DroppedBodiesSettleReplayablyByDensity) {
    dragTool("Crate", -10);
    dragTool("Ball", 0);
    dragTool("Stone", 10);
    const SceneDescription settled = saveAfter(300);
    EXPECT_NEAR(getMotion(settled, 0).position.x, -10, 2);
    EXPECT_NEAR(getMotion(settled, 0).position.y, 0.2, 0.4);
    EXPECT_NEAR(getMotion(settled, 1).position.y, 0.2, 0.4);
    EXPECT_LT(getMotion(settled, 2).position.y, -5);

    dragTool("Blast", 1);
    const Session resumed(device, saveAfter(5));
    EXPECT_EQ(resumed.digest(), adapter->session().digest());
    expectLogToReplay();
}

TEST_P(WaterViewer, ResetRemovesDroppedBodies) {
    dragTool("Crate", -10);
    ASSERT_FALSE(saveAfter(5).water().scene.content.floaters.empty());
    adapter->reset();
    EXPECT_TRUE(saveAfter(0).water().scene.content.floaters.empty());
}

TEST_P(WaterViewer, EachEmitterPushesInItsDirection) {
    // A ball lies 2 m along x from the tool event.
    const auto getVelocityAfter = [&](std::string_view tool) {
        adapter->reset();
        dragTool("Ball", 0);
        saveAfter(planar ? 30 : 100);
        if (!tool.empty())
            dragTool(tool, -2);
        return getMotion(saveAfter(4), 0).velocity;
    };
    const Vector3 unpushed = getVelocityAfter("");
    EXPECT_GT(getVelocityAfter("Blast").x, unpushed.x + 2);
    EXPECT_GT(getVelocityAfter("Lift").y, unpushed.y + 0.2);
    EXPECT_GT(getVelocityAfter("Current").x, unpushed.x + 0.05);
    const Vector3 whirled = getVelocityAfter("Vortex");
    EXPECT_GT(std::abs(planar ? whirled.y - unpushed.y : whirled.z - unpushed.z), 0.05);

    adapter->reset();
    dragTool("Splash", 3);
    const Session splashed(device, saveAfter(2));
    EXPECT_LT(splashed.water()->sample({{3, 0, 0}, planar}).ripple, -0.01);
}

TEST(WaterInTheWindow, ClicksApplyTheSelectedTool) {
    const ScratchDirectory directory;
    const VirtualDisplay display;
    directory.write("pond.scn", "[Pond] [WaterBody2D/] [/Pond]");
    Process program({WILDFIRE_PROGRAM, "view", "pond.scn", "--paused", "--resolution", "800x480"},
                    directory.path(), {{display.getEnvironmentEntry()}});
    const auto waitFor = [&](const std::function<bool()>& condition) {
        return waitUntil([&] {
            program.requireRunning();
            return condition();
        });
    };

    const Rect area = Layout(kMinWindowSize, 1).viewport;
    const auto column = static_cast<int>(area.left + area.width / 2);
    const auto row = static_cast<int>(area.top + area.height / 2);
    ASSERT_TRUE(waitFor([&] {
        const Pixel water = display.getPixel(column, row);
        return water.blue > water.red + 30;
    }));
    display.xdotool(formatText("mousemove {} {} key 2 click 1 key n", column, row));
    ASSERT_TRUE(waitFor([&] { return display.getPixel(column, row).red > 60; }));
    display.xdotool(formatText("mousemove {} {} key 6 click 1 key ctrl+s", column - 30, row));
    ASSERT_TRUE(
        waitFor([&] { return program.messages().find("pond-001.wfs") != std::string::npos; }));

    // The blast is still queued in the save.
    const Device device;
    Session saved(device, readSave(directory / "pond-001.wfs"));
    saved.tick();
    ASSERT_EQ(saved.rigidState().motions.size(), 1U);
    EXPECT_NEAR(saved.rigidState().motions[0].position.x, 0, 1);
    EXPECT_GT(saved.rigidState().motions[0].velocity.x, 2);
}

} // namespace
} // namespace wildfire::test
