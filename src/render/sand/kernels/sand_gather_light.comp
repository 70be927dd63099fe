// Averages the emission and the opacity of each square of cells.
#version 460
#include "render/sand/common.glsl"

layout(binding = 32) uniform usampler2D albedos;
layout(binding = 48, rgba8) writeonly uniform image2D lights;

void main() {
    ivec2 lightTexel;
    if (findTexel(getLightMapSize(constants.texels), lightTexel))
        imageStore(lights, lightTexel, gatherLight(albedos, constants.texels, lightTexel));
}
