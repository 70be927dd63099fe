// Moves every cell by the box's origin, a group to a tile and a thread to a run. One pass writes
// two shifted planes to the new cells and transport, and a pass with kCopiesBack returns them. The
// two are the halves of the materials for kMaterialValues, and otherwise the old cells and
// transport.
#version 450
#extension GL_EXT_control_flow_attributes : require

#include "fire/gpu/kernels/boxes.glsl"

// A cell's word in each of the two planes. Padding and cells that enter the grid are 0.
uvec2 loadShifted(uvec3 position) {
    uvec3 source = position - getBoxOrigin();
    if (!isInGrid(position) || !isInGrid(source))
        return uvec2(0u);
    uint pair = pairIndex(source);
    uvec2 pairs = push.valueKind == kMaterialValues
                      ? uvec2(materialLowPairs[pair], materialHighPairs[pair])
                      : uvec2(oldCellPairs[pair], kHasTransport ? oldTransportPairs[pair] : 0u);
    return uvec2(extractHalf(pairs.x, source), extractHalf(pairs.y, source));
}

void shiftRun(uvec3 start) {
    Lanes first = kZeroLanes;
    Lanes second = kZeroLanes;
    [[unroll]] for (uint x = 0u; x < kRunCells; ++x) {
        uvec2 words = loadShifted(start + uvec3(x, 0u, 0u)) << (16u * (x % 2u));
        first[x / 2u] |= words.x;
        second[x / 2u] |= words.y;
    }
    newCells[runIndex(start)] = first;
    if (kHasTransport)
        newTransport[runIndex(start)] = second;
}

void copyRunBack(uint run) {
    if (push.valueKind == kMaterialValues) {
        materialLow[run] = newCells[run];
        materialHigh[run] = newTransport[run];
    } else {
        oldCells[run] = newCells[run];
        if (kHasTransport)
            oldTransport[run] = newTransport[run];
    }
}

void main() {
    uvec3 start =
        getPosition(gridTiles(), groupEntry()) * kTileSize + runInTile(gl_LocalInvocationIndex);
    if (control.halted != 0u || !isInGrid(start))
        return;
    if (hasFlag(kCopiesBack))
        copyRunBack(runIndex(start));
    else
        shiftRun(start);
}
