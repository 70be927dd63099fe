// Zeroes a Rasterizer's G-buffer. A data-centre GPU takes over ten times as long to clear it as an
// attachment.
#version 460
#include "render/common/frame.h"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = 48, rgba16ui) writeonly uniform uimage2D gBuffer;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(gBuffer))))
        imageStore(gBuffer, pixel, uvec4(0u));
}
