#pragma once

#include "water/scenarios/scene_builder.hpp"

namespace wildfire::scene {

void buildDamBreak(WaterSceneBuilder& builder);

} // namespace wildfire::scene
