// The visibility buffer of the trees. A sample is two words that both start with its depth, so that
// 32-bit atomics keep the nearest. Samples of equal depth may mix their words, which is harmless.
#ifndef WILDFIRE_RENDER_FOREST_VISIBILITY_GLSL
#define WILDFIRE_RENDER_FOREST_VISIBILITY_GLSL

#include "render/forest/forest_frame.glsl"

#include "render/common/frame_resources.glsl"

layout(binding = 2) buffer VisibilityBuffer {
    uint visibilityBuffer[];
};

const uint kBark = 3u; // Other material IDs are the foliage of a species.
const uint kDepthShift = 14u;
const float kDepthLevels = 262142.0;
const uint kNoVisibility = 0xffffffffu;

struct Appearance {
    uint materialId;
    float tint; // 0 to 1, like the rest.
    float burn; // Char on bark; on foliage, scorching and then char.
    float glow;
};

struct VisibilitySample {
    float depth; // Along the camera's axis; kMaxDistance for nothing.
    vec3 normal;
    Appearance look;
};

uint getVisibilityOffset(ivec2 pixel, int width) {
    return uint(pixel.y * width + pixel.x) * kVisibilityWords;
}

uint packDepth(float depth) {
    float fraction =
        log2(depth / forestFrame.depths.x) / log2(forestFrame.depths.y / forestFrame.depths.x);
    return uint(saturate(fraction) * kDepthLevels) << kDepthShift;
}

float unpackDepth(uint word) {
    float fraction = (float(word >> kDepthShift) + 0.5) / kDepthLevels;
    return word == kNoVisibility
               ? kMaxDistance
               : forestFrame.depths.x * pow(forestFrame.depths.y / forestFrame.depths.x, fraction);
}

void storeVisibility(uint word, float depth, vec3 normal, Appearance look) {
    uint packed = packDepth(depth);
    uvec3 direction = uvec3(normal * 7.49 + 8.0);
    uvec3 levels = uvec3(
        clamp(vec3(look.tint, look.burn, look.glow), 0.0, 1.0) * vec3(31.0, 31.0, 15.0) + 0.5);
    atomicMin(visibilityBuffer[word], packed | look.materialId << 12u | direction.x << 8u |
                                          direction.y << 4u | direction.z);
    atomicMin(visibilityBuffer[word + 1u], packed | levels.x << 9u | levels.y << 4u | levels.z);
}

VisibilitySample loadVisibility(ivec2 pixel) {
    uint word = getVisibilityOffset(pixel, frame.resolution.x);
    uvec2 words = uvec2(visibilityBuffer[word], visibilityBuffer[word + 1u]);
    vec3 direction = vec3(words.xxx >> uvec3(8u, 4u, 0u) & 15u) - 7.5;
    const uvec3 kMaxLevels = uvec3(31u, 31u, 15u);
    vec3 levels = vec3(words.yyy >> uvec3(9u, 4u, 0u) & kMaxLevels) / vec3(kMaxLevels);
    return VisibilitySample(unpackDepth(words.x), normalize(direction),
                            Appearance(words.x >> 12u & 3u, levels.x, levels.y, levels.z));
}

#endif
