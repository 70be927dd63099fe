// Puts the litter in a texture, where it can be filtered.
#version 460
#include "render/forest/forest_frame.glsl"

layout(binding = 48, rgba16f) writeonly uniform image2D litter;

void main() {
    loadForestFrame();
    ForestParams params = forestFrame.params;
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(litter))))
        return;
    ForestLitterSample look = forestLitter(vec2(params.patchOriginX, params.patchOriginZ) +
                                           (vec2(texel) + 0.5) * params.patchSize);
    imageStore(litter, texel, min(vec4(look.load, look.burnt, look.water, look.flame / 1e3), 6e4));
}
