// Render markers for a colony. The only floating-point code here; it does not affect the state.
#pragma once

#include "colony/colony.hpp"

#include <wildfire/render_options.hpp>

namespace wildfire::colony {

/// Selects a creature's colour. The first four are in the order of CrewRole.
enum class Appearance { Civilian, Warden, Bucket, Stamper, Fleeing, Hurt, Dead };

struct AppearanceInfo {
    const char* name;
    Pixel colour;
};

/// In the order of Appearance.
std::span<const AppearanceInfo> listAppearances();
Appearance getAppearance(const CreatureState& creature);

/// The creatures, their loads, and a peg on each designated cell. `blend` is RenderOptions::blend.
std::vector<Marker> makeColonyMarkers(const Colony& colony, float blend = 1);

} // namespace wildfire::colony
