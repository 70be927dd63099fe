#version 460
// Sums a hash of every texel of the state.
#define PASS_CONSTANTS RangeConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/counters.glsl"

void hashTexels(usamplerBuffer texels, uint arrayId, uint start, uint count) {
    uint threadCount = gl_NumWorkGroups.x * kGroupSize;
    for (uint index = gl_GlobalInvocationID.x; index < count; index += threadCount) {
        uvec4 texel = texelFetch(texels, int(start + index));
        uint low =
            scramble(scramble(scramble(4u * index + arrayId + 0x9e3779b9u) ^ texel.x) + texel.y);
        low = scramble(scramble(low ^ texel.z) + texel.w);
        addToCounter(kDigestCounter, low,
                     scramble(low ^ scramble(texel.x + texel.z) ^ texel.y ^ texel.w));
    }
}

void main() {
    hashTexels(moduleTexels, 0u, 0u, 2u * params.moduleCount);
    hashTexels(velocityTexels, 1u, 0u, cornerCount(params));
    hashTexels(gasTexels, 2u, gasStart(params, params.tick), cellCount(params));
    hashTexels(litterTexels, 3u, litterStart(params, params.tick), patchCount(params));
}
