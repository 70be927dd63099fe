// Adds up the digest and the counts from each tile's sums, which it updates for the tiles that have
// changed. Sums do not depend on the order of the threads.
#version 450
#extension GL_EXT_control_flow_attributes : require

#include "fire/gpu/kernels/lanes.glsl"
#include "fire/gpu/kernels/probe.glsl"
#include "fire/gpu/kernels/runs.glsl"

#include "fire/gpu/kernels/view_rule.glsl"

#include "fire/gpu/kernels/digest.glsl"
#include "fire/rule/summary.glsl"

layout(binding = kViewBuffers) buffer Summary {
    uint digestWords[kDigestWords];
    uint countWords[2u * kSummaryCounterCount];
};
layout(binding = kViewBuffers + 1u) buffer TileSums {
    uint tileSums[];
};

shared uint groupSums[kTileSumCount];

void addRun(ivec3 start) {
    Shape shape = push.params.shape;
    RunWords words =
        loadRunWords(fireGetPairIndex(start) / (kRunCells / 2u), push.params.hasTransport != 0u);
    IndexMap indexMap = makeIndexMap(shape, push.params.hasWindow != 0u, push.indexBase);
    uvec2 digest =
        hashRun(words, mapIndex(indexMap, start.x, start.y, start.z), shape.width - start.x);
    atomicAdd(groupSums[0], digest.x);
    atomicAdd(groupSums[1], digest.y);
    [[unroll]] for (uint counter = 0u; counter < kSummaryCounterCount; ++counter) {
        uint count = sumBytes(getCounterTerms(counter, words.cells, words.transport));
        if (count != 0u)
            atomicAdd(groupSums[kDigestWords + counter], count);
    }
}

// All of the group's threads must call this. Each of the first kTileSumCount has one sum.
void updateTileSums(uint tile, uint thread) {
    if (thread < kTileSumCount)
        groupSums[thread] = 0u;
    barrier();
    ivec3 start = getRunStart(push.params.shape, tile);
    if (fireContains(start))
        addRun(start);
    barrier();
    if (thread < kTileSumCount)
        tileSums[thread * push.count + tile] = groupSums[thread];
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint sum = 0u;
    for (uint tile = gl_WorkGroupID.x; tile < push.count; tile += gl_NumWorkGroups.x) {
        if (push.sumsEveryTile != 0u ||
            fireTileChangedSince(getTilePosition(push.params.shape, tile), push.sinceStep))
            updateTileSums(tile, thread);
        if (thread < kTileSumCount)
            sum += tileSums[thread * push.count + tile];
    }

    if (thread < kDigestWords) {
        atomicAdd(digestWords[thread], sum);
    } else if (thread < kTileSumCount) {
        uint lowWord = 2u * (thread - kDigestWords);
        bool carries = atomicAdd(countWords[lowWord], sum) + sum < sum;
        if (carries)
            atomicAdd(countWords[lowWord + 1u], 1u);
    }
}
