// Drives the real window, and checks its output: pixels, saves and logs.
#include "base/format.hpp"
#include "meadow.hpp"
#include "virtual_display.hpp"

#include "viewer/ui/layout.hpp"

#include <wildfire/fire/replay.hpp>
#include <wildfire/import.hpp>
#include <wildfire/renderer.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <csignal>
#include <map>

namespace wildfire::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Resolution kWindow = viewer::kMinWindowSize;

class ViewerWindow : public testing::Test {
protected:
    void open(const Arguments& options, const Arguments& settings = {}) {
        directory.write("meadow.json", writeFixture(makeMeadow()));
        Arguments command = {WILDFIRE_PROGRAM, "view", "meadow.json", "--resolution",
                             formatText("{}x{}", kWindow.width, kWindow.height)};
        command.insert(command.end(), options.begin(), options.end());
        Arguments environment = settings;
        environment.push_back(display.getEnvironmentEntry());
        program = std::make_unique<Process>(command, directory.path(), LaunchOptions{environment});
        waitFor([&] {
            window = display.xdotool("search --name meadow");
            return !window.empty();
        });
    }

    void waitFor(const std::function<bool()>& condition) {
        const bool isMet = waitUntil([&] {
            program->requireRunning();
            return condition();
        });
        if (!isMet)
            throw std::runtime_error("timed out waiting for the viewer:\n" + program->messages());
    }

    void waitForMessage(const std::string& message) {
        waitFor([&] { return program->messages().find(message) != std::string::npos; });
    }

    FireSnapshot save(const std::string& name = "meadow") {
        const std::string file = formatText("{}-{:03}.wfs", name, ++saves[name]);
        display.xdotool("key ctrl+s");
        waitForMessage(file);
        return readFireSave(directory / file);
    }

    FireSnapshot saveFromTick(std::uint64_t tick) {
        FireSnapshot fire;
        waitFor([&] {
            fire = save();
            return fire.tick >= tick;
        });
        return fire;
    }

    /// Where the first camera shows the top of a cell, on a screen with the window at its corner.
    std::pair<int, int> projectCell(Position cell) const {
        const viewer::Rect area = viewer::Layout(kWindow, 1).viewport;
        const Camera camera = frame(findAction(FireSim(device, makeMeadow())), area.resolution());
        const Vector3 top = {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F,
                             1};
        const ScreenPoint point = camera.project(top, area.resolution()).value_or(ScreenPoint());
        return {std::lround(area.left + point.x), std::lround(area.top + point.y)};
    }

    bool isFirePixel(int column, int row) const {
        const Pixel pixel = display.getPixel(column, row);
        return pixel.red > 200 && pixel.red > pixel.green;
    }

    Device device;
    VirtualDisplay display;
    ScratchDirectory directory;
    std::unique_ptr<Process> program;
    std::string window;
    std::map<std::string, int> saves;
};

/// Whether the solver shares the window's device, as on a GPU.
class ViewerOnEitherDevice : public ViewerWindow, public testing::WithParamInterface<int> {};

TEST_P(ViewerOnEitherDevice, ClicksApplyTheSelectedBrushAtThePointer) {
    constexpr Position kTarget = {12, 9, 0};
    const auto [column, row] = projectCell(kTarget);
    open({"--paused", "--record", "play.wfr"},
         {formatText("WILDFIRE_SHARE_DEVICE={}", GetParam())});
    waitFor([&] { return display.getPixel(column, row).green > 40; });
    EXPECT_FALSE(isFirePixel(column, row));

    display.xdotool(formatText("mousemove {} {} click 1 key n", column, row));
    const std::vector<Position> lit = findBurningCells(saveFromTick(1));
    EXPECT_THAT(lit, Contains(kTarget));
    for (const Position position : lit)
        EXPECT_LE(std::hypot(position.x - kTarget.x, position.y - kTarget.y), 6);

    display.xdotool("mousemove 1 1 key n n");
    ASSERT_THAT(findBurningCells(saveFromTick(3)), Contains(kTarget));
    waitFor([&] { return isFirePixel(column, row); });

    display.xdotool("key 3 key --repeat 6 bracketright");
    display.xdotool(formatText("mousemove {} {} click 1 key n n n", column, row));
    const FireSnapshot doused = saveFromTick(6);
    EXPECT_THAT(findBurningCells(doused), IsEmpty());
    EXPECT_GT(doused.cells[Grid(doused.settings.size).index(kTarget)].fuel(), 0);

    display.xdotool("key ctrl+q");
    ASSERT_EQ(program->wait().status, 0) << program->messages();
    const ReplayResult result = replayFire(device, readLog(directory / "play.wfr"));
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest, FireSim(device, doused).digest());
}

