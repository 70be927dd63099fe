// The side panel's readings and the palette's selection stay current as the world changes.
#include "adapter_fixture.hpp"
#include "headless_ui.hpp"
#include "meadow.hpp"

#include "support/test_files.hpp"
#include "viewer/ui/palette.hpp"
#include "viewer/ui/widgets.hpp"

#include <wildfire/forest/growth.hpp>
#include <wildfire/sand/material_file.hpp>

#include <gmock/gmock.h>
#include <imgui_internal.h>

namespace wildfire::test {
namespace {

using namespace viewer;
using testing::HasSubstr;
using testing::Not;

class Readings : public AdapterTest {
protected:
    std::unique_ptr<SceneLoop> openScene(SceneDescription description) {
        auto scene = std::make_unique<SceneLoop>(
            device, notifier, makeAdapter(std::move(description), "scene"), Resolution{64, 48});
        advanceUntilIdle(*scene);
        return scene;
    }

    std::unique_ptr<SceneLoop> openForest() {
        return openScene(WorldForest{Forest(growStand({.width = 16, .length = 12, .height = 5})),
                                     {.timeStep = 0.1F, .air = {.cellSize = 2}}});
    }

    /// Moves the pointer across the viewport until it is over a tree, or else over the ground.
    static ScreenPoint hoverOver(SceneLoop& scene, bool isTree) {
        for (int pixel = 0; pixel < 64 * 24; pixel += 5) {
            const int row = 24 + pixel / 64;
            const ScreenPoint point = {static_cast<float>(pixel % 64), static_cast<float>(row)};
            scene.hover(point);
            advanceUntilIdle(scene);
            if (scene.hovered().transform(
                    [](const Hit& hit) { return hit.objectId.has_value(); }) == isTree)
                return point;
        }
        throw std::runtime_error("no pixel of the viewport has the expected kind of hit");
    }

    HeadlessUi ui;
};

TEST_F(Readings, FollowATreeAfterThePointerLeaves) {
    const auto scene = openForest();
    const ScreenPoint tree = hoverOver(*scene, true);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Forest"), HasSubstr("100% left, 20 °C"));

    scene->hover(std::nullopt);
    scene->applyTool(tree, {.tool = 0, .radius = 8});
    runTicks(*scene, 8);
    const std::string burning = ui.readTab(scene->adapter(), "Forest");
    EXPECT_THAT(burning, HasSubstr(", burning"));
    EXPECT_THAT(burning, Not(HasSubstr("100% left, 20 °C")));

    scene->reset();
    advanceUntilIdle(*scene);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Forest"), HasSubstr("100% left, 20 °C"));
}

TEST_F(Readings, PinnedTreeIsFollowedUntilItsRemoval) {
    const auto scene = openForest();
    const ScreenPoint tree = hoverOver(*scene, true);
    hoverOver(*scene, false);
    scene->togglePin(tree);
    advanceUntilIdle(*scene);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Forest"), HasSubstr("100% left"));

    scene->applyTool(tree, {.tool = 2});
    runTicks(*scene, 1);
    const std::string felled = ui.readTab(scene->adapter(), "Forest");
    EXPECT_THAT(felled, HasSubstr(", gone"));
    EXPECT_THAT(felled, Not(HasSubstr("100% left")));
}

TEST_F(Readings, FollowAFireCellAfterThePointerLeaves) {
    const auto scene = openScene(WorldFire{makeMeadow()});
    const ScreenPoint cell = projectToViewport(*scene, {20.5F, 20.5F, 1});
    scene->hover(cell);
    advanceUntilIdle(*scene);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Fire"), Not(HasSubstr("Grass, burning")));

    scene->hover(std::nullopt);
    scene->applyTool(cell, {.tool = 0, .radius = 2});
    runTicks(*scene, 1);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Fire"), HasSubstr("Grass, burning"));
}

TEST_F(Readings, LastSandCellIsFollowedUntilTheWorldIsReplaced) {
    const auto scene = openScene(SandMap{{.width = 4, .height = 3}});
    const ScreenPoint cell = projectToViewport(*scene, {1.5F, 2.5F, 0});
    scene->hover(cell);
    advanceUntilIdle(*scene);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Sand"), HasSubstr("empty at 1, 0"));

    scene->hover(std::nullopt);
    scene->applyTool(cell, {.tool = kSandWall});
    runTicks(*scene, 1);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Sand"), HasSubstr("wall at 1, 0"));

    scene->replace([&] { return makeAdapter(WorldFire{FireMap({2, 2, 1})}, "tiny"); });
    advanceUntilIdle(*scene);
    EXPECT_THAT(ui.readTab(scene->adapter(), "Fire"), HasSubstr("Point at the world"));
}

TEST_F(Readings, CountAWorldsBurningCellsBeforeItsFirstTick) {
    FireMap map = makeMeadow();
    for (int x = 0; x < 7; ++x)
        map.set({x, 0, 0}, cells::kGrass.withHeat(15), {MaterialKind::Grass});
    const WorldPlan plan = {.fire = WorldFire{map}};
    open(plan);
    EXPECT_THAT(ui.readTab(*adapter, "World"), testing::ContainsRegex("Burning cells\\s+7"));
}

TEST_F(Readings, ThePaletteKeepsItsMaterialWhenAReloadReordersThem) {
    const auto makeMaterials = [](std::initializer_list<std::string> names) {
        SandMaterials set = SandMaterials::bare();
        for (const std::string& name : names)
            set.materials.push_back({.name = name, .symbol = static_cast<char32_t>(name.front())});
        return set;
    };
    open(SandMap{{.width = 4, .height = 3, .materials = makeMaterials({"brick"})}});
    Palette palette;
    const auto getSelectionAfterReload = [&](std::initializer_list<std::string> names) {
        adapter->importFile(directory.write("set.toml", writeSandMaterials(makeMaterials(names))));
        palette.synchronise(*adapter, 0);
        return std::string(palette.getSelectedTool(*adapter).name);
    };
    EXPECT_EQ(getSelectionAfterReload({"brick"}), "brick");
    EXPECT_EQ(getSelectionAfterReload({"clay", "brick"}), "brick");
    EXPECT_EQ(getSelectionAfterReload({"clay", "dust"}), "Look");
}

TEST(Widgets, ASliderDoesNotFractionItsIdWithAButtonOfTheSameName) {
    HeadlessUi().captureText([] {
        int value = 0;
        showChoiceButton("Wardens", false, 100);
        const ImGuiID buttonId = ImGui::GetItemID();
        showSlider("Wardens", value, 0, 9);
        EXPECT_NE(ImGui::GetItemID(), buttonId);
    });
}

} // namespace
} // namespace wildfire::test
