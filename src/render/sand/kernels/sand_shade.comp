// Lights each cell in view.
#version 460
#include "render/sand/common.glsl"

layout(binding = 32) uniform usampler2D albedos;
layout(binding = 33) uniform sampler2D nearLights;
layout(binding = 34) uniform sampler2D farLights;
layout(binding = 48, rgba8) writeonly uniform image2D litImage;

void main() {
    ivec2 texel;
    if (!findTexel(constants.texels, texel))
        return;
    vec2 position = vec2(getCellPosition(texel));
    vec3 sky = getSkyColour(constants.emptyLook, 1.0 - position.y / float(constants.params.height));
    Lighting lighting = Lighting(sky, position, constants.clock, constants.exposure);
    vec3 colour = shadeTexel(albedos, nearLights, farLights, constants.texels, texel, lighting);
    imageStore(litImage, texel, vec4(colour, 1.0));
}
