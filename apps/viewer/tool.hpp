// The tools of the palette, and the events that apply them.
#pragma once

#include "viewer/ui/icons.hpp"

#include <wildfire/renderer.hpp>

namespace wildfire::viewer {

enum class ToolMode {
    Brush, ///< Has a size, and repeats as the pointer moves and as ticks pass.
    Drag,  ///< Repeats as Brush does, but has no size.
    Click, ///< Applies once per button press.
};

struct Tool {
    const char* name;
    const char* hint;
    Icon icon;
    Pixel colour;
    ToolMode mode = ToolMode::Brush;
};

/// The user selects a radius from 0 to `maxRadius`, in steps.
struct BrushSizes {
    int initialRadius = 3;
    int maxRadius = 24;
    float step = 1;        ///< In world units.
    const char* unit = ""; ///< Such as "m".

    float reach(int radius) const { return (static_cast<float>(radius) + 0.5F) * step; }
};

/// The result of picking a pixel.
struct Hit : Pick {
    std::optional<std::uint32_t> objectId = {}; ///< A forest's module index, or a FloaterId.
};

/// One point of a stroke.
struct ToolEvent {
    int tool = 0;           ///< An index into ViewerAdapter::tools().
    int radius = 0;         ///< In steps of BrushSizes.
    bool continues = false; ///< It belongs to the same stroke as the previous event.
    Position cell = {};
    std::optional<int> layer = {}; ///< Set if a single layer is displayed.
    Vector3 point = {};
    Vector3 from = {}; ///< The previous event's point if `continues`, and otherwise `point`.
    float reach = 0;   ///< The brush radius in world units.
    std::optional<std::uint32_t> objectId = {}; ///< As in Hit.
    Position face = {0, 0, 1};
};

} // namespace wildfire::viewer
