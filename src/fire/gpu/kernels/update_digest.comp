// Updates the digest incrementally from the tiles that the tick visited, so that its cost follows
// the activity and not the size of the grid.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/digest.glsl"
#include "fire/gpu/kernels/frontier.glsl"

shared uint tileDigest[kDigestWords];

void updateDigest(TileVisit visit) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < kDigestWords)
        tileDigest[thread] = 0u;
    barrier();

    uvec3 start = visit.position * kTileSize + runInTile(thread);
    if (isInGrid(start)) {
        RunWords words = loadRunWords(runIndex(start), kHasTransport);
        uvec2 runDigest = hashRun(words, getMappedIndex(start), push.shape.width - start.x);
        atomicAdd(tileDigest[0], runDigest.x);
        atomicAdd(tileDigest[1], runDigest.y);
    }
    barrier();

    if (thread < kDigestWords) {
        uint word = tableStart(kDigestTables + thread) + getStoredTileIndex(visit);
        atomicAdd(control.digest[thread], tileDigest[thread] - tileWords[word]);
        tileWords[word] = tileDigest[thread];
    }
}

void main() {
    TileVisit visit = getGroupVisit();
    if (visit.exists)
        updateDigest(visit);
}
