// A run that continues a save loses nothing of that save, or of the earlier run's outputs.
#include "files.hpp"

#include "base/format.hpp"
#include "base/system.hpp"
#include "snapshot/extended_save.hpp"

namespace wildfire::test {
namespace {

struct ResumedInput {
    const char* name;
    const char* arguments;
    Arguments continuedOptions; ///< Those whose files a resumed run continues.
};

const std::vector<ResumedInput> kResumedInputs = {
    {"fire", "--scenario single-ignition --width 12 --height 12", {"--capture"}},
    {"colony", "--scenario valley --width 32 --height 32 --depth 8", {"--capture"}},
    {"forest", "--scenario forest-fir --cell-size 0.5", {"--mass-loss"}},
    {"sand", "--scenario sandbox --width 64 --height 48", {}},
#ifdef WILDFIRE_HAS_RIGID
    {"water", "--scenario pond", {"--trace"}},
    {"world", "--scenario lakeside --width 64 --height 48 --depth 16", {"--capture", "--trace"}},
#endif
};

class ResumedRun : public ProgramTest {
protected:
    binary::ExtendedSave readExtendedSave(const char* name) const {
        return binary::decodeExtendedSave(system::readFile(directory / name), name);
    }

    const std::string smallFire = "run --scenario single-ignition --width 12 --height 12 ";
};

class ResumedSolver : public ResumedRun, public testing::WithParamInterface<ResumedInput> {};

TEST_P(ResumedSolver, KeepsForeignData) {
    json(formatText("run {} --ticks 2 --save game.wfs", GetParam().arguments));
    binary::ExtendedSave game = readExtendedSave("game.wfs");
    game.save.host = binary::Bytes(40, std::byte{7});
    game.save.name.clear();
    game.extraSections = {{"name", 2, binary::Bytes(3)}, {"thumbnail", 4, binary::Bytes(9)}};
    if (game.save.world)
        game.save.sand = SandSnapshot{binary::Bytes(5)};
    system::writeFile(directory / "game.wfs", binary::encodeExtendedSave(game));

    const JsonValues whole = json("run game.wfs --ticks 6 --save copy.wfs");
    json("run game.wfs --ticks 3 --save game.wfs");
    EXPECT_EQ(json("run game.wfs --ticks 3 --save game.wfs").at("/digest"), whole.at("/digest"));
    for (const char* name : {"copy.wfs", "game.wfs"}) {
        binary::ExtendedSave rewritten = readExtendedSave(name);
        std::erase_if(rewritten.extraSections,
                      [](const auto& section) { return section.tag == "command"; });
        EXPECT_TRUE(rewritten.save.host == game.save.host) << name;
        EXPECT_TRUE(rewritten.extraSections == game.extraSections) << name;
        EXPECT_EQ(rewritten.save.sand.has_value(), game.save.sand.has_value()) << name;
    }
}

TEST_P(ResumedSolver, ContinuesItsPerTickOutputs) {
    const auto formatOutputs = [](const std::string& prefix) {
        std::string options = formatText("--save {}.wfs", prefix);
        for (const std::string& option : GetParam().continuedOptions)
            options += formatText(" {0} {1}{0}", option, prefix);
        return options;
    };
    json(formatText("run {} --ticks 14 {}", GetParam().arguments, formatOutputs("whole")));
    json(formatText("run {} --ticks 7 {}", GetParam().arguments, formatOutputs("parts")));
    std::filesystem::rename(directory / "parts.wfs", directory / "half.wfs");
    // The second attempt replaces the ticks of the first, instead of repeating them.
    for (const int tickCount : {9, 7})
        json(formatText("run half.wfs --ticks {} {}", tickCount, formatOutputs("parts")));
    EXPECT_TRUE(readText(directory / "parts.wfs") == readText(directory / "whole.wfs"));

    json("run whole.wfs --ticks 24 --save later.wfs");
    for (const std::string& option : GetParam().continuedOptions) {
        EXPECT_TRUE(failed(wildfire(formatText("run later.wfs --ticks 1 {0} parts{0}", option)), 2,
                           {option, "cannot be continued"}));
        EXPECT_TRUE(readText(directory / ("parts" + option)) ==
                    readText(directory / ("whole" + option)))
            << option;
    }
}

INSTANTIATE_TEST_SUITE_P(Of, ResumedSolver, testing::ValuesIn(kResumedInputs),
                         [](const auto& test) { return test.param.name; });

TEST_F(ResumedRun, DoesNotContinueTheCaptureOfAnotherRun) {
    json(smallFire + "--ticks 5 --ignite 1,1 --capture other.json");
    json(smallFire + "--ticks 5 --save a.wfs");
    EXPECT_TRUE(failed(wildfire("run a.wfs --capture other.json"), 2, {"cannot be continued"}));
}

TEST_F(ResumedRun, ContinuesTheFrameNumbers) {
    const std::string frames = " --camera map --resolution 24x24 --frames ";
    json(smallFire + "--ticks 5" + frames + "whole");
    json(smallFire + "--ticks 3 --save a.wfs" + frames + "parts");
    const ProcessResult result = wildfire("run a.wfs --ticks 2" + frames + "parts");
    EXPECT_TRUE(containsAll(result.out, {"2 in parts, from frame-00004.png"}));
    EXPECT_FALSE(containsAll(result.err, {"earlier run"}));
    for (int number = 1; number <= 5; ++number) {
        const std::string name = formatText("frame-{:05}.png", number);
        EXPECT_TRUE(loadPng(directory / "parts" / name) == loadPng(directory / "whole" / name))
            << name;
    }
}

TEST_F(ResumedRun, DoesNotOverwriteItsInputWithLessState) {
    json("run --scenario valley --width 32 --height 32 --depth 8 --ticks 1 --save colony.wfs");
    json("run --scenario volcano --width 64 --height 48 --ticks 1 --save sand.wfs");
    const std::pair<std::string, std::string> cases[] = {{"colony.wfs", "--no-colony"},
                                                         {"sand.wfs", "--rules classic"}};
    for (const auto& [name, option] : cases) {
        const std::string before = readText(directory / name);
        const std::string command = formatText("run {} {} --ticks 1 --save ", name, option);
        EXPECT_TRUE(failed(withoutVulkan(formatText("{}./{}", command, name)), 2,
                           {split(option, ' ')[0] + " drops", "give --save another file"}));
        EXPECT_TRUE(succeeded(wildfire(command + "less.wfs")));
        EXPECT_TRUE(readText(directory / name) == before);
        // Nothing is left for the option to drop.
        EXPECT_TRUE(
            succeeded(wildfire(formatText("run less.wfs {} --ticks 1 --save less.wfs", option))));
    }
}

} // namespace
} // namespace wildfire::test
