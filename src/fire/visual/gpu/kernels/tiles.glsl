// The workgroup size of the visual kernels, and the addressing of tiles.

#include "fire/visual/scan_layout.h"

layout(local_size_x = kScanThreads) in;

ivec3 getTilePosition(Shape shape, uint tile) {
    uint alongX = tilesAlongX(shape);
    uint alongY = tilesAlongY(shape);
    return ivec3(tile % alongX, tile / alongX % alongY, tile / alongX / alongY);
}

// The first cell of this thread's run, in a workgroup that has a thread for each run of `tile`.
ivec3 getRunStart(Shape shape, uint tile) {
    const uint kRunsAcross = kTileWidth / kRunCells;
    uint thread = gl_LocalInvocationIndex;
    uint row = thread / kRunsAcross;
    return getTilePosition(shape, tile) * ivec3(kTileWidth, kTileHeight, kTileDepth) +
           ivec3(thread % kRunsAcross * kRunCells, row % kTileHeight, row / kTileHeight);
}
