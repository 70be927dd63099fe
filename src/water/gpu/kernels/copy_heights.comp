// Stores a height field that the CPU back end evaluated. It is a kernel rather than a transfer,
// because a host's barrier waits for compute shaders.
#version 450

#include "water/gpu/kernels/height_output.glsl"

layout(binding = 1) readonly buffer Source {
    uvec2 source[];
};

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (isInField(texel))
        storeTexel(texel, source[getTexelIndex(texel)]);
}
