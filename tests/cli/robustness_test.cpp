// The command under Ctrl-C, on a full disk, and with names that have special characters.
#include "files.hpp"

#include "base/format.hpp"
#include "support/wait_until.hpp"

#include "base/text.hpp"
#include "platform/subprocess.hpp"

#include <wildfire/save.hpp>

#include <algorithm>
#include <csignal>

#include <sys/stat.h>

namespace wildfire::test {
namespace {

namespace fs = std::filesystem;

constexpr int kInterrupted = 130;
constexpr const char* kSmallFire = "--scenario single-ignition --width 24 --height 24";

struct SmallInput {
    const char* solver;
    const char* arguments;
};

const std::vector<SmallInput> kSmallInputs = {
    {"fire", "--scenario valley --width 32 --height 32 --depth 8"},
    {"forest", "--scenario forest-fir --cell-size 0.5"},
    {"sand", "--scenario sandbox --width 64 --height 48"},
#ifdef WILDFIRE_HAS_RIGID
    {"water", "--scenario pond"},
    {"world", "--scenario lakeside --width 64 --height 48 --depth 16"},
#endif
};

class Interrupts : public ProgramTest {
protected:
    /// Starts it as a job on a terminal, and returns once its progress shows.
    std::unique_ptr<Process> startJob(const std::string& arguments,
                                      const Arguments& settings = {}) {
        const LaunchOptions launch = {
            .environment = settings, .err = Stream::Terminal, .hasProcessGroup = true};
        auto job = std::make_unique<Process>(makeCommand(arguments), directory.path(), launch);
        waitForMessage(*job, " of 1,000,000");
        return job;
    }

    static void waitForMessage(Process& job, const std::string& command) {
        EXPECT_TRUE(waitUntil([&] {
            job.requireRunning();
            return job.messages().find(command) != std::string::npos;
        }));
    }

    JsonValues interrupt(const std::string& arguments, int signal, const Arguments& settings = {}) {
        const std::unique_ptr<Process> job = startJob(arguments + " --json", settings);
        job->signal(signal);
        const ProcessResult result = job->wait();
        EXPECT_EQ(result.status, kInterrupted) << result.err;
        JsonValues summary = parseJsonValues(result.out);
        EXPECT_EQ(summary.at("/interrupted"), "true");
        return summary;
    }
};

class InterruptedRun : public Interrupts, public testing::WithParamInterface<SmallInput> {};

TEST_P(InterruptedRun, StillWritesItsOutputs) {
    const JsonValues cut = interrupt(
        formatText("run {} --ticks 1000000 --save a.wfs --record a.wfr", GetParam().arguments),
        SIGINT);
    EXPECT_GT(std::stoi(cut.at("/tick")), 0);
    for (const char* command : {"run a.wfs --ticks 0", "replay a.wfr"}) {
        const JsonValues again = json(command);
        EXPECT_EQ(again.at("/tick"), cut.at("/tick")) << command;
        EXPECT_EQ(again.at("/digest"), cut.at("/digest")) << command;
    }
}

INSTANTIATE_TEST_SUITE_P(Of, InterruptedRun, testing::ValuesIn(kSmallInputs),
                         [](const auto& test) { return test.param.solver; });

TEST_F(Interrupts, VideoIsFinalizedWithoutTemporaries) {
    const std::optional<fs::path> ffmpeg = platform::findProgram("ffmpeg");
    if (!ffmpeg)
        GTEST_SKIP() << "ffmpeg is not installed";
    const fs::path temporary = directory / "-pipe:%d";
    fs::create_directory(temporary);
    for (const auto& [name, signal] : {std::pair{"./-a.mp4", SIGINT}, {"a.gif", SIGTERM}}) {
        const JsonValues cut = interrupt(
            formatText("run {} --ticks 1000000 --camera map --resolution 48x48 --video {}",
                       kSmallFire, name),
            signal, {"TMPDIR=" + temporary.filename().string()});
        Process decoder({*ffmpeg, "-i", directory / name, "-fps_mode", "passthrough", "-f",
                         "rawvideo", "-pix_fmt", "gray", "-"},
                        directory.path());
        EXPECT_EQ(decoder.wait().out.size(), std::stoul(cut.at("/tick")) * 48 * 48) << name;
        EXPECT_TRUE(fs::is_empty(temporary));
    }
}

TEST_F(Interrupts, ASweepKeepsTheRunsThatAreDone) {
    const JsonValues cut =
        interrupt(formatText("sweep {} --ticks 5 --runs 1000000 --out cut", kSmallFire), SIGHUP);
    json(formatText("sweep {} --ticks 5 --runs {} --out whole", kSmallFire, cut.at("/runs")));
    EXPECT_TRUE(readText(directory / "cut/sweep.wfm") == readText(directory / "whole/sweep.wfm"));
}

TEST_F(Interrupts, SecondInterruptTerminatesABlockedRun) {
    ASSERT_EQ(mkfifo((directory / "unread.wfs").c_str(), S_IRWXU), 0);
    const std::unique_ptr<Process> job =
        startJob(formatText("run {} --ticks 1000000 --save unread.wfs", kSmallFire));
    job->signal(SIGINT);
    waitForMessage(*job, "interrupted at tick");
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    job->signal(SIGINT);
    EXPECT_EQ(job->wait().status, -SIGINT);
}

class FullDisk : public ProgramTest {};

TEST_F(FullDisk, LeavesTheOutputDirectoryUnchanged) {
    const std::map<std::string, std::string> outputs = {{"a.wfs", "--save"},
                                                        {"a.wfr", "--record"},
                                                        {"a.json", "--capture"},
                                                        {"a.png", "--camera map --image"}};
    for (const auto& [name, option] : outputs) {
        directory.write(name, "old");
        Arguments command =
            makeCommand(formatText("run {} --ticks 3 {} {}", kSmallFire, option, name));
        command.insert(command.begin(),
                       {"sh", "-c", R"(ulimit -f 0 && NO_COLOR=1 exec "$@")", "sh"});
        const LaunchOptions launch = {.err = Stream::Terminal};
        EXPECT_TRUE(failed(Process(command, directory.path(), launch).wait(), 1,
                           {name, "cannot write it"}));
        EXPECT_EQ(readText(directory / name), "old");
    }
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(directory.path())), std::ssize(outputs));
}

