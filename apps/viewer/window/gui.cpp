#include "viewer/window/gui.hpp"

#include "viewer/ui/theme.hpp"
#include "viewer/window/imgui_input.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace wildfire::viewer {
namespace {

/// The address of a static object is a valid ImTextureID, whether that is a pointer or an integer.
template <window::TextureId kTexture>
ImTextureID getTextureId() {
    static window::TextureId texture = kTexture;
    return reinterpret_cast<ImTextureID>(&texture);
}

void append(const ImDrawList& list, window::DrawList& drawList) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const bool isFrame = command.GetTexID() == getFrameTextureId();
        drawList.batches.push_back(
            {.texture = isFrame ? window::TextureId::Image : window::TextureId::Glyphs,
             .vertexCount = command.ElemCount,
             .left = static_cast<int>(command.ClipRect.x),
             .top = static_cast<int>(command.ClipRect.y),
             .right = static_cast<int>(command.ClipRect.z),
             .bottom = static_cast<int>(command.ClipRect.w)});
        const std::span indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
        for (const ImDrawIdx index : indices) {
            const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset + index];
            drawList.vertices.push_back({vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y,
                                         std::bit_cast<Pixel>(vertex.col)});
        }
    }
}

} // namespace

ImTextureID getFrameTextureId() {
    return getTextureId<window::TextureId::Image>();
}

Gui::Gui(Window& window) : window_(window) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    configureInput();
    applyTheme(window.scale());
}

Image Gui::buildFontAtlas() {
    unsigned char* coverage = nullptr;
    Resolution size;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.GetTexDataAsAlpha8(&coverage, &size.width, &size.height);
    atlas.SetTexID(getTextureId<window::TextureId::Glyphs>());
    Image texture(size);
    for (Pixel& pixel : texture.pixels())
        pixel = {255, 255, 255, *coverage++};
    return texture;
}

bool Gui::isAnyInputDown() const {
    return ImGui::IsAnyMouseDown() || keysDown_.any();
}

/// ImGui samples its input once a frame, so on a slow machine a whole click could fall between two
/// samples. Each press and release therefore gets a frame of its own.
void Gui::submitEvents() {
    std::deque<Event>& events = window_.events();
    for (bool isFirst = true; !events.empty(); isFirst = false) {
        const Event event = events.front();
        const bool isSwitch = event.kind == Event::Kind::Button || event.kind == Event::Kind::Key;
        if (isSwitch && !isFirst)
            break;
        if (event.kind == Event::Kind::Key)
            keysDown_[event.code] = event.isDown;
        submitEvent(event);
        events.pop_front();
        if (isSwitch)
            break;
    }
    submitModifiers(
        {.control = keysDown_[GLFW_KEY_LEFT_CONTROL] || keysDown_[GLFW_KEY_RIGHT_CONTROL],
         .shift = keysDown_[GLFW_KEY_LEFT_SHIFT] || keysDown_[GLFW_KEY_RIGHT_SHIFT],
         .alt = keysDown_[GLFW_KEY_LEFT_ALT] || keysDown_[GLFW_KEY_RIGHT_ALT],
         .super = keysDown_[GLFW_KEY_LEFT_SUPER] || keysDown_[GLFW_KEY_RIGHT_SUPER]});
}

void Gui::beginFrame() {
    // Clamped, so that a long frame does not trigger key repeat.
    constexpr double kMaxDeltaSeconds = 0.1;
    ImGuiIO& io = ImGui::GetIO();
    drawList_.size = window_.size();
    io.DisplaySize = {static_cast<float>(drawList_.size.width),
                      static_cast<float>(drawList_.size.height)};
    const double seconds = secondsSince(std::exchange(lastFrame_, Clock::now()));
    io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, kMaxDeltaSeconds));
    submitEvents();
    ImGui::NewFrame();
}

const window::DrawList& Gui::endFrame() {
    ImGui::Render();
    drawList_.vertices.clear();
    drawList_.batches.clear();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int list = 0; list < data.CmdListsCount; ++list)
        append(*data.CmdLists[list], drawList_);
    return drawList_;
}

} // namespace wildfire::viewer
