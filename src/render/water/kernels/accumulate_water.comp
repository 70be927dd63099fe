// Accumulates the surfaces' radiance when no render pass has volumes.
#version 460
#include "render/water/meshes.glsl"

#include "render/common/frame_resources.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    vec4 surface = loadSurface(pixel);
    accumulateRadiance(pixel, surface.rgb, surface.w);
}