TEST_F(FullDisk, FailedFramesDoNotShortenTheSavedRun) {
    fs::create_directory(directory / "film");
    fs::create_symlink("/dev/full", directory / "film/frame-00003.png");
    const ProcessResult result = wildfire(
        formatText("run {} --camera map --ticks 9 --frames film --save a.wfs", kSmallFire));
    EXPECT_TRUE(failed(result, 1, {"frame-00003.png", "No space left"}));
    EXPECT_EQ(readFireSave(directory / "a.wfs").tick, 9U);
}

/// It would set a terminal's title and colour, forge a line, reverse the rest, and break UTF-8.
const std::string kHostileName = "odd\x1b]0;x\a\x1b[31m\nforged\xc2\x9b\xe2\x80\xae\xff";

class UnsafeNames : public ProgramTest {
protected:
    /// Returns its standard output.
    std::string expectText(const std::string& arguments, int status = 0) const {
        const ProcessResult result = wildfire(arguments);
        EXPECT_EQ(result.status, status) << escapeUnprintable(result.command + result.err);
        const std::string all = result.out + result.err;
        EXPECT_TRUE(containsAll(all, {"odd\\"})) << escapeUnprintable(result.command);
        for (const std::string& line : split(all, '\n')) {
            EXPECT_EQ(escapeUnprintable(line), line) << escapeUnprintable(result.command);
            EXPECT_FALSE(line.starts_with("forged")) << escapeUnprintable(result.command);
        }
        return result.out;
    }
};

TEST_F(UnsafeNames, AreEscapedForEverySolver) {
    for (const SmallInput& input : kSmallInputs) {
        const std::string file = kHostileName + ".wfs";
        expectText(formatText("run {} --ticks 0 --save {}", input.arguments, file));
        Save save = readSave(directory / file);
        save.name = kHostileName;
        writeSave(directory / file, save);

        EXPECT_TRUE(containsAll(expectText("preview " + file), {", saved at tick 0"}));
        expectText("doctor " + file);
        expectText("run --ticks 0 " + file);
        expectText("replay " + file, 2);
        EXPECT_TRUE(
            containsAll(parseJsonValues(expectText("run --ticks 0 --json " + file)).at("/scenario"),
                        {"odd", "forged"}));
    }
}

TEST_F(UnsafeNames, GoodNamesRoundTripThroughToml) {
    directory.write("goods.toml", R"([goods."odd\u001b[2J\nforged\u007f\u009b\u202e"]
fuel = 3)");
    const std::string printed = expectText("consequences --consequences goods.toml");
    EXPECT_TRUE(containsAll(printed, {R"("odd\u001b[2J\nforged\u007f\u009b\u202e")"}));
    directory.write("again.toml", printed);
    EXPECT_EQ(wildfire("consequences --consequences again.toml").out, printed);
}

TEST_F(UnsafeNames, ASuggestedCommandIsSafeToPaste) {
    saveFixture(directory / "-$(a)'b.json", parseMapRows({"*\""}));
    EXPECT_TRUE(
        containsAll(wildfire("init ./-$(a)'b.json").out, {R"(run './-$(a)'\''b.toml' --image)"}));
}

#ifdef WILDFIRE_HAS_RIGID
TEST_F(UnsafeNames, BodyNamesAreNotFormulasInATrace) {
    // Only a save can bring such a name: a key of a scene starts with a letter.
    const std::string key = "Placeholder";
    const std::string formula = " =1+1;\"\n,@A";
    directory.write("a.scn", "[" + key + "] [RigidBody3D/] [/" + key + "]");
    json("run a.scn --ticks 0 --save a.wfs");
    Save save = readSave(directory / "a.wfs");
    const auto offset = std::ranges::search(save.host, std::as_bytes(std::span(key)));
    ASSERT_EQ(offset.size(), formula.size());
    std::ranges::copy(std::as_bytes(std::span(formula)), offset.begin());
    writeSave(directory / "a.wfs", save);

    json("run a.wfs --ticks 1 --trace a.csv");
    EXPECT_TRUE(
        containsAll(readText(directory / "a.csv"), {R"(1,0.016667,"' =1+1;""\x0a,@A",0.0)"}));
}
#endif

} // namespace
} // namespace wildfire::test
