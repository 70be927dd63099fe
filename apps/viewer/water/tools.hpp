// The water's tools. They need no window.
#pragma once

#include "session/session.hpp"
#include "viewer/tool.hpp"

namespace wildfire::viewer {

/// In the order of getWaterTools().
enum class WaterTool { Crate, Ball, Stone, Splash, Explosion, Lift, Vortex, Current };

std::span<const Tool> getWaterTools();

/// A ToolEvent in the water's axes.
struct WaterToolEvent {
    WaterTool tool = WaterTool::Crate;
    bool planar = false;
    Vector3 point = {};
    Vector3 from = {}; ///< The previous point of a drag.
    float reach = 1;
};

class WaterToolbox {
public:
    /// Queues the tool's effect for the next tick.
    void apply(Session& session, const WaterToolEvent& event);

private:
    void dropBody(Session& session, const WaterToolEvent& event, rigid::Drop body) const;
    void addEmitter(Session& session, const WaterToolEvent& event, WaterEmitter emitter) const;

    std::uint32_t useCount_ = 0;
};

} // namespace wildfire::viewer
