// Applies a tick's edits to the old planes, which the step then reads.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/edit.glsl"
#include "fire/gpu/kernels/frontier.glsl"

void setMaterial(uvec3 position, uint material) {
    uint low = extractHalf(materialLowPairs[pairIndex(position)], position);
    uint high = extractHalf(materialHighPairs[pairIndex(position)], position);
    REPLACE_HALF(materialLowPairs, position, low, material & 0xffffu);
    REPLACE_HALF(materialHighPairs, position, high, material >> 16u);
}

void main() {
    if (!hasEdit())
        return;
    Edit edit = edits[editIndex()];
    uvec3 position = getPosition(gridSize(), edit.index);
    wakeTilesAround(position, position);
    if (hasFlag(kOnlyWakes))
        return;

    uint cell = extractHalf(oldCellPairs[pairIndex(position)], position);
    REPLACE_HALF(oldCellPairs, position, cell, applyToCell(cell, edit));

    uint word = 0u;
    if (kHasTransport) {
        word = extractHalf(oldTransportPairs[pairIndex(position)], position);
        REPLACE_HALF(oldTransportPairs, position, word, applyToTransport(word, edit));
        if ((edit.adds & kSetsMaterial) != 0u)
            setMaterial(position, edit.material);
    }

    edits[editIndex()].before = cell | (word << 16u);
}
