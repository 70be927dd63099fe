// The outputs of the height field's kernels, which have a thread for each texel.
#include "water/gpu/height_params.h"

layout(local_size_x = kHeightGroupSide, local_size_y = kHeightGroupSide) in;

layout(push_constant) uniform Push {
    HeightConstants push;
};

layout(binding = 0) writeonly buffer Texels {
    uvec2 texels[];
};
layout(binding = 48, rgba16f) writeonly uniform image2D field;

bool isInField(uvec2 texel) {
    return texel.x < push.columns && texel.y < push.rows;
}

uint getTexelIndex(uvec2 texel) {
    return texel.x + push.columns * texel.y;
}

void storeTexel(uvec2 texel, uvec2 words) {
    texels[getTexelIndex(texel)] = words;
    if (push.hasTexture != 0u)
        imageStore(field, ivec2(texel), vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y)));
}
