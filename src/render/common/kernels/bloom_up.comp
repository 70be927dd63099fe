// Upsamples a bloom level and blends it into the next larger one.
#version 460
#include "render/common/math.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = 32) uniform sampler2D smaller;
layout(binding = 48, rgba16f) uniform image2D larger;

const float kWiderFraction = 0.58;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(larger);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec4 wider = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 position = vec2(pixel) - 0.5 + 2.0 * vec2(corner & 1, corner >> 1);
        wider += 0.25 * textureLod(smaller, position / vec2(size), 0.0);
    }
    imageStore(larger, pixel, mix(imageLoad(larger, pixel), wider, kWiderFraction));
}
