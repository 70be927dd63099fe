// Sums up the fire and the smoke of the listed tiles, a thread to a block.
#version 450

#include "fire/visual/gpu/kernels/scan.glsl"

#include "fire/visual/gpu/kernels/channels.glsl"

layout(binding = kViewBuffers + 1u) writeonly buffer Summaries {
    BlockSummary summaries[];
};

// The bytes of the first four cells of a run, or of the last four, from west to east.
uint getBlockRow(Bytes values, bool endsRun) {
    uvec2 pairs = (endsRun ? values >> 8u : values) & 0x00ff00ffu;
    pairs |= pairs >> 8u;
    return (pairs.x & 0xffffu) | (pairs.y << 16u);
}

BlockSums toBlockSums(uint tile, ColumnSums sums) {
    BlockTotals totals = addColumns(sums);
    return BlockSums(tile, totals.cellsAndSlices, totals.weightAndMomentX, totals.momentsYAndZ);
}

void main() {
    uint slot = getGroupIndex() * kScanThreads + gl_LocalInvocationIndex;
    if (slot / kTileBlocks >= header.count)
        return;
    uint tile = listedTiles[slot / kTileBlocks];
    uint block = slot % kTileBlocks;
    ivec3 inTile = ivec3(block % kBlocksAcrossTile, block / kBlocksAcrossTile, 0) * int(kBlockSide);
    ivec3 corner = getTilePosition(push.params.shape, tile) * kFireTileSize + inTile;
    bool endsRun = uint(corner.x) % kRunCells != 0u;

    ColumnSums fire = ColumnSums(0u, 0u, 0u, 0u, 0u, 0u);
    ColumnSums smoke = fire;
    for (uint row = 0u; row < kBlockSide * kBlockSide; ++row) {
        uint y = row % kBlockSide;
        uint z = row / kBlockSide;
        Run run = loadRun(corner + ivec3(0, y, z));
        addBlockRow(fire, getBlockRow(getFireChannel(run.cells), endsRun), y, z);
        addBlockRow(smoke, getBlockRow(getSmokeChannel(run.transport), endsRun), y, z);
    }
    summaries[slot] = BlockSummary(toBlockSums(tile, fire), toBlockSums(tile, smoke));
}
