// Copies part of a box of the visual field into a buffer. Define loadTexel after including this.

#include "fire/visual/scan_layout.h"

layout(local_size_x = kScanThreads) in;

layout(push_constant) uniform Push {
    ReadConstants push;
};

layout(binding = 0) writeonly buffer Texels {
    uint texels[];
};

uint loadTexel(ivec3 position);

void main() {
    if (gl_GlobalInvocationID.x >= push.count)
        return;
    uint index = push.first + gl_GlobalInvocationID.x;
    uint row = index / push.width;
    uvec3 inBox = uvec3(index % push.width, row % push.height, row / push.height);
    ivec3 position = ivec3(push.x, push.y, push.z) + ivec3(inBox);
    texels[gl_GlobalInvocationID.x] = loadTexel(position);
}
