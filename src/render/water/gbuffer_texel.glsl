// A texel of the water's G-buffer. It is 0 where there is no water.
#ifndef WILDFIRE_RENDER_WATER_GBUFFER_TEXEL_GLSL
#define WILDFIRE_RENDER_WATER_GBUFFER_TEXEL_GLSL

#include "render/common/math.glsl"

struct GBufferSample {
    float distance; // kMaxDistance where there is no water.
    uint chunk;     // For flowing water, its mesh.
    bool isSide;
};

uvec4 packGBuffer(GBufferSample gBuffer) {
    uvec2 words =
        uvec2(floatBitsToUint(gBuffer.distance), 2u * gBuffer.chunk + uint(gBuffer.isSide));
    return uvec4(words & 0xffffu, words >> 16u);
}

GBufferSample unpackGBuffer(uvec4 texel) {
    uvec2 words = texel.xy | texel.zw << 16u;
    return GBufferSample(words.x != 0u ? uintBitsToFloat(words.x) : kMaxDistance, words.y / 2u,
                         words.y % 2u != 0u);
}

#endif
