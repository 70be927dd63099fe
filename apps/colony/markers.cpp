#include "colony/markers.hpp"

#include <array>

namespace wildfire::colony {
namespace {

constexpr std::array<AppearanceInfo, 7> kAppearances = {{
    {"At work or rest", {255, 244, 224}},
    {"Warden", {240, 48, 48}},
    {"Bucket brigade", {48, 140, 255}},
    {"Stamper", {190, 96, 255}},
    {"Fleeing", {255, 222, 40}},
    {"Hurt", {255, 120, 190}},
    {"Dead", {70, 70, 76}},
}};

constexpr Vector3 kAdultSize = {0.9F, 0.9F, 1.7F};
constexpr Vector3 kChildSize = {0.65F, 0.65F, 1.1F};
constexpr Vector3 kFallenSize = {0.9F, 0.9F, 0.4F};
constexpr Vector3 kLoadSize = {0.6F, 0.6F, 0.45F};
constexpr Vector3 kPegSize = {0.3F, 0.3F, 1.4F};
constexpr Vector3 kNozzleSize = {0.5F, 0.5F, 0.5F};
constexpr Pixel kNozzleColour = {150, 225, 240};
constexpr Pixel kGoodsColour = {176, 122, 60};

/// For the statuses that a designated cell can have, in the order of FieldStatus.
constexpr std::array<Pixel, 4> kPegColours = {
    {{250, 250, 250}, {70, 230, 110}, {130, 130, 130}, {200, 40, 160}}};

/// A crop without an owner is the ground cell itself, so the marker is drawn on top of it.
Vector3 getFootPosition(const Colony& colony, std::uint32_t cell) {
    const Position position = colony.fire().grid().position(cell);
    const FireSample sample = colony.world().sample(cell);
    const bool isSunk =
        sample.material.kind() == MaterialKind::Crop && sample.material.owner() == 0;
    return {static_cast<float>(position.x) + 0.5F, static_cast<float>(position.y) + 0.5F,
            static_cast<float>(position.z + (isSunk ? 1 : 0))};
}

Vector3 interpolate(Vector3 from, Vector3 to, float fraction) {
    return {from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
            from.z + (to.z - from.z) * fraction};
}

/// Shows which way a fan blows.
Marker makeNozzleMarker(const Colony& colony, const EntityState& fan) {
    const Position ahead = getForward(static_cast<Facing>(fan.quarterTurns));
    const Vector3 foot = getFootPosition(colony, fan.cell);
    return {{foot.x + 0.7F * static_cast<float>(ahead.x),
             foot.y + 0.7F * static_cast<float>(ahead.y), foot.z + 0.3F},
            kNozzleSize,
            kNozzleColour,
            MarkerShape::Box};
}

} // namespace

std::span<const AppearanceInfo> listAppearances() {
    return kAppearances;
}

Appearance getAppearance(const CreatureState& creature) {
    if (creature.dead)
        return Appearance::Dead;
    if (creature.burns == Burns::Burned || creature.breath == Breath::Choking)
        return Appearance::Hurt;
    return creature.fleeing ? Appearance::Fleeing : static_cast<Appearance>(creature.role);
}

std::vector<Marker> makeColonyMarkers(const Colony& colony, float blend) {
    std::vector<Marker> markers;
    for (const Agent& agent : colony.state().agents) {
        const CreatureState creature = colony.world().state(agent.id);
        const Vector3 foot = interpolate(getFootPosition(colony, agent.lastCell),
                                         getFootPosition(colony, creature.cell), blend);
        const Pixel colour = kAppearances[static_cast<int>(getAppearance(creature))].colour;
        const Vector3 size = agent.isChild ? kChildSize : kAdultSize;
        if (!agent.load.empty())
            markers.push_back(
                {{foot.x, foot.y, foot.z + size.z}, kLoadSize, kGoodsColour, MarkerShape::Box});
        if (creature.dead || creature.incapacitated)
            markers.push_back({foot, kFallenSize, colour, MarkerShape::Box});
        else
            markers.push_back({foot, size, colour});
    }
    for (const EntityId building : colony.state().buildings) {
        const EntityState state =
            colony.world().contains(building) ? colony.world().state(building) : EntityState();
        if (state.kind == EntityKind::Fan && !state.closed)
            markers.push_back(makeNozzleMarker(colony, state));
    }
    for (const DesignatedCell& field : colony.world().designations())
        markers.push_back({getFootPosition(colony, field.cell), kPegSize,
                           kPegColours[static_cast<int>(field.status)], MarkerShape::Box});
    if (markers.size() > RenderOptions::kMaxMarkers)
        markers.resize(RenderOptions::kMaxMarkers);
    return markers;
}

} // namespace wildfire::colony
