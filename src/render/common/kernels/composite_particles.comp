// Composites the accumulated sparks and ash flakes over the frame's radiance.
#version 460
#include "render/common/frame.h"

#define FRAME_BINDING 0
#define SAMPLE_INFO SampleInfo(vec2(0.5), 0u, 0u)
#include "render/common/media.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    uint word = uint(pixel.y * frame.resolution.x + pixel.x) * kParticleWords;
    uvec2 words = uvec2(particles[word], particles[word + 1u]);
    if (words == uvec2(0u))
        return;

    vec2 flakes = vec2(words.y & 0xffffu, words.y >> 16u) / kParticleUnit;
    float cover = flakes.x + flakes.y;
    vec3 albedo = mix(kAshColour, kContaminatedAshColour, flakes.y / max(cover, 1e-3));
    vec3 flake = albedo * (getSkylight(kUp) + 0.4 * frame.daylight.sunlight);
    vec3 spark =
        getBlackBodyColour(1650.0) * frame.daylight.firelight * float(words.x) / kParticleUnit;
    vec3 light = mix(imageLoad(radiance, pixel).rgb, flake, saturate(cover)) + min(spark, 20.0);
    imageStore(radiance, pixel, vec4(light, 0.0));
}
