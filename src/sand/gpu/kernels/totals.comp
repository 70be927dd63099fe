// Sums the digest, that of each stored tile, or the count of each material. One thread per column
// of 32 cells.
#version 450

#include "sand/gpu/tick_layout.h"

layout(local_size_x = kGroupSize) in;

layout(constant_id = 0) const bool kCounts = false;
layout(constant_id = 1) const bool kSumsTiles = false;

layout(push_constant) uniform Constants {
    SandParams params;
};

#define SAND_PARAMS params
#include "sand/gpu/access.glsl"

layout(binding = kSandViewBuffers) buffer Totals {
    uint totals[];
};

shared uint groupTotals[kTotalWords];

void main() {
    uint words = kCounts ? kTotalWords : kDigestWords;
    for (uint word = gl_LocalInvocationIndex; word < words; word += kGroupSize)
        groupTotals[word] = 0u;
    barrier();

    uint x = gl_GlobalInvocationID.x;
    uint top = gl_WorkGroupID.y * kTileSide;
    uint end = x < params.width ? min(top + kTileSide, params.height) : top;
    uvec2 digest = uvec2(0u);
    for (uint y = top; y < end; ++y) {
        uint cell = sandCell(ivec2(x, y));
        uint index = getDigestIndex(params, x, y);
        uint word = getDigestWord(cell, sandState(ivec2(x, y)));
        digest.x += hashCellLow(index, word);
        digest.y += hashCellHigh(index, word);
        if (kCounts)
            atomicAdd(groupTotals[kDigestWords + getCellMaterial(cell)], 1u);
    }
    if (kSumsTiles && top < end) {
        uint first = kDigestWords * getStoredTileOfCell(params, x, top);
        atomicAdd(totals[first], digest.x);
        atomicAdd(totals[first + 1u], digest.y);
    } else if (!kCounts) {
        atomicAdd(groupTotals[0], digest.x);
        atomicAdd(groupTotals[1], digest.y);
    }
    barrier();

    for (uint word = gl_LocalInvocationIndex; word < words; word += kGroupSize) {
        if (groupTotals[word] != 0u)
            atomicAdd(totals[word], groupTotals[word]);
    }
}
