// Reads every field of a list of cells.
#version 450

#include "fire/gpu/kernels/probe.glsl"

layout(binding = kViewBuffers) readonly buffer Indices {
    uint indices[];
};
layout(binding = kViewBuffers + 1u) writeonly buffer Samples {
    uvec2 samples[];
};

void main() {
    for (uint entry = gl_GlobalInvocationID.x; entry < push.count; entry += threadCount()) {
        ivec3 position =
            getCellPosition(indices[entry]) + ivec3(push.offsetX, push.offsetY, push.offsetZ);
        samples[push.firstResult + entry] =
            !fireContains(position) ? uvec2(0u)
                                    : uvec2(fireCell(position) | (fireTransport(position) << 16u),
                                            fireMaterial(position));
    }
}
