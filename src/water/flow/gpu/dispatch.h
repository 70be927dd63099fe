// The constants of flow_step.comp, for C++ and GLSL.
#ifndef WILDFIRE_WATER_FLOW_DISPATCH_H
#define WILDFIRE_WATER_FLOW_DISPATCH_H

#include "water/flow/layout.h"

#ifdef __cplusplus
namespace wildfire::flow {
#endif

// A workgroup steps this many rows of a tile, whose window fits the guaranteed 16 KB of shared
// memory. With whole rows, writes coalesce and shared memory has no bank conflicts.
const int kPatchRows = 8;
const int kPatchesPerTile = kTileSide / kPatchRows;
const int kGroupThreads = kTileSide * kPatchRows / 2; // Each steps two cells.

// A quad is the cells of one 16-byte load. A row of the window reaches one quad into each
// neighbour.
const int kQuadCells = 4;
const int kRowQuads = kTileSide / kQuadCells + 2;
const int kWindowQuads = kRowQuads * (kPatchRows + kWindowMargin);

struct StepConstants {
    FlowParams params;
    int tileColumns;
    int tileRows;
};

#ifdef __cplusplus
static_assert(kWindowQuads <= kGroupThreads, "copyToWindow() needs a thread for each quad");
} // namespace wildfire::flow
#endif

#endif
