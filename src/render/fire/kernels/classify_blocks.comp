// Fills blockTexture for each changed brick, and lists the shapes and links that have become stale.
// Most changes are of smoke and heat alone, which affect neither.
#version 460
#include "render/fire/block_words.glsl"
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer ChangedBricks WORK_LIST changedBricks;
layout(binding = kFirstOwnBinding + 1u) buffer SummaryBricks WORK_LIST summaryBricks;
layout(binding = kFirstOwnBinding + 2u) buffer LinkBricks WORK_LIST linkBricks;
layout(binding = kFirstOwnBinding + 3u) buffer ShapeBlocks WORK_LIST shapeBlocks;
layout(binding = kFirstOwnBinding + 4u) buffer ShapeHashes {
    uint shapeHashes[]; // Of each block's materials and char fractions.
};
layout(binding = 48, rgba16ui) uniform uimage3D blocks;

// Whether buildShape() gives the cell an opaque shape.
bool isBarrier(ivec3 position, CellInfo cellInfo, float burnt) {
    uint kind = cellInfo.kind;
    bool isPlant = kind >= kBrush && kind <= kTrunk && getMaterialOwner(cellInfo.material) != 0u;
    return !isOpen(kind) && kind != kFoliage && !isPlant && !isRuin(position, cellInfo, burnt) &&
           !(kind == kGoods && burnt == 1.0);
}

// All cells but the open ones that connect to the highest open one.
uint findClosedCorners(uint barrierCorners) {
    uint open = kAllCorners & ~barrierCorners;
    uint reached = open == 0u ? 0u : 1u << findMSB(open);
    [[unroll]] for (int step = 0; step < 4; ++step)
        reached = dilateCorners(reached) & open;
    return kAllCorners & ~reached;
}

void classifyLayer(ivec3 block, int layer, inout BlockCells cells, inout uint shapeHash) {
    LayerRows rows = locateLayer(2 * block + ivec3(0, 0, layer));
    uvec2 words = LOAD_LAYER(fireCellPairs, rows, true);
    uvec2 wordsBefore = LOAD_LAYER(fireCellPairsBefore, rows, true);
    // Dry air has no shape of its own, whatever its material.
    const uint kMatterBits = (kTerrainMax << kTerrainShift | kWaterMax << kWaterShift) * 0x10001u;
    bool hasMaterials = hasTransport() && ((words.x | words.y) & kMatterBits) != 0u;
    uvec2 materialsLow = LOAD_LAYER(fireMaterialLowPairs, rows, hasMaterials);
    uvec2 materialsHigh = LOAD_LAYER(fireMaterialHighPairs, rows, hasMaterials);
    [[unroll]] for (int inLayer = 0; inLayer < 4; ++inLayer) {
        int corner = 4 * layer + inLayer;
        CellInfo own = makeCellInfo(getLayerWord(words, inLayer),
                                    getLayerWord(materialsLow, inLayer) |
                                        getLayerWord(materialsHigh, inLayer) << 16u);
        float burnt = getCharFraction(own.cell, own.kind);
        bool burns = hasFlame(own.cell) || hasFlame(getLayerWord(wordsBefore, inLayer));
        cells.barrierCorners |= uint(isBarrier(2 * block + getCornerOffset(corner), own, burnt))
                                << corner;
        cells.burningCorners |= uint(burns) << corner;
        cells.kinds |= own.kind << 4 * corner;
        shapeHash = scramble(scramble(shapeHash ^ own.material) + floatBitsToUint(burnt) + 1u);
    }
}

// Lists `count` blocks: 1 for `block`, 2 with the one above, or 27 with all its neighbours.
void listStaleShapes(ivec3 block, int count) {
    int index = 0;
    do {
        ivec3 stale = block + (count == 27 ? getNeighbourOffset(index) : ivec3(0, 0, index));
        if (claimMarks(stale >> 1, getCornerBit(stale) << kListedForShapesShift) != 0u)
            APPEND(shapeBlocks, toLinearIndex(stale, getBlockExtent()), 1u);
    } while (++index < count);
}

// Lists the eight bricks that hold the neighbours of `block`, for each of `lists`.
void listBricksAround(ivec3 block, uint lists) {
    int corner = 0;
    [[dont_unroll]] do {
        ivec3 brick = (block - 1 >> 1) + getCornerOffset(corner);
        uint claimed = claimMarks(brick, lists);
        if ((claimed & kListedForLinks) != 0u)
            APPEND(linkBricks, getBrickIndex(brick), 1u);
        if ((claimed & kListedForSummary) != 0u)
            APPEND(summaryBricks, getBrickIndex(brick), 1u);
    } while (++corner < 8);
}

void main() {
    if (getGroupIndex() >= changedBricks.count)
        return;
    ivec3 block = GET_TEXEL(changedBricks, getBrickExtent());
    BlockCells cells = BlockCells(0u, 0u, 0u, 0u);
    uint shapeHash = 0u;
    classifyLayer(block, 0, cells, shapeHash);
    classifyLayer(block, 1, cells, shapeHash);
    cells.closedCorners = findClosedCorners(cells.barrierCorners);

    BlockCells previous = unpackBlockCells(imageLoad(blocks, block));
    imageStore(blocks, block, packBlockCells(cells));
    uint previousHash =
        atomicExchange(shapeHashes[toLinearIndex(block, getBlockExtent())], shapeHash);

    bool rebuildsAll = constants.rebuildsAll != 0u;
    bool hasNewKinds = !rebuildsAll && cells.kinds != previous.kinds;
    if (rebuildsAll || hasNewKinds || shapeHash != previousHash)
        listStaleShapes(block, rebuildsAll ? 1 : hasNewKinds ? 27 : 2);
    bool hasNewLinks = cells.barrierCorners != previous.barrierCorners ||
                       cells.burningCorners != previous.burningCorners;
    if (hasNewKinds || hasNewLinks)
        listBricksAround(block, (hasNewKinds ? kListedForSummary : 0u) |
                                    (hasNewLinks ? kListedForLinks : 0u));
}
