// Marks the bricks that flames and smoke can reach, lists those with particles, and initialises the
// glow.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = kFirstOwnBinding) buffer ParticleBricks WORK_LIST particleBricks;
layout(binding = kFirstOwnBinding + 1u) buffer Progress {
    UpdateProgress progress;
};
layout(binding = 48, rgba16f) writeonly uniform image3D glow;

// Marks `count` bricks around `centre`: 27, or 36 with one more layer above.
void markNeighbours(ivec3 centre, int count, uint mark) {
    int index = 0;
    [[dont_unroll]] do {
        markBrick(centre + getNeighbourOffset(index), mark);
    } while (++index < count);
}

void main() {
    ivec3 brick = ivec3(gl_GlobalInvocationID);
    if (!isBrick(brick))
        return;
    if (brick == ivec3(0))
        progress.finishedStep = progress.startedStep;

    vec4 body = vec4(0.0);
    vec2 gas = vec2(0.0);
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        body += texelFetch(bodyTexture, 2 * brick + getCornerOffset(corner), 0) / 8.0;
        gas += texelFetch(rawGasTexture, 2 * brick + getCornerOffset(corner), 0).rg;
    }
    imageStore(glow, brick, body.rgrg);
    bool burns = body.r + body.g > 0.0;
    markBrick(brick, (body.b > 0.0 ? kHasVoxels : 0u) | (burns ? kBurns : 0u));
    if (body.a > 0.0)
        APPEND(particleBricks, getBrickIndex(brick), 1u);

    if (burns)
        markNeighbours(brick, 36, kInFlameReach);
    if (gas.x + gas.y > 0.0) {
        int step = 0;
        [[dont_unroll]] do {
            ivec3 offset = ivec3(round(getTrailOffset(float(step)) / float(kBrickSide)));
            markNeighbours(brick + offset, 27, kInGasReach);
            step += 2;
        } while (step < kTrailSteps);
    }
}
