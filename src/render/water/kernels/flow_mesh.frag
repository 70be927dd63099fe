// Writes the G-buffer that loadGBuffer() of gbuffer.glsl reads, with the mesh as its chunk.
#version 460
#include "render/water/gbuffer_texel.glsl"
#include "render/water/meshes.glsl"

layout(location = 0) in vec3 fromEye;
layout(location = 1) in float coverage;
layout(location = 2) in float downSide;

layout(location = 0) out uvec4 encoded;

void main() {
    if (coverage < meshes[constants.item].minCoverage)
        discard;
    encoded = packGBuffer(GBufferSample(length(fromEye), constants.item, downSide > 0.0));
}
