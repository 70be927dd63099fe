#include "viewer/water/tools.hpp"

#include "viewer/play/picking.hpp"

#include <array>
#include <cmath>

namespace wildfire::viewer {
namespace {

constexpr std::array<Tool, 8> kWaterTools = {{
    {"Crate", "Click to drop a crate", Icon::Crate, {222, 170, 104}, ToolMode::Click},
    {"Ball", "Click to drop a light ball", Icon::Ball, {255, 96, 84}, ToolMode::Click},
    {"Stone", "Click to drop a block that sinks", Icon::Crate, {160, 164, 170}, ToolMode::Click},
    {"Splash", "Drag to stir the surface", Icon::Drop, {110, 184, 255}},
    {"Blast",
     "Click to set off a charge under water",
     Icon::Flame,
     {255, 138, 52},
     ToolMode::Click},
    {"Lift",
     "Click to raise a fountain for two seconds",
     Icon::Ripple,
     {150, 226, 255},
     ToolMode::Click},
    {"Vortex",
     "Click to start a whirlpool for eight seconds",
     Icon::Reset,
     {128, 224, 200},
     ToolMode::Click},
    {"Current", "Drag to push bodies along", Icon::Wind, {196, 208, 255}},
}};

constexpr std::array<Rgba, 4> kBallColours = {
    {{0.86F, 0.1F, 0.08F}, {0.98F, 0.8F, 0.08F}, {0.1F, 0.34F, 0.8F}, {0.1F, 0.66F, 0.3F}}};
constexpr Rgba kStoneColour = {0.42F, 0.4F, 0.37F};

/// Emitter IDs far above a scene's own. They are reused cyclically, long after each has expired.
constexpr std::uint32_t kFirstToolEmitter = 0x8000'0000;
constexpr std::uint32_t kToolEmitters = 4096;

} // namespace

std::span<const Tool> getWaterTools() {
    return kWaterTools;
}

void WaterToolbox::apply(Session& session, const WaterToolEvent& event) {
    ++useCount_;
    const HullShape block = event.planar ? HullShape::Rectangle : HullShape::Box;
    const Vector3 offset = event.point - event.from;
    const float dragged = std::hypot(offset.x, offset.y, offset.z);
    switch (event.tool) {
    case WaterTool::Crate:
        return dropBody(session, event, {block, {1.4F, 1.1F, 1.4F}, {}, 0.3F});
    case WaterTool::Ball:
        return dropBody(session, event,
                        {.shape = event.planar ? HullShape::Circle : HullShape::Sphere,
                         .size = {1.1F, 1.1F, 1.1F},
                         .density = 0.2F,
                         .colour = kBallColours[useCount_ % kBallColours.size()]});
    case WaterTool::Stone:
        return dropBody(session, event, {block, {1.2F, 0.9F, 1}, {}, 2.5F, kStoneColour});
    case WaterTool::Splash:
        return session.water()->queue(Splash{.position = event.point,
                                             .radius = event.reach,
                                             .depth = 0.04F * event.reach,
                                             .foam = 0.25F,
                                             .planar = event.planar});
    case WaterTool::Explosion:
        return addEmitter(
            session, event,
            {.profile = EmitterProfile::Explosion, .position = {0, -1.5F, 0}, .strength = 14});
    case WaterTool::Lift:
        return addEmitter(session, event, {.radius = 5, .strength = 22, .duration = 2});
    case WaterTool::Vortex:
        return addEmitter(session, event,
                          {.profile = EmitterProfile::Vortex, .strength = 6, .duration = 8});
    case WaterTool::Current:
        if (dragged > 0)
            addEmitter(session, event,
                       {.profile = EmitterProfile::Current,
                        .radius = 2 * event.reach,
                        .strength = 6,
                        .duration = 0.25F,
                        .vectors = {{offset.x / dragged, offset.y / dragged, offset.z / dragged}}});
    }
}

void WaterToolbox::dropBody(Session& session, const WaterToolEvent& event, rigid::Drop body) const {
    // In 2D the user can point at the sky. Each body gets a different tilt.
    const float height = event.planar ? 0 : 4;
    const float tilt = 0.35F * std::sin(static_cast<float>(useCount_));
    body.motion = {{event.point.x, event.point.y + height, event.point.z},
                   event.planar ? Quaternion{0, 0, tilt, 1} : Quaternion{0.15F, 3 * tilt, tilt, 1}};
    session.addRigidBody(body);
}

void WaterToolbox::addEmitter(Session& session, const WaterToolEvent& event,
                              WaterEmitter emitter) const {
    emitter.id = EmitterId{kFirstToolEmitter + useCount_ % kToolEmitters};
    emitter.planar = event.planar;
    const float offset = event.planar ? 0 : emitter.position.y;
    emitter.position = {event.point.x, event.point.y + offset, event.point.z};
    session.water()->queue(emitter);
}

} // namespace wildfire::viewer
