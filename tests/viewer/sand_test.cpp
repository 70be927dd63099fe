// The viewer with a 2D world.
#include "adapter_fixture.hpp"
#include "base/format.hpp"
#include "meadow.hpp"
#include "virtual_display.hpp"

#include "viewer/play/scene_loop.hpp"

#include <wildfire/sand/files.hpp>
#include <wildfire/sand/material_file.hpp>
#include <wildfire/sand/replay.hpp>

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using namespace viewer;

/// Wall, and solids with the names given, each with its first letter as its character.
SandMaterials makeSolids(std::initializer_list<std::string> names) {
    SandMaterials set = SandMaterials::bare();
    for (const std::string& name : names)
        set.materials.push_back({.name = name, .symbol = static_cast<char32_t>(name.front())});
    return set;
}

std::string readGrid(const std::filesystem::path& save) {
    return writeSand(inspect(readSave(save).sand.value_or(SandSnapshot())).map);
}

using SandViewer = AdapterTest;

TEST_F(SandViewer, StrokesSurviveAReloadOfTheMaterialsFile) {
    SceneDescription yard = SandMap{{.width = 4, .height = 3, .materials = makeSolids({"brick"})}};
    yard.rulesFile = directory.write("mine.toml", writeSandMaterials(makeSolids({"brick"})));
    SceneLoop scene(device, notifier, makeAdapter(yard, "yard"), {40, 30});
    EXPECT_EQ(Playback::kSpeeds[scene.playback().speed()], 240);
    const auto waitForNotification = [&](const char* message) {
        return waitUntil([&] {
            scene.advance();
            return notifier.last().value_or(Notification()).text.find(message) != std::string::npos;
        });
    };

    scene.applyTool({15, 5}, {.tool = 2});
    scene.applyTool({35, 5}, {.tool = 2, .continues = true});
    scene.finish();
    directory.write("mine.toml", "[[material");
    ASSERT_TRUE(waitForNotification("line 1"));
    EXPECT_EQ(scene.adapter().tools().size(), 3);

    // The stroke that waits is still of brick, although brick has a new id.
    directory.write("mine.toml", writeSandMaterials(makeSolids({"clay", "brick"})));
    ASSERT_TRUE(waitForNotification("now those of mine.toml"));
    EXPECT_STREQ(scene.adapter().tools()[2].name, "clay");
    scene.applyTool({5, 25}, {.tool = 2});
    scene.playback().step();
    scene.finish();
    scene.adapter().save(directory / "yard.wfs");
    EXPECT_EQ(readGrid(directory / "yard.wfs"), ".bbb\n....\nc...\n");

    scene.adapter().writeLog();
    const ReplayResult result = replaySand(device, readLog(directory / "play.wfr"));
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.tick, 1);
}

TEST_F(SandViewer, SaveKeepsTheSectionsOfTheInputSave) {
    SceneDescription yard = SandMap{{.width = 4, .height = 3}};
    yard.passthrough.extraSections.push_back({"mod", 1, {std::byte{7}}});
    open(yard);
    adapter->save(directory / "yard.wfs");
    const std::string file = readText(directory / "yard.wfs");
    const auto sections =
        binary::decodeExtendedSave(std::as_bytes(std::span(file)), "yard.wfs").extraSections;
    ASSERT_EQ(sections.size(), 1U);
    EXPECT_EQ(sections.front().content, yard.passthrough.extraSections.front().content);
}

TEST(SandInTheWindow, BrushPaintsAtThePointerAfterZooming) {
    const ScratchDirectory directory;
    const VirtualDisplay display;
    directory.write("yard.sand", writeSand({{.width = 21, .height = 20}}));
    Process program({WILDFIRE_PROGRAM, "view", "yard.sand", "--paused", "--resolution", "800x480"},
                    directory.path(), {{display.getEnvironmentEntry()}});
    const auto waitFor = [&](const std::function<bool()>& condition) {
        return waitUntil([&] {
            program.requireRunning();
            return condition();
        });
    };

    // The centre of the cell 5, 4, once the sky is there.
    const Rect area = Layout(kMinWindowSize, 1).viewport;
    const auto column = static_cast<int>(area.left + area.width * 5.5F / 21);
    const auto row = static_cast<int>(area.top + area.height * 4.5F / 20);
    ASSERT_TRUE(waitFor([&] { return display.getPixel(column, row).blue > 40; }));
    display.xdotool(formatText(
        "mousemove {} {} click 4 click 4 key comma bracketright click 1 key n", column, row));
    ASSERT_TRUE(waitFor([&] { return display.getPixel(column + 2, row + 2).red > 70; }));

    display.xdotool("key ctrl+s");
    ASSERT_TRUE(
        waitFor([&] { return program.messages().find("yard-001.wfs") != std::string::npos; }));
    SandMap expected = {{.width = 21, .height = 20}, std::vector(std::size_t{21} * 20, kSandEmpty)};
    for (int y = 3; y <= 5; ++y)
        std::fill_n(&expected.cells[y * 21 + 4], 3, kSandWall);
    EXPECT_EQ(readGrid(directory / "yard-001.wfs"), writeSand(expected));
}

} // namespace
} // namespace wildfire::test
