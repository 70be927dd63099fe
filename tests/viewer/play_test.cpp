// The scene loop, playback and dynamic resolution, without a window.
#include "adapter_fixture.hpp"
#include "meadow.hpp"

#include "viewer/play/scene_loop.hpp"

#include <wildfire/import.hpp>

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using namespace viewer;

/// Files go to the current directory.
class Scene : public AdapterTest {
protected:
    Scene() {
        std::filesystem::current_path(directory.path());
        scene.playback().setPaused(true);
    }

    ~Scene() override { std::filesystem::current_path(home); }

    std::string getLastNotification() const {
        return notifier.last().value_or(Notification()).text;
    }

    std::filesystem::path home = std::filesystem::current_path();
    SceneLoop scene{device, notifier, makeAdapter(WorldFire{makeMeadow()}, "meadow"), {96, 64}};
};

TEST_F(Scene, EachResetKeepsItsOwnLog) {
    scene.playback().step();
    scene.finish();
    scene.reset();
    scene.playback().step();
    scene.playback().step();
    scene.finish();
    scene.adapter().writeLog();
    EXPECT_EQ(readLog("play.wfr").fireTicks.size(), 1);
    EXPECT_EQ(readLog("play-001.wfr").fireTicks.size(), 2);
}

TEST_F(Scene, FailedOpenKeepsTheWorld) {
    scene.replace(
        []() -> std::unique_ptr<ViewerAdapter> { throw Error(ErrorCode::BadFile, "torn"); });
    scene.finish();
    EXPECT_EQ(getLastNotification(), "torn");
    EXPECT_EQ(scene.adapter().name(), "meadow");
}

TEST_F(Scene, OpenReplacesTheWorld) {
    scene.viewSettings().layer = 3;
    scene.replace([&] { return makeAdapter(WorldFire{FireMap({2, 2, 1})}, "tiny"); });
    scene.takeScreenshot();
    scene.finish();
    EXPECT_EQ(scene.adapter().extent().maxCorner, Vector3({2, 2, 1}));
    EXPECT_THAT(readText("tiny-001.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Scene, DroppedRulesApplyAtTheNextTick) {
    EXPECT_FALSE(scene.adapter().importFile("map.timber"));
    EXPECT_TRUE(
        scene.adapter().importFile(directory.write("mine.TOML", writeRules({.quench = 7}))));
    scene.playback().step();
    scene.finish();
    scene.save();
    scene.finish();
    EXPECT_EQ(readFireSave("meadow-001.wfs").settings.rules.quench, 7);
}

TEST(FileNames, StayInTheDirectory) {
    EXPECT_EQ(makeOutputPath("../a b/..", ".wfs"), "a-b-001.wfs");
    EXPECT_EQ(makeOutputPath("", ".png"), "world-001.png");
}

TEST(FileNames, NeverOverwrite) {
    const ScratchDirectory directory;
    directory.write("a-001.wfs", "");
    EXPECT_EQ(findUnusedPath(directory / "a.wfs"), directory / "a-002.wfs");
}

TEST(Playback, RunsAtItsSpeed) {
    Playback playback;
    EXPECT_EQ(playback.advance(0.25), 2);
    EXPECT_FLOAT_EQ(playback.blend(), 0.5F);
}

TEST(Playback, StepRunsOneTickThenPauses) {
    Playback playback;
    playback.step();
    EXPECT_EQ(playback.advance(10), 1);
    EXPECT_EQ(playback.advance(10), 0);
}

TEST(Playback, ResumingKeepsTheBlend) {
    Playback playback;
    playback.advance(0.25);
    playback.step();
    playback.advance(10);
    playback.setPaused(false);
    EXPECT_EQ(playback.advance(0.01), 0);
    EXPECT_EQ(playback.blend(), 1) << "the picture must not go back on resuming";
}

TEST(Playback, TicksPerFrameAreBounded) {
    Playback playback;
    playback.setSpeed(99);
    EXPECT_EQ(playback.advance(3600), Playback::kSpeeds.back() / 2);
}

double getPixelCount(const RenderDetail& detail) {
    return static_cast<double>(detail.resolution.width) * detail.resolution.height;
}

/// The time of a frame, once the controller has converged.
double converge(DynamicResolutionController& controller, Resolution viewport,
                double secondsPerPixel) {
    for (int frame = 0; frame < 100; ++frame)
        controller.addFrameTime(viewport, secondsPerPixel *
                                              getPixelCount(controller.getMotionDetail(viewport)));
    return secondsPerPixel * getPixelCount(controller.getMotionDetail(viewport));
}

TEST(DynamicResolution, FitsTheResolutionToTheDeviceBothWays) {
    constexpr Resolution kViewport = {1920, 1080};
    DynamicResolutionController controller(DeviceKind::Integrated);
    controller.addFrameTime(kViewport, 5);
    EXPECT_EQ(controller.getMotionDetail(kViewport).resolution, kViewport)
        << "a single slow frame is ignored";

    EXPECT_THAT(converge(controller, kViewport, 50e-9),
                testing::AllOf(testing::Gt(0.005), testing::Lt(1.0 / 60)));
    converge(controller, kViewport, 1);
    EXPECT_GE(controller.getMotionDetail(kViewport).resolution.width, 240);
    converge(controller, kViewport, 1e-9);
    EXPECT_EQ(controller.getMotionDetail(kViewport), RenderDetail({kViewport, Quality::Normal}));
}

TEST(DynamicResolution, RefinesAPausedPictureAsFarAsItCanAfford) {
    constexpr Resolution kViewport = {900, 644};
    const DynamicResolutionController controller(DeviceKind::Cpu);
    const auto finest = [&](double secondsPerPixel) {
        RenderDetail detail = controller.getMotionDetail(kViewport);
        double seconds = 5; // The first frame also rebuilt the render caches.
        while (const std::optional<RenderDetail> next =
                   controller.getNextRefinement(kViewport, detail, seconds)) {
            detail = *next;
            seconds = secondsPerPixel * getPixelCount(detail);
        }
        return detail;
    };
    EXPECT_EQ(finest(1e-7), RenderDetail({kViewport, Quality::High}));
    EXPECT_EQ(finest(2e-6), RenderDetail({kViewport, Quality::Draft}));
    EXPECT_LT(finest(2e-5).resolution.width, kViewport.width / 2);
}

} // namespace
} // namespace wildfire::test
