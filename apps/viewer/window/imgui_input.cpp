#include "viewer/window/imgui_input.hpp"

#include <imgui.h>

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

namespace wildfire::viewer {
namespace {

/// ImGui's coordinate for a pointer outside the window.
constexpr float kNoPointer = -std::numeric_limits<float>::max();

/// The keys that every version names alike, which are those of text editing.
constexpr std::pair<int, ImGuiKey> kEditingKeys[] = {
    {GLFW_KEY_TAB, ImGuiKey_Tab},
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_UP, ImGuiKey_UpArrow},
    {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_SPACE, ImGuiKey_Space},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Y, ImGuiKey_Y},
    {GLFW_KEY_Z, ImGuiKey_Z},
};

// Since 1.89, ImGui has an event queue with modifier keys, and a name for every key. Earlier
// versions read the input state from ImGuiIO, indexed by the backend's key codes.
#if IMGUI_VERSION_NUM >= 18900

constexpr std::pair<int, ImGuiKey> kShortcutKeys[] = {
    {GLFW_KEY_COMMA, ImGuiKey_Comma},
    {GLFW_KEY_PERIOD, ImGuiKey_Period},
    {GLFW_KEY_MINUS, ImGuiKey_Minus},
    {GLFW_KEY_EQUAL, ImGuiKey_Equal},
    {GLFW_KEY_LEFT_BRACKET, ImGuiKey_LeftBracket},
    {GLFW_KEY_RIGHT_BRACKET, ImGuiKey_RightBracket},
    {GLFW_KEY_KP_ADD, ImGuiKey_KeypadAdd},
    {GLFW_KEY_KP_SUBTRACT, ImGuiKey_KeypadSubtract},
    {GLFW_KEY_KP_ENTER, ImGuiKey_KeypadEnter},
};

ImGuiKey toImGuiKey(int key) {
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9)
        return static_cast<ImGuiKey>(ImGuiKey_0 + key - GLFW_KEY_0);
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
        return static_cast<ImGuiKey>(ImGuiKey_A + key - GLFW_KEY_A);
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
        return static_cast<ImGuiKey>(ImGuiKey_F1 + key - GLFW_KEY_F1);
    using KeyTable = std::span<const std::pair<int, ImGuiKey>>;
    for (const KeyTable table : {KeyTable(kEditingKeys), KeyTable(kShortcutKeys)}) {
        const auto entry = std::ranges::find(table, key, &KeyTable::value_type::first);
        if (entry != table.end())
            return entry->second;
    }
    return ImGuiKey_None;
}

void configureKeyboard(ImGuiIO& io) {
    // Gui::beginFrame already gives each press and release a frame of its own.
    io.ConfigInputTrickleEventQueue = false;
}

void setPointer(ImGuiIO& io, float x, float y) {
    io.AddMousePosEvent(x, y);
}

void setButton(ImGuiIO& io, int button, bool isDown) {
    io.AddMouseButtonEvent(button, isDown);
}

void addScroll(ImGuiIO& io, float x, float y) {
    io.AddMouseWheelEvent(x, y);
}

void setKey(ImGuiIO& io, int key, bool isDown) {
    io.AddKeyEvent(toImGuiKey(key), isDown);
}

void setModifiers(ImGuiIO& io, const KeyModifiers& modifiers) {
    io.AddKeyEvent(ImGuiMod_Ctrl, modifiers.control);
    io.AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
    io.AddKeyEvent(ImGuiMod_Alt, modifiers.alt);
    io.AddKeyEvent(ImGuiMod_Super, modifiers.super);
}

#else

int toImGuiKey(int key) {
    return key;
}

void configureKeyboard(ImGuiIO& io) {
    for (const auto& [code, key] : kEditingKeys)
        io.KeyMap[key] = code;
    io.KeyMap[ImGuiKey_KeyPadEnter] = GLFW_KEY_KP_ENTER;
}

void setPointer(ImGuiIO& io, float x, float y) {
    io.MousePos = {x, y};
}

void setButton(ImGuiIO& io, int button, bool isDown) {
    io.MouseDown[button] = isDown;
}

void addScroll(ImGuiIO& io, float x, float y) {
    io.MouseWheelH += x;
    io.MouseWheel += y;
}

void setKey(ImGuiIO& io, int key, bool isDown) {
    io.KeysDown[key] = isDown;
}

void setModifiers(ImGuiIO& io, const KeyModifiers& modifiers) {
    io.KeyCtrl = modifiers.control;
    io.KeyShift = modifiers.shift;
    io.KeyAlt = modifiers.alt;
    io.KeySuper = modifiers.super;
}

#endif

} // namespace

void configureInput() {
    ImGuiIO& io = ImGui::GetIO();
    configureKeyboard(io);
    io.GetClipboardTextFn = [](void*) {
        return glfw().glfwGetClipboardString(nullptr);
    };
    io.SetClipboardTextFn = [](void*, const char* text) {
        glfw().glfwSetClipboardString(nullptr, text);
    };
}

void submitEvent(const Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
    case Event::Kind::Move:
        setPointer(io, event.x, event.y);
        break;
    case Event::Kind::Leave:
        if (!ImGui::IsAnyMouseDown())
            setPointer(io, kNoPointer, kNoPointer);
        break;
    case Event::Kind::Button:
        if (event.code < ImGuiMouseButton_COUNT)
            setButton(io, event.code, event.isDown);
        break;
    case Event::Kind::Wheel:
        addScroll(io, event.x, event.y);
        break;
    case Event::Kind::Key:
        setKey(io, event.code, event.isDown);
        break;
    case Event::Kind::Character:
        io.AddInputCharacter(event.code);
        break;
    }
}

void submitModifiers(const KeyModifiers& modifiers) {
    setModifiers(ImGui::GetIO(), modifiers);
}

bool isKeyDown(int key) {
    return ImGui::IsKeyDown(toImGuiKey(key));
}

bool isKeyPressed(int key) {
    return ImGui::IsKeyPressed(toImGuiKey(key), false);
}

bool isKeyPressedOrRepeated(int key) {
    return ImGui::IsKeyPressed(toImGuiKey(key), true);
}

} // namespace wildfire::viewer
