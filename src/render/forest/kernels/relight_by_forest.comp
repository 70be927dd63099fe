// Casts the forest's shadows and firelight on the surfaces of other render passes.
#version 460
#include "render/forest/lighting.glsl"

void main() {
    loadForestFrame();
    ivec2 pixel;
    Receiver receiver;
    vec3 point;
    if (!findPixel(pixel) || !findReceiver(pixel, receiver, point))
        return;
    ForestLighting light = getForestLighting(pixel, point, receiver.normal, 0.25);
    // Fade out at the grid's boundary, where the sampler would clamp to the edge texels.
    vec3 beyond =
        (abs(toTextureCoordinates(forestFrame.plume, point) - 0.5) - 0.5) * forestFrame.plume.size;
    relight(pixel, receiver, light.sun, light.sky,
            light.fire * smoothRamp(0.0, -5.0, max(beyond.x, beyond.y)));
}
