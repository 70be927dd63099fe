// Runs the jobs of a window move. Each thread handles two cells, and the workgroups along z share a
// tile.
#version 450

#include "sand/gpu/kernels/tick.glsl"
#include "sand/stroke_layout.h"

void main() {
    if (getGroupIndex() >= params.jobCount)
        return;
    uint job = params.inputOffset + getGroupIndex() * kJobWords;
    uint tile = tileIndex(unpackTile(inputWords[job]));
    uint fill = inputWords[job + 1u];
    uint departedIndex = inputWords[job + 2u];
    uint pair = gl_WorkGroupID.z * kGroupSize + gl_LocalInvocationIndex;

    // The two differ only at the seam.
    uint leftAddress = wordAddress(tile, 2u * pair % kTileSide, 2u * pair / kTileSide);
    uint rightAddress = wordAddress(tile, 2u * pair % kTileSide + 1u, 2u * pair / kTileSide);
    uint leftState = getStateAddress(tile, 2u * pair % kTileSide, 2u * pair / kTileSide);
    uint rightState = leftState + kTileSide;
    if (departedIndex != kDoesNotDepart) {
        uint offset = params.reportOffset + 4u * (departedIndex * kTileRunWords + pair);
        reportWords[offset] = cellWords[leftAddress] & 0xffffu;
        reportWords[offset + 1u] = hasStates() ? stateWords[leftState] : 0u;
        reportWords[offset + 2u] = cellWords[rightAddress] >> 16u;
        reportWords[offset + 3u] = hasStates() ? stateWords[rightState] : 0u;
    }
    if (fill != kKeepsCells) {
        cellWords[leftAddress] = fill;
        cellWords[rightAddress] = fill | (fill << 16u);
    }
    if (fill != kKeepsCells && hasStates()) {
        stateWords[leftState] = 0u;
        stateWords[rightState] = 0u;
    }
    stampIf(pair == 0u, kLastChangeTable, tile);
}
