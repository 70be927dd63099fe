// Lists the bricks that firelight can reach, and clears those that it no longer reaches.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = kFirstOwnBinding) buffer LitBricks WORK_LIST litBricks;
layout(binding = 48, rgba8) writeonly uniform image3D light;

void main() {
    ivec3 brick = ivec3(gl_GlobalInvocationID);
    if (!isBrick(brick))
        return;
    uint index = getBrickIndex(brick);
    uint mark = texelFetch(gapTexture, brick, 0).w < kMaxGap ? kInLightReach : 0u;
    if (mark != 0u)
        APPEND(litBricks, index, 1u);
    if (hasLeftReach(atomicOr(marks[index], mark) | mark, kInLightReach))
        CLEAR_BRICK(light, brick, 1);
}
