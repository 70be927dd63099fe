// Ignites the runs of a batch at step 0, a thread to an edit.
#version 450

#include "fire/sweep/gpu/batch.glsl"

SlotEdit slotEdit = slotEdits[min(gl_GlobalInvocationID.x, batchConstants.editCount - 1u)];
uint slot = slotEdit.slot;
const bool kIsNatural = false; // It reads no rule.
#include "fire/sweep/gpu/slot.glsl"

void main() {
    if (gl_GlobalInvocationID.x >= push.editCount)
        return;
    uvec3 position = getPosition(gridSize(), slotEdit.edit.index);
    uint cell = extractHalf(newCellPairs[pairIndex(position)], position);
    REPLACE_HALF(newCellPairs, position, cell, applyToCell(cell, slotEdit.edit));

    // Every neighbour of the cell shares a tile with one of its eight diagonal neighbours.
    for (uint corner = 0u; corner < 8u; ++corner) {
        uvec3 offset = 2u * (uvec3(corner, corner >> 1u, corner >> 2u) & 1u);
        wake((clamp(position + offset, uvec3(1u), gridSize()) - 1u) / kTileSize, push.step + 1u);
    }
}
