// Applies antialiasing, overlays the legend, and writes the output pixels.
#version 460
#include "render/common/math.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(push_constant) uniform Constants {
    PostProcessConstants constants;
};
layout(binding = 0) writeonly buffer Pixels {
    uint pixels[];
};
layout(binding = 1) readonly buffer Legend {
    uint legend[];
};
layout(binding = 32) uniform sampler2D tonemapped;

vec3 sampleColour(vec2 position) {
    return textureLod(tonemapped, position / vec2(constants.resolution), 0.0).rgb;
}

// Blurs along an edge and not across it, after Lottes's FXAA.
vec3 applyFxaa(vec2 position, vec3 colour) {
    const float kMinEdgeContrast = 0.05;
    vec4 corners;
    for (int corner = 0; corner < 4; ++corner)
        corners[corner] =
            getLuminance(sampleColour(position + vec2(corner & 1, corner >> 1) - 0.5));
    vec2 edge = vec2(corners.z + corners.w - corners.x - corners.y,
                     corners.x + corners.z - corners.y - corners.w);
    float contrast = length(edge);
    vec2 along = edge / (contrast + 1e-5) * 0.6;
    vec3 blur = 0.5 * (sampleColour(position + along) + sampleColour(position - along));
    return mix(colour, blur, ramp(kMinEdgeContrast, 3.0 * kMinEdgeContrast, contrast));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, constants.resolution)))
        return;
    vec3 colour = texelFetch(tonemapped, pixel, 0).rgb;
    if (constants.smoothsEdges != 0u)
        colour = applyFxaa(vec2(pixel) + 0.5, colour);

    ivec2 inLegend = pixel - constants.legendCorner;
    if (all(lessThan(uvec2(inLegend), uvec2(constants.legendSize)))) {
        vec4 legendColour =
            unpackUnorm4x8(legend[inLegend.y * constants.legendSize.x + inLegend.x]);
        colour = mix(colour, legendColour.rgb, legendColour.a);
    }
    pixels[pixel.y * constants.resolution.x + pixel.x] = packUnorm4x8(vec4(colour, 1.0));
}
