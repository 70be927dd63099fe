#pragma once

#include <cstdint>

struct ImVec2;

namespace wildfire::viewer {

enum class Icon {
    Play,
    Pause,
    Step,
    Reset,
    Eye,
    Flame,
    Drop,
    Tree,
    Spade,
    Berm,
    Bell,
    Wheat,
    Sapling,
    Cross,
    BrokenHouse,
    DeadTree,
    Beaver,
    AshHeap,
    Axe,
    Wind,
    Crate,
    Ball,
    Ripple,
    Swatch
};

/// Draws in the current window, within `radius` of `origin`.
void drawIcon(Icon icon, const ImVec2& origin, float radius, std::uint32_t colour);

} // namespace wildfire::viewer
