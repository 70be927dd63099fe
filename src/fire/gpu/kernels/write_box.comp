// Writes one kind of value to rows of a box, from row `push.first`, in both the old and the new
// plane. A thread owns a word of a plane, which is two cells.
#version 450

#include "fire/gpu/kernels/boxes.glsl"

layout(binding = kGridBufferCount) readonly buffer Values {
    uint valueWords[];
};

// `index` counts from the first cell of the dispatch's first row.
uint loadValue(uint index) {
    if (hasFlag(kWritesZeros))
        return 0u;
    if (push.valueKind == kMaterialValues)
        return valueWords[push.firstWord + index];
    uint halfIndex = 2u * push.firstWord + index + (hasFlag(kStartsInHighHalf) ? 1u : 0u);
    return (valueWords[halfIndex / 2u] >> (16u * (halfIndex % 2u))) & 0xffffu;
}

uint merge(uint pair, uint mask, uint values) {
    return (pair & ~mask) | values;
}

void main() {
    if (control.halted != 0u || getItem() >= push.count)
        return;
    uint pairsInRow = divideUp(push.originX % 2u + push.size.width, 2u);
    uint row = getItem() / pairsInRow;
    uint boxRow = push.first + row;
    uvec3 position =
        uvec3((push.originX & ~1u) + 2u * (getItem() % pairsInRow),
              push.originY + boxRow % push.size.height, push.originZ + boxRow / push.size.height);
    uint mask = 0u;
    uvec2 halves = uvec2(0u); // The low halves of the two values, and their high halves.
    for (uint cell = 0u; cell < 2u; ++cell) {
        uint x = position.x + cell - push.originX;
        if (x < push.size.width) {
            uint value = loadValue(row * push.size.width + x);
            mask |= 0xffffu << (16u * cell);
            halves |= uvec2(value & 0xffffu, value >> 16u) << (16u * cell);
        }
    }

    uint pair = pairIndex(position);
    uint activeBits = 0u;
    if (push.valueKind == kCellValues) {
        newCellPairs[pair] = oldCellPairs[pair] = merge(oldCellPairs[pair], mask, halves.x);
        activeBits = halves.x & (kHeatBits * kLaneOnes);
    } else if (push.valueKind == kTransportValues) {
        newTransportPairs[pair] = oldTransportPairs[pair] =
            merge(oldTransportPairs[pair], mask, halves.x);
        activeBits = halves.x;
    } else {
        materialLowPairs[pair] = merge(materialLowPairs[pair], mask, halves.x);
        materialHighPairs[pair] = merge(materialHighPairs[pair], mask, halves.y);
    }

    uint tile = getLinearIndex(gridTiles(), position / kTileSize);
    uvec3 corner = position / kTileSize * kTileSize;
    if (!hasFlag(kWakesActiveTiles))
        markChanged(tile, push.changedAt);
    else if (activeBits != 0u && atomicOr(tileWords[tableStart(kScratchTable) + tile], 1u) == 0u)
        wakeTilesAround(corner, corner + kTileSize - 1u);
}
