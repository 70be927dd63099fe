// Upscales the lit image, overlays the legend, and writes the output pixels.
#version 460
#include "render/sand/common.glsl"

layout(binding = 0) writeonly buffer Pixels {
    uint pixels[];
};
layout(binding = 1) readonly buffer Legend {
    uint legend[];
};
layout(binding = 32) uniform sampler2D litImage;

void main() {
    ivec2 pixel;
    if (!findTexel(constants.resolution, pixel))
        return;
    vec2 offset = constants.corner + (vec2(pixel) + 0.5) * constants.cellsPerPixel;
    vec2 position = vec2(constants.firstCell) + offset;
    bool isInside = all(greaterThanEqual(position, vec2(0.0))) &&
                    all(lessThan(position, vec2(constants.params.width, constants.params.height)));
    float stride = float(constants.stride);
    vec3 colour =
        upscalePoint(litImage, constants.texels, offset / stride, stride / constants.cellsPerPixel);
    colour = isInside ? colour : kBorderColour;
    ivec2 inLegend = pixel - constants.legendCorner;
    if (all(lessThan(uvec2(inLegend), uvec2(constants.legendSize)))) {
        vec4 legendColour =
            unpackUnorm4x8(legend[inLegend.y * constants.legendSize.x + inLegend.x]);
        colour = mix(colour, legendColour.rgb, legendColour.a);
    }
    pixels[pixel.y * constants.resolution.x + pixel.x] = packUnorm4x8(vec4(colour, 1.0));
}
