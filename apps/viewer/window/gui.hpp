#pragma once

#include "render/window/draw_list.hpp"
#include "viewer/play/notifier.hpp"
#include "viewer/window/window.hpp"

#include <imgui.h>

#include <bitset>

namespace wildfire::viewer {

/// Returns the ImGui texture ID of the renderer's frame.
ImTextureID getFrameTextureId();

/// Dear ImGui's context: a window's events go in, and triangles come out.
class Gui {
public:
    explicit Gui(Window& window);
    ~Gui() { ImGui::DestroyContext(); }
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// Returns the font atlas as white pixels with coverage in alpha.
    static Image buildFontAtlas();

    /// Whether a key or a button is down.
    bool isAnyInputDown() const;

    /// Submits the events that fit in one frame; the rest stay queued.
    void beginFrame();
    const window::DrawList& endFrame();

private:
    void submitEvents();

    Window& window_;
    std::bitset<GLFW_KEY_LAST + 1> keysDown_;
    window::DrawList drawList_;
    Clock::time_point lastFrame_ = Clock::now();
};

} // namespace wildfire::viewer
