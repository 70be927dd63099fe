// Applies bloom, exposure, vignette and the tone curve, and converts to sRGB.
#version 460
#include "render/common/math.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(push_constant) uniform Constants {
    PostProcessConstants constants;
};
layout(binding = 32) uniform sampler2D exposure;
layout(binding = 33) uniform sampler2D bloom;
layout(binding = 48, rgba8) writeonly uniform image2D tonemapped;

const float kBloom = 0.20;
const float kVignette = 0.22;

// Each channel saturates independently, as on film, so bright orange turns yellow and then white.
vec3 applyToneCurve(vec3 light) {
    vec3 bled = mix(light, vec3(dot(light, vec3(0.45, 0.45, 0.10))), 0.025);
    vec3 steep = pow(bled, vec3(1.22));
    return min(1.04 * steep / (steep + 0.46), 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, constants.resolution)))
        return;
    vec3 light = texelFetch(exposure, pixel, 0).rgb;
    if (constants.isFalseColour != 0u) {
        imageStore(tonemapped, pixel, vec4(toSrgb(light), 1.0));
        return;
    }
    vec2 position = (vec2(pixel) + 0.5) / vec2(constants.resolution);
    light += kBloom * textureLod(bloom, position, 0.0).rgb;
    light *= constants.exposure * (1.0 - kVignette * 2.0 * dot(position - 0.5, position - 0.5));
    float dither = (getDither(pixel, 0u) - 0.5) / 255.0;
    imageStore(tonemapped, pixel, vec4(toSrgb(applyToneCurve(light)) + dither, 1.0));
}
