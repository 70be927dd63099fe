// Reverts the edits in the old planes after the step, so that a delta's `before` is the value after
// the previous tick. The step counted deltas against the edited values, so this also corrects the
// counts.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/edit.glsl"
#include "fire/gpu/kernels/frontier.glsl"

#include "fire/gpu/kernels/deltas.glsl"

void recount(uint stream, uint tile, uint before, uint edited, uint after) {
    bool counted = ((edited ^ after) & reportedBits(stream)) != 0u;
    bool isDelta = ((before ^ after) & reportedBits(stream)) != 0u;
    if (isDelta != counted)
        countDeltas(stream, tile, int(isDelta) - int(counted));
}

void main() {
    if (!hasEdit())
        return;
    uint before = edits[editIndex()].before;
    uvec3 position = getPosition(gridSize(), edits[editIndex()].index);
    uint pair = pairIndex(position);
    uint tile = getLinearIndex(gridTiles(), position / kTileSize);

    uint cell = extractHalf(oldCellPairs[pair], position);
    REPLACE_HALF(oldCellPairs, position, cell, before & 0xffffu);
    recount(kCellStream, tile, before & 0xffffu, cell, extractHalf(newCellPairs[pair], position));

    if (kHasTransport) {
        uint word = extractHalf(oldTransportPairs[pair], position);
        REPLACE_HALF(oldTransportPairs, position, word, before >> 16u);
        recount(kTransportStream, tile, before >> 16u, word,
                extractHalf(newTransportPairs[pair], position));
    }

    // The tile's old and new planes may now differ, and only a step makes them equal.
    markChanged(tile, push.step);
    wake(position / kTileSize, push.step + 1u);
}
