// Lists the bricks that mark_reach has marked, and clears those that it no longer marks.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = kFirstOwnBinding) buffer FlameBricks WORK_LIST flameBricks;
layout(binding = kFirstOwnBinding + 1u) buffer GasBricks WORK_LIST gasBricks;
layout(binding = 48, rgba8) writeonly uniform image3D flames;
layout(binding = 49, rgba8) writeonly uniform image3D softGas;
layout(binding = 50, rgba8) writeonly uniform image3D gas;

void main() {
    ivec3 brick = ivec3(gl_GlobalInvocationID);
    if (!isBrick(brick))
        return;
    uint index = getBrickIndex(brick);
    uint brickMarks = marks[index];
    if ((brickMarks & kInFlameReach) != 0u)
        APPEND(flameBricks, index, 1u);
    if ((brickMarks & kInGasReach) != 0u)
        APPEND(gasBricks, index, 1u);
    if (hasLeftReach(brickMarks, kInFlameReach))
        CLEAR_BRICK(flames, brick, 2);
    if (hasLeftReach(brickMarks, kInGasReach)) {
        CLEAR_BRICK(softGas, brick, 1);
        CLEAR_BRICK(gas, brick, 1);
    }
}
