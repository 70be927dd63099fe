// Downsamples and blurs one bloom level. The first level applies the brightness threshold.
#version 460
#include "render/common/math.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(push_constant) uniform Constants {
    PostProcessConstants constants;
};
layout(binding = 32) uniform sampler2D larger;
layout(binding = 48, rgba16f) writeonly uniform image2D smaller;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(smaller);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 position = vec2(pixel) + 0.1 + 0.8 * vec2(corner & 1, corner >> 1);
        sum += 0.25 * textureLod(larger, position / vec2(size), 0.0).rgb;
    }
    if (constants.isFirstLevel != 0u)
        sum *= smoothRamp(0.4, 2.5, maxComponent(sum) * constants.exposure);
    imageStore(smaller, pixel, vec4(sum, 0.0));
}
