// Blurs the glow and computes the gaps along `constants.axis`. It runs once per axis. An invocation
// writes kBlurredBricks consecutive bricks, which share their loads.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = 48, rgba8ui) writeonly uniform uimage3D nextGaps;
layout(binding = 49, rgba16f) writeonly uniform image3D nextGlow;
layout(binding = 50, rgba8ui) readonly uniform uimage3D gaps;
layout(binding = 51, rgba16f) readonly uniform image3D glow;

const int kRadius = int(kMaxGap) - 1;

void main() {
    ivec3 axis = ivec3(equal(uvec3(0u, 1u, 2u), uvec3(constants.axis)));
    ivec3 first = ivec3(gl_GlobalInvocationID) * (1 + axis * (kBlurredBricks - 1));
    if (!isBrick(first))
        return;
    ivec4 minGaps[kBlurredBricks];
    vec4 sums[kBlurredBricks];
    [[unroll]] for (int index = 0; index < kBlurredBricks; ++index) {
        minGaps[index] = ivec4(kMaxGap);
        sums[index] = vec4(0.0);
    }
    [[unroll]] for (int offset = -kRadius; offset < kBlurredBricks + kRadius; ++offset) {
        ivec3 other = clamp(first + axis * offset, ivec3(0), getBrickExtent() - 1);
        ivec4 gap = ivec4(imageLoad(gaps, other));
        vec4 value = imageLoad(glow, other) * float(other == first + axis * offset);
        [[unroll]] for (int index = 0; index < kBlurredBricks; ++index) {
            int distance = abs(offset - index);
            minGaps[index] = min(minGaps[index], max(gap, distance));
            vec2 bell = exp(float(distance * distance) * vec2(-0.42, -0.075)) * vec2(0.366, 0.156);
            if (distance <= kGlowRadius)
                sums[index] += value * bell.xxyy;
        }
    }
    [[unroll]] for (int index = 0; index < kBlurredBricks; ++index) {
        ivec3 brick = first + axis * index;
        if (isBrick(brick)) {
            imageStore(nextGaps, brick, uvec4(minGaps[index]));
            imageStore(nextGlow, brick, sums[index]);
        }
    }
}
