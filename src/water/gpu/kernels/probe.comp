// Samples the ripples at a list of positions, a thread to a probe.
#version 450

#include "water/gpu/kernels/ripples.glsl"
#include "water/rule/probe.h"

layout(local_size_x = kGroupItems) in;

layout(push_constant) uniform Push {
    ItemParams params;
};

layout(binding = 3) writeonly buffer Results {
    ivec4 results[];
};

void main() {
    uint item = gl_GlobalInvocationID.x;
    if (item >= params.count)
        return;
    ivec4 words = ivec4(inputs[params.firstInput + item]);
    ProbeResultLanes result =
        sampleProbe(int(params.plane), ProbeLanes(words.x, words.y, words.z, words.w));
    uint texel = params.firstResult + 2u * item;
    results[texel] = ivec4(result.height, result.meanAround, result.riseU, result.riseV);
    results[texel + 1u] = ivec4(result.flowU, result.flowV, result.foam, result.cavitation);
}
