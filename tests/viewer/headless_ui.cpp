#include "headless_ui.hpp"

#include "support/wait_until.hpp"
#include "viewer/ui/theme.hpp"
#include "viewer/window/gui.hpp"
#include "viewer/window/imgui_input.hpp"

#include <gtest/gtest.h>
#include <imgui_internal.h>

namespace wildfire::test {

HeadlessUi::HeadlessUi() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {400, 900};
    viewer::configureInput();
    viewer::applyTheme(1);
    viewer::Gui::buildFontAtlas(); // Builds the font atlas.
}

HeadlessUi::~HeadlessUi() {
    ImGui::DestroyContext();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it needs this object's context.
std::string HeadlessUi::captureText(const std::function<void()>& show) {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("panel");
    ImGui::LogToBuffer();
    show();
    std::string text = ImGui::GetCurrentContext()->LogBuffer.c_str();
    ImGui::LogFinish();
    ImGui::End();
    ImGui::EndFrame();
    return text;
}

std::string HeadlessUi::readTab(viewer::ViewerAdapter& adapter, const char* title) {
    const auto showTabs = [&] {
        ImGui::BeginTabBar("tabs");
        adapter.showTabs({.camera = {.azimuth = 180}});
        ImGui::GetCurrentContext()->CurrentTabBar->NextSelectedTabId = ImGui::GetID(title);
        ImGui::EndTabBar();
    };
    captureText(showTabs); // The selection applies from the next frame.
    return captureText(showTabs);
}

void HeadlessUi::dragWindDial(viewer::ViewerAdapter& adapter, const char* title, float east,
                              float north) {
    using enum viewer::Event::Kind;
    const ImVec2 onDial = {68, 140};
    constexpr float kDragPixels = 10000; // So long that the exact starting point is negligible.
    readTab(adapter, title);
    for (const viewer::Event& event : std::initializer_list<viewer::Event>{
             {Move, onDial.x, onDial.y},
             {.kind = Button, .isDown = true},
             {Move, onDial.x + east * kDragPixels, onDial.y - north * kDragPixels},
             {.kind = Button, .isDown = false}}) {
        viewer::submitEvent(event);
        readTab(adapter, title);
    }
}

void advanceUntilIdle(viewer::SceneLoop& scene) {
    scene.playback().setPaused(true);
    const auto isIdle = [&] {
        scene.advance();
        return !scene.isBusy();
    };
    // The readings are updated in the call after the one that finishes a frame.
    ASSERT_TRUE(waitUntil(isIdle) && waitUntil(isIdle));
}

void runTicks(viewer::SceneLoop& scene, int tickCount) {
    for (int tick = 0; tick < tickCount; ++tick)
        scene.playback().step();
    advanceUntilIdle(scene);
}

ScreenPoint projectToViewport(viewer::SceneLoop& scene, Vector3 point) {
    return scene.viewSettings()
        .camera.project(point, scene.viewSettings().viewport)
        .value_or(ScreenPoint());
}

} // namespace wildfire::test
