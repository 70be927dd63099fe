// Outputs that fail, videos, and the memory of captures.
#include "files.hpp"

#include "base/format.hpp"
#include "platform/subprocess.hpp"

namespace wildfire::test {
namespace {

class Outputs : public ProgramTest {
protected:
    const std::string fire = "run --scenario single-ignition --width 12 --height 12 ";
    const std::string smallMap = "--camera map --resolution 32x32 ";
};

TEST_F(Outputs, EachFailureLeavesTheOthersComplete) {
    const std::map<std::string, Arguments> commands = {
        {fire + smallMap + "--ticks 4",
         {"--save", "--record", "--image", "--capture", "--export-sand"}},
        {"run --scenario forest-fir --cell-size 0.5 --ticks 2", {"--mass-loss", "--plot"}},
#ifdef WILDFIRE_HAS_RIGID
        {"run --scenario pond --ticks 2", {"--save", "--trace"}},
#endif
        {"preview --scenario single-ignition", {"--export-fixture", "--export-sand"}}};
    const auto getFileName = [](const std::string& option) {
        return "out" + option + (option == "--plot" ? ".svg" : option == "--image" ? ".png" : "");
    };
    for (const auto& [command, options] : commands) {
        std::string arguments = command;
        for (const std::string& option : options)
            arguments += formatText(" {} {}", option, getFileName(option));
        ASSERT_TRUE(succeeded(wildfire(arguments)));
        std::map<std::string, std::string> expected;
        for (const std::string& option : options) {
            expected[option] = readText(directory / getFileName(option));
            std::filesystem::remove(directory / getFileName(option));
        }
        for (const std::string& failing : options) {
            std::filesystem::create_symlink("/dev/full", directory / getFileName(failing));
            EXPECT_TRUE(failed(wildfire(arguments), 1, {"No space", "not written: " + failing}));
            for (const std::string& option : options) {
                const std::filesystem::path path = directory / getFileName(option);
                EXPECT_TRUE(option == failing || readText(path) == expected[option]) << option;
                std::filesystem::remove(path);
            }
        }
    }
}

TEST_F(Outputs, ABrokenPipeIsSilent) {
    for (const char* arguments : {"run --help", "preview --scenario single-ignition"}) {
        const ProcessResult result = wildfire(arguments, {.out = Stream::BrokenPipe});
        EXPECT_TRUE(succeeded(result));
        EXPECT_EQ(result.err, "");
    }
}

TEST_F(Outputs, TheMemoryOfACaptureDoesNotGrowWithItsLength) {
    directory.write("slow.toml", "burnRate = [1, 1, 1, 1]\n");
    const auto measurePeaks = [&](int tickCount) {
        const ProcessResult run = wildfire(
            formatText("run --scenario single-ignition --width 64 --height 64 --depth 4 --rules "
                       "slow.toml --ticks {} --capture a.json",
                       tickCount));
        const ProcessResult check = withoutVulkan("doctor a.json");
        const ProcessResult preview = withoutVulkan("preview a.json");
        EXPECT_TRUE(containsAll(check.out, {"OK, a capture"}));
        EXPECT_TRUE(failed(preview, 2, {"a capture", "not a fixture"}));
        return std::array{run.peakMemory, check.peakMemory, preview.peakMemory};
    };
    const auto shortPeaks = measurePeaks(80);
    const std::uintmax_t shortSize = std::filesystem::file_size(directory / "a.json");
    const auto longPeaks = measurePeaks(200);
    const std::uintmax_t growth = std::filesystem::file_size(directory / "a.json") - shortSize;
    ASSERT_GT(growth, 40'000'000U);
    for (std::size_t index = 0; index < longPeaks.size(); ++index)
        EXPECT_LT(longPeaks[index], shortPeaks[index] + growth / 4) << index;
}

class Videos : public Outputs {
protected:
    void SetUp() override {
        if (ffmpeg.empty())
            GTEST_SKIP() << "ffmpeg is not installed";
    }

    std::size_t countFrames(const char* name) const {
        Process decoder({ffmpeg, "-i", name, "-fps_mode", "passthrough", "-vf", "scale=1:1", "-f",
                         "rawvideo", "-pix_fmt", "gray", "-"},
                        directory.path());
        return decoder.wait().out.size();
    }

    const std::filesystem::path ffmpeg = platform::findProgram("ffmpeg").value_or("");
};

TEST_F(Videos, FfmpegWithoutX264FailsBeforeTheRun) {
    directory.write("ffmpeg",
                    formatText("#!/bin/sh\ncase \"$*\" in *libx264*) echo Unknown encoder; "
                               "exit 1;; esac\nexec '{}' \"$@\"\n",
                               ffmpeg.string()));
    std::filesystem::permissions(directory / "ffmpeg", std::filesystem::perms::owner_all);
    const std::string path = "PATH=" + directory.path().string();
    EXPECT_TRUE(
        failed(wildfire(fire + "--video a.mp4", {{path, "WILDFIRE_VULKAN_LOADER=/missing"}}), 1,
               {"a.mp4", "Unknown encoder", "libx264", ".gif"}));
    EXPECT_TRUE(succeeded(wildfire(fire + smallMap + "--ticks 2 --video a.gif", {{path}})));
}

TEST_F(Videos, AFastGifKeepsItsDurationWithFramesOfTwentyMilliseconds) {
    json(fire + smallMap + "--ticks 60 --fps 60 --video a.gif");
    // A graphic control extension: introducer, label, size, flags, delay in hundredths of a second.
    const std::string gif = readText(directory / "a.gif");
    std::vector<int> delays;
    for (std::size_t at = 0; (at = gif.find("\x21\xF9\x04", at)) != std::string::npos; ++at)
        delays.push_back(gif.at(at + 4));
    EXPECT_EQ(delays, std::vector(50, 2));

    json(fire + smallMap + "--ticks 1 --fps 120 --video b.gif");
    EXPECT_EQ(countFrames("b.gif"), 1U);
}

TEST_F(Videos, AFailedFrameDoesNotShortenTheVideo) {
    std::filesystem::create_directory(directory / "film");
    std::filesystem::create_symlink("/dev/full", directory / "film/frame-00002.png");
    EXPECT_TRUE(failed(wildfire(fire + smallMap + "--ticks 5 --frames film --video a.mp4"), 1,
                       {"not written: --frames"}));
    EXPECT_EQ(countFrames("a.mp4"), 5U);
}

#ifdef WILDFIRE_HAS_RIGID
TEST_F(Videos, AWorldPlaysInRealTimeAtAnyFrameRate) {
    json("run --scenario lakeside --width 64 --height 48 --depth 16 --seconds 0.4 --fps 25 " +
         smallMap + "--video a.mp4");
    EXPECT_EQ(countFrames("a.mp4"), 10U);
}
#endif

} // namespace
} // namespace wildfire::test
