// How the water solver's state lies in memory, for C++ and GLSL alike. None of it is public.
//
// All grids lie end to end, row by row, with a texel of four words for each cell.
//   A cell: its height, the flows through its faces towards +u and +v, and its foam and cavitation.
//   Its terrain: the faces' depths, their friction, and as floats the depth
//   of the bed and the distance to the nearest solid.
// The cells have two planes: even ticks end in the first, and odd in the second.
// A GPU interleaves the words of a texel, and the CPU back end keeps an array for each word.
#ifndef WILDFIRE_WATER_LAYOUT_H
#define WILDFIRE_WATER_LAYOUT_H

#include "water/surface.h"

#ifdef __cplusplus
namespace wildfire::water {
#endif

const float kHeightUnitsPerMetre = 262144.0f;

const int kHeightWord = 0;
const int kFlowUWord = 1;
const int kFlowVWord = 2;
const int kFoamWord = 3;

const int kDepthWord = 0;
const int kFrictionWord = 1;
const int kBedWord = 2;
const int kShoreWord = 3;

// A cell's last word has cavitation in the high half and foam in the low.
const uint kFullFoam = 0xffffu;

// The shore distance far from any solid.
const float kOpenWater = 1000.0f;

struct WaveParams {
    float perX; // Turns a metre.
    float perZ;
    float amplitude;
    float sharpness;
    uint start; // See wavePhase.
    uint stepPerTick;
    float turnsPerSecond;
    float ownTurnsPerSecond; // In the frame that moves with a river's flow.
};

struct BodyParams {
    Footprint footprint;

    uint firstCell;
    uint columns;
    uint rows; // 1 in 2D.
    uint isRound;

    uint waveCount;
    uint firstLink; // A texel of the same buffer. Each link has one, with the other's index in x.
    uint linkCount;
    float highestCrest; // The sum of the idle waves' heights.

    float flowX; // In world axes.
    float flowY;
    float flowZ;
    float depth;

    float waveTransfer;
    float flowTransfer;
    float waveDamping;
    float shelterWidth;

    WaveParams waves[kMaxWaves];
};

const uint kBodyHeadTexels = 8u;
const uint kBodyTexels = kBodyHeadTexels + 2u * kMaxWaves;

// The parameters that access.glsl needs.
struct ViewParams {
    uint tick;
    uint bodyCount;
};

const uint kViewTexelViews = 3u;

#ifdef __cplusplus
static_assert(sizeof(BodyParams) == sizeof(uint) * 4 * kBodyTexels);
} // namespace wildfire::water
#endif

#endif
