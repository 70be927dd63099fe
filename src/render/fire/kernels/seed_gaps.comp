// Converts the marks to the gaps that blur_bricks starts from.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = 48, rgba8ui) writeonly uniform uimage3D gaps;

void main() {
    ivec3 brick = ivec3(gl_GlobalInvocationID);
    if (!isBrick(brick))
        return;
    uvec4 present = marks[getBrickIndex(brick)] & uvec4(kHasVoxels, kShowsFlame, kShowsGas, kBurns);
    imageStore(gaps, brick, uvec4(equal(present, uvec4(0u))) * kMaxGap);
}
