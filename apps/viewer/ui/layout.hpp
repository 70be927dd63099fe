// The layout of the window's panes.
#pragma once

#include <wildfire/image.hpp>

#include <algorithm>

namespace wildfire::viewer {

inline constexpr Resolution kMinWindowSize = {800, 480};

/// A rectangle of the window, in pixels.
struct Rect {
    float left = 0;
    float top = 0;
    float width = 1;
    float height = 1;

    float right() const { return left + width; }
    float bottom() const { return top + height; }
    Resolution resolution() const { return {static_cast<int>(width), static_cast<int>(height)}; }
};

struct Layout {
    Layout(Resolution window, float scale) {
        const auto width = static_cast<float>(window.width);
        const auto height = static_cast<float>(window.height);
        topBar = {0, 0, width, 48 * scale};
        statusBar = {0, height - 28 * scale, width, 28 * scale};
        const float centre = std::max(statusBar.top - topBar.bottom(), 1.0F);
        palette = {0, topBar.bottom(), 84 * scale, centre};
        sidePanel = {width - 296 * scale, topBar.bottom(), 296 * scale, centre};
        viewport = {palette.right(), topBar.bottom(),
                    std::max(sidePanel.left - palette.right(), 1.0F), centre};
    }

    Rect topBar;
    Rect statusBar;
    Rect palette;
    Rect sidePanel;
    Rect viewport;
};

} // namespace wildfire::viewer
