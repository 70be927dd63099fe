// The layout of the material appearance table, compiled as C++, Vulkan GLSL and GLSL ES 3.00.
#ifndef WILDFIRE_RENDER_SAND_LOOKS_H
#define WILDFIRE_RENDER_SAND_LOOKS_H

#if defined(__cplusplus) || defined(VULKAN) // A browser concatenates the files instead.
#include "sand/rule/lanes.h"
#endif

#ifdef __cplusplus
namespace wildfire::render {
using uint = unsigned int;
#endif

// A look is four words of four bytes, least significant first:
//   red, green, blue, opacity;  the same once faded, glow;  grain, kind, whether it ages;
//   the capacityShift of sand/rule/state.h, whether it conducts heat
const uint kLookWords = 4u;
const uint kLookCount = 256u;

const uint kKindEmpty = 0u;
const uint kKindSolid = 1u; // These four are in the order of SandPhase.
const uint kKindPowder = 2u;
const uint kKindLiquid = 3u;
const uint kKindGas = 4u;
const uint kKindFalseColour = 5u; // Drawn without lighting.

// The temperature overlay interpolates between these stops.
const int kTemperatureStopCount = 7;

SAND_FUNCTION int getStopCelsius(int stop) {
    switch (stop) {
    case 0:
        return -30;
    case 1:
        return 20;
    case 2:
        return 60;
    case 3:
        return 100;
    default:
        return 300 << (stop - 4);
    }
}

// Red is the least significant byte.
SAND_FUNCTION uint getStopColour(int stop) {
    switch (stop) {
    case 0:
        return 0xffc878u;
    case 1:
        return 0x605854u;
    case 2:
        return 0xa03878u;
    case 3:
        return 0x6e32c8u;
    case 4:
        return 0x1e6ef5u;
    case 5:
        return 0x32c8ffu;
    default:
        return 0xe6ffffu;
    }
}

const int kLightTexelSide = 4;   // Side of a light-map texel, in cell texels.
const int kLightBlurRadius = 10; // In light-map texels.

#ifdef __cplusplus
} // namespace wildfire::render
#endif

#endif
