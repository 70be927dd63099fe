// Writes the visual field of the listed tiles, with a workgroup per tile and a thread per run.
// Include store_buffer.glsl or store_texture.glsl first.

#include "fire/visual/gpu/kernels/channels.glsl"

shared uint tileTexels[kTileRuns * kRunCells];

void paintRun(uint tile) {
    Run run = loadRun(getRunStart(push.params.shape, tile));
    Channels channels = push.paintsEffects != 0u ? getEffectChannels(run.cells, run.transport)
                                                 : getChannels(run.cells, run.transport);
    Lanes low = interleaveBytes(channels.fire, channels.smoke);
    Lanes high = interleaveBytes(channels.ash, channels.visibility);
    [[unroll]] for (uint x = 0u; x < kRunCells; ++x)
        tileTexels[gl_LocalInvocationIndex * kRunCells + x] =
            extractLane(low, x) | (extractLane(high, x) << 16u);
}

// Scattered writes across the bus are slow, so neighbouring threads write neighbouring texels.
void storeTile(uint tile) {
    ivec3 corner = getTilePosition(push.params.shape, tile) * kFireTileSize;
    [[unroll]] for (uint pass = 0u; pass < kRunCells; ++pass) {
        uint cell = pass * kScanThreads + gl_LocalInvocationIndex;
        uint row = cell / kTileWidth;
        ivec3 position = corner + ivec3(cell % kTileWidth, row % kTileHeight, row / kTileHeight);
        if (fireContains(position))
            storeTexel(push.params.shape, position, tileTexels[cell]);
    }
}

void main() {
    if (getGroupIndex() >= header.count)
        return;
    uint tile = listedTiles[getGroupIndex()];
    paintRun(tile);
    barrier();
    storeTile(tile);
}