INSTANTIATE_TEST_SUITE_P(Sharing, ViewerOnEitherDevice, testing::Values(0, 1));

TEST_F(ViewerWindow, LightsWhatTheCommandLineAsksFor) {
    open({"--paused", "--ignite", "12,9"});
    const auto [column, row] = projectCell({12, 9, 0});
    waitFor([&] { return display.getPixel(column, row).green > 40; });
    display.xdotool(formatText("mousemove {} {} key n", column, row));
    EXPECT_THAT(findBurningCells(saveFromTick(1)), Contains(Position{12, 9, 0}));
}

TEST_F(ViewerWindow, SurvivesDisruptiveEvents) {
    open({"--record", "play.wfr"});
    const std::uint64_t tick = saveFromTick(1).tick;

    const Resolution whole = VirtualDisplay::kScreen;
    display.xdotool(formatText("windowsize {} {} {}", window, whole.width, whole.height));
    waitFor([&] { return display.getPixel(whole.width - 2, whole.height - 2) != Pixel(); });
    display.xdotool(formatText("windowsize {} 1 1", window));
    waitFor([&] { return display.getPixel(whole.width - 2, whole.height - 2) == Pixel(); });
    display.xdotool("windowunmap --sync " + window);
    display.xdotool(formatText("windowsize {} {} {}", window, kWindow.width, kWindow.height));
    display.xdotool("windowmap --sync " + window);
    waitFor([&] { return display.getPixel(kWindow.width - 2, kWindow.height - 2) != Pixel(); });

    directory.write("broken.wfs", "not a save");
    display.xdotool("mousemove 1 1 key ctrl+o type broken.wfs");
    display.xdotool("key Return");
    waitForMessage("broken.wfs");
    const FireSnapshot later = saveFromTick(tick + 1);

    program->signal(SIGINT);
    ASSERT_EQ(program->wait().status, 0) << program->messages();
    EXPECT_GE(readLog(directory / "play.wfr").fireTicks.size(), later.tick);
}

TEST_F(ViewerWindow, KeepsItsRecordingWhenTheDisplayIsLost) {
    open({"--record", "play.wfr"});
    saveFromTick(2);
    display.xdotool("windowkill " + window);
    EXPECT_EQ(program->wait().status, 1) << program->messages();
    EXPECT_THAT(readLog(directory / "play.wfr").fireTicks, testing::Not(IsEmpty()));
}

TEST(ViewCommand, BenchmarkQuitsAndPrintsTheFrameRate) {
    const ScratchDirectory directory;
    const VirtualDisplay display;
    directory.write("meadow.json", writeFixture(makeMeadow()));
    Process program({WILDFIRE_PROGRAM, "view", "meadow.json", "--benchmark", "2"}, directory.path(),
                    LaunchOptions{{display.getEnvironmentEntry()}});
    EXPECT_EQ(program.wait().status, 0) << program.messages();
    EXPECT_THAT(program.messages(), testing::ContainsRegex("[1-9][0-9]* frames in .* a second"));
}

TEST(ViewCommand, WithNoDisplayPointsToRun) {
    const ScratchDirectory directory;
    Process program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", WILDFIRE_PROGRAM, "view",
                     "--scenario", "line-of-fuel"},
                    directory.path());
    EXPECT_EQ(program.wait().status, 1);
    EXPECT_THAT(program.messages(), HasSubstr("no display"));
    EXPECT_THAT(program.messages(), HasSubstr("wildfire run"));
}

TEST(ViewCommand, RejectsRecordingOverItsInput) {
    const ScratchDirectory directory;
    const std::string fixture = writeFixture(makeMeadow());
    directory.write("meadow.json", fixture);
    Process program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", WILDFIRE_PROGRAM, "view",
                     "meadow.json", "--record", "meadow.json"},
                    directory.path());
    EXPECT_EQ(program.wait().status, 2) << program.messages();
    EXPECT_EQ(readText(directory / "meadow.json"), fixture);
}

} // namespace
} // namespace wildfire::test
