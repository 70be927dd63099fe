// Remaps every cell's material id to a new set. One thread per two cells.
#version 450

#include "sand/gpu/kernels/tick.glsl"
#include "sand/stroke_layout.h"

uint getNewId(uint cell) {
    return inputWords[params.inputOffset + kKeptStateWords + getCellMaterial(cell)];
}

// Returns the cell word, and resets the state word unless its material keeps it.
uint remapCell(uint cell, uint tile, uint column, uint row) {
    uint id = getCellMaterial(cell);
    if (hasStates() && ((inputWords[params.inputOffset + id / 32u] >> (id % 32u)) & 1u) == 0u)
        stateWords[getStateAddress(tile, column, row)] =
            getInitialState(tableWords[kProductsStart + getNewId(cell)]);
    return renumberCell(cell, getNewId(cell));
}

void main() {
    uint pair = getGroupIndex() * kGroupSize + gl_LocalInvocationIndex;
    uint tile = pair / kTileRunWords;
    if (tile >= storedTiles(params.grid))
        return;
    uint column = 2u * pair % kTileSide;
    uint row = 2u * pair / kTileSide % kTileSide;

    // The two differ only at the seam.
    uint leftAddress = wordAddress(tile, column, row);
    uint rightAddress = wordAddress(tile, column + 1u, row);
    uint left = remapCell(cellWords[leftAddress] & 0xffffu, tile, column, row);
    uint right = remapCell(cellWords[rightAddress] >> 16u, tile, column + 1u, row);
    cellWords[leftAddress] = left;
    cellWords[rightAddress] = left | (right << 16u);
}
