// Wakes the tiles that the weather can change, in each run of a batch at step 0. A thread has a
// tile of the list, and a layer of groups has a slot.
#version 450

#include "fire/sweep/gpu/batch.glsl"

uint slot = gl_WorkGroupID.z;
const bool kIsNatural = true;
#include "fire/sweep/gpu/slot.glsl"

void main() {
    uint entry = listEntry * kTileRuns + gl_LocalInvocationIndex;
    if (entry < weatherTiles.length())
        wake(getPosition(gridTiles(), weatherTiles[entry]), push.step + 1u);
}
