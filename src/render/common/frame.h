// Solver-independent frame constants, compiled as both C++ and GLSL. A vec3 is always followed by a
// scalar, so that both languages use the same layout.
#ifndef WILDFIRE_RENDER_FRAME_H
#define WILDFIRE_RENDER_FRAME_H

#include <wildfire/shared/words.h>

#ifdef __cplusplus
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace wildfire::render {
using glm::ivec2;
using glm::vec2;
using glm::vec3;
using shared::uint;
#endif

const uint kGroupSide = 8u;      // Workgroups are 8x8 invocations.
const uint kMarkerBinSide = 16u; // Pixels.
const uint kOverlayColourCount = 16u;
const uint kNoiseSide = 64u;        // Texels.
const float kClockPeriod = 3200.0F; // Ticks; the period of every animation.

// rain.glsl has an invocation for each drop of a downpour, in a square of this side.
const uint kRainDispatchSide = 128u;
const float kDriftPeriod = 80.0F; // Cells; the period of the smoke noise.

// Colours are linear, and 1 is about the brightness of sunlit white.
struct Daylight {
    vec3 toSun; // Or to the moon.
    float night;
    vec3 sunlight;
    float dusk;
    vec3 zenith;
    float firelight; // Flame brightness; rises as daylight fades.
    vec3 horizon;
    float focus; // Distance to the camera's target, where haze is least.
};

struct Frame {
    vec3 eye;
    float pixelAngle; // A pixel's width at a distance of 1.
    vec3 forward;
    float clock;
    vec3 right;
    float sampleWeight;
    vec3 up;
    float stride; // Scales the ray-marching step.
    Daylight daylight;
    ivec2 resolution;
    uint reflects;
    uint markerCount;
    uint passIndex;   // The render pass that this frame is for.
    uint isComposite; // The image has several render passes.
    float unit;       // The pass's unit of length, in composite units.
    float padding;
    uint key[kOverlayColourCount]; // The overlay's colours, as an Image's pixels.
};

// One sample of every pixel.
struct SampleInfo {
    vec2 jitter; // From the pixel's corner.
    uint index;
    uint isReflected; // The rays are reflections off water.
};

struct MarkerInstance {
    vec3 centre;
    uint colour;
    vec3 halfSize;
    uint isCapsule;
};

// Push constants of the post-processing kernels.
struct PostProcessConstants {
    ivec2 resolution;
    ivec2 legendSize;
    ivec2 legendCorner;
    float exposure;
    uint isFalseColour; // No bloom or tone curve, so that colours match the legend.
    uint smoothsEdges;
    uint isFirstLevel;
};

// Particles are accumulated as integers, so that the result is independent of their order.
const uint kParticleWords = 2u;
const float kParticleUnit = 255.0F;

const uint kCompositeWords = 4u; // Per pixel; see compositing.glsl.

// A work list starts with the arguments of an indirect dispatch, and its length.
const uint kListHeaderWords = 4u;

#ifdef __cplusplus
} // namespace wildfire::render
#endif

#endif
