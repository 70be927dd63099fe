// A distance transform of the blocks, one line along `constants.axis` for each invocation. It
// gives path lengths in blocks, up to kNoPath:
//   x: to the nearest flame, through connected blocks.  y: to it, through anything.
//   z: 0 if the block connects to the sky.
// w has a bit for each face through which the block connects, so that later sweeps need no links.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = 48, rgba8ui) uniform uimage3D paths;

// A batch's loads are issued together, since a GPU would wait for each in turn.
const int kBatchSize = 8;

void initialiseLine(ivec3 block, ivec3 step, int count) {
    int index = 0;
    do {
        Links links = loadLinks(block);
        uint faces = 0u;
        [[unroll]] for (int face = 0; face < 6; ++face) {
            ivec3 offset = ivec3(equal(ivec3(0, 1, 2), ivec3(face / 2))) * (face % 2 * 2 - 1);
            faces |= uint(connectsTo(links, offset)) << face;
        }
        // No barrier is above the grid.
        imageStore(paths, block,
                   uvec4(uvec2(links.touchesFlame ? 0u : kNoPath),
                         2 * block.z >= fireSize().z ? 0u : kNoPath, faces));
        block += step;
    } while (++index < count);
}

// Propagates the path lengths along one line, entering each block through the face `entryBit`.
void scan(ivec3 block, ivec3 step, int count, uint entryBit) {
    uvec3 carried = uvec3(kNoPath);
    do {
        uvec4 batch[kBatchSize];
        [[unroll]] for (int index = 0; index < kBatchSize; ++index)
            batch[index] = imageLoad(paths, block + min(index, count - 1) * step);
        [[unroll]] for (int index = 0; index < kBatchSize; ++index) {
            uvec4 own = batch[index];
            carried.xz = (own.w & entryBit) != 0u ? carried.xz : uvec2(kNoPath);
            carried = min(own.xyz, carried + uvec3(1u, 1u, 0u));
            if (index < count && carried != own.xyz)
                imageStore(paths, block + index * step, uvec4(carried, own.w));
        }
        block += kBatchSize * step;
        count -= kBatchSize;
    } while (count > 0);
}

void main() {
    ivec2 line = ivec2(gl_GlobalInvocationID.xy);
    int axis = int(constants.axis);
    ivec3 first = axis == 0   ? ivec3(0, line)
                  : axis == 1 ? ivec3(line.x, 0, line.y)
                              : ivec3(line, 0);
    // The layers above the grid are alike, so the last sweep, along z, extends the first of them.
    if (!isBlock(first) || 2 * first.z > fireSize().z + 1)
        return;
    ivec3 step = ivec3(equal(ivec3(0, 1, 2), ivec3(axis)));
    int count = getBlockExtent()[axis];
    if (constants.sweep == 0u)
        initialiseLine(first, step, count);
    scan(first, step, count, 1u << 2 * axis);
    scan(first + step * (count - 1), -step, count, 2u << 2 * axis);
}
