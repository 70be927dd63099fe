// Keyboard and mouse input for Dear ImGui, by GLFW's codes. imgui_input.cpp is the only file that
// depends on ImGui's version.
#pragma once

#include "viewer/window/window.hpp"

namespace wildfire::viewer {

/// Call once, after ImGui::CreateContext.
void configureInput();

/// Passes `event` to the next ImGui::NewFrame.
void submitEvent(const Event& event);

struct KeyModifiers {
    bool control = false;
    bool shift = false;
    bool alt = false;
    bool super = false;
};

void submitModifiers(const KeyModifiers& modifiers);

// `key` is a GLFW_KEY_* code. Punctuation and keypad keys must be listed in imgui_input.cpp.

bool isKeyDown(int key);

/// True in the frame in which `key` goes down.
bool isKeyPressed(int key);

/// Also true at the key repeat rate while `key` is down.
bool isKeyPressedOrRepeated(int key);

} // namespace wildfire::viewer
