// The tools for flowing water, in a world or alone. They need no window.
#pragma once

#include "session/session.hpp"
#include "viewer/tool.hpp"

#include <array>

namespace wildfire::viewer {

/// On a fire grid, Dam adds planks and Trench removes cells. Elsewhere both edit the height map.
class FlowTools {
public:
    static constexpr std::array<Tool, 3> kTools = {{
        {"Pour", "Hold to pour flowing water", Icon::Drop, {70, 200, 220}},
        {"Dam", "Drag from a bank to raise a dam", Icon::Berm, {190, 140, 90}, ToolMode::Drag},
        {"Trench", "Drag to dig below where the stroke began", Icon::Spade, {176, 184, 196}},
    }};

    static bool isAvailable(const Session& session) {
        return session.water() != nullptr && !session.water()->content().flows.empty();
    }

    /// Applies `kTools[toolIndex]` to the water under `event.point`, which is in camera space.
    /// Returns false if there is none.
    bool applyTool(Session& session, std::size_t toolIndex, const ToolEvent& event);

private:
    /// The ground or, if higher, the water where the stroke began, in metres over its origin.
    float startLevel_ = 0;
    float startGround_ = 0;
};

} // namespace wildfire::viewer
