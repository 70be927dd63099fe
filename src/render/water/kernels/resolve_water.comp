// Copies the shaded water from reflectedSurfaces to surfaces.
#version 460
#include "render/water/meshes.glsl"

#include "render/common/frame_resources.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

void main() {
    ivec2 pixel;
    if (findPixel(pixel))
        imageStore(surfaces, pixel, imageLoad(reflectedSurfaces, pixel));
}
