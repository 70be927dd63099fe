// Blurs the light along one axis.
#version 460
#include "render/sand/common.glsl"

layout(binding = 32) uniform sampler2D lights;
layout(binding = 48, rgba8) writeonly uniform image2D blurred;

void main() {
    ivec2 lightTexel;
    if (findTexel(getLightMapSize(constants.texels), lightTexel))
        imageStore(blurred, lightTexel,
                   blurLight(lights, constants.texels, lightTexel, constants.axis));
}
