// The threshold that the visual field and the renderer share, in C++ and GLSL.
#ifndef WILDFIRE_FIRE_VISUAL_AIR_FLAME_H
#define WILDFIRE_FIRE_VISUAL_AIR_FLAME_H

#include "fire/layout.h"

#ifdef __cplusplus
namespace wildfire::fire {
#endif

// Air with this much heat is drawn as flame.
const uint kMinAirFlameHeat = 8u;

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
