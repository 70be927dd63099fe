// The footprint of a body, and rule/waves.h on scalars, for C++ and GLSL alike.
#ifndef WILDFIRE_WATER_SURFACE_H
#define WILDFIRE_WATER_SURFACE_H

#include <wildfire/shared/words.h>

#ifdef __cplusplus
#include <algorithm>
#include <cmath>
#define WATER_FUNCTION inline
#define WATER_IN(Type) const Type&
namespace wildfire::water {
using shared::uint;
using std::abs;
using std::clamp;
using std::max;
using std::min;
using std::sqrt;
using FloatLanes = float;
using BoolLanes = bool;

// Unlike std::rint, this vectorises on any processor. It holds up to 2^22.
inline float roundEven(float value) {
    constexpr float kRoundingBias = 12582912.0F;
    return (value + kRoundingBias) - kRoundingBias;
}
#else
#include "water/gpu/lanes.glsl"
#define WATER_FUNCTION
#define WATER_IN(Type) Type
#endif

const float kTurn = 6.28318531f;
const uint kMaxWaves = 8u;

// A linear function of world x and z.
struct LinearFunction {
    float perX;
    float perZ;
    float atOrigin;
};

// Where a body lies. Its grid spans u and v from -1 to 1. In 2D, u follows world x and v is 0.
struct Footprint {
    LinearFunction u;
    float halfWidth; // Metres for 1 of u.
    LinearFunction v;
    float halfLength;
    LinearFunction top;
    float arc;               // The height of a 2D circle's top over `top`.
    LinearFunction otherTop; // The second upper edge of a rotated 2D quad; otherwise `top`.
    float blendWidth;
};

// In turns. Integer arithmetic keeps the precision independent of `tick`.
WATER_FUNCTION float wavePhase(uint start, uint stepPerTick, uint tick) {
    return float((start - stepPerTick * tick) >> 8u) / 16777216.0f;
}

#include "water/rule/waves.h"

#ifdef __cplusplus
} // namespace wildfire::water
#endif

#endif
