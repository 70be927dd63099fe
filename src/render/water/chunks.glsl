// The visible chunks, sorted by stride.
#ifndef WILDFIRE_RENDER_WATER_CHUNKS_GLSL
#define WILDFIRE_RENDER_WATER_CHUNKS_GLSL

#include "water/mesh/lattice.h"

#include "render/water/constants.h"

layout(binding = kFirstWaterBinding + 1u) readonly buffer Chunks {
    WaterChunk chunks[];
};

#endif
