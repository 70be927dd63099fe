// The images and videos of `run`.
#include "files.hpp"

#include "base/format.hpp"
#include "platform/subprocess.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/renderer.hpp>

namespace wildfire::test {
namespace {

namespace fs = std::filesystem;

constexpr Resolution kPicture = {49, 31};

class ImageOutputs : public ProgramTest {
protected:
    ProcessResult run(const std::string& options, const Arguments& environment = {}) const {
        return wildfire(
            "run --scenario single-ignition --width 40 --height 40 --depth 10 --resolution 49x31 " +
                options,
            {.environment = environment});
    }

    FireSim createSolver(std::uint64_t tick) const {
        FireSim sim(device, makeFireScenario("single-ignition", {40, 40, 10}));
        while (sim.tickCount() < tick)
            sim.tick();
        return sim;
    }

    /// Installs a script as a mock ffmpeg, and returns the PATH setting that selects it.
    std::string installMockFfmpeg(const std::string& script) const {
        fs::create_directory(directory / "bin");
        directory.write("bin/ffmpeg", "#!/bin/sh\n" + script + "\n");
        fs::permissions(directory / "bin/ffmpeg", fs::perms::owner_all);
        return "PATH=" + (directory / "bin").string();
    }

    Device device;
};

TEST_F(ImageOutputs, TheImageIsWhatTheLibraryDrawsWithTheSameOptions) {
    ASSERT_TRUE(
        succeeded(run("--ticks 12 --image a.png --quality draft --camera 80,50,2 --sun 10,60")));
    ASSERT_TRUE(succeeded(run("--ticks 12 --image b.png --quality high --overlay heat --layer 0")));
    const FireSim sim = createSolver(12);
    Renderer renderer(device);
    const Camera camera = frame(findAction(sim), kPicture, {80, 50, 2});
    EXPECT_TRUE(loadPng(directory / "a.png") ==
                renderer.draw(sim, {kPicture, Quality::Draft, camera, {10, 60}}));
    EXPECT_TRUE(loadPng(directory / "b.png") == renderer.draw(sim, {.resolution = kPicture,
                                                                    .quality = Quality::High,
                                                                    .overlay = Overlay::Heat,
                                                                    .layer = 0}));
}

TEST_F(ImageOutputs, InterpolatedFramesAdvanceToTheTick) {
    const ProcessResult result =
        run("--ticks 2 --frames film --frames-per-tick 3 --look-at 20,20,1 "
            "--camera 180,30,6 --image end.png");
    ASSERT_TRUE(succeeded(result));
    EXPECT_TRUE(containsAll(result.out, {"6 in film"}));
    const auto frameAt = [&](int number) {
        return loadPng(directory / formatText("film/frame-{:05}.png", number));
    };
    for (int number = 1; number < 6; ++number)
        EXPECT_FALSE(frameAt(number) == frameAt(number + 1)) << number;
    EXPECT_TRUE(frameAt(6) == loadPng(directory / "end.png"));
}

TEST_F(ImageOutputs, VideosHoldEveryFrameWhateverTheirNames) {
    const std::optional<fs::path> ffmpeg = platform::findProgram("ffmpeg");
    if (!ffmpeg)
        GTEST_SKIP() << "ffmpeg is not installed";
    // An MP4 is padded to even sides.
    for (const auto& [name, pixels] :
         {std::pair{"a:%d;'$x.mp4", 50 * 32}, std::pair{"b.GIF", 49 * 31}}) {
        ASSERT_TRUE(
            succeeded(run(formatText("--ticks 9 --frame-every 2 --fps 10 --video {}", name))));
        platform::Subprocess decoder(*ffmpeg,
                                     {"-y", "-i", directory / name, "-f", "rawvideo", "-pix_fmt",
                                      "gray", directory / "grey"},
                                     directory / "log");
        ASSERT_TRUE(decoder.finish()) << readText(directory / "log");
        EXPECT_EQ(fs::file_size(directory / "grey"), 5U * pixels) << name;
        EXPECT_TRUE(containsAll(readText(directory / "log"), {"10 fps"}));
    }
}

TEST_F(ImageOutputs, MissingFfmpegFailsBeforeTheRun) {
    EXPECT_TRUE(failed(run("--video a.mp4", {"PATH=/missing", "WILDFIRE_VULKAN_LOADER=/missing"}),
                       1, {"a.mp4", "needs ffmpeg", "--frames"}));
}

TEST_F(ImageOutputs, FailedVideoLeavesTheFileSystemUnchanged) {
    directory.write("a.mp4", "old");
    fs::create_directory(directory / "temporary");
    const Arguments environment = {installMockFfmpeg("echo no such encoder >&2; exit 1"),
                                   "TMPDIR=" + (directory / "temporary").string()};
    EXPECT_TRUE(failed(run("--ticks 40 --camera map --video a.mp4", environment), 1,
                       {"a.mp4", "ffmpeg failed: no such encoder"}));
    EXPECT_EQ(readText(directory / "a.mp4"), "old");
    EXPECT_TRUE(fs::is_empty(directory / "temporary"));
}

TEST_F(ImageOutputs, GridTooLargeToDrawFailsBeforeTheRun) {
    const std::string line =
        "run --scenario line-of-fuel --width 40000 --height 1 --ticks 1 --image a.png --save a.wfs";
    EXPECT_TRUE(failed(wildfire(line), 2, {"40000x1x1", "--camera map"}));
    EXPECT_FALSE(fs::exists(directory / "a.wfs"));
    EXPECT_TRUE(succeeded(wildfire(line + " --camera map")));
}

} // namespace
} // namespace wildfire::test
