// Sums over the modules in each voxel of the crowns. They are integers, so order does not matter.
#ifndef WILDFIRE_RENDER_FOREST_ACCUMULATORS_GLSL
#define WILDFIRE_RENDER_FOREST_ACCUMULATORS_GLSL

#include "render/forest/forest_frame.glsl"

const float kAccumulatorUnit = 4096.0;

uint getVoxelIndex(ivec3 voxel) {
    ivec3 size = ivec3(forestFrame.crowns.size);
    ivec3 within = clamp(voxel, ivec3(0), size - 1);
    return uint(within.x + size.x * (within.y + size.y * within.z));
}

// Returns the extinction and the flame.
vec2 loadAccumulator(ivec3 voxel) {
    uint index = getVoxelIndex(voxel);
    uvec4 pair = texelFetch(accumulatorTexels, int(index / 2u));
    return vec2(index % 2u == 0u ? pair.xy : pair.zw) / kAccumulatorUnit;
}

#endif
